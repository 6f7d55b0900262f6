#include "pack/join/trials.h"

#include "pack/join/dataflow.h"
#include "pack/join/stages.h"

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

bool tw_join_is_cheaper(const tw_joiner *state, const tw_joiner *other) {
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
    const bool wins = edited && tw_join_schedule(joiner) &&
                      tw_join_is_cheaper(joiner, &mark.joiner) && keeps_guests_on_tile(joiner);
    if (!wins)
        tw_join_go_back(joiner, &mark);
    joiner->trials -= edited;
    return wins;
}

void tw_join_count_on_screen(tw_joiner *joiner, tw_part image, bool pinned) {
    uint32_t *formats = joiner->screen_formats;
    const bool either_order = !pinned && (!formats[0] || formats[1]);
    formats[0] = TW_PACKED_AT(joiner->pack, formats, tw_record_of(joiner, image)->formats)->format;
    formats[1] = either_order ? tw_traits_of(joiner, image)->reordered : 0;
}
