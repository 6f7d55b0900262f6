#include "compiler/pieces/slot_traits.h"

#include "compiler/model/texels.h"
#include "compiler/pieces/subjects.h"
#include "compiler/rewrite/screen_formats.h"
#include "compiler/rewrite/slots.h"

#include <string.h>

#define MOST_KINDS 32

static const tw_plan_resource *image_of(const tw_form *form) {
    return &form->work->resources.items[form->index];
}

static bool are_alike(const tw_plan_resource *a, const tw_plan_resource *b) {
    const uint32_t count = a->other_formats.count;
    return a->format == b->format && count == b->other_formats.count &&
           (!count ||
            !memcmp(a->other_formats.items, b->other_formats.items, count * sizeof(VkFormat)));
}

void tw_find_slot_traits(tw_piece *pieces, uint32_t count) {
    const tw_plan_resource *kinds[MOST_KINDS];
    uint32_t kind_count = 0;
    for (tw_piece *piece = pieces; count && piece < pieces + count; piece++) {
        const tw_plan_resource *image = image_of(piece->form);
        if (!image->format)
            continue;
        uint32_t kind = 0;
        while (kind < kind_count && !are_alike(kinds[kind], image))
            kind++;
        if (kind == kind_count && kind < MOST_KINDS)
            kinds[kind_count++] = image;
        piece->slot = (tw_slot_traits){kind < MOST_KINDS ? kind + 1 : 0,
                                       .keeps_format = !tw_may_be_replaced(image),
                                       .reordered = tw_reordered_format(image->format)};
    }
    for (tw_piece *piece = pieces; count && piece < pieces + count; piece++) {
        const tw_platform *platform = piece->form->work->platform;
        const tw_plan_resource *guest = image_of(piece->form);
        const bool pinned = tw_declared_form(piece->form)->need.pinned;
        for (uint32_t kind = 0; guest->format && kind < kind_count; kind++) {
            piece->slot.host_kinds |=
                (uint32_t)tw_format_serves(platform, guest, kinds[kind], pinned, false) << kind;
            piece->slot.screen_kinds |=
                (uint32_t)tw_format_serves(platform, guest, kinds[kind], pinned, true) << kind;
        }
    }
}

uint32_t tw_channels_as_guest(const tw_work *work, uint32_t resource) {
    const tw_format_info *own = work->resources.items[resource].format;
    if (!own || own->channels == 4 || !work->platform->merge_reads ||
        work->frame->resources.items[resource].need.pinned)
        return 0;
    for (const tw_format_info *host = tw_formats; host < tw_formats + tw_format_count; host++)
        if (host->channels > own->channels && tw_rounds_alike(own, host))
            return own->channels;
    return 0;
}
