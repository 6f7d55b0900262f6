// The host copies of `export: host` resources.
#include "runtime/resources/read_backs.h"

#include "runtime/resources/describe.h"

// Of the aspect that is read back.
static uint32_t texel_bytes(const tw_packed_format *format) {
    if (!(format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT))
        return format->bytes;
    const bool narrow =
        format->format == VK_FORMAT_D16_UNORM || format->format == VK_FORMAT_D16_UNORM_S8_UINT;
    return narrow ? 2 : 4;
}

static VkDeviceSize read_back_bytes(const tw_rt_resource *resource, VkExtent3D extent) {
    if (tw_rt_is_buffer(resource->packed))
        return tw_rt_buffer_bytes(resource, extent);
    return (VkDeviceSize)extent.width * extent.height * extent.depth * resource->packed->layers *
           texel_bytes(&resource->format);
}

tw_result tw_rt_create_read_back(tw_rt_targets *targets, const tw_rt_resource *resource,
                                 VkExtent3D extent) {
    const tw_packed_resource *packed = resource->packed;
    tw_rt_read_back *read_back = &targets->read_backs[packed->object];
    if (packed->exported != TW_PACKED_EXPORT_HOST)
        return TW_RESULT_OK;
    const VkDeviceSize bytes = read_back_bytes(resource, extent), doubled = 2 * read_back->stride;
    if (bytes <= read_back->stride)
        return TW_RESULT_OK;
    const uint32_t texel = tw_rt_is_buffer(packed) ? 1 : texel_bytes(&resource->format);
    // Copies that it has outgrown last as long as the targets, so it grows in few steps.
    tw_rt_read_back made = {.stride =
                                tw_rt_round_up(bytes > doubled ? bytes : doubled, 16 * texel)};
    const uint32_t copies = targets->build->graph->desc.frames_in_flight + 1;
    TW_RT_TRY(tw_rt_create_mapped_buffer(targets->arena, made.stride * copies,
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT, TW_RT_TO_HOST,
                                         resource->name, &made.copies));
    *read_back = made;
    return TW_RESULT_OK;
}

tw_result tw_graph_read_back(const tw_graph *graph, tw_resource_id resource,
                             tw_read_back_info *info) {
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, graph->build->public_pack, TW_ID_RESOURCE, resource, &name));
    const uint32_t index = tw_rt_find_resource(graph->plan, name);
    if (index == TW_PACKED_NONE)
        return TW_RESULT_NOT_IN_PLAN;
    const tw_rt_resource *exported = &graph->plan->resources[index];
    if (exported->packed->exported != TW_PACKED_EXPORT_HOST || !tw_rt_is_lasting(exported->packed))
        return tw_rt_fail(host, TW_RT_NOT_READ_BACK, exported->name);

    const tw_rt_read_back *read_back = &graph->targets->read_backs[exported->packed->object];
    uint64_t newest = 0;
    for (uint32_t slot = 0; slot <= graph->desc.frames_in_flight; slot++) {
        if (read_back->written[slot] > newest && read_back->written[slot] <= graph->finished)
            newest = read_back->written[slot];
    }
    if (newest == 0)
        return TW_RESULT_NOT_READY;
    const uint32_t slot = tw_rt_result_slot(graph, newest - 1);
    const tw_read_back_info ours = {
        .data = read_back->copies.bytes + slot * read_back->stride,
        .size = (size_t)read_back_bytes(exported, read_back->extents[slot]),
        .frame = newest - 1,
        .format = (VkFormat)exported->format.format,
        .extent = read_back->extents[slot],
        .layers = exported->packed->layers,
    };
    return tw_rt_write_struct(host, info, &ours, sizeof ours, "tw_read_back_info");
}
