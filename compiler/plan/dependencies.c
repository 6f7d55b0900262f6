// Orders the subpasses of a render pass wherever two use one attachment and either writes it. A
// load op, a store op and a change of layout each count as an access of their subpass.
#include "compiler/plan/scopes.h"

typedef struct visit {
    uint32_t subpass;
    tw_scope scope;
} visit;

// An attachment as one subpass leaves it.
typedef struct attachment_state {
    VkImageLayout layout;
    tw_scope pending; // the last write, and everything since
    tw_scope own;     // what this subpass does to it
    bool moved;       // into its layout, for this subpass
} attachment_state;

typedef struct ordering {
    tw_draft *draft;
    uint32_t index;
    tw_step *step;
    tw_store_support support;
    tw_indices *incoming;      // for each subpass, the dependencies into it
    attachment_state **states; // for each attachment and subpass
} ordering;

static void depend(ordering *state, visit from, visit to) {
    tw_synchronization *out = &state->step->synchronization[state->support];
    tw_dependency *dependency = NULL;
    TW_EACH (const uint32_t, index, state->incoming[to.subpass])
        if (out->dependencies.items[*index].from == from.subpass)
            dependency = &out->dependencies.items[*index];
    if (!dependency) {
        *TW_PUSH(state->draft->arena, &state->incoming[to.subpass]) = out->dependencies.count;
        dependency = TW_PUSH(state->draft->arena, &out->dependencies);
        *dependency = (tw_dependency){from.subpass, to.subpass};
    }
    dependency->before = tw_join(dependency->before, tw_as_source(from.scope));
    dependency->after = tw_join(dependency->after, to.scope);
}

static void widen(tw_inner_barrier *barrier, tw_scope before, tw_scope after) {
    barrier->before = tw_join(barrier->before, tw_as_source(before));
    barrier->after = tw_join(barrier->after, after);
}

// What a subpass does to an attachment: by drawing, as an input, and through a sampler.
typedef struct activity {
    tw_scope drawn, input, sampled;
} activity;

static activity activity_in(const ordering *state, const tw_subpass *subpass, uint32_t attachment) {
    tw_part part = state->step->attachments.items[attachment].part;
    activity found = {0};
    for (uint32_t p = subpass->first_pass; p < subpass->first_pass + subpass->pass_count; p++) {
        const tw_plan_pass *pass = &state->step->passes.items[p];
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_plan_use *use = &pass->uses.items[i];
            if (!tw_parts_overlap(use->part, part))
                continue;
            tw_scope *scope = use->attachment == TW_NONE ? &found.sampled
                              : use->kind == TW_USE_READ ? &found.input
                                                         : &found.drawn;
            *scope = tw_join(*scope, tw_use_scope(state->draft, state->index, p, i));
        }
    }
    return found;
}

// Everything that the subpass does to the attachment on the tile. Adds its `feedback` and
// `closing`.
static tw_scope scope_in(ordering *state, uint32_t index, uint32_t a, bool first, bool last) {
    const tw_plan *plan = &state->draft->plan;
    const tw_attachment *attachment = &state->step->attachments.items[a];
    tw_subpass *subpass = &state->step->subpasses.items[index];
    activity does = activity_in(state, subpass, a);
    // A subpass may attach depth that none of its passes tests.
    if (subpass->depth.attachment == a && !does.drawn.stages)
        does.drawn = (tw_scope){VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                    VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                                VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT};
    tw_scope load = first ? tw_load_scope(plan, attachment) : (tw_scope){0};
    tw_scope store = tw_store_scope(plan, attachment, state->support);
    if (does.input.stages && does.drawn.access & TW_WRITE_ACCESS) {
        widen(&subpass->feedback, does.drawn, does.input);
        depend(state, (visit){index, does.drawn}, (visit){index, does.input});
    }
    // A sampler reads any pixel, so nothing by region can order it before the store op.
    if (does.sampled.stages && store.stages)
        widen(&state->step->synchronization[state->support].closing[index], does.sampled, store);
    return tw_join(tw_join(does.drawn, does.input), last ? tw_join(load, store) : load);
}

static void order_attachment(ordering *state, uint32_t a) {
    const tw_step *step = state->step;
    uint32_t last = step->subpasses.count - 1;
    while (!tw_subpass_layout(&step->subpasses.items[last], a))
        last--;

    attachment_state *states = state->states[a] =
        TW_NEW(state->draft->arena, attachment_state, step->subpasses.count);
    TW_LIST(visit) writes = {0}, reads = {0}; // since the last write, which a new layout adds to
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
    for (uint32_t i = 0; i <= last; i++) {
        VkImageLayout wanted = tw_subpass_layout(&step->subpasses.items[i], a);
        states[i] = (attachment_state){layout, i ? states[i - 1].pending : (tw_scope){0}};
        if (!wanted)
            continue;
        visit now = {i, scope_in(state, i, a, !layout, i == last)};
        bool overwrites = now.scope.access & TW_WRITE_ACCESS, moves = layout && layout != wanted;
        tw_scope pending = overwrites ? now.scope : tw_join(states[i].pending, now.scope);
        states[i] = (attachment_state){wanted, pending, now.scope, moves};
        TW_EACH (const visit, earlier, writes)
            depend(state, *earlier, now);
        // The validation layer takes any use in a layout that allows writing for a write.
        if (overwrites || moves || wanted == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL ||
            wanted == VK_IMAGE_LAYOUT_GENERAL) {
            TW_EACH (const visit, earlier, reads)
                depend(state, *earlier, now);
            reads.count = 0;
            writes.count = overwrites ? 0 : writes.count;
            *TW_PUSH(state->draft->arena, &writes) = now;
        } else {
            *TW_PUSH(state->draft->arena, &reads) = now;
        }
        layout = wanted;
    }
}

// The validation layer looks for a change of layout along every dependency, even one that another
// attachment caused and that a chain through the subpasses between makes safe.
static void cover_layout_changes(ordering *state, uint32_t a) {
    TW_EACH (const tw_dependency, each, state->step->synchronization[state->support].dependencies) {
        const attachment_state *from = &state->states[a][each->from],
                               *to = &state->states[a][each->to];
        if (from != to && from->layout && to->own.stages &&
            (to->moved || from->layout != to->layout))
            depend(state, (visit){each->from, from->pending}, (visit){each->to, to->own});
    }
}

void tw_add_dependencies(tw_draft *draft, tw_store_support support) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        tw_step *step = &draft->plan.steps.items[s];
        uint32_t count = step->subpasses.count;
        ordering state = {draft,
                          s,
                          step,
                          support,
                          TW_NEW(draft->arena, tw_indices, count),
                          TW_NEW(draft->arena, attachment_state *, step->attachments.count)};
        step->synchronization[support].closing = TW_NEW(draft->arena, tw_inner_barrier, count);
        for (uint32_t a = 0; a < step->attachments.count; a++)
            order_attachment(&state, a);
        for (uint32_t a = 0; a < step->attachments.count; a++)
            cover_layout_changes(&state, a);
    }
}
