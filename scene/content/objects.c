// Objects. A change touches that object's record on the device and its place in the tree, no more.
#include "scene/content/objects.h"

#include "scene/base/text.h"
#include "scene/content/clips.h"
#include "scene/content/hlods.h"
#include "scene/content/meshes.h"
#include "scene/content/occluders.h"
#include "scene/state/scene.h"

#include <string.h>

static const tw_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

uint32_t tw_scene_layer_bit(const tw_scene *scene, const char *name, size_t length) {
    for (uint32_t i = 0; i < scene->layer_count; i++)
        if (strncmp(scene->layers[i], name, length) == 0 && !scene->layers[i][length])
            return 1u << i;
    return 0;
}

static tw_result read_layers(tw_scene *scene, const char *names, uint32_t *bits) {
    size_t length;
    for (const char *name; (name = tw_scene_next_word(&names, &length)) != NULL;) {
        if (!tw_scene_layer_bit(scene, name, length)) {
            if (scene->layer_count == TW_SCENE_MAX_LAYERS)
                return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                                  "a scene can have at most %d layers", TW_SCENE_MAX_LAYERS);
            char *copy = tw_scene_copy_text(&scene->host, name, length);
            if (!copy)
                return TW_RESULT_OUT_OF_HOST_MEMORY;
            scene->layers[scene->layer_count++] = copy;
        }
        *bits |= tw_scene_layer_bit(scene, name, length);
    }
    return TW_RESULT_OK;
}

static bool mirrors(const tw_transform *transform) {
    tw_vec3 across = tw_cross(tw_vec3_at(transform->rows[1]), tw_vec3_at(transform->rows[2]));
    return tw_dot(tw_vec3_at(transform->rows[0]), across) < 0;
}

// By the mesh, material, layers and mirroring of `wanted`.
static tw_result find_group(tw_scene *scene, tw_scene_group wanted, uint32_t *index) {
    tw_scene_material *material = &scene->materials.items[wanted.material];
    wanted.next = material->first_group;
    wanted.object_count = 0;
    for (*index = material->first_group; *index != TW_SCENE_NONE;) {
        const tw_scene_group *group = &scene->groups.items[*index];
        if (group->mesh == wanted.mesh && group->layers == wanted.layers &&
            group->mirrored == wanted.mirrored)
            return TW_RESULT_OK;
        *index = group->next;
    }
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->groups, 1));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->group_limits, scene->groups.count + 1));
    TW_RT_TRY(tw_gaps_reserve(&scene->host, &scene->group_gaps));
    *index = material->first_group = tw_gaps_take(&scene->group_gaps, &scene->groups.count, 1);
    scene->groups.items[*index] = wanted;
    scene->group_limits.items[*index] = scene->meshes.items[wanted.mesh].limits;
    scene->revision++;
    return TW_RESULT_OK;
}

// No direction is stretched more than the largest row sum of the axes' Gram matrix allows, which
// is exact unless they are sheared.
static tw_result place_bounds(const tw_scene *scene, uint32_t group, const tw_transform *transform,
                              tw_sphere *placed) {
    tw_sphere bounds = scene->meshes.items[scene->groups.items[group].mesh].bounds;
    float center[3], stretch = 0;
    tw_vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        center[i] = tw_dot(tw_vec3_at(transform->rows[i]), bounds.center) + transform->rows[i][3];
        axes[i] = (tw_vec3){transform->rows[0][i], transform->rows[1][i], transform->rows[2][i]};
    }
    for (int i = 0; i < 3; i++)
        stretch = fmaxf(stretch, fabsf(tw_dot(axes[i], axes[0])) + fabsf(tw_dot(axes[i], axes[1])) +
                                     fabsf(tw_dot(axes[i], axes[2])));
    *placed = (tw_sphere){tw_vec3_at(center), bounds.radius * sqrtf(stretch)};
    if (!isfinite(center[0] + center[1] + center[2] + placed->radius))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "an object's transform is not finite");
    return TW_RESULT_OK;
}

static tw_object_block *touch(tw_scene *scene, uint32_t index) {
    return tw_gpu_array_touch(&scene->arrays[TW_GPU_ARRAY_OBJECTS], index);
}

// Room for an object in every array, so that moving and removing it need none.
static tw_result reserve_object(tw_scene *scene) {
    if (scene->removed_objects.count)
        return TW_RESULT_OK;
    uint32_t count = scene->objects.count + 1;
    TW_RT_TRY(tw_gpu_array_reserve(&scene->host, &scene->arrays[TW_GPU_ARRAY_OBJECTS], 1));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->objects, count));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->moved_objects, count));
    TW_RT_TRY(TW_RESERVE(&scene->host, &scene->world.gates, count));
    return TW_RESERVE(&scene->host, &scene->removed_objects, count);
}

tw_result tw_scene_add_object(tw_scene *scene, const tw_object_desc *desc, tw_object_id *id) {
    TW_RT_NEED(scene);
    static const float white[4] = {1, 1, 1, 1};
    tw_object_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    if (!tw_scene_has_mesh(scene, ours.mesh) ||
        !tw_gpu_array_has(&scene->arrays[TW_GPU_ARRAY_MATERIALS], ours.material - 1) ||
        (ours.clip && !tw_scene_has_clip(scene, ours.clip)))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "an object's mesh, material or clip doesn't exist");
    if (tw_all_zero(ours.transform.rows[0], 4) && tw_all_zero(ours.transform.rows[1], 4) &&
        tw_all_zero(ours.transform.rows[2], 4))
        ours.transform = identity;

    uint32_t group = 0;
    tw_sphere bounds;
    tw_scene_group wanted = {ours.mesh - 1, ours.material - 1,
                             .mirrored = mirrors(&ours.transform)};
    TW_RT_TRY(read_layers(scene, ours.layers ? ours.layers : "opaque", &wanted.layers));
    TW_RT_TRY(find_group(scene, wanted, &group));
    TW_RT_TRY(place_bounds(scene, group, &ours.transform, &bounds));
    TW_RT_TRY(reserve_object(scene));
    uint32_t removed = scene->removed_objects.count;
    uint32_t index = removed ? scene->removed_objects.items[removed - 1] : scene->objects.count;
    TW_RT_TRY(tw_tree_insert(&scene->host, &scene->tree, index, group, bounds));
    if (removed)
        scene->removed_objects.count--;
    else
        scene->arrays[TW_GPU_ARRAY_OBJECTS].count = ++scene->objects.count;

    scene->objects.items[index].group = group;
    scene->groups.items[group].object_count++;
    scene->bins_fit = false;
    *touch(scene, index) = (tw_object_block){ours.transform, ours.transform};
    tw_scene_tint_object(scene, index + 1, tw_all_zero(ours.tint, 4) ? white : ours.tint);
    tw_scene_set_object_user(scene, index + 1, ours.user);
    tw_scene_play_clip(scene, index + 1, ours.clip, tw_or(ours.clip_speed, 1), ours.clip_phase);
    if (id)
        *id = index + 1;
    return TW_RESULT_OK;
}

static tw_result check_object(const tw_scene *scene, tw_object_id id) {
    TW_RT_NEED(scene);
    if (tw_scene_has_object(scene, id))
        return TW_RESULT_OK;
    return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "there is no object %u", id);
}

tw_result tw_scene_remove_object(tw_scene *scene, tw_object_id id) {
    TW_RT_TRY(check_object(scene, id));
    tw_tree_remove(&scene->tree, id - 1);
    tw_scene_leave_hlod(scene, id - 1);
    tw_scene_remove_occluders(scene, id - 1);
    scene->bins_fit = false;
    scene->groups.items[scene->objects.items[id - 1].group].object_count--;
    scene->objects.items[id - 1].group = TW_SCENE_NONE;
    scene->removed_objects.items[scene->removed_objects.count++] = id - 1;
    return TW_RESULT_OK;
}

// Moves an object to the group that is like its own, but for the winding.
static tw_result turn_over(tw_scene *scene, uint32_t index, tw_sphere bounds) {
    tw_scene_object *object = &scene->objects.items[index];
    tw_scene_group wanted = scene->groups.items[object->group];
    wanted.mirrored = !wanted.mirrored;
    uint32_t group = 0;
    TW_RT_TRY(find_group(scene, wanted, &group));
    TW_RT_TRY(
        TW_RESERVE_MORE(&scene->host, &scene->tree.leaves, 1)); // so that inserting can't fail
    tw_tree_remove(&scene->tree, index);
    scene->groups.items[object->group].object_count--;
    scene->groups.items[group].object_count++;
    object->group = group;
    scene->bins_fit = false;
    return tw_tree_insert(&scene->host, &scene->tree, index, group, bounds);
}

tw_result tw_scene_move_object(tw_scene *scene, tw_object_id id, const tw_transform *transform) {
    TW_RT_TRY(check_object(scene, id));
    tw_scene_object *object = &scene->objects.items[id - 1];
    tw_sphere bounds;
    TW_RT_TRY(place_bounds(scene, object->group, transform, &bounds));
    if (mirrors(transform) == scene->groups.items[object->group].mirrored)
        TW_RT_TRY(tw_tree_move(&scene->host, &scene->tree, id - 1, bounds));
    else
        TW_RT_TRY(turn_over(scene, id - 1, bounds));
    touch(scene, id - 1)->transform = *transform;
    if (!object->moved)
        scene->moved_objects.items[scene->moved_objects.count++] = id - 1;
    object->moved = true;
    return TW_RESULT_OK;
}

void tw_scene_settle_objects(tw_scene *scene) {
    while (scene->moved_objects.count) {
        uint32_t index = scene->moved_objects.items[--scene->moved_objects.count];
        tw_object_block *block = touch(scene, index);
        block->previous_transform = block->transform;
        scene->objects.items[index].moved = false;
    }
}

tw_result tw_scene_tint_object(tw_scene *scene, tw_object_id id, const float tint[4]) {
    TW_RT_TRY(check_object(scene, id));
    tw_object_block *block = touch(scene, id - 1);
    for (int i = 0; i < 4; i++)
        block->tint[i] = tw_half(tint[i]);
    return TW_RESULT_OK;
}

tw_result tw_scene_set_object_user(tw_scene *scene, tw_object_id id, const float user[4]) {
    TW_RT_TRY(check_object(scene, id));
    memcpy(touch(scene, id - 1)->user, user, 4 * sizeof *user);
    return TW_RESULT_OK;
}

tw_result tw_scene_play_clip(tw_scene *scene, tw_object_id id, tw_clip_id clip, float speed,
                             float phase) {
    TW_RT_TRY(check_object(scene, id));
    if (clip && !tw_scene_has_clip(scene, clip))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "there is no clip %u", clip);
    tw_scene_clip played = clip ? scene->clips.items[clip - 1] : (tw_scene_clip){0, 1, 1};
    tw_object_block *block = touch(scene, id - 1);
    scene->objects.items[id - 1].clip = clip;
    block->first_pose = played.first_pose;
    block->pose_count = played.pose_count;
    block->loops_a_second = tw_half(speed / played.seconds);
    block->phase = tw_half(phase - floorf(phase));
    return TW_RESULT_OK;
}

tw_result tw_scene_bake(tw_scene *scene) {
    TW_RT_NEED(scene);
    return tw_tree_bake(&scene->host, &scene->tree);
}
