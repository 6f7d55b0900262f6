#include "shadows.h"

#include "../try.h"

#include <stdio.h>
#include <string.h>

static tw_result draw_world(const world *scene, const float view[16], tw_pipeline_id id,
                            const tw_pass_context *context) {
    const tw_pipeline_info *pipeline;
    TRY(tw_pass_bind_pipeline(context, id, &pipeline));
    for (uint32_t i = 0; i < scene->object_count; i++)
        world_draw(scene, &scene->objects[i], view, context->commands, pipeline->layout);
    return TW_RESULT_OK;
}

static tw_result draw_tile(void *user, const tw_pass_context *context) {
    const shadow_renderer *renderer = user;
    uint32_t turn = context->pass->turn;
    const light *from = &renderer->drawn[renderer->updates[turn]];
    return draw_world(renderer->scene, from->view, renderer->casters[turn], context);
}

static tw_result upload_lights(void *user, const tw_pass_context *context) {
    const shadow_renderer *renderer = user;
    tw_resource_info lights = {sizeof lights};
    TRY(tw_pass_find_use(context, "lights", &lights));
    vkCmdUpdateBuffer(context->commands, lights.buffer, lights.buffer_offset,
                      sizeof renderer->drawn, renderer->drawn);
    return TW_RESULT_OK;
}

static tw_result draw_forward(void *user, const tw_pass_context *context) {
    const shadow_renderer *renderer = user;
    return draw_world(renderer->scene, renderer->scene->camera, renderer->lit, context);
}

tw_result shadows_start(shadow_renderer *renderer, tw_graph *graph, const world *scene) {
    *renderer = (shadow_renderer){.scene = scene};
    tw_pipeline_desc desc = {sizeof desc, .shader = tw_id("lit"), .vertex_input = &world_input};
    for (int turn = 0; turn < MAX_UPDATES; turn++) {
        char name[16];
        snprintf(name, sizeof name, "tile%d", turn);
        desc.pass = renderer->tiles[turn] = tw_id(name);
        TRY(tw_graph_add_pipeline(graph, &desc, &renderer->casters[turn]));
        TRY(tw_graph_set_callback(graph, desc.pass, draw_tile, renderer));
    }
    desc.pass = tw_id("forward");
    TRY(tw_graph_add_pipeline(graph, &desc, &renderer->lit));
    TRY(tw_graph_set_callback(graph, desc.pass, draw_forward, renderer));
    return tw_graph_set_callback(graph, tw_id("upload"), upload_lights, renderer);
}

tw_result shadows_update(shadow_renderer *renderer, tw_graph *graph, const tw_frame_info *frame) {
    tw_resource_info atlas = {sizeof atlas};
    TRY(tw_graph_resource(graph, tw_id("atlas"), &atlas));
    for (uint32_t i = 0; i < MAX_LIGHTS; i++) {
        if (atlas.restarted || frame->last_abandoned || i >= renderer->light_count) {
            memset(&renderer->drawn[i], 0, sizeof(light));
            renderer->stale[i] = true;
        }
    }

    // The search goes round, so that lights that always move don't starve the others.
    uint32_t count = 0;
    for (uint32_t tried = 0; tried < renderer->light_count && count < MAX_UPDATES; tried++) {
        uint32_t i = renderer->next % renderer->light_count;
        renderer->next = i + 1;
        if (!renderer->stale[i])
            continue;
        TRY(tw_graph_set_area(graph, renderer->tiles[count], &renderer->lights[i].tile));
        renderer->drawn[i] = renderer->lights[i];
        renderer->stale[i] = false;
        renderer->updates[count++] = i;
    }
    return tw_graph_set_turns(graph, tw_id("updates"), count);
}
