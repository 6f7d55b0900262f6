// Begins a frame: all culling, sorting and uploading, so that recording only reads the scene.
#include "scene/chunks/chunks.h"
#include "scene/content/objects.h"
#include "scene/content/volumes.h"
#include "scene/draw/batches.h"
#include "scene/draw/cameras.h"
#include "scene/draw/descriptors.h"
#include "scene/draw/draws.h"
#include "scene/draw/passes.h"
#include "scene/draw/shadows.h"
#include "scene/probes/stream.h"
#include "scene/state/scene.h"

#include <string.h>

#define NEW_OBJECTS_BEFORE_BAKING 1024
#define KNOWN_FLAGS (2u * TW_SCENE_NO_HLOD - 1)

// A frame's number comes again if none of its steps was recorded, or with a new graph. The frames
// before it may then still be using what its slot has retired.
static void follow_last_frame(tw_scene *scene, const tw_frame_info *next) {
    bool again = scene->frame.slot && next->number <= scene->frame.number;
    if (again) // a new graph may have the old one's address and generation
        tw_scene_forget_passes(scene);
    else
        tw_uploader_release_retired(&scene->slots[next->slot].uploader);
    if (again && !next->last_abandoned)
        scene->failure.result = TW_RESULT_OK;
    if (again || next->last_abandoned)
        tw_gpu_arrays_repeat_upload(scene->arrays, TW_GPU_ARRAY_COUNT);
}

static tw_result read_frame(tw_scene *scene, const tw_scene_frame_desc *desc) {
    tw_scene_frame *frame = &scene->frame;
    if (!desc->graph || !desc->frame || !desc->commands ||
        desc->frame->slot != desc->frame->number % scene->desc.frames_in_flight)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a frame needs commands, and a graph with the scene's %u frames in "
                          "flight",
                          scene->desc.frames_in_flight);
    if (desc->flags & ~KNOWN_FLAGS)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a frame has a flag that is not a tw_scene_frame_flag");
    follow_last_frame(scene, desc->frame);
    frame->extent = desc->frame->extent;
    tw_frame_block *block = &frame->block;
    block->delta_time = frame->slot ? (float)(desc->time - frame->time) : 0;
    block->time = (float)desc->time;
    block->number = (uint32_t)desc->frame->number;
    tw_scene_store_extent(block->extent, frame->extent);
    memcpy(block->parameters, desc->parameters, sizeof block->parameters);
    frame->time = desc->time;
    frame->number = desc->frame->number;
    frame->flags = desc->flags;
    frame->slot = &scene->slots[desc->frame->slot];
    return TW_RESULT_OK;
}

static tw_result prepare_stream(tw_scene *scene) {
    tw_scene_frame *frame = &scene->frame;
    tw_scene_slot *slot = frame->slot;
    VkDeviceSize size = frame->words_at + (frame->words.count + 1) * sizeof(uint32_t);
    VkDeviceSize limit = scene->device.core.adapter.properties.limits.maxStorageBufferRange;
    if (size <= slot->stream.size)
        return TW_RESULT_OK;
    if (size > limit)
        return tw_rt_fail(&scene->host, TW_RESULT_OVER_DEVICE_LIMIT,
                          "the frame draws more objects than the device can list");
    tw_scene_release(&slot->stream);
    slot->outdated = true;
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    return tw_scene_create_buffer(&scene->device, size * 2 < limit ? size * 2 : limit, usage, true,
                                  &slot->stream);
}

// Views are written as their passes are recorded, when the viewport is known.
static void write_stream(const tw_scene *scene) {
    const tw_scene_frame *frame = &scene->frame;
    uint8_t *stream = frame->slot->stream.memory.mapped;
    memset(stream + TW_ZEROS_AT, 0, TW_FRAME_AT - TW_ZEROS_AT);
    memcpy(stream + TW_FRAME_AT, &frame->block, sizeof frame->block);
    memcpy(stream + TW_LIGHTS_AT, scene->lights, sizeof scene->lights);
    memcpy(stream + TW_TILES_AT, frame->tiles, sizeof frame->tiles);
    if (frame->words.count)
        memcpy(stream + frame->words_at, frame->words.items, frame->words.count * sizeof(uint32_t));
}

static tw_result upload(tw_scene *scene, VkCommandBuffer commands) {
    tw_scene_slot *slot = scene->frame.slot;
    bool replaced = false;
    tw_result result = tw_gpu_arrays_prepare(&scene->device, scene->arrays, TW_GPU_ARRAY_COUNT,
                                             &slot->uploader, &replaced);
    for (uint32_t i = 0; i < scene->desc.frames_in_flight; i++)
        scene->slots[i].outdated |= replaced;
    TW_RT_TRY(result);
    TW_RT_TRY(prepare_stream(scene));
    if (slot->outdated)
        tw_scene_write_descriptors(scene, slot);
    slot->outdated = false;
    write_stream(scene);
    scene->frame.statistics.uploaded_bytes = tw_gpu_arrays_upload(
        &scene->device, scene->arrays, TW_GPU_ARRAY_COUNT, &slot->uploader, commands);
    tw_scene_settle_objects(scene);
    return TW_RESULT_OK;
}

tw_result tw_scene_begin_frame(tw_scene *scene, const tw_scene_frame_desc *desc) {
    TW_RT_NEED(scene);
    tw_scene_frame *frame = &scene->frame;
    tw_scene_frame_desc ours;
    frame->begun = false;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    TW_RT_TRY(read_frame(scene, &ours));
    tw_scene_blend_volumes(scene);
    tw_scene_update_chunks(scene);
    frame->statistics = (tw_scene_statistics){.objects = scene->tree.object_count};
    uint32_t added = scene->tree.added_since_baking;
    if (added > NEW_OBJECTS_BEFORE_BAKING && added > scene->tree.object_count / 4)
        TW_RT_TRY(tw_scene_bake(scene));

    TW_RT_TRY(tw_scene_plan_passes(scene, ours.graph, ours.frame->generation));
    frame->words_at = TW_VIEWS_AT + (frame->viewports.count + (VkDeviceSize)1) * TW_VIEW_STRIDE;
    tw_scene_stream_probes(scene);
    tw_scene_set_up_views(scene);
    tw_scene_set_up_shadows(scene);
    TW_RT_TRY(tw_scene_batch_cameras(scene));
    TW_RT_TRY(tw_scene_list_draws(scene));
    TW_RT_TRY(upload(scene, ours.commands));
    frame->begun = true;
    return TW_RESULT_OK;
}

tw_result tw_scene_get_statistics(const tw_scene *scene, tw_scene_statistics *statistics) {
    TW_RT_NEED(scene);
    return tw_rt_write_struct(&scene->host, statistics, &scene->frame.statistics,
                              sizeof scene->frame.statistics, "tw_scene_statistics");
}
