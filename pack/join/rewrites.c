#include "pack/join/rewrites.h"

#include "pack/join/dataflow.h"
#include "pack/join/stages.h"

// The passes scheduled over all trials of one kind.
#define PASS_BUDGET 200
#define LEAST_TRIALS 2
// A trial costs about what came before it, so none begins near the joiner's limits.
#define TRYING_EFFORT ((uint64_t)1 << 26)
#define TRYING_BYTES ((size_t)64 << 20)

// A sampler would show all of a host, and to fetch from a result asks too much of its usage.
static bool keeps_guests_on_tile(const tw_joiner *joiner) {
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes)
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            if (use->record.guest && use->record.attachment == TW_PACKED_NONE &&
                (tw_use_has(use, TW_PACKED_OWN_TEXEL) ||
                 tw_record_of(joiner, use->record.part)->role != TW_PACKED_ROLE_TEMPORARY))
                return false;
    return true;
}

// Bins have a price too, but a rewrite never adds traffic to save them.
static bool is_cheaper(const tw_joiner *state, const tw_joiner *other) {
    return state->price < other->price && state->traffic < other->traffic;
}

bool tw_join_is_spent(const tw_joiner *joiner) {
    return joiner->effort > TRYING_EFFORT || joiner->bytes > TRYING_BYTES;
}

bool tw_join_try(tw_joiner *joiner, tw_join_edit *edit, void *context) {
    if (!joiner->trials || tw_join_is_spent(joiner))
        return false;
    const tw_join_mark mark = tw_join_branch(joiner);
    tw_join_trace(joiner);
    const bool edited = edit(joiner, context);
    if (edited)
        tw_join_trace(joiner);
    const bool wins = edited && tw_join_schedule(joiner) && is_cheaper(joiner, &mark.joiner) &&
                      keeps_guests_on_tile(joiner);
    if (!wins)
        tw_join_go_back(joiner, &mark);
    joiner->trials -= edited;
    return wins;
}

void tw_join_count_on_screen(tw_joiner *joiner, tw_packed_part image, bool pinned) {
    uint32_t *formats = joiner->screen_formats;
    const bool either_order = !pinned && (!formats[0] || formats[1]);
    formats[0] = TW_PACKED_AT(joiner->pack, formats, tw_record_of(joiner, image)->formats)->format;
    formats[1] = either_order ? tw_traits_of(joiner, image)->reordered : 0;
}

static bool can_be_input(const tw_joiner *joiner, const tw_joined_pass *pass,
                         const tw_joined_use *use) {
    const tw_packed_part part = use->record.part;
    const tw_packed_resource *image = tw_record_of(joiner, part);
    TW_JOIN_EACH (const tw_joined_use, other, pass->uses)
        if (other != use && tw_do_parts_meet(other->record.part, part))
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

static void try_each_kind(tw_joiner *joiner) {
    void (*const kinds[])(tw_joiner *) = {tw_join_try_copies, tw_join_try_widening,
                                          tw_join_try_slots, tw_join_try_fusions};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds && !tw_join_is_spent(joiner); i++) {
        joiner->trials = LEAST_TRIALS + PASS_BUDGET / (joiner->passes.count + 1);
        kinds[i](joiner);
    }
}

// An `own-pixel` across a scale may pay only together with a later rewrite.
void tw_join_rewrite(tw_joiner *joiner) {
    if (!(joiner->granted & TW_PACKED_ON_SCALES) || !joiner->pack->scales.count ||
        tw_join_is_spent(joiner)) {
        try_each_kind(joiner);
        return;
    }
    const tw_join_mark mark = tw_join_branch(joiner);
    bool lines_up = tw_join_line_up(joiner);
    if (lines_up) {
        tw_join_trace(joiner);
        lines_up = tw_join_schedule(joiner);
    }
    if (lines_up)
        try_each_kind(joiner);
    const tw_joiner lined_up = *joiner;
    tw_join_resume(joiner, &mark.joiner);
    try_each_kind(joiner);
    if (lines_up && is_cheaper(&lined_up, joiner))
        tw_join_resume(joiner, &lined_up);
}
