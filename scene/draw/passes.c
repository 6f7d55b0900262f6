// What the graph's current plan asks of the scene: each pass's cameras.
#include "scene/draw/passes.h"

#include "scene/content/views.h"
#include "scene/draw/descriptors.h"
#include "scene/state/scene.h"

#include <string.h>

void tw_scene_forget_passes(tw_scene *scene) {
    while (scene->passes.count)
        tw_rt_free(&scene->host, scene->passes.items[--scene->passes.count].pipelines.items);
    scene->graph = NULL;
}

static tw_scene_pass describe_pass(const tw_pack *pack, const tw_pass_info *info) {
    tw_scene_pass pass = {info};
    bool coloured = info->action == TW_PASS_ACTION_DRAW && info->color_count;
    for (uint32_t i = 0; i < info->shader_count; i++) {
        tw_shader_id shader = info->shaders[i];
        pass.served |= tw_scene_serves_shader(pack, shader);
        pass.culls_on_gpu |= tw_scene_shader_uses(pack, shader, TW_SCENE_BATCHES);
        pass.takes_lights |= coloured && tw_scene_shader_uses(pack, shader, TW_SCENE_LIGHTS);
    }
    return pass;
}

static tw_result list_passes(tw_scene *scene, tw_graph *graph, uint32_t generation) {
    const tw_pack *pack = tw_graph_pack(graph);
    tw_scene_forget_passes(scene);
    // In the order in which they run, as the first pass to draw a view decides its shape.
    const tw_step_info *step;
    for (uint32_t s = 0; (step = tw_graph_step(graph, s)); s++) {
        TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->passes, step->pass_count));
        for (uint32_t i = 0; i < step->pass_count; i++)
            scene->passes.items[scene->passes.count++] =
                describe_pass(pack, tw_graph_pass(graph, step->passes[i]));
    }
    scene->graph = graph;
    scene->generation = generation;
    return TW_RESULT_OK;
}

static const char *view_of(const tw_scene *scene, const tw_pass_info *info) {
    for (uint32_t i = 0; i < scene->pass_views.count; i++)
        if (scene->pass_views.items[i].pass == info->id && scene->pass_views.items[i].view)
            return scene->pass_views.items[i].view;
    return info->view && *info->view ? info->view : "main";
}

// A view's cameras, which fill a square of tiles.
typedef struct camera_range {
    uint32_t first, count, tiles_across;
} camera_range;

static camera_range find_cameras(const tw_scene *scene, const tw_pass_info *info,
                                 const char *view) {
    static const char *const cascades[] = {"cascade0", "cascade1", "cascade2", "cascade3"};
    uint32_t own = tw_scene_find_view(scene, view);
    if (own != TW_SCENE_NONE)
        return (camera_range){own, 1, 1};
    bool tiled = info->action == TW_PASS_ACTION_DRAW && info->view_count <= 1;
    if (strcmp(view, "cascades") == 0 && tiled)
        return (camera_range){TW_CAMERA_CASCADES, scene->frame.block.sun.cascade_count, 2};
    if (strcmp(view, "lights") == 0 && tiled)
        return (camera_range){TW_CAMERA_TILES, scene->tile_count, 4};
    if (strcmp(view, "sun") == 0 || strcmp(view, "cascades") == 0)
        return (camera_range){TW_CAMERA_SUN, 1, 1};
    for (uint32_t i = 0; i < TW_SCENE_MAX_CASCADES; i++)
        if (strcmp(view, cascades[i]) == 0)
            return (camera_range){TW_CAMERA_CASCADES + i, 1, 1};
    return (camera_range){0};
}

// Unless the lighting says how many there are, the cascades that the plan draws span the shadow
// distance. A pass counts even while it is left out, so that the splits stay where they are.
static uint32_t count_cascades(const tw_scene *scene) {
    if (scene->lighting.cascade_count)
        return scene->lighting.cascade_count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->passes.count; i++) {
        const tw_pass_info *info = scene->passes.items[i].info;
        const char *view = view_of(scene, info);
        const uint32_t first = find_cameras(scene, info, view).first;
        uint32_t drawn = 0;
        if (strcmp(view, "cascades") == 0)
            drawn = info->view_count > 1 ? info->view_count : TW_SCENE_MAX_CASCADES;
        else if (first >= TW_CAMERA_CASCADES && first < TW_CAMERA_CASCADES + TW_SCENE_MAX_CASCADES)
            drawn = first - TW_CAMERA_CASCADES + 1;
        count = drawn > count ? drawn : count;
    }
    return count && count < TW_SCENE_MAX_CASCADES ? count : TW_SCENE_MAX_CASCADES;
}

static void note_shape(const tw_scene_pass *pass, tw_camera_use *use) {
    VkExtent2D upright = pass->info->upright_extent;
    uint32_t width = upright.width / pass->tiles_across;
    uint32_t height = upright.height / pass->tiles_across;
    if (!use->extent.width && width && height)
        use->extent = (VkExtent2D){width, height};
}

static void note_use(const tw_scene_pass *pass, tw_camera_use *use) {
    const tw_pass_info *info = pass->info;
    bool draws = info->action == TW_PASS_ACTION_DRAW;
    use->used = true;
    use->culled |= draws || pass->culls_on_gpu;
    use->culled_on_gpu |= pass->culls_on_gpu;
    use->clamps_depth |= draws && info->clamps_depth;
    if (draws)
        note_shape(pass, use);
    const VkPipelineDepthStencilStateCreateInfo *depth = info->depth_stencil;
    if (draws && !use->writes_depth && depth && depth->depthWriteEnable) {
        use->writes_depth = true;
        use->reversed = depth->depthCompareOp == VK_COMPARE_OP_GREATER ||
                        depth->depthCompareOp == VK_COMPARE_OP_GREATER_OR_EQUAL;
    }
}

static tw_result add_viewports(tw_scene *scene, tw_scene_pass *pass) {
    tw_scene_frame *frame = &scene->frame;
    const tw_pass_info *info = pass->info;
    pass->first_viewport = frame->viewports.count;
    pass->viewport_count = 0;
    if (info->action == TW_PASS_ACTION_DRAW ? !info->shader_count : !pass->served)
        return TW_RESULT_OK;
    // A skipped pass may still be let run once the scene has begun its frame.
    if (!info->runs && !info->skippable)
        return TW_RESULT_OK;
    const char *view = view_of(scene, info);
    camera_range cameras = find_cameras(scene, info, view);
    if (!cameras.tiles_across)
        return tw_rt_fail(&scene->host, TW_RESULT_UNKNOWN_NAME,
                          "pass '%s' needs the view '%s', which the scene doesn't have", info->name,
                          view);
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &frame->viewports, cameras.count));
    pass->viewport_count = cameras.count;
    pass->tiles_across = cameras.tiles_across;
    for (uint32_t tile = 0; tile < cameras.count; tile++) {
        frame->viewports.items[frame->viewports.count++] =
            (tw_viewport){cameras.first + tile, tile};
        note_use(pass, &frame->uses[cameras.first + tile]);
    }
    // Under multiview the sun's camera culls for the cascades, which still need their size.
    for (uint32_t i = 0;
         cameras.first == TW_CAMERA_SUN && info->view_count > 1 && i < TW_SCENE_MAX_CASCADES; i++)
        frame->uses[TW_CAMERA_CASCADES + i].extent = info->extent;
    return TW_RESULT_OK;
}

tw_result tw_scene_plan_passes(tw_scene *scene, tw_graph *graph, uint32_t generation) {
    if (scene->graph != graph || scene->generation != generation)
        TW_RT_TRY(list_passes(scene, graph, generation));
    memset(scene->frame.uses, 0, sizeof scene->frame.uses);
    scene->frame.viewports.count = 0;
    scene->frame.block.sun.cascade_count = count_cascades(scene);
    for (uint32_t i = 0; i < scene->passes.count; i++)
        TW_RT_TRY(add_viewports(scene, &scene->passes.items[i]));
    return TW_RESULT_OK;
}
