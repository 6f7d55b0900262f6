// `no-copy`, and `own-pixel` across a scale: images leave a scale that is 1, in a plan that runs
// only while it isn't lowered.
#include "pack/join/stages.h"
#include "pack/join/trials.h"

// The one of two images that is on a scale of 1, if only that tells their sizes apart; else NULL.
static const tw_part *scaled_of(const tw_joiner *joiner, const tw_joined_use *first,
                                const tw_joined_use *second) {
    const tw_part *a = &first->record.part, *b = &second->record.part;
    const bool is_first = tw_record_of(joiner, *a)->size.scale != TW_PACKED_NONE;
    tw_packed_size *size = &tw_record_of(joiner, is_first ? *a : *b)->size;
    const uint32_t scale = size->scale;
    if (!size->relative || scale >= 32 || a->resource == b->resource ||
        joiner->pack->scales.items[scale].value.numerator !=
            joiner->pack->scales.items[scale].value.denominator)
        return NULL;
    size->scale = TW_PACKED_NONE;
    const bool same = tw_join_same_size(joiner, *a, *b);
    size->scale = scale;
    return !same ? NULL : is_first ? a : b;
}

// Whether the image has the size of its pass, and must keep it.
static bool lines_up(const tw_joiner *joiner, const tw_joined_pass *pass,
                     const tw_joined_use *use) {
    const tw_part first = pass->uses.items->record.part;
    const uint32_t role = tw_record_of(joiner, use->record.part)->role, kind = use->record.kind;
    if (pass->kind == TW_PACKED_STEP_COPY)
        return tw_join_same_size(joiner, first, pass->uses.items[1].record.part);
    if (kind == TW_PACKED_USE_SAMPLE || tw_use_has(use, TW_PACKED_OWN_TEXEL))
        return pass->kind == TW_PACKED_STEP_RASTER && role == TW_PACKED_ROLE_TEMPORARY &&
               tw_join_same_size(joiner, use->record.part, first);
    return (kind <= TW_PACKED_USE_READ || kind == TW_PACKED_USE_RESOLVE) &&
           role != TW_PACKED_ROLE_CONSTANT;
}

// Marks the images that line up with marked ones in some pass. False if there are no more.
static bool spread(tw_joiner *joiner, bool *tied) {
    bool more = false;
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes) {
        bool touches = false;
        tw_join_spend(joiner, pass->uses.count);
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            touches |= tied[use->record.part.resource] && lines_up(joiner, pass, use);
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            if (touches && !tied[use->record.part.resource] && lines_up(joiner, pass, use))
                more = tied[use->record.part.resource] = true;
    }
    return more;
}

// What outlives a frame is one object in every plan, so it must stay on its scale.
static bool take_off_scale(tw_joiner *joiner, tw_part image) {
    bool *tied = TW_JOIN_NEW(joiner, bool, joiner->resources.count);
    tied[image.resource] = true;
    while (spread(joiner, tied))
        continue;
    for (uint32_t r = 0; r < joiner->resources.count; r++)
        if (tied[r] && joiner->resources.items[r].record.role != TW_PACKED_ROLE_TEMPORARY)
            return false;
    joiner->full_scales |= 1U << tw_record_of(joiner, image)->size.scale;
    for (uint32_t r = 0; r < joiner->resources.count; r++)
        if (tied[r])
            joiner->resources.items[r].record.size.scale = TW_PACKED_NONE;
    return true;
}

bool tw_join_line_up(tw_joiner *joiner) {
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes) {
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            const tw_part *scaled =
                tw_use_has(use, TW_PACKED_OWN_TEXEL) &&
                        tw_record_of(joiner, use->record.part)->role != TW_PACKED_ROLE_CONSTANT
                    ? scaled_of(joiner, use, pass->uses.items)
                    : NULL;
            joiner->lines_up |=
                scaled && !tw_join_is_spent(joiner) && take_off_scale(joiner, *scaled);
        }
    }
    tw_join_read_own_pixels(joiner);
    return joiner->lines_up;
}

// An image that serves two has no substitutes, so a device that needs one would be refused.
static bool keeps_format(const tw_joiner *joiner, const tw_joined_use *end) {
    const tw_packed_range formats = tw_record_of(joiner, end->record.part)->formats;
    return formats.count && tw_traits_of(joiner, end->record.part)->keeps_format;
}

static bool leave_copy_out(tw_joiner *joiner, void *context) {
    const uint32_t copy = *(const uint32_t *)context;
    const tw_joined_use *ends = joiner->passes.items[copy].uses.items;
    const tw_part from = ends[0].record.part, to = ends[1].record.part;
    const bool on_screen = tw_record_of(joiner, to)->like_screen;
    const tw_part *scaled = scaled_of(joiner, &ends[0], &ends[1]);
    if (!scaled || (on_screen && !(joiner->granted & TW_PACKED_ON_SCREEN)) ||
        !take_off_scale(joiner, *scaled) || !tw_join_remove_copy(joiner, copy))
        return false;
    if (on_screen)
        tw_join_count_on_screen(joiner, to, tw_traits_of(joiner, from)->pinned);
    tw_join_sweep(joiner);
    tw_join_read_own_pixels(joiner);
    return true;
}

void tw_join_try_copies(tw_joiner *joiner) {
    for (uint32_t p = joiner->passes.count; joiner->granted & TW_PACKED_ON_SCALES && p--;) {
        const tw_joined_pass *pass = &joiner->passes.items[p];
        const tw_joined_use *ends = pass->uses.items;
        if (pass->kind == TW_PACKED_STEP_COPY && keeps_format(joiner, &ends[0]) &&
            keeps_format(joiner, &ends[1]) && scaled_of(joiner, &ends[0], &ends[1]))
            tw_join_try(joiner, leave_copy_out, &p);
    }
}
