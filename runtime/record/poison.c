// Filling what is undefined with garbage, so that a wrong plan shows in the picture.
#include "runtime/record/poison.h"

#include "runtime/record/transfers.h"

#include <string.h>

tw_packed_clear tw_rt_garbage(const tw_rt_resource *resource) {
    if (tw_rt_is_buffer(resource->packed))
        return (tw_packed_clear){{0x5BADF00D}};
    VkClearValue value = {.color.float32 = {0.93f, 0.11f, 0.81f, 0.37f}};
    if (!(resource->format.aspects & VK_IMAGE_ASPECT_COLOR_BIT))
        value = (VkClearValue){.depthStencil = {0.37f, 0xA5}};
    else if (tw_rt_is_integer(&resource->format)) // small enough for every format's channels
        value = (VkClearValue){.color.uint32 = {91, 45, 103, 1}};
    tw_packed_clear garbage;
    memcpy(garbage.words, &value, sizeof garbage.words);
    return garbage;
}

void tw_rt_poison_discarded(tw_rt_recorder *r, const tw_packed_step *step) {
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        const tw_packed_attachment *attachment =
            TW_PACKED_AT(r->pack, attachments, step->attachments) + i;
        if (attachment->store == TW_PACKED_STORE_DONT_CARE)
            tw_rt_overwrite(r, &attachment->part,
                            tw_rt_garbage(&r->graph->plan->resources[attachment->part.resource]),
                            (VkImageLayout)attachment->last_layout);
    }
}
