// Orders the subpasses of a render pass wherever two use one attachment and either writes it.
//
// Render passes are compatible only if their dependencies are equal. So these allow for any load op
// and store op, which differ from one setting to the next.
#include "pack/join/attachments.h"
#include "pack/join/stages.h"
#include "pack/join/subpasses.h"

// What one subpass does to an attachment.
typedef struct visit {
    uint32_t subpass, layout;
    tw_packed_scope scope;
} visit;

typedef struct ordering {
    tw_joiner *joiner;
    tw_joined_step *step;
    uint32_t support;
} ordering;

static void depend(const ordering *state, visit from, visit to) {
    tw_packed_dependency *found = NULL;
    tw_join_spend(state->joiner, state->step->dependencies[state->support].count);
    TW_JOIN_EACH (tw_packed_dependency, each, state->step->dependencies[state->support])
        if (each->from == from.subpass && each->to == to.subpass)
            found = each;
    if (!found) {
        found = TW_JOIN_PUSH(state->joiner, &state->step->dependencies[state->support]);
        *found = (tw_packed_dependency){from.subpass, to.subpass};
    }
    found->before = tw_both_scopes(found->before, tw_writes_of(from.scope));
    found->after = tw_both_scopes(found->after, to.scope);
}

static void widen(tw_packed_inner_barrier *barrier, tw_packed_scope before, tw_packed_scope after) {
    barrier->before = tw_both_scopes(barrier->before, tw_writes_of(before));
    barrier->after = tw_both_scopes(barrier->after, after);
}

// All that drawing, a load op or a store op may do to it.
static tw_packed_scope any_drawing(bool depth) {
    if (depth)
        return (tw_packed_scope){VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                     VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                                 VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                                     VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    return (tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                             VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                 VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
}

// Adds the subpass's `feedback` and `closing` too.
static tw_packed_scope scope_in(const ordering *state, uint32_t index, uint32_t a) {
    const tw_joined_attachment *attachment = &state->step->attachments.items[a];
    tw_packed_subpass *subpass = &state->step->subpasses.items[index].record;
    tw_packed_scope drawn = {0}, input = {0}, sampled = {0};
    for (uint32_t p = subpass->first_pass; p < subpass->first_pass + subpass->pass_count; p++) {
        TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(state->joiner, state->step, p)->uses) {
            tw_packed_scope *scope = use->record.attachment == TW_PACKED_NONE ? &sampled
                                     : use->record.kind == TW_PACKED_USE_READ ? &input
                                                                              : &drawn;
            if (tw_parts_overlap(use->record.part, attachment->record.part))
                *scope = tw_both_scopes(*scope, use->traits.scope);
        }
    }
    const bool writes =
        tw_join_layout_in(&state->step->subpasses.items[index], a) == VK_IMAGE_LAYOUT_GENERAL;
    drawn = tw_both_scopes(drawn,
                           any_drawing(tw_join_is_depth(state->joiner, attachment->record.part)));
    if (input.stages && writes) {
        widen(&subpass->feedback, drawn, input);
        depend(state, (visit){index, 0, drawn}, (visit){index, 0, input});
    }
    // A sampler reads any pixel, so nothing by region can order it before the store op.
    const tw_packed_scope store = tw_join_store_scope(state->joiner, attachment, state->support);
    if (sampled.stages && store.stages)
        widen(&subpass->closing[state->support], sampled, store);
    return tw_both_scopes(drawn, input);
}

// The validation layer looks for a change of layout along every dependency, even one that another
// attachment caused and that a chain through the subpasses between makes safe.
static void cover_layout_changes(const ordering *state, const visit *visits) {
    TW_JOIN_EACH (const tw_packed_dependency, each, state->step->dependencies[state->support]) {
        const visit from = visits[each->from], to = visits[each->to];
        if (each->from != each->to && from.layout && to.subpass == each->to && to.layout)
            depend(state, (visit){each->from, 0, from.scope}, to);
    }
}

void tw_join_add_dependencies(tw_joiner *joiner, tw_joined_step *step, uint32_t support) {
    const ordering state = {joiner, step, support};
    const size_t count = step->subpasses.count;
    // For each attachment and subpass, the last visit so far.
    visit *visits = TW_JOIN_NEW(joiner, visit, count * step->attachments.count);
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        visit last = {0};
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t layout = tw_join_layout_in(&step->subpasses.items[i], a);
            if (layout) {
                const visit now = {i, layout, scope_in(&state, i, a)};
                if (last.layout)
                    depend(&state, last, now);
                last = now;
            }
            visits[a * count + i] = last;
        }
    }
    for (uint32_t a = 0; a < step->attachments.count; a++)
        cover_layout_changes(&state, visits + a * count);
}
