#include "runtime/targets.h"

#include "runtime/graph.h"
#include "runtime/screen.h"

#include <string.h>

static tw_result fill_object(tw_graph *graph, tw_rt_owner *owner, const tw_rt_resource *resource,
                             VkExtent3D extent, tw_rt_backing **backing) {
    VkMemoryRequirements needs;
    uint32_t type;
    TW_RT_TRY(tw_rt_create_backing(owner, resource, extent, backing, &needs));
    TW_RT_TRY(tw_rt_choose_memory(owner->device, needs.memoryTypeBits, TW_RT_ON_DEVICE,
                                  resource->name, &type));
    TW_RT_TRY(tw_rt_create_room(graph, needs, type, resource->name, &(*backing)->room));
    return tw_rt_bind_backing(*backing, &(*backing)->room->memory, resource->name);
}

static tw_result create_object(tw_rt_targets *targets, const tw_rt_resource *resource,
                               VkExtent3D extent) {
    tw_graph *graph = targets->build->graph;
    tw_rt_backing **object = &targets->objects[resource->packed->object];
    if (*object)
        return TW_RESULT_OK;
    tw_rt_owner *owner = tw_rt_owner_create(&graph->device, graph->submitted);
    if (!owner)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result result = fill_object(graph, owner, resource, extent, object);
    if (result != TW_RESULT_OK) {
        const tw_rt_room *room = *object ? (*object)->room : NULL;
        tw_rt_owner_destroy(owner);
        tw_rt_owner_destroy(room ? room->owner : NULL);
        *object = NULL;
    }
    return result;
}

// Of the aspect that is read back.
static uint32_t texel_bytes(const tw_packed_format *format) {
    if (!(format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT))
        return format->bytes;
    const bool narrow =
        format->format == VK_FORMAT_D16_UNORM || format->format == VK_FORMAT_D16_UNORM_S8_UINT;
    return narrow ? 2 : 4;
}

VkDeviceSize tw_rt_read_back_bytes(const tw_rt_resource *resource, VkExtent3D extent) {
    if (tw_rt_is_buffer(resource->packed))
        return tw_packed_number(resource->packed->buffer_bytes);
    return (VkDeviceSize)extent.width * extent.height * extent.depth * resource->packed->layers *
           texel_bytes(&resource->format);
}

static tw_result create_read_back(tw_rt_targets *targets, const tw_rt_resource *resource,
                                  VkExtent3D extent) {
    const tw_packed_resource *packed = resource->packed;
    tw_rt_read_back *read_back = &targets->read_backs[packed->object];
    if (packed->exported != TW_PACKED_EXPORT_HOST || read_back->stride)
        return TW_RESULT_OK;
    const uint32_t texel = tw_rt_is_buffer(packed) ? 1 : texel_bytes(&resource->format);
    read_back->stride = tw_rt_round_up(tw_rt_read_back_bytes(resource, extent), 16 * texel);
    const uint32_t copies = targets->build->graph->desc.frames_in_flight + 1;
    return tw_rt_create_mapped_buffer(targets->owner, read_back->stride * copies,
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT, TW_RT_TO_HOST,
                                      resource->name, &read_back->copies);
}

// History and previous take turns in their two objects.
tw_result tw_rt_create_object_views(const tw_rt_build *build, const tw_packed_resource *resource,
                                    tw_rt_backing *backing) {
    for (uint32_t p = 0; p < build->pack->plans.count; p++) {
        const tw_rt_plan *plan = &build->plans[p];
        for (uint32_t n = 0; plan->prepared && n < plan->lasting_count; n++) {
            const uint32_t i = plan->lasting[n], partner = plan->resources[i].packed->partner;
            if (plan->resources[i].packed->object != resource->object)
                continue;
            TW_RT_TRY(tw_rt_create_views(build, plan, i, backing));
            if (partner != TW_PACKED_NONE)
                TW_RT_TRY(tw_rt_create_views(build, plan, partner, backing));
        }
    }
    return TW_RESULT_OK;
}

static tw_result create_lasting(tw_rt_targets *targets, const tw_rt_plan *plan) {
    const tw_packed_range range = plan->packed->resources;
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const uint32_t i = plan->lasting[n];
        const VkExtent3D extent = targets->resources[range.first + i].extent;
        TW_RT_TRY(create_object(targets, &plan->resources[i], extent));
        TW_RT_TRY(create_read_back(targets, &plan->resources[i], extent));
    }
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const uint32_t i = plan->lasting[n];
        const tw_packed_resource *packed = plan->resources[i].packed;
        TW_RT_TRY(tw_rt_create_views(targets->build, plan, i, targets->objects[packed->object]));
        if (packed->partner == TW_PACKED_NONE)
            continue;
        const uint32_t other = plan->resources[packed->partner].packed->object;
        TW_RT_TRY(tw_rt_create_views(targets->build, plan, i, targets->objects[other]));
    }
    return TW_RESULT_OK;
}

// `old` is for the same pack.
static void share_object(tw_rt_targets *targets, const tw_rt_targets *old, uint32_t index) {
    const tw_rt_resource *resource = &targets->build->resources[index];
    if (!tw_rt_is_lasting(resource->packed))
        return;
    tw_rt_backing *object = old->objects[resource->packed->object];
    const tw_rt_resource *was = &old->build->resources[index];
    if (object && was->format.format == resource->format.format && was->usage == resource->usage &&
        tw_rt_same_extent(tw_rt_full_extent(old, was), tw_rt_full_extent(targets, resource)))
        targets->objects[resource->packed->object] = object;
}

static tw_result fill_targets(tw_rt_targets *targets, const tw_rt_targets *old) {
    const tw_rt_build *build = targets->build;
    const tw_packed *pack = build->pack;
    const uint32_t object_count = pack->summary.items->object_count;
    if (!TW_RT_NEW(targets->owner, targets->resources, pack->resources.count) ||
        !TW_RT_NEW(targets->owner, targets->framebuffers, pack->steps.count) ||
        !TW_RT_NEW(targets->owner, targets->objects, object_count) ||
        !TW_RT_NEW(targets->owner, targets->spares, object_count) ||
        !TW_RT_NEW(targets->owner, targets->read_backs, object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    targets->object_count = object_count;

    for (uint32_t i = 0; i < pack->resources.count; i++) {
        if (!tw_rt_is_buffer(build->resources[i].packed))
            targets->resources[i].extent = tw_rt_full_extent(targets, &build->resources[i]);
        if (old)
            share_object(targets, old, i);
    }
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        if (!build->plans[i].prepared)
            continue;
        TW_RT_TRY(tw_rt_prepare_screen(targets, &build->plans[i]));
        TW_RT_TRY(create_lasting(targets, &build->plans[i]));
    }
    return tw_rt_create_temporaries(targets);
}

tw_result tw_rt_create_targets(tw_rt_build *build, const tw_output_desc *output,
                               const tw_rt_targets *old, tw_rt_targets **made) {
    tw_rt_owner *owner = tw_rt_owner_create(&build->graph->device, build->graph->submitted);
    tw_rt_targets *targets = NULL;
    if (!owner || !TW_RT_NEW(owner, targets, 1)) {
        tw_rt_owner_destroy(owner);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    targets->build = build;
    targets->owner = owner;
    targets->output = *output;
    targets->turn = tw_rt_turn_of(output);
    targets->upright = targets->turn.quarters % 2
                           ? (VkExtent2D){output->extent.height, output->extent.width}
                           : output->extent;
    const tw_result result = fill_targets(targets, old);
    if (result == TW_RESULT_OK)
        *made = targets;
    else
        tw_rt_retire_targets(targets, old);
    return result;
}

void tw_rt_forget_framebuffers(tw_rt_targets *targets) {
    const tw_rt_build *build = targets->build;
    memset(targets->framebuffers, 0, build->pack->steps.count * sizeof *targets->framebuffers);
    targets->strokes = (tw_rt_table){0};
    tw_rt_retire(build->graph, targets->framebuffers_owner);
    targets->framebuffers_owner = NULL;
}

void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept) {
    tw_graph *graph = targets->build->graph;
    tw_rt_retire(graph, targets->framebuffers_owner);
    tw_rt_retire(graph, targets->bindings_owner);
    tw_rt_retire(graph, targets->scaled_owner);
    for (uint32_t i = 0; i < targets->object_count; i++) {
        const tw_rt_backing *object = targets->objects[i];
        if (object && !(kept && kept->objects[i] == object)) {
            tw_rt_owner *room_owner = object->room->owner;
            tw_rt_retire(graph, object->owner);
            tw_rt_retire(graph, room_owner);
        }
        if (targets->spares[i])
            tw_rt_retire(graph, targets->spares[i]->owner);
    }
    tw_rt_retire(graph, targets->owner);
}
