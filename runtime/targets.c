#include "runtime/targets.h"

#include "runtime/graph.h"

#include <string.h>

static tw_result check_extent(const tw_rt_device *device, const tw_rt_resource *resource,
                              VkExtent3D extent) {
    const VkPhysicalDeviceLimits *limits = &device->adapter.properties.limits;
    const uint32_t most[] = {[TW_PACKED_IMAGE_2D] = limits->maxImageDimension2D,
                             [TW_PACKED_IMAGE_CUBE] = limits->maxImageDimensionCube,
                             [TW_PACKED_IMAGE_3D] = limits->maxImageDimension3D};
    const tw_packed_resource *packed = resource->packed;
    const uint32_t longest = tw_rt_max(tw_rt_max(extent.width, extent.height), extent.depth);
    const tw_rt_host *host = &device->host;
    TW_RT_TRY(
        tw_rt_check_limit(host, resource->name, longest, "maxImageDimension", most[packed->type]));
    if (packed->usage &
        (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
        TW_RT_TRY(TW_RT_CHECK_LIMIT(host, &device->adapter, resource->name, extent.width,
                                    maxFramebufferWidth));
        TW_RT_TRY(TW_RT_CHECK_LIMIT(host, &device->adapter, resource->name, extent.height,
                                    maxFramebufferHeight));
    }
    if (longest >> (packed->mips - 1) == 0)
        return tw_rt_fail(&device->host, TW_RT_TOO_SMALL, resource->name, extent.width,
                          extent.height, packed->mips);
    return TW_RESULT_OK;
}

tw_result tw_rt_create_backing(tw_rt_owner *owner, const tw_rt_resource *resource,
                               VkExtent3D extent, tw_rt_backing **made,
                               VkMemoryRequirements *requirements) {
    const tw_rt_device *device = owner->device;
    tw_rt_backing *backing;
    if (!TW_RT_NEW(owner, backing, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    backing->owner = owner;
    backing->extent = extent;
    if (tw_rt_is_buffer(resource->packed)) {
        // Whole words, so that a fill reaches every byte.
        const VkBufferCreateInfo info = {
            VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = tw_rt_round_up(tw_packed_number(resource->packed->buffer_bytes), 4),
            .usage = resource->usage};
        TW_RT_TRY(tw_rt_create(owner, &info, resource->name, &backing->buffer));
        device->GetBufferMemoryRequirements(device->handle, backing->buffer, requirements);
    } else {
        TW_RT_TRY(check_extent(device, resource, extent));
        VkImageCreateInfo info =
            tw_rt_image_info(resource->packed, (VkFormat)resource->format.format, resource->usage);
        info.extent = extent;
        TW_RT_TRY(tw_rt_create(owner, &info, resource->name, &backing->image));
        device->GetImageMemoryRequirements(device->handle, backing->image, requirements);
    }
    backing->bytes = requirements->size;
    *made = backing;
    return TW_RESULT_OK;
}

tw_result tw_rt_bind_backing(const tw_rt_backing *backing, const tw_device_memory *memory,
                             VkDeviceSize offset, const char *name) {
    const tw_rt_device *device = backing->owner->device;
    offset += memory->offset;
    if (backing->image)
        return tw_rt_check(
            &device->host,
            device->BindImageMemory(device->handle, backing->image, memory->memory, offset),
            "vkBindImageMemory", name);
    return tw_rt_check(
        &device->host,
        device->BindBufferMemory(device->handle, backing->buffer, memory->memory, offset),
        "vkBindBufferMemory", name);
}

static tw_result fill_object(tw_rt_owner *owner, const tw_rt_resource *resource, VkExtent3D extent,
                             tw_rt_backing **backing) {
    VkMemoryRequirements requirements;
    uint32_t type;
    tw_device_memory memory;
    TW_RT_TRY(tw_rt_create_backing(owner, resource, extent, backing, &requirements));
    TW_RT_TRY(tw_rt_choose_memory(owner->device, requirements.memoryTypeBits, TW_RT_ON_DEVICE,
                                  resource->name, &type));
    TW_RT_TRY(tw_rt_allocate_memory(owner, requirements, type, resource->name, &memory));
    return tw_rt_bind_backing(*backing, &memory, 0, resource->name);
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
    const tw_result result = fill_object(owner, resource, extent, object);
    if (result != TW_RESULT_OK) {
        tw_rt_owner_destroy(owner);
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

static tw_result create_read_back(tw_rt_targets *targets, const tw_rt_resource *resource,
                                  VkExtent3D extent) {
    const tw_packed_resource *packed = resource->packed;
    tw_rt_read_back *read_back = &targets->read_backs[packed->object];
    if (packed->exported != TW_PACKED_EXPORT_HOST || read_back->resource)
        return TW_RESULT_OK;
    read_back->resource = resource;
    read_back->size = tw_packed_number(packed->buffer_bytes);
    uint32_t texel = 1;
    if (!tw_rt_is_buffer(packed)) {
        texel = texel_bytes(&resource->format);
        read_back->extent = extent;
        read_back->size =
            (VkDeviceSize)extent.width * extent.height * extent.depth * packed->layers * texel;
    }
    read_back->stride = tw_rt_round_up(read_back->size, 16 * texel);
    const uint32_t copies = targets->build->graph->desc.frames_in_flight + 1;
    return tw_rt_create_mapped_buffer(targets->owner, read_back->stride * copies,
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT, TW_RT_TO_HOST,
                                      resource->name, &read_back->copies);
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
    const bool turned =
        resource->packed->size.relative && old->output.transform != targets->output.transform;
    if (object && !turned &&
        memcmp(&object->extent, &targets->resources[index].extent, sizeof object->extent) == 0 &&
        old->build->resources[index].format.format == resource->format.format)
        targets->objects[resource->packed->object] = object;
}

static tw_result fill_targets(tw_rt_targets *targets, const tw_rt_targets *old) {
    const tw_rt_build *build = targets->build;
    const tw_packed *pack = build->pack;
    const uint32_t object_count = pack->summary.items->object_count;
    if (!TW_RT_NEW(targets->owner, targets->resources, pack->resources.count) ||
        !TW_RT_NEW(targets->owner, targets->framebuffers, pack->steps.count) ||
        !TW_RT_NEW(targets->owner, targets->objects, object_count) ||
        !TW_RT_NEW(targets->owner, targets->read_backs, object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    targets->object_count = object_count;

    for (uint32_t i = 0; i < pack->resources.count; i++) {
        const tw_packed_resource *packed = &pack->resources.items[i];
        if (!tw_rt_is_buffer(packed))
            targets->resources[i].extent =
                tw_rt_extent_of(build, &packed->size, targets->output.extent);
        if (old)
            share_object(targets, old, i);
    }
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        if (build->plans[i].prepared)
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
    const tw_result result = fill_targets(targets, old);
    if (result == TW_RESULT_OK)
        *made = targets;
    else
        tw_rt_retire_targets(targets, old);
    return result;
}

void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept) {
    tw_graph *graph = targets->build->graph;
    tw_rt_retire(graph, targets->bindings_owner);
    for (uint32_t i = 0; i < targets->object_count; i++) {
        if (targets->objects[i] && !(kept && kept->objects[i] == targets->objects[i]))
            tw_rt_retire(graph, targets->objects[i]->owner);
    }
    tw_rt_retire(graph, targets->owner);
}
