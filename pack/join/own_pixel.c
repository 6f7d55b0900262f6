// `own-pixel`, where it depends on the setting: for an effect in place, and across a scale.
#include "pack/join/stages.h"

static bool can_be_input(const tw_joiner *joiner, const tw_joined_pass *pass,
                         const tw_joined_use *use) {
    const tw_part part = use->record.part;
    const tw_packed_resource *image = tw_record_of(joiner, part);
    TW_JOIN_EACH (const tw_joined_use, other, pass->uses)
        if (other != use && tw_parts_overlap(other->record.part, part))
            return false;
    return pass->kind == TW_PACKED_STEP_RASTER &&
           tw_join_same_size(joiner, part, pass->uses.items->record.part) &&
           (image->role == TW_PACKED_ROLE_TEMPORARY ||
            image->usage & VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT);
}

// One that no render pass serves gets the piece that samples it.
void tw_join_read_own_pixels(tw_joiner *joiner) {
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes) {
        TW_JOIN_EACH (tw_joined_use, use, pass->uses) {
            if (!tw_use_has(use, TW_PACKED_OWN_TEXEL) ||
                (use->record.kind != TW_PACKED_USE_SAMPLE &&
                 use->record.kind != TW_PACKED_USE_READ))
                continue;
            tw_join_spend(joiner, pass->uses.count);
            use->on_tile = can_be_input(joiner, pass, use);
            use->record.kind = use->on_tile ? TW_PACKED_USE_READ : TW_PACKED_USE_SAMPLE;
        }
    }
}
