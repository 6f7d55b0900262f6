// Plans for the frames that leave some of a step's passes out: what must be loaded after all, and
// what must be done in their place.
#include "compiler/plan/scopes.h"

typedef struct planner {
    tw_draft *draft;
    uint32_t s;
    tw_step *step;
} planner;

static tw_pass_place place_of(const tw_draft *draft, uint32_t node) {
    tw_pass_place place = {draft->step_of[node]};
    while (draft->partition.items[place.step].items[place.pass] != node)
        place.pass++;
    return place;
}

static void add_fixup(const planner *state, tw_fixup made, const tw_watchers *watchers) {
    tw_draft *draft = state->draft;
    for (uint32_t i = 0; i < watchers->nodes.count && !watchers->always; i++)
        *TW_PUSH(draft->arena, &made.watchers) = place_of(draft, watchers->nodes.items[i]);
    *TW_PUSH(draft->arena, &state->step->fixups) = made;
}

// Whether a cell that the pass is the first to write would lack its value without the pass.
static bool lacks_value(const tw_work *work, const tw_resource *declared, uint32_t version) {
    if (version >= work->cells.count)
        return false;
    const tw_cell *cell = &work->cells.items[version];
    return !work->versions.items[version].has_contents ||
           (cell->filled && cell->drawn_over && declared->has_fallback);
}

static void fixup_for_write(const planner *state, uint32_t p, uint32_t index) {
    const tw_work *work = state->draft->work;
    const tw_pass_node *node = tw_node_at(state->draft, state->s, p);
    const tw_access *access = &node->accesses.items[index];
    const tw_plan_use *use = &state->step->passes.items[p].uses.items[index];
    const tw_resource *declared =
        &work->frame->resources.items[work->resources.items[use->part.resource].declared];
    uint32_t cleared = access->has_contents ? TW_NONE : use->attachment;
    for (uint32_t i = 0; i < access->cells.count; i++) {
        if (!tw_is_watched(&access->watchers[i]) || !lacks_value(work, declared, access->seen[i]))
            continue;
        add_fixup(state,
                  (tw_fixup){TW_FIXUP_FILL, p, index,
                             work->cells.items[access->cells.items[i]].part, cleared,
                             declared->has_fallback ? declared->fallback : declared->clear},
                  &access->watchers[i]);
        bool resolves = node->accesses.count > node->pass->uses.count;
        if (cleared != TW_NONE && (state->step->passes.count > 1 || resolves))
            state->step->attachments.items[cleared].load = TW_LOAD_CLEAR;
    }
}

static void fixup_for_pass(const planner *state, uint32_t p) {
    const tw_pass_node *node = tw_node_at(state->draft, state->s, p);
    for (uint32_t i = 0; i < node->accesses.count && node->pass->gates.count; i++) {
        const tw_access *access = &node->accesses.items[i];
        if (access->writes && access->use.kind != TW_USE_RESOLVE)
            fixup_for_write(state, p, i);
        else if (access->writes && tw_is_watched(&access->watchers[0]))
            add_fixup(state, (tw_fixup){TW_FIXUP_RESOLVE, p, i, access->use.part, TW_NONE},
                      &access->watchers[0]);
    }
}

// Whether the render pass can be recorded in a frame that leaves out one of its passes.
static bool runs_without(const tw_step *step, const tw_pass *absent) {
    TW_EACH (const tw_plan_pass, pass, step->passes)
        if (!tw_opens_gates(&pass->declared->gates, &absent->gates))
            return true;
    TW_EACH (const tw_fixup, fixup, step->fixups)
        if (fixup->kind == TW_FIXUP_RESOLVE)
            return true;
    return false;
}

// What a pass with gates replaces is loaded after all in the frames that leave the pass out.
static void keep_attachments(const planner *state) {
    for (uint32_t a = 0; a < state->step->attachments.count; a++) {
        tw_attachment *attachment = &state->step->attachments.items[a];
        tw_member_access first = tw_first_access(state->draft, state->s, a);
        if (tw_may_load(attachment) || attachment->resolve_target || !first.access->keeps ||
            !runs_without(state->step, first.node->pass))
            continue;
        uint32_t node = (uint32_t)(first.node - state->draft->work->nodes.items);
        tw_plan_pass *pass = &state->step->passes.items[place_of(state->draft, node).pass];
        pass->uses.items[first.access - first.node->accesses.items].clears =
            attachment->load == TW_LOAD_CLEAR;
        attachment->within_area = true;
    }
}

void tw_add_fixups(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        planner state = {draft, s, &draft->plan.steps.items[s]};
        for (uint32_t p = 0; p < state.step->passes.count; p++)
            fixup_for_pass(&state, p);
        keep_attachments(&state);
    }
}

void tw_synchronize_fixups(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        const tw_step *step = &draft->plan.steps.items[s];
        TW_EACH (tw_fixup, fixup, step->fixups) {
            const tw_plan_use *use = &step->passes.items[fixup->pass].uses.items[fixup->use];
            fixup->scope = tw_use_scope(draft, s, fixup->pass, fixup->use);
            fixup->layout = use->layout;
            if (use->attachment == TW_NONE)
                continue;
            const tw_attachment *attachment = &step->attachments.items[use->attachment];
            fixup->scope = tw_join(fixup->scope, tw_load_scope(&draft->plan, attachment));
            fixup->layout = attachment->first_layout;
        }
    }
}
