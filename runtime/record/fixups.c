// What is recorded in place of the passes that a frame leaves out.
#include "runtime/record/fixups.h"

#include "runtime/record/barriers.h"
#include "runtime/record/bound_imports.h"
#include "runtime/record/rendering.h"
#include "runtime/record/transfers.h"
#include "runtime/resources/clear_values.h"
#include "runtime/resources/gates.h"

static const tw_packed_attachment *attachments_of(const tw_graph *graph, const tw_rt_step *step) {
    return TW_PACKED_AT(graph->plan->tables, attachments, step->packed->attachments);
}

static bool needs_transfer(const tw_graph *graph, const tw_rt_step *step,
                           const tw_packed_fixup *fixup) {
    if (fixup->kind != TW_PACKED_FIXUP_FILL || !tw_rt_fixup_is_due(graph, step, fixup) ||
        tw_rt_is_missing(graph, &fixup->part))
        return false;
    return fixup->attachment == TW_PACKED_NONE ||
           (step->is_left_out &&
            attachments_of(graph, step)[fixup->attachment].store != TW_PACKED_STORE_DONT_CARE);
}

// The barriers around the step wait for its scope and are waited for by it, so these chain to both.
static void fill(tw_rt_recorder *r, const tw_packed_fixup *fixup) {
    const tw_packed_scope transfer = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    tw_rt_add_barrier(r, &fixup->part, fixup->scope, transfer, VK_IMAGE_LAYOUT_UNDEFINED, target);
    tw_rt_flush_barriers(r);
    tw_rt_record_fill(r, &fixup->part,
                      tw_rt_current_clear(r->graph->build, fixup->value, fixup->clear_source),
                      target);
    tw_rt_add_barrier(r, &fixup->part, transfer, fixup->scope, target,
                      (VkImageLayout)fixup->layout);
    tw_rt_flush_barriers(r);
}

// The render pass would have left its attachments in their last layouts.
static tw_result change_layouts(tw_rt_recorder *r, const tw_rt_step *step) {
    for (uint32_t i = 0; i < step->packed->attachments.count; i++) {
        const tw_packed_attachment *attachment = attachments_of(r->graph, step) + i;
        if (attachment->first_layout == attachment->last_layout ||
            tw_rt_is_missing(r->graph, &attachment->part))
            continue;
        const uint32_t resource = attachment->part.resource;
        const tw_packed_scope scope = tw_rt_attachment_scope(&r->graph->plan->resources[resource]);
        TW_RT_TRY(tw_rt_require_bound(r->graph, resource));
        tw_rt_add_barrier(r, &attachment->part, scope, scope,
                          (VkImageLayout)attachment->first_layout,
                          (VkImageLayout)attachment->last_layout);
    }
    tw_rt_flush_barriers(r);
    return TW_RESULT_OK;
}

tw_result tw_rt_record_fixups(tw_rt_recorder *r, const tw_rt_step *step) {
    for (uint32_t i = 0; i < step->packed->fixups.count; i++) {
        const tw_packed_fixup *fixup = TW_PACKED_AT(r->pack, fixups, step->packed->fixups) + i;
        if (!needs_transfer(r->graph, step, fixup))
            continue;
        TW_RT_TRY(tw_rt_require_bound(r->graph, fixup->part.resource));
        fill(r, fixup);
    }
    return step->is_left_out ? change_layouts(r, step) : TW_RESULT_OK;
}
