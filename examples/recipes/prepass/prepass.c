#include "prepass.h"

#include "../try.h"

tw_result draw_world_pass(void *user, const tw_pass_context *context) {
    const world_pass *pass = user;
    const world *scene = pass->scene;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const object *drawn = &scene->objects[i];
        const tw_pipeline_info *pipeline;
        TRY(tw_pass_bind_pipeline(context, drawn->cutout ? pass->cutout : pass->solid, &pipeline));
        world_draw(scene, drawn, scene->camera, context->commands, pipeline->layout);
    }
    return TW_RESULT_OK;
}

static tw_result start_pass(world_pass *pass, tw_graph *graph, const char *name) {
    tw_pipeline_desc desc = {sizeof desc, tw_id(name), tw_id("surface"),
                             .vertex_input = &world_input};
    TRY(tw_graph_add_pipeline(graph, &desc, &pass->solid));
    desc.keywords = "CUTOUT";
    TRY(tw_graph_add_pipeline(graph, &desc, &pass->cutout));
    return tw_graph_set_callback(graph, desc.pass, draw_world_pass, pass);
}

tw_result prepass_start(prepass_renderer *renderer, tw_graph *graph, const world *scene) {
    *renderer = (prepass_renderer){{scene}, {scene}};
    TRY(start_pass(&renderer->prepass, graph, "prepass"));
    return start_pass(&renderer->forward, graph, "forward");
}
