// What passes clear again: attachments inside a render pass, and storage before it.
#include "runtime/record/clears.h"

#include "runtime/record/barriers.h"
#include "runtime/record/transfers.h"
#include "runtime/resources/clear_values.h"
#include "runtime/resources/viewports.h"

static bool load_op_clears(const tw_packed *pack, const tw_rt_step *step, const tw_rt_pass *pass,
                           const tw_packed_use *use) {
    const uint32_t ordinal = (uint32_t)(pass - step->passes) + 1;
    return step->within_area &&
           TW_PACKED_AT(pack, attachments, step->packed->attachments)[use->attachment]
                   .replaced_by == ordinal;
}

bool tw_rt_clears_storage(const tw_packed *pack, const tw_packed_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_range uses = TW_PACKED_AT(pack, passes, step->passes)[p].uses;
        for (uint32_t i = 0; i < uses.count; i++) {
            if (TW_PACKED_AT(pack, uses, uses)[i].after_clear.stages)
                return true;
        }
    }
    return false;
}

void tw_rt_clear_storage(tw_rt_recorder *r, const tw_rt_step *step) {
    const tw_packed_scope fill = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const tw_rt_build *build = r->graph->build;
    for (uint32_t p = 0; p < step->packed->passes.count; p++) {
        const tw_rt_pass *pass = &step->passes[p];
        for (uint32_t i = 0; pass->info.runs && i < pass->packed->uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(r->pack, uses, pass->packed->uses) + i;
            if (!use->after_clear.stages)
                continue;
            tw_rt_record_fill(r, &use->part,
                              tw_rt_current_clear(build, use->clear, use->clear_source),
                              VK_IMAGE_LAYOUT_GENERAL);
            tw_rt_add_memory_barrier(r, fill, use->after_clear);
        }
    }
    tw_rt_flush_barriers(r);
}

void tw_rt_clear_attachments(const tw_rt_recorder *r, const tw_rt_pass *pass) {
    const tw_packed_range uses = pass->packed->uses;
    VkClearAttachment clears[TW_PACKED_MAX_COLORS + 1];
    const tw_rt_build *build = r->graph->build;
    const tw_rt_step *step = &pass->plan->steps[pass->info.step];
    const bool around = tw_rt_clears_around(build, pass->packed);
    VkClearRect rect = {pass->packed->has_area ? pass->scissor : step->render_area, 0, 1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < uses.count && count < TW_RT_COUNT(clears); i++) {
        const tw_packed_use *use = TW_PACKED_AT(r->pack, uses, uses) + i;
        if (use->clears ? load_op_clears(r->pack, step, pass, use)
                        : !around || use->kind != TW_PACKED_USE_COLOR)
            continue;
        const VkImageAspectFlags aspects =
            use->cleared_aspect ? use->cleared_aspect
                                : pass->plan->resources[use->part.resource].format.aspects;
        clears[count++] = (VkClearAttachment){
            aspects, tw_rt_attachment_at(&pass->mapping, i),
            tw_rt_clear_value(tw_rt_current_clear(build, use->clear, use->clear_source))};
        if (pass->info.view_count == 1)
            rect.layerCount = use->part.layer_count;
    }
    if (count && rect.rect.extent.width && rect.rect.extent.height)
        r->device->CmdClearAttachments(r->commands, count, clears, 1, &rect);
}
