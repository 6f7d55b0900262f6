#include "stages.h"

#include "../try.h"

// The runtime has bound the pipeline and both textures, and draws when this returns.
static tw_result push_exposure(void *user, const tw_pass_context *context) {
    const old_renderer *old = user;
    vkCmdPushConstants(context->commands, context->pipeline->layout, VK_SHADER_STAGE_FRAGMENT_BIT,
                       0, sizeof old->exposure, &old->exposure);
    return TW_RESULT_OK;
}

// `layout` is the one in which the old pass leaves the image. The graph leaves it so too.
static tw_result import(tw_graph *graph, const char *name, VkImage image) {
    tw_import_desc desc = {sizeof desc, image, .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    return tw_graph_import(graph, tw_id(name), &desc);
}

static tw_result start_stage_1(renderer *r) {
    TRY(import(r->graph, "hdr", r->old->hdr.image));
    return import(r->graph, "glow", r->old->glow.image);
}

static tw_result start_stage_2(renderer *r) {
    return import(r->graph, "hdr", r->old->hdr.image);
}

static tw_result draw_with_own_pipeline(void *user, const tw_pass_context *context) {
    const renderer *r = user;
    for (uint32_t i = 0; i < MAX_FORMS; i++) {
        if (r->own[i].form != context->pass->form)
            continue;
        vkCmdBindPipeline(context->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->own[i].pipeline);
        old_draw_objects(r->old, context->commands, r->old->scene_layout);
        return TW_RESULT_OK;
    }
    return TW_RESULT_CALLBACK_FAILED;
}

static tw_result start_stage_3(renderer *r) {
    const tw_pass_info *pass;
    for (uint32_t i = 0; i < MAX_FORMS && (pass = tw_graph_pass_form(r->graph, tw_id("scene"), i));
         i++) {
        r->own[i].form = pass->form;
        r->own[i].pipeline = old_create_scene_pipeline(r->old, pass->render_pass, pass->subpass,
                                                       pass->render_pass ? NULL : pass->rendering);
    }
    return tw_graph_set_callback(r->graph, tw_id("scene"), draw_with_own_pipeline, r);
}

static tw_result draw_with_pack_pipeline(void *user, const tw_pass_context *context) {
    const renderer *r = user;
    const tw_pipeline_info *pipeline;
    TRY(tw_pass_bind_pipeline(context, r->surface, &pipeline));
    old_draw_objects(r->old, context->commands, pipeline->layout);
    return TW_RESULT_OK;
}

static tw_result start_stage_4(renderer *r) {
    tw_pipeline_desc desc = {sizeof desc, tw_id("scene"), tw_id("surface"),
                             .vertex_input = &world_input};
    TRY(tw_graph_add_pipeline(r->graph, &desc, &r->surface));
    return tw_graph_set_callback(r->graph, desc.pass, draw_with_pack_pipeline, r);
}

tw_result renderer_start(renderer *r) {
    tw_result (*const starts[])(renderer *) = {start_stage_1, start_stage_2, start_stage_3,
                                               start_stage_4};
    TRY(tw_graph_set_callback(r->graph, tw_id("tonemap"), push_exposure, r->old));
    return starts[r->stage - 1](r);
}

tw_result renderer_draw(renderer *r, VkCommandBuffer commands, VkImage screen) {
    if (r->stage < 3)
        old_draw_scene(r->old, commands);
    if (r->stage < 2)
        old_draw_glow(r->old, commands);
    TRY(tw_graph_begin_frame(r->graph, NULL));
    TRY(tw_graph_bind_present(r->graph, screen));
    return tw_graph_record(r->graph, commands);
}

void renderer_stop(renderer *r) {
    for (uint32_t i = 0; i < MAX_FORMS; i++)
        vkDestroyPipeline(r->old->device, r->own[i].pipeline, NULL);
}
