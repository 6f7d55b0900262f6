// Carrying what an image holds into its successor of another size.
#include "runtime/record/resample.h"

#include "runtime/record/barriers.h"
#include "runtime/record/stretch.h"

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL
#define STRIPS_PER_CALL 32

static void copy_strips(const tw_rt_recorder *r, const tw_rt_surface *from, const tw_rt_surface *to,
                        bool rows) {
    const uint64_t had = rows ? from->extent.height : from->extent.width;
    const uint32_t wanted = rows ? to->extent.height : to->extent.width;
    VkImageCopy strips[STRIPS_PER_CALL];
    for (uint32_t at = 0, count = 0; at < wanted; at++) {
        VkImageCopy *strip = &strips[count++];
        *strip = (VkImageCopy){from->layers, {0}, to->layers, {0}, to->extent};
        *(rows ? &strip->extent.height : &strip->extent.width) = 1;
        *(rows ? &strip->dstOffset.y : &strip->dstOffset.x) = (int32_t)at;
        *(rows ? &strip->srcOffset.y : &strip->srcOffset.x) =
            (int32_t)((2 * at + 1) * had / wanted / 2);
        if (count < STRIPS_PER_CALL && at + 1 < wanted)
            continue;
        r->device->CmdCopyImage(r->commands, from->image, SOURCE, to->image, TARGET, count, strips);
        count = 0;
    }
}

static void change_layout(tw_rt_recorder *r, const tw_rt_surface *surface, VkImageLayout from,
                          VkImageLayout to) {
    tw_rt_add_surface_barrier(r, surface, TW_RT_EVERYTHING, TW_RT_EVERYTHING, from, to);
    tw_rt_flush_barriers(r);
}

// Otherwise it may hold data, such as ids, that have no values in between.
static bool is_filtered(const tw_packed *pack, const tw_rt_plan *plan, uint32_t index) {
    const uint32_t declared = plan->resources[index].packed->declared;
    for (uint32_t s = 0; s < plan->packed->steps.count; s++) {
        const tw_packed_range passes = plan->steps[s].packed->passes;
        for (uint32_t p = 0; p < passes.count; p++) {
            const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, passes) + p;
            for (uint32_t i = 0; i < pass->bindings.count; i++) {
                const tw_packed_binding *binding = TW_PACKED_AT(pack, bindings, pass->bindings) + i;
                const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + binding->use;
                if (binding->kind == TW_PACKED_BINDING_SAMPLED && binding->sampler.linear &&
                    plan->resources[use->part.resource].packed->declared == declared)
                    return true;
            }
        }
    }
    return false;
}

tw_result tw_rt_record_resample(tw_rt_recorder *r, uint32_t index) {
    const tw_rt_resource *resource = &r->graph->plan->resources[index];
    const tw_rt_backing *backing = r->graph->placements[index].backing;
    const bool may_filter = is_filtered(r->pack, r->graph->plan, index);
    tw_part part = tw_rt_whole(r->graph->plan, index);
    const uint32_t source_mips =
        tw_rt_mip_count(resource->packed, backing->resample_source->extent);
    for (; part.mip < tw_rt_mip_count(resource->packed, backing->extent); part.mip++) {
        // A mip that the source lacks comes from its last one.
        tw_part source = part;
        source.mip = tw_rt_min(part.mip, source_mips - 1);
        const tw_rt_surface from = tw_rt_surface_of(resource, backing->resample_source, source);
        const tw_rt_surface to = tw_rt_surface_of(resource, backing, part);
        if (part.mip < source_mips)
            change_layout(r, &from, backing->resample_source->layout, SOURCE);
        change_layout(r, &to, VK_IMAGE_LAYOUT_UNDEFINED, TARGET);
        if (backing->resample_scratch) {
            tw_part middle = part;
            middle.mip = tw_rt_min(
                part.mip, tw_rt_mip_count(resource->packed, backing->resample_scratch->extent) - 1);
            const tw_rt_surface between =
                tw_rt_surface_of(resource, backing->resample_scratch, middle);
            change_layout(r, &between, VK_IMAGE_LAYOUT_UNDEFINED, TARGET);
            copy_strips(r, &from, &between, false);
            change_layout(r, &between, TARGET, SOURCE);
            copy_strips(r, &between, &to, true);
        } else {
            TW_RT_TRY(tw_rt_stretch(r, from, to, 0, may_filter));
        }
        change_layout(r, &to, TARGET, (VkImageLayout)resource->packed->resting_layout);
    }
    return TW_RESULT_OK;
}
