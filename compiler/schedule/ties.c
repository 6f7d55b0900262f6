// Walks the schedules of least traffic in the order written, again and again under a lower cap on
// live memory, until there is none.
#include "compiler/model/size.h"
#include "compiler/schedule/exact.h"

typedef struct temporary {
    uint64_t bytes;
    tw_mask users;
    bool off_tile; // some use of it needs memory
} temporary;

typedef struct walk {
    tw_solver *solver;
    temporary *temporaries;
    uint32_t temporary_count;
    uint64_t cap;
    tw_memo dead_ends; // a lower cap never revives one
    tw_sequence path;
} walk;

typedef struct branching {
    walk *state;
    tw_mask passes;
    uint64_t cost;
} branching;

static void find_temporaries(walk *state, const tw_work *work, const tw_sizing *sizing) {
    state->temporary_count = work->resources.count;
    state->temporaries = TW_NEW(state->dead_ends.arena, temporary, work->resources.count);
    for (uint32_t r = 0; r < work->resources.count; r++) {
        const tw_plan_resource *resource = &work->resources.items[r];
        if (resource->role == TW_ROLE_TEMPORARY)
            state->temporaries[r].bytes =
                tw_part_bytes(work, sizing, (tw_part){r, 0, resource->mips, 0, resource->layers});
    }
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses) {
            state->temporaries[access->use.part.resource].users |= tw_bit(n);
            state->temporaries[access->use.part.resource].off_tile |= !access->on_tile;
        }
    }
}

// While `step` runs, with `passes` not done before it.
static uint64_t live_bytes(const walk *state, tw_mask passes, tw_mask step) {
    uint64_t bytes = 0;
    for (uint32_t r = 0; r < state->temporary_count; r++) {
        const temporary *each = &state->temporaries[r];
        bool live = each->users & passes && each->users & (~passes | step);
        bytes += live && (each->off_tile || each->users & ~step) ? each->bytes : 0;
    }
    return bytes;
}

// A key that sorts steps by the order of passes that they lead to. Where a step ends, the earliest
// pass that is left stands for what follows, just behind a step that goes on with that pass.
static uint64_t rank(tw_mask passes, tw_mask step) {
    tw_mask rest = passes & ~step;
    uint32_t next = rest ? tw_first(rest) : TW_EXACT_PASSES;
    uint64_t key = 0;
    TW_EACH_BIT (i, step)
        key |= (uint64_t)1 << (62 - 2 * i);
    bool in_order = !(step >> next);
    return ~(in_order ? key | (uint64_t)1 << (61 - 2 * next) : key);
}

static bool collect(void *context, tw_mask step) {
    const branching *at = context;
    tw_solver *solver = at->state->solver;
    tw_mask rest = at->passes & ~step;
    uint64_t cost = tw_step_cost(solver->window, step, rest);
    if (cost + tw_cost_bound(solver->window, rest, 0) <= at->cost &&
        live_bytes(at->state, at->passes, step) <= at->state->cap)
        *TW_PUSH(solver->memo.arena, &solver->choices) =
            (tw_choice){step, cost, rank(at->passes, step)};
    return true;
}

static bool complete(walk *state, tw_mask passes, uint64_t cost) {
    tw_solver *solver = state->solver;
    bool is_new;
    if (!passes)
        return true;
    if (tw_recall(&state->dead_ends, passes, 0, &is_new)->step ||
        tw_least_cost(solver, passes, 0, cost + 1) > cost)
        return false;

    uint32_t base = solver->choices.count;
    tw_each_step(solver->window, passes, TW_FRONT, passes, collect,
                 &(branching){state, passes, cost});
    uint32_t top = tw_sort_choices(solver, base), depth = state->path.count;
    bool found = false;
    for (uint32_t i = base; i < top && !found && solver->window->effort; i++) {
        tw_choice choice = solver->choices.items[i];
        state->path.steps[depth] = choice.step;
        state->path.count = depth + 1;
        found = complete(state, passes & ~choice.step, cost - choice.cost);
    }
    solver->choices.count = base;
    // With more than the least cost to spend, no walk gets here, so the cost needn't be in the key.
    tw_recall(&state->dead_ends, passes, 0, &is_new)->step = !found;
    return found;
}

void tw_break_ties(tw_solver *solver, const tw_work *work, const tw_sizing *sizing, uint64_t least,
                   tw_sequence *sequence) {
    walk state = {solver, .cap = UINT64_MAX, .dead_ends = {solver->memo.arena}};
    find_temporaries(&state, work, sizing);
    while (complete(&state, solver->window->all, least)) {
        *sequence = state.path;
        uint64_t peak = 0;
        tw_mask passes = solver->window->all;
        for (uint32_t i = 0; i < sequence->count; passes &= ~sequence->steps[i++]) {
            uint64_t bytes = live_bytes(&state, passes, sequence->steps[i]);
            peak = bytes > peak ? bytes : peak;
        }
        if (!peak)
            return;
        state.cap = peak - 1;
        state.path.count = 0;
    }
}
