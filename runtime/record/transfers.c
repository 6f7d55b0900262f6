// Fills, read-backs and copy passes.
#include "runtime/record/transfers.h"

#include "runtime/record/barriers.h"
#include "runtime/record/stretch.h"
#include "runtime/resources/clear_values.h"
#include "runtime/resources/turning.h"

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

#define TRANSFER_WRITE \
    ((tw_packed_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT})

// Fills the words of a buffer that start at or after byte `from`.
static void fill_words(const tw_rt_recorder *r, uint32_t index, VkDeviceSize from, uint32_t word) {
    const tw_rt_backing *backing = r->graph->placements[index].backing;
    const VkDeviceSize start = tw_rt_round_up(from, 4);
    VkDeviceSize end = tw_rt_round_up(tw_rt_bytes_in_use(r->graph, index), 4);
    end -= end > backing->bytes ? 4 : 0; // an import may end within a word
    if (start < end)
        r->device->CmdFillBuffer(r->commands, backing->buffer, backing->offset + start, end - start,
                                 word);
}

// What the source lacks, the target gets as its `clear`.
static void copy_buffer(const tw_rt_recorder *r, const tw_rt_backing *source, VkDeviceSize bytes,
                        uint32_t target) {
    const tw_rt_backing *written = r->graph->placements[target].backing;
    const VkDeviceSize room = tw_rt_bytes_in_use(r->graph, target);
    const VkBufferCopy region = {source->offset, written->offset, bytes < room ? bytes : room};
    if (source != written)
        r->device->CmdCopyBuffer(r->commands, source->buffer, written->buffer, 1, &region);
    const tw_packed_resource *packed = r->graph->plan->resources[target].packed;
    fill_words(r, target, bytes,
               tw_rt_current_clear(r->graph->build, packed->clear, packed->clear_source).words[0]);
}

void tw_rt_carry_buffer(tw_rt_recorder *r, uint32_t index) {
    const tw_rt_placement *placement = &r->graph->placements[index];
    const tw_rt_backing *backing = placement->backing;
    if (tw_rt_same_extent(backing->extent, placement->extent))
        return;
    copy_buffer(r, backing->resample_source ? backing->resample_source : backing,
                tw_rt_buffer_bytes(&r->graph->plan->resources[index], backing->extent), index);
    tw_rt_add_memory_barrier(r, TRANSFER_WRITE, TW_RT_EVERYTHING);
}

void tw_rt_record_fill(tw_rt_recorder *r, const tw_part *part, tw_packed_clear clear,
                       VkImageLayout layout) {
    const tw_rt_resource *resource = &r->graph->plan->resources[part->resource];
    const tw_rt_backing *backing = r->graph->placements[part->resource].backing;
    const VkClearValue value = tw_rt_clear_value(clear);
    const VkImageSubresourceRange range = tw_rt_range(resource, backing->extent, part);
    if (!backing->image)
        fill_words(r, part->resource, 0, clear.words[0]);
    else if (range.aspectMask & VK_IMAGE_ASPECT_COLOR_BIT)
        r->device->CmdClearColorImage(r->commands, backing->image, layout, &value.color, 1, &range);
    else
        r->device->CmdClearDepthStencilImage(r->commands, backing->image, layout,
                                             &value.depthStencil, 1, &range);
}

void tw_rt_overwrite(tw_rt_recorder *r, const tw_part *part, tw_packed_clear value,
                     VkImageLayout layout) {
    tw_rt_add_barrier(r, part, TW_RT_EVERYTHING, TRANSFER_WRITE, VK_IMAGE_LAYOUT_UNDEFINED,
                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    tw_rt_flush_barriers(r);
    tw_rt_record_fill(r, part, value, TARGET);
    tw_rt_add_barrier(r, part, TRANSFER_WRITE, TW_RT_EVERYTHING,
                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, layout);
    tw_rt_flush_barriers(r);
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
            .imageExtent = backing->extent,
        };
        r->device->CmdCopyImageToBuffer(r->commands, backing->image, SOURCE,
                                        read_back->copies.buffer, 1, &region);
    } else {
        const VkBufferCopy region = {0, offset, tw_rt_bytes_in_use(graph, index)};
        r->device->CmdCopyBuffer(r->commands, backing->buffer, read_back->copies.buffer, 1,
                                 &region);
    }
    const tw_packed_scope copy = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const tw_packed_scope host = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};
    tw_rt_add_memory_barrier(r, copy, host);
    tw_rt_flush_barriers(r);
}

tw_result tw_rt_record_copy(tw_rt_recorder *r, const tw_packed_pass *pass) {
    const tw_graph *graph = r->graph;
    const tw_packed_use *uses = TW_PACKED_AT(r->pack, uses, pass->uses);
    tw_part source = uses[0].part, target = uses[1].part;
    const tw_rt_resource *from = &graph->plan->resources[source.resource];
    const tw_rt_resource *to = &graph->plan->resources[target.resource];
    const tw_rt_backing *read = graph->placements[source.resource].backing;
    const tw_rt_backing *written = graph->placements[target.resource].backing;
    if (read->image) {
        for (uint32_t left = tw_rt_min(tw_rt_range(from, read->extent, &source).levelCount,
                                       tw_rt_range(to, written->extent, &target).levelCount);
             left; left--, source.mip++, target.mip++)
            TW_RT_TRY(tw_rt_stretch(r, tw_rt_surface_of(from, read, source),
                                    tw_rt_surface_of(to, written, target),
                                    tw_rt_quarter_turns(graph->targets, to), true));
        return TW_RESULT_OK;
    }
    copy_buffer(r, read, tw_rt_bytes_in_use(graph, source.resource), target.resource);
    return TW_RESULT_OK;
}
