// An object may be left out only if no pass could show it. So this first reads from the camera's
// passes which layers can hide others, and which must be drawn even when they are behind something.
#include "scene/draw/occlusion.h"

#include "scene/draw/pipelines.h"
#include "scene/state/scene.h"

// As shares of the view's height: for an object to hide others, and to be tested by its box.
#define LEAST_OCCLUDING_SIZE 0.15f
#define LEAST_BOXED_SIZE 0.08f
#define FLAT_SHARE 0.01f // of a mesh's radius
#define MAX_DRAWN 64
#define DRAWN_BETWEEN_SUMMARIES 16
#define LEVEL_MARGIN 1.01f // so that rounding can't pick another level than culling does

typedef struct rules {
    uint32_t solid_layers, spared_layers;
    VkExtent2D extent; // the least that is drawn to
    float depth_step;
} rules;

static bool is_nearer(VkCompareOp compare, bool reversed) {
    return reversed ? compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL
                    : compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL;
}

// Whether a fragment that lies behind the depth in the target leaves no trace.
static bool heeds_depth(const tw_pass_info *info, bool reversed) {
    const VkPipelineDepthStencilStateCreateInfo *tests = info->depth_stencil;
    if (!info->depth_target || info->sweeps_set_state || info->clamps_depth ||
        info->view_count > 1 || info->rasterization->depthBiasEnable || !tests->depthTestEnable)
        return false;
    if (tests->stencilTestEnable && (tests->front.failOp != VK_STENCIL_OP_KEEP ||
                                     tests->front.depthFailOp != VK_STENCIL_OP_KEEP))
        return false;
    return tests->depthCompareOp == VK_COMPARE_OP_EQUAL ||
           is_nearer(tests->depthCompareOp, reversed);
}

// Whether the fronts of its objects replace all that it draws behind them.
static bool draws_solids(const tw_pass_info *info, bool reversed) {
    const VkPipelineDepthStencilStateCreateInfo *tests = info->depth_stencil;
    if (!heeds_depth(info, reversed) || !tests->depthWriteEnable ||
        !is_nearer(tests->depthCompareOp, reversed))
        return false;
    if (tests->stencilTestEnable && (tests->front.compareOp != VK_COMPARE_OP_ALWAYS ||
                                     tests->front.passOp > VK_STENCIL_OP_REPLACE))
        return false;
    for (uint32_t i = 0; i < info->blend->attachmentCount; i++)
        if (info->blend->pAttachments[i].blendEnable)
            return false;
    VkCullModeFlags backs = info->rasterization->frontFace == VK_FRONT_FACE_COUNTER_CLOCKWISE
                                ? VK_CULL_MODE_BACK_BIT
                                : VK_CULL_MODE_FRONT_BIT;
    return !(info->rasterization->cullMode & ~backs);
}

static bool fills_target(const tw_pass_info *info) {
    return (uint64_t)info->upright_extent.width * info->upright_extent.height ==
           (uint64_t)info->extent.width * info->extent.height;
}

// Whether a target's depth is nowhere further after a pass than before it. A copy's target and a
// callback's state are not known here.
static bool keeps_depth(const tw_pass_info *info, uint64_t target, bool reversed) {
    if (info->depth_target != target)
        return info->action != TW_PASS_ACTION_COPY;
    const VkPipelineDepthStencilStateCreateInfo *tests = info->depth_stencil;
    if (info->clears_depth || info->sweeps_set_state)
        return false;
    return !tests->depthWriteEnable || (info->action != TW_PASS_ACTION_CALLBACK &&
                                        (tests->depthCompareOp == VK_COMPARE_OP_EQUAL ||
                                         is_nearer(tests->depthCompareOp, reversed)));
}

static float depth_step_of(VkFormat format) {
    bool coarse = format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D16_UNORM_S8_UINT;
    return coarse ? 1.0f / 65535 : 1.0f / 2097152; // floats lose a few bits on the way
}

static tw_result read_passes(tw_scene *scene, uint32_t camera, rules *found) {
    bool reversed = scene->frame.uses[camera].reversed;
    uint64_t target = 0; // that is sure to hold the occluders by now
    *found = (rules){.extent = {UINT32_MAX, UINT32_MAX}};
    for (uint32_t i = 0; i < scene->passes.count; i++) {
        tw_scene_pass *pass = &scene->passes.items[i];
        const tw_pass_info *info = pass->info;
        if (target && !keeps_depth(info, target, reversed))
            target = 0;
        if (info->action != TW_PASS_ACTION_DRAW || !pass->viewport_count ||
            scene->frame.viewports.items[pass->first_viewport].camera != camera)
            continue;
        TW_RT_TRY(tw_scene_prepare_pipelines(scene, pass)); // which finds its layers
        if (target && target == info->depth_target && heeds_depth(info, reversed) &&
            fills_target(info))
            continue;
        if (!pass->layers || !draws_solids(info, reversed) || found->solid_layers & ~pass->layers) {
            found->spared_layers |= pass->layers;
            continue;
        }
        found->solid_layers = found->solid_layers ? found->solid_layers : pass->layers;
        found->extent.width = tw_rt_min(found->extent.width, info->upright_extent.width);
        found->extent.height = tw_rt_min(found->extent.height, info->upright_extent.height);
        found->depth_step =
            fmaxf(found->depth_step, depth_step_of(info->rendering->depthAttachmentFormat));
        if (!info->skippable && fills_target(info))
            target = info->depth_target;
    }
    return TW_RESULT_OK;
}

static void clear_buffer(tw_scene *scene, uint32_t index, const rules *found) {
    const tw_view_desc *desc = &scene->views[index].desc;
    const tw_camera *camera = &scene->frame.cameras[index];
    // Jitter moves the picture by less than a pixel, which is at most a quarter of this.
    float height = 1.25f / camera->query.magnification, width = height * camera->aspect;
    float reach = desc->near_distance * sqrtf(1 + height * height + width * width);
    bool plain = !camera->query.orthographic && tw_all_zero(desc->mirror_plane, 3);
    tw_depth_view view = {camera->block.view_projection,
                          scene->frame.uses[index].reversed,
                          camera->block.position,
                          plain ? reach : INFINITY,
                          found->extent,
                          found->depth_step};
    tw_depth_buffer_clear(scene->world.depth_buffer, &view);
}

static float squared_size(const tw_cull_query *query, tw_sphere bounds) {
    tw_vec3 offset = tw_subtract(bounds.center, query->eye);
    float size = bounds.radius * query->magnification;
    return size * size / (query->orthographic ? 1 : tw_dot(offset, offset) + 1e-6f);
}

// The square of an object's size in the view; or 0 if it may not be drawn as its occluders assume.
static float size_as_occluder(const tw_scene *scene, const tw_cull_query *query, uint32_t layers,
                              uint32_t index) {
    tw_sphere bounds = tw_tree_bounds(&scene->tree, index);
    float size = squared_size(query, bounds);
    if (size < LEAST_OCCLUDING_SIZE * LEAST_OCCLUDING_SIZE ||
        !tw_frustum_touches(&query->frustum, bounds))
        return 0;
    const tw_scene_object *object = &scene->objects.items[index];
    const tw_scene_group *group = &scene->groups.items[object->group];
    const tw_material_block *material =
        tw_gpu_array_at(&scene->arrays[TW_GPU_ARRAY_MATERIALS], group->material);
    bool drawn = group->layers & layers &&
                 size >= query->limits[object->group].sizes[0] * LEVEL_MARGIN &&
                 !(query->gates && query->shut_gates[query->gates[index]]);
    return drawn && !object->clip && material->alpha_cutoff <= 0 && material->base_color[3] >= 1
               ? size
               : 0;
}

static tw_transform place_box(const tw_scene *scene, uint32_t object, const tw_transform *box) {
    const tw_object_block *block = tw_gpu_array_at(&scene->arrays[TW_GPU_ARRAY_OBJECTS], object);
    const tw_transform *outer = &block->transform;
    tw_transform placed = {0};
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 12; i++)
            placed.rows[row][i % 4] += outer->rows[row][i / 4] * box->rows[i / 4][i % 4];
        placed.rows[row][3] += outer->rows[row][3];
    }
    return placed;
}

static tw_transform box_around(const tw_scene *scene, uint32_t object) {
    const tw_scene_mesh *mesh =
        &scene->meshes.items[scene->groups.items[scene->objects.items[object].group].mesh];
    tw_vec3 center = mesh->bounds.center, size = tw_times(mesh->half_size, 2);
    const tw_transform box = {
        {{size.x, 0, 0, center.x}, {0, size.y, 0, center.y}, {0, 0, size.z, center.z}}};
    return place_box(scene, object, &box);
}

// Where the near plane cuts an object open, the view sees through it, and so past its boxes.
static bool draw_occluder(tw_scene *scene, const tw_scene_occluder *occluder) {
    tw_depth_buffer *buffer = scene->world.depth_buffer;
    tw_transform box = place_box(scene, occluder->object, &occluder->box);
    if (tw_depth_buffer_hides_box(buffer, &box))
        return false;
    tw_transform surface = occluder->is_surface ? box : box_around(scene, occluder->object);
    if (tw_depth_buffer_clips(buffer, &surface))
        return false;
    tw_depth_buffer_draw(buffer, &box);
    return true;
}

static tw_result spare_groups(tw_scene *scene, uint32_t layers, tw_cull_query *query) {
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->world.spared_groups, scene->groups.count));
    uint8_t *spared = scene->world.spared_groups.items;
    for (uint32_t i = 0; layers && i < scene->groups.count; i++) {
        spared[i] = scene->groups.items[i].layers & layers && scene->groups.items[i].object_count;
        if (spared[i])
            query->spared_groups = spared;
    }
    return TW_RESULT_OK;
}

tw_result tw_scene_draw_occluders(tw_scene *scene, uint32_t camera, tw_cull_query *query) {
    tw_scene_world *world = &scene->world;
    if (!world->occluder_gaps.taken || camera >= TW_CAMERA_SUN ||
        scene->frame.flags & (TW_SCENE_NO_CULLING | TW_SCENE_NO_OCCLUSION))
        return TW_RESULT_OK;
    rules found;
    TW_RT_TRY(read_passes(scene, camera, &found));
    if (!found.solid_layers || tw_rt_min(found.extent.width, found.extent.height) < TW_DEPTH_TILE)
        return TW_RESULT_OK;
    TW_RT_TRY(spare_groups(scene, found.spared_layers, query));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->frame.sorted, 2 * (uint64_t)world->occluders.count));

    uint32_t count = 0, drawn = 0;
    for (uint32_t i = 0; i < world->occluders.count; i++) {
        uint32_t object = world->occluders.items[i].object;
        float size = object == TW_SCENE_NONE
                         ? 0
                         : size_as_occluder(scene, query, found.solid_layers, object);
        if (size > 0)
            scene->frame.sorted.items[count++] = (tw_sort_item){tw_scene_sort_key(-size), i};
    }
    if (!count)
        return TW_RESULT_OK;
    clear_buffer(scene, camera, &found);
    const tw_sort_item *largest = tw_scene_sort(scene->frame.sorted.items, count);
    for (uint32_t i = 0; i < count && drawn < MAX_DRAWN; i++)
        if (draw_occluder(scene, &world->occluders.items[largest[i].value]) &&
            ++drawn % DRAWN_BETWEEN_SUMMARIES == 0)
            tw_depth_buffer_summarise(world->depth_buffer);
    tw_depth_buffer_summarise(world->depth_buffer);
    query->occluders = drawn ? world->depth_buffer : NULL;
    return TW_RESULT_OK;
}

// A shader may turn a flat mesh toward the view, which keeps it only within its sphere.
static bool is_flat(const tw_scene_mesh *mesh) {
    tw_vec3 half = mesh->half_size;
    return fminf(half.x, fminf(half.y, half.z)) <= FLAT_SHARE * mesh->bounds.radius;
}

void tw_scene_drop_occluded(const tw_scene *scene, const tw_cull_query *query, tw_cull_bins bins) {
    for (uint32_t bin = 0; query->occluders && bin < scene->bin_starts.count; bin++) {
        uint32_t group = bin / TW_SCENE_MAX_LEVELS, kept = scene->bin_starts.items[bin];
        if (kept == bins.ends[bin] || (query->spared_groups && query->spared_groups[group]) ||
            is_flat(&scene->meshes.items[scene->groups.items[group].mesh]))
            continue;
        for (uint32_t i = kept; i < bins.ends[bin]; i++) {
            uint32_t object = bins.objects[kept] = bins.objects[i];
            if (squared_size(query, tw_tree_bounds(&scene->tree, object)) >=
                LEAST_BOXED_SIZE * LEAST_BOXED_SIZE) {
                tw_transform box = box_around(scene, object);
                if (tw_depth_buffer_hides_box(query->occluders, &box))
                    continue;
            }
            kept++;
        }
        bins.ends[bin] = kept;
    }
}
