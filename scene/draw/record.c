// Records a pass's draws. Geometry is bound once a pass, a pipeline once a variant, and a material
// is four bytes of push constants.
#include "scene/state/scene.h"

#include <string.h>

typedef struct recorder {
    const tw_scene *scene;
    const tw_pass_context *context;
    const tw_scene_pass *pass;
    tw_resource_info indirect; // its `buffer` is null unless the pass draws from one
    uint32_t view_offset;

    // What is bound.
    const tw_scene_pipeline *pipeline;
    tw_scene_draw pushed; // whose constants are, if `has_pushed`
    uint32_t push_bytes;
    bool has_view, has_pushed;
    bool lists_indirect;
} recorder;

static tw_result find_pass(const tw_scene *scene, const tw_pass_context *context,
                           const tw_scene_pass **pass) {
    bool current = scene->frame.begun && scene->frame.number == context->frame->number &&
                   scene->graph == context->graph;
    for (uint32_t i = 0; current && i < scene->passes.count; i++) {
        *pass = &scene->passes.items[i];
        if ((*pass)->info->id == context->pass->id)
            return TW_RESULT_OK;
    }
    tw_rt_fail(&scene->host, TW_RESULT_OUT_OF_ORDER,
               "pass '%s' is recorded without tw_scene_begin_frame", context->pass->name);
    return TW_RESULT_OUT_OF_ORDER;
}

// The pass's first buffer in a list, or only the one with this id.
static bool find_buffer(const tw_pass_context *context, tw_resource_list list, tw_resource_id id,
                        tw_resource_info *use) {
    for (uint32_t i = 0; i < context->pass->use_count; i++) {
        *use = (tw_resource_info){sizeof *use};
        if (tw_pass_use(context, i, use) == TW_RESULT_OK && use->listed == list &&
            use->buffer_bytes && (!id || use->id == id))
            return true;
    }
    *use = (tw_resource_info){0};
    return false;
}

// Where a batch's objects start in the buffer that the GPU culls into: after all the commands.
static VkDeviceSize list_offset(const tw_camera *camera, uint32_t first_word) {
    return camera->batch_count * sizeof(VkDrawIndexedIndirectCommand) +
           (first_word - camera->first_word) * sizeof(uint32_t);
}

static uint32_t batches_that_fit(const tw_scene *scene, const tw_camera *camera,
                                 VkDeviceSize bytes) {
    uint32_t count = camera->batch_count;
    for (; count; count--) {
        const tw_batch *last = &scene->frame.batches.items[camera->first_batch + count - 1];
        if (list_offset(camera, last->first_word + last->count) <= bytes)
            break;
    }
    return count;
}

// Each viewport has a place of its own in the stream, so passes can be recorded at once.
static uint32_t write_view(const tw_scene *scene, uint32_t viewport, VkExtent2D extent,
                           uint32_t batch_count) {
    const tw_scene_frame *frame = &scene->frame;
    tw_view_block block = frame->cameras[frame->viewports.items[viewport].camera].block;
    tw_scene_store_extent(block.extent, extent);
    block.batch_count = batch_count;
    uint32_t offset = viewport * TW_VIEW_STRIDE;
    memcpy((uint8_t *)frame->slot->stream.memory.mapped + TW_VIEWS_AT + offset, &block,
           sizeof block);
    return offset;
}

static void bind_set(const tw_scene *scene, VkCommandBuffer commands,
                     const tw_pipeline_info *pipeline, uint32_t view_offset) {
    scene->device.core.CmdBindDescriptorSets(commands, pipeline->bind_point, pipeline->layout, 0, 1,
                                             &scene->frame.slot->set, 1, &view_offset);
}

tw_result tw_scene_bind(const tw_scene *scene, const tw_pass_context *context,
                        const tw_pipeline_info *pipeline) {
    TW_RT_NEED(scene && context && pipeline);
    const tw_scene_pass *pass = NULL;
    TW_RT_TRY(find_pass(scene, context, &pass));
    if (!pass->viewport_count ||
        !tw_scene_serves_shader(tw_graph_pack(context->graph), pipeline->shader))
        return TW_RESULT_OK;
    const tw_scene_frame *frame = &scene->frame;
    uint32_t camera = frame->viewports.items[pass->first_viewport].camera;
    VkExtent2D extent = context->area.extent;
    if (pipeline->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE)
        extent = frame->uses[camera].extent.width ? frame->uses[camera].extent : frame->extent;
    tw_resource_info target;
    uint32_t batches = 0;
    if (pass->culls_on_gpu && find_buffer(context, TW_LISTED_STORAGE_WRITE, TW_NO_ID, &target))
        batches = batches_that_fit(scene, &frame->cameras[camera], target.buffer_bytes);
    bind_set(scene, context->commands, pipeline,
             write_view(scene, pass->first_viewport, extent, batches));
    return TW_RESULT_OK;
}

static void bind_geometry(const tw_scene *scene, VkCommandBuffer commands) {
    const tw_gpu_array *arrays = scene->arrays;
    VkBuffer stream = scene->frame.slot->stream.buffer;
    VkBuffer buffers[TW_STREAM_COUNT] = {arrays[TW_GPU_ARRAY_POSITIONS].resource.buffer,
                                         arrays[TW_GPU_ARRAY_SURFACES].resource.buffer,
                                         arrays[TW_GPU_ARRAY_SKINS].resource.buffer, stream,
                                         stream};
    VkDeviceSize offsets[TW_STREAM_COUNT] = {
        [TW_STREAM_OBJECTS] = scene->frame.words_at, [TW_STREAM_ZEROS] = TW_ZEROS_AT};
    scene->device.CmdBindVertexBuffers(commands, 0, TW_STREAM_COUNT, buffers, offsets);
    scene->device.CmdBindIndexBuffer(commands, arrays[TW_GPU_ARRAY_INDICES].resource.buffer, 0,
                                     VK_INDEX_TYPE_UINT32);
}

// Sets and push constants outlast a change of pipeline, unless the layout changes too.
static tw_result bind_pipeline(recorder *state, const tw_scene_pipeline *wanted) {
    const tw_scene *scene = state->scene;
    VkCommandBuffer commands = state->context->commands;
    const tw_pipeline_info *old = state->pipeline ? state->pipeline->info : NULL;
    const tw_pipeline_info *pipeline = wanted->info;
    bool same_layout = old && pipeline && old->layout == pipeline->layout &&
                       state->pipeline->served == wanted->served;
    if (!same_layout)
        TW_RT_TRY(tw_pass_bind_pipeline(state->context, wanted->id, &pipeline));
    else if (old->pipeline != pipeline->pipeline)
        scene->device.core.CmdBindPipeline(commands, pipeline->bind_point, pipeline->pipeline);
    if (wanted->served && !(same_layout && state->has_view))
        bind_set(scene, commands, pipeline, state->view_offset);
    if (!state->pipeline)
        bind_geometry(scene, commands);
    state->pipeline = wanted;
    state->has_view = true;
    if (same_layout && old->shader == pipeline->shader)
        return TW_RESULT_OK;
    state->has_pushed = false;
    state->push_bytes = wanted->served ? pipeline->push_constant_bytes : 0;
    if (state->push_bytes > sizeof(tw_draw_block))
        state->push_bytes = sizeof(tw_draw_block);
    return scene->desc.on_bind ? scene->desc.on_bind(scene->host.user, state->context, pipeline)
                               : TW_RESULT_OK;
}

static void push(const recorder *state, const void *values, uint32_t size) {
    const tw_pipeline_info *pipeline = state->pipeline->info;
    state->scene->device.CmdPushConstants(state->context->commands, pipeline->layout,
                                          pipeline->push_constant_stages, 0, size, values);
}

static void push_block(const recorder *state, const tw_scene_draw *draw) {
    tw_draw_block block = {draw->material, draw->light_count};
    for (uint32_t i = 0; i < draw->light_count; i++)
        block.light_ids[i] = draw->lights[i];
    push(state, &block, state->push_bytes);
}

// Pushes what differs from the draw before.
static void push_constants(recorder *state, const tw_scene_draw *draw) {
    const tw_scene_draw *before = &state->pushed;
    if (!state->push_bytes)
        return;
    if (!state->has_pushed || before->light_count != draw->light_count ||
        memcmp(before->lights, draw->lights, sizeof draw->lights) != 0)
        push_block(state, draw);
    else if (before->material != draw->material)
        push(state, &draw->material, sizeof draw->material);
    state->pushed = *draw;
    state->has_pushed = true;
}

// Goes back to the host's lists of objects, after an indirect draw.
static void list_directly(recorder *state) {
    const tw_scene *scene = state->scene;
    if (state->lists_indirect)
        scene->device.CmdBindVertexBuffers(state->context->commands, TW_STREAM_OBJECTS, 1,
                                           &scene->frame.slot->stream.buffer,
                                           &scene->frame.words_at);
    state->lists_indirect = false;
}

static void draw_directly(recorder *state, const tw_scene_draw *draw) {
    const tw_scene *scene = state->scene;
    const tw_scene_mesh *mesh = &scene->meshes.items[draw->mesh];
    list_directly(state);
    scene->device.CmdDrawIndexed(state->context->commands, mesh->index_count, draw->count,
                                 mesh->first_index, (int32_t)mesh->first_vertex, draw->first_word);
}

// The list is bound at an offset, since a first instance in an indirect draw is optional in Vulkan.
static void draw_indirectly(recorder *state, const tw_camera *camera, const tw_scene_draw *draw) {
    const tw_scene_device *device = &state->scene->device;
    const tw_resource_info *buffer = &state->indirect;
    VkDeviceSize list = buffer->buffer_offset + list_offset(camera, draw->first_word);
    device->CmdBindVertexBuffers(state->context->commands, TW_STREAM_OBJECTS, 1, &buffer->buffer,
                                 &list);
    state->lists_indirect = true;
    uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    device->CmdDrawIndexedIndirect(state->context->commands, buffer->buffer,
                                   buffer->buffer_offset + (VkDeviceSize)draw->batch * stride, 1,
                                   stride);
}

// Draws the batches of one variant that start at `*next`, once its pipeline is bound. All that the
// loop needs is in locals, which a call into the driver doesn't force it to load again.
static void draw_variant(recorder *state, const tw_batch **next, const tw_batch *end) {
    const tw_batch *batch = *next;
    push_constants(state, &(tw_scene_draw){.material = batch->material});
    const tw_scene *scene = state->scene;
    const PFN_vkCmdPushConstants push_material =
        state->push_bytes ? scene->device.CmdPushConstants : NULL;
    const PFN_vkCmdDrawIndexed draw = scene->device.CmdDrawIndexed;
    const tw_scene_mesh *meshes = scene->meshes.items;
    VkCommandBuffer commands = state->context->commands;
    VkPipelineLayout layout = state->pipeline->info->layout;
    const VkShaderStageFlags stages = state->pipeline->info->push_constant_stages;
    const uint32_t variant = batch->variant, layers = state->pass->layers;
    uint32_t material = batch->material;
    for (; batch < end && batch->variant == variant; batch++) {
        if (!(batch->layers & layers))
            continue;
        if (batch->material != material && push_material)
            push_material(commands, layout, stages, 0, sizeof material, &batch->material);
        material = batch->material;
        const tw_scene_mesh *mesh = &meshes[batch->mesh];
        draw(commands, mesh->index_count, batch->count, mesh->first_index,
             (int32_t)mesh->first_vertex, batch->first_word);
    }
    state->pushed.material = material;
    *next = batch;
}

static tw_result record_batches(recorder *state, const tw_camera *camera, uint32_t sweep) {
    const tw_scene_pass *pass = state->pass;
    const tw_batch *batch = state->scene->frame.batches.items + camera->first_batch;
    for (const tw_batch *end = batch + camera->batch_count; batch < end;) {
        if (!(batch->layers & pass->layers)) {
            batch++;
            continue;
        }
        TW_RT_TRY(bind_pipeline(
            state, &pass->pipelines.items[batch->variant * pass->info->sweep_count + sweep]));
        list_directly(state);
        draw_variant(state, &batch, end);
    }
    return TW_RESULT_OK;
}

static tw_result record_sweep(recorder *state, const tw_viewport *viewport, uint32_t sweep) {
    const tw_scene_frame *frame = &state->scene->frame;
    const tw_camera *camera = &frame->cameras[viewport->camera];
    if (viewport->as_batched)
        return record_batches(state, camera, sweep);
    uint32_t indirect_batches = 0, sweeps = state->pass->info->sweep_count;
    if (state->indirect.buffer && frame->uses[viewport->camera].culled_on_gpu)
        indirect_batches = batches_that_fit(state->scene, camera, state->indirect.buffer_bytes);
    const tw_scene_pipeline *pipelines = state->pass->pipelines.items;
    const tw_scene_draw *draws = frame->draws.items;
    uint32_t variant = TW_SCENE_NONE;
    for (size_t i = viewport->first_draw, end = i + viewport->draw_count; i < end; i++) {
        const tw_scene_draw *draw = &draws[i];
        if (draw->variant != variant)
            TW_RT_TRY(bind_pipeline(state, &pipelines[draw->variant * sweeps + sweep]));
        variant = draw->variant;
        push_constants(state, draw);
        if (draw->batch < indirect_batches)
            draw_indirectly(state, camera, draw);
        else
            draw_directly(state, draw);
    }
    return TW_RESULT_OK;
}

// Gives the tile's upright extent.
static VkExtent2D enter_tile(const recorder *state, uint32_t tile) {
    VkExtent2D whole = state->context->upright_extent;
    uint32_t across = state->pass->tiles_across;
    if (across == 1 || whole.width < across || whole.height < across)
        return whole;
    VkExtent2D size = {whole.width / across, whole.height / across};
    VkRect2D area = {
        {(int32_t)(tile % across * size.width), (int32_t)(tile / across * size.height)}, size};
    for (uint32_t turn = 0; turn < state->context->pass->quarter_turns; turn++) {
        area = (VkRect2D){
            {(int32_t)(whole.height - area.extent.height) - area.offset.y, area.offset.x},
            {area.extent.height, area.extent.width}};
        whole = (VkExtent2D){whole.height, whole.width};
    }
    area.offset.x += state->context->area.offset.x;
    area.offset.y += state->context->area.offset.y;
    VkViewport viewport = {(float)area.offset.x,
                           (float)area.offset.y,
                           (float)area.extent.width,
                           (float)area.extent.height,
                           0,
                           1};
    state->scene->device.core.CmdSetViewport(state->context->commands, 0, 1, &viewport);
    state->scene->device.core.CmdSetScissor(state->context->commands, 0, 1, &area);
    return size;
}

static tw_result record_viewport(recorder *state, uint32_t index) {
    const tw_viewport *viewport = &state->scene->frame.viewports.items[index];
    state->view_offset = write_view(state->scene, index, enter_tile(state, viewport->tile), 0);
    state->has_view = false;
    for (uint32_t sweep = 0; sweep < state->pass->info->sweep_count; sweep++) {
        if (sweep)
            tw_pass_feedback_barrier(state->context);
        TW_RT_TRY(record_sweep(state, viewport, sweep));
    }
    return TW_RESULT_OK;
}

tw_result tw_scene_record(const tw_scene *scene, const tw_pass_context *context) {
    TW_RT_NEED(scene && context);
    if (context->pipeline)
        return tw_scene_bind(scene, context, context->pipeline);
    if (context->pass->action != TW_PASS_ACTION_DRAW)
        return TW_RESULT_OK;
    recorder state = {scene, context};
    TW_RT_TRY(find_pass(scene, context, &state.pass));
    tw_resource_info commands;
    if (find_buffer(context, TW_LISTED_INDIRECT, TW_NO_ID, &commands))
        find_buffer(context, TW_LISTED_VERTICES, commands.id, &state.indirect);
    for (uint32_t i = 0; i < state.pass->viewport_count; i++)
        TW_RT_TRY(record_viewport(&state, state.pass->first_viewport + i));
    return TW_RESULT_OK;
}
