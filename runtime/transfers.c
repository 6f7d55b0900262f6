// Fills, read-backs and copy passes.
#include "runtime/commands.h"
#include "runtime/graph.h"
#include "runtime/targets.h"

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

void tw_rt_record_fill(tw_rt_recorder *r, const tw_packed_part *part, tw_packed_clear clear) {
    const tw_rt_resource *resource = &r->graph->plan->resources[part->resource];
    const tw_rt_backing *backing = r->graph->placements[part->resource].backing;
    const VkClearValue value = tw_rt_clear_value(clear);
    const VkImageSubresourceRange range = tw_rt_range(part, resource->format.aspects);
    if (!backing->image)
        r->device->CmdFillBuffer(r->commands, backing->buffer, backing->offset,
                                 tw_rt_buffer_size(resource), clear.words[0]);
    else if (range.aspectMask & VK_IMAGE_ASPECT_COLOR_BIT)
        r->device->CmdClearColorImage(r->commands, backing->image, TARGET, &value.color, 1, &range);
    else
        r->device->CmdClearDepthStencilImage(r->commands, backing->image, TARGET,
                                             &value.depthStencil, 1, &range);
}

void tw_rt_record_read_back(tw_rt_recorder *r, uint32_t index) {
    const tw_graph *graph = r->graph;
    const tw_rt_resource *resource = &graph->plan->resources[index];
    if (!tw_rt_is_lasting(resource->packed))
        return;
    const tw_rt_backing *backing = graph->placements[index].backing;
    const tw_rt_read_back *read_back = &graph->targets->read_backs[resource->packed->object];
    const VkDeviceSize offset = tw_rt_result_slot(graph, graph->frame.number) * read_back->stride;
    if (backing->image) {
        const VkBufferImageCopy region = {
            .bufferOffset = offset,
            .imageSubresource = {tw_rt_main_aspect(&resource->format), 0, 0,
                                 resource->packed->layers},
            .imageExtent = read_back->extent,
        };
        r->device->CmdCopyImageToBuffer(r->commands, backing->image, SOURCE,
                                        read_back->copies.buffer, 1, &region);
    } else {
        const VkBufferCopy region = {0, offset, read_back->size};
        r->device->CmdCopyBuffer(r->commands, backing->buffer, read_back->copies.buffer, 1,
                                 &region);
    }
    const tw_packed_scope copy = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const tw_packed_scope host = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};
    tw_rt_add_memory_barrier(r, copy, host);
    tw_rt_flush_barriers(r);
}

// One mip of one end of a copy.
typedef struct copy_end {
    const tw_rt_resource *resource;
    const tw_rt_backing *backing;
    VkImageSubresourceLayers layers;
    VkExtent3D extent;
} copy_end;

static copy_end end_of(const tw_graph *graph, tw_packed_part part, uint32_t nth_mip) {
    part.mip += nth_mip;
    const tw_rt_placement *placement = &graph->placements[part.resource];
    const tw_rt_resource *resource = &graph->plan->resources[part.resource];
    const VkExtent2D used = tw_rt_used_extent(graph, &part);
    return (copy_end){
        resource,
        placement->backing,
        {resource->format.aspects, part.mip, part.layer, part.layer_count},
        {used.width, used.height, tw_rt_mip_extent(placement->extent, part.mip).depth}};
}

static VkOffset3D far_corner(VkExtent3D extent) {
    return (VkOffset3D){(int32_t)extent.width, (int32_t)extent.height, (int32_t)extent.depth};
}

static void copy_mip(const tw_rt_recorder *r, copy_end from, copy_end to) {
    from.layers.aspectMask = to.layers.aspectMask &= from.layers.aspectMask;
    from.layers.layerCount = to.layers.layerCount =
        tw_rt_min(from.layers.layerCount, to.layers.layerCount);
    const bool same_extent = memcmp(&from.extent, &to.extent, sizeof from.extent) == 0;
    if (same_extent && from.resource->format.format == to.resource->format.format) {
        const VkImageCopy region = {
            .srcSubresource = from.layers, .dstSubresource = to.layers, .extent = from.extent};
        r->device->CmdCopyImage(r->commands, from.backing->image, SOURCE, to.backing->image, TARGET,
                                1, &region);
        return;
    }
    const VkImageBlit region = {
        from.layers, {{0}, far_corner(from.extent)}, to.layers, {{0}, far_corner(to.extent)}};
    const bool linear = !same_extent && from.resource->filters &&
                        from.layers.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT &&
                        !tw_rt_is_integer(&from.resource->format);
    r->device->CmdBlitImage(r->commands, from.backing->image, SOURCE, to.backing->image, TARGET, 1,
                            &region, linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
}

void tw_rt_record_copy(tw_rt_recorder *r, const tw_packed_pass *pass) {
    const tw_packed_use *uses = TW_PACKED_AT(r->pack, uses, pass->uses);
    const tw_packed_part source = uses[0].part, target = uses[1].part;
    const copy_end from = end_of(r->graph, source, 0), to = end_of(r->graph, target, 0);
    if (from.backing->image) {
        for (uint32_t i = 0; i < tw_rt_min(source.mip_count, target.mip_count); i++)
            copy_mip(r, end_of(r->graph, source, i), end_of(r->graph, target, i));
        return;
    }
    const uint64_t source_bytes = tw_packed_number(from.resource->packed->buffer_bytes);
    const uint64_t target_bytes = tw_packed_number(to.resource->packed->buffer_bytes);
    const VkBufferCopy region = {from.backing->offset, to.backing->offset,
                                 source_bytes < target_bytes ? source_bytes : target_bytes};
    r->device->CmdCopyBuffer(r->commands, from.backing->buffer, to.backing->buffer, 1, &region);
}
