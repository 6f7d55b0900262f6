// Clearing attachments inside a render pass.
#include "runtime/record/clears.h"

void tw_rt_clear_attachments(const tw_rt_recorder *r, const tw_rt_pass *pass) {
    const tw_packed_range uses = pass->packed->uses;
    VkClearAttachment clears[TW_PACKED_MAX_COLORS + 1];
    VkClearRect rect = {pass->scissor, 0, 1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < uses.count && count < TW_RT_COUNT(clears); i++) {
        const tw_packed_use *use = TW_PACKED_AT(r->pack, uses, uses) + i;
        if (!use->clears)
            continue;
        const VkImageAspectFlags aspects = pass->plan->resources[use->part.resource].format.aspects;
        clears[count++] = (VkClearAttachment){aspects, i, tw_rt_clear_value(use->clear)};
        if (pass->info.view_count == 1)
            rect.layerCount = use->part.layer_count;
    }
    if (count && rect.rect.extent.width && rect.rect.extent.height)
        r->device->CmdClearAttachments(r->commands, count, clears, 1, &rect);
}
