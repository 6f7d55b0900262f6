// Clearing attachments inside a render pass.
#include "runtime/record/clears.h"

#include "runtime/resources/clear_values.h"
#include "runtime/resources/viewports.h"

static bool load_op_clears(const tw_rt_build *build, const tw_rt_step *step, const tw_rt_pass *pass,
                           const tw_packed_use *use) {
    const uint32_t ordinal = (uint32_t)(pass - build->passes) - step->packed->passes.first + 1;
    return step->within_area &&
           TW_PACKED_AT(build->pack, attachments, step->packed->attachments)[use->attachment]
                   .replaced_by == ordinal;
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
        if (use->clears ? load_op_clears(build, step, pass, use)
                        : !around || use->kind != TW_PACKED_USE_COLOR)
            continue;
        const VkImageAspectFlags aspects = pass->plan->resources[use->part.resource].format.aspects;
        clears[count++] = (VkClearAttachment){
            aspects, i,
            tw_rt_clear_value(tw_rt_current_clear(build, use->clear, use->clear_source))};
        if (pass->info.view_count == 1)
            rect.layerCount = use->part.layer_count;
    }
    if (count && rect.rect.extent.width && rect.rect.extent.height)
        r->device->CmdClearAttachments(r->commands, count, clears, 1, &rect);
}
