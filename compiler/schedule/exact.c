// Four things keep the search small. Passes that can't affect each other are solved apart. Only
// steps that shared attachments hold together are tried, since splitting others costs nothing. Of
// the orders in which unrelated steps could be taken, one is. And a bound that is usually exact
// ends a level at the first step that meets it.
#include "compiler/schedule/exact.h"

#include "support/sort.h"

// `start`, and all of `passes` that reaching it from the given ends can involve.
static tw_mask closure(const tw_window *window, tw_mask passes, tw_mask start, bool front,
                       bool back) {
    tw_mask reached = start;
    for (tw_mask done = 0; done != reached;) {
        uint32_t i = tw_first(reached & ~done);
        done |= tw_bit(i);
        reached |= passes & (window->partners[i] | window->rivals[i] |
                             (front ? window->beyond[TW_FRONT][i] : 0) |
                             (back ? window->beyond[TW_BACK][i] : 0));
    }
    return reached;
}

static tw_mask first_component(const tw_window *window, tw_mask passes) {
    return closure(window, passes, passes & (~passes + 1), true, true);
}

static tw_memo_entry *entry_for(tw_solver *solver, tw_mask passes, tw_mask later) {
    tw_mask rivals = 0;
    TW_EACH_BIT (i, passes)
        rivals |= solver->window->rivals[i];
    bool is_new;
    tw_memo_entry *entry = tw_recall(&solver->memo, passes, later & rivals, &is_new);
    if (is_new)
        entry->cost = tw_cost_bound(solver->window, passes, later);
    return entry;
}

// One level of the search: which step to take off one end of a component.
typedef struct level {
    tw_solver *solver;
    tw_mask passes, later;
    tw_end end;
    uint64_t bound, best;
    tw_mask best_step;
} level;

// Some best schedule has, at either end, a step from the closure of any one pass at that end. This
// picks the closure that leaves the fewest choices.
static tw_mask choose_end(level *state) {
    const tw_window *window = state->solver->window;
    tw_mask chosen = 0;
    int fewest = INT32_MAX;
    for (tw_end end = TW_FRONT; end <= TW_BACK; end++) {
        tw_mask outermost = 0;
        TW_EACH_BIT (i, state->passes)
            outermost |= window->beyond[end][i] & state->passes ? 0 : tw_bit(i);
        TW_EACH_BIT (i, outermost) {
            tw_mask reached =
                closure(window, state->passes, tw_bit(i), end == TW_FRONT, end == TW_BACK);
            int choices = (int)(tw_count_bits(reached & outermost) * TW_WINDOW_PASSES +
                                tw_count_bits(reached));
            if (choices < fewest) {
                fewest = choices;
                chosen = reached;
                state->end = end;
            }
        }
    }
    return chosen;
}

static tw_mask later_than_rest(const level *state, tw_mask step) {
    return state->end == TW_BACK ? state->later | step : state->later;
}

static void try_choice(level *state, tw_choice choice) {
    uint64_t rest = tw_least_cost(state->solver, state->passes & ~choice.step,
                                  later_than_rest(state, choice.step), state->best - choice.cost);
    if (choice.cost + rest < state->best) {
        state->best = choice.cost + rest;
        state->best_step = choice.step;
    }
}

static bool consider(void *context, tw_mask step) {
    level *state = context;
    tw_solver *solver = state->solver;
    tw_mask rest = state->passes & ~step;
    tw_choice choice = {step, tw_step_cost(solver->window, step,
                                           state->later | (state->end == TW_FRONT ? rest : 0))};
    choice.estimate =
        choice.cost + tw_cost_bound(solver->window, rest, later_than_rest(state, step));
    if (choice.estimate >= state->best)
        return true;
    if (choice.estimate <= state->bound)
        try_choice(state, choice);
    else
        *TW_PUSH(solver->memo.arena, &solver->choices) = choice;
    return state->best > state->bound;
}

static int by_estimate(const void *a, const void *b) {
    const tw_choice *left = a, *right = b;
    if (left->estimate != right->estimate)
        return left->estimate < right->estimate ? -1 : 1;
    return (left->step < right->step) - (left->step > right->step);
}

uint32_t tw_sort_choices(tw_solver *solver, uint32_t base) {
    uint32_t top = solver->choices.count;
    if (top > base)
        tw_stable_sort(solver->choices.items + base, top - base, sizeof(tw_choice), by_estimate);
    return top;
}

static uint64_t solve_component(tw_solver *solver, tw_mask passes, tw_mask later, uint64_t limit) {
    tw_memo_entry known = *entry_for(solver, passes, later);
    if (known.step || known.cost >= limit)
        return known.cost;

    level state = {solver, passes, later, .bound = known.cost, .best = limit};
    tw_mask seeds = choose_end(&state);
    uint32_t base = solver->choices.count;
    tw_each_step(solver->window, passes, state.end, seeds, consider, &state);
    uint32_t top = tw_sort_choices(solver, base);
    for (uint32_t i = base;
         i < top && solver->choices.items[i].estimate < state.best && solver->window->effort; i++)
        try_choice(&state, solver->choices.items[i]);
    solver->choices.count = base;

    *entry_for(solver, passes, later) = (tw_memo_entry){state.best, state.best_step, state.end};
    return state.best;
}

uint64_t tw_least_cost(tw_solver *solver, tw_mask passes, tw_mask later, uint64_t limit) {
    tw_mask components[TW_WINDOW_PASSES];
    uint64_t bounds[TW_WINDOW_PASSES], total = 0;
    uint32_t count = 0;
    for (; passes; passes &= ~components[count++]) {
        components[count] = first_component(solver->window, passes);
        total += bounds[count] = entry_for(solver, components[count], later)->cost;
    }
    for (uint32_t i = 0; i < count && total < limit; i++) {
        total -= bounds[i];
        total += solve_component(solver, components[i], later, limit - total);
    }
    return total;
}

void tw_recall_schedule(tw_solver *solver, tw_mask passes, tw_mask later, tw_sequence *sequence) {
    while (passes) {
        tw_mask component = first_component(solver->window, passes);
        tw_memo_entry entry = *entry_for(solver, component, later);
        if (entry.end == TW_FRONT)
            sequence->steps[sequence->count++] = entry.step;
        tw_recall_schedule(solver, component & ~entry.step,
                           entry.end == TW_BACK ? later | entry.step : later, sequence);
        if (entry.end == TW_BACK)
            sequence->steps[sequence->count++] = entry.step;
        passes &= ~component;
    }
}
