// An attachment is loaded only if its contents matter, and stored only if something later wants it.
#include "compiler/plan/draft.h"

static tw_load infer_load(const tw_access *first) {
    if (tw_needs_load(first))
        return TW_LOAD_LOAD;
    return first->replaces && !first->restarts ? TW_LOAD_DONT_CARE : TW_LOAD_CLEAR;
}

static tw_store infer_store(const tw_draft *draft, uint32_t step, uint32_t attachment) {
    // Storing and discarding are both writes, which have no place beside sampling.
    if (tw_step_samples(&draft->plan.steps.items[step], attachment))
        return TW_STORE_NONE;
    if (draft->naive)
        return TW_STORE_STORE;
    const tw_access *last = tw_last_access(draft, step, attachment).access;
    if (!tw_leaves_result(draft->work, last) && tw_next_reader(draft, step, last) == TW_NONE)
        return TW_STORE_DONT_CARE;
    bool untouched = last->has_contents && !tw_step_writes(draft, step, attachment);
    return untouched && draft->work->platform->store_op_none ? TW_STORE_NONE : TW_STORE_STORE;
}

// A load op is best: Adreno loses early depth after a clear inside a render pass.
static void clear_aspect(tw_draft *draft, uint32_t s, const tw_pass_node *node, tw_plan_use *use) {
    tw_step *step = &draft->plan.steps.items[s];
    tw_attachment *attachment = &step->attachments.items[use->attachment];
    bool is_first = tw_first_access(draft, s, use->attachment).node == node;
    // Other passes, or a resolve, may need the render pass in a frame that leaves this pass out.
    bool resolves = node->accesses.count > node->pass->uses.count;
    bool always_runs = !node->pass->gates.count || (step->passes.count == 1 && !resolves);
    use->clear = draft->work->frame->resources.items[use->declared->resource].clear;
    if (is_first && attachment->load == TW_LOAD_CLEAR && attachment->clear.owner)
        return; // both aspects start from `clear`, and not from a fallback
    if (is_first && attachment->load == TW_LOAD_LOAD && always_runs && !node->pass->has_area) {
        attachment->cleared_aspect = use->declared->cleared_aspect;
        attachment->clear = use->clear;
    } else {
        use->clears = true;
        use->cleared_aspect = use->declared->cleared_aspect;
    }
}

// A clear that the load op doesn't already make is recorded in the pass.
static void mark_inner_clears(tw_draft *draft, uint32_t s) {
    tw_step *step = &draft->plan.steps.items[s];
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_pass_node *node = tw_node_at(draft, s, p);
        for (uint32_t i = 0; i < node->accesses.count; i++) {
            const tw_access *access = &node->accesses.items[i];
            tw_plan_use *use = &step->passes.items[p].uses.items[i];
            if (tw_is_attachment(use->kind) && (access->restarts || use->declared->clear))
                use->clears = step->attachments.items[use->attachment].load != TW_LOAD_CLEAR ||
                              tw_first_access(draft, s, use->attachment).node != node;
            else if (tw_is_attachment(use->kind) && use->declared->cleared_aspect)
                clear_aspect(draft, s, node, use);
            else if (use->kind == TW_USE_STORAGE_WRITE)
                use->clears = use->declared->clear;
        }
    }
}

void tw_infer_load_store(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        tw_step *step = &draft->plan.steps.items[s];
        for (uint32_t a = 0; a < step->attachments.count; a++) {
            const tw_access *first = tw_first_access(draft, s, a).access;
            tw_attachment *attachment = &step->attachments.items[a];
            attachment->load = infer_load(first);
            attachment->clear = first->use.clear;
            attachment->store = infer_store(draft, s, a);
        }
        mark_inner_clears(draft, s);
    }
}
