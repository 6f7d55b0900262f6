#include "compiler/advice/advice.h"

#include "compiler/advice/kinds.h"
#include "support/sort.h"

// The passes compiled over all trials, which keeps advice quick on any frame.
#define PASS_BUDGET 1200
#define LEAST_TRIALS 3

static int by_saving(const void *a, const void *b) {
    const tw_advice *left = a, *right = b;
    if (left->saved_bytes != right->saved_bytes)
        return left->saved_bytes > right->saved_bytes ? -1 : 1;
    return left->at.line < right->at.line ? -1 : 1;
}

tw_advice_list tw_advise(tw_arena *arena, const tw_program *program, const tw_plan *plan) {
    tw_adviser state = {arena, program, plan};
    if (!plan->steps.count || program->schedule == TW_SCHEDULE_NAIVE)
        return state.found;
    uint32_t trials = PASS_BUDGET / plan->frame->passes.count;
    trials = trials < LEAST_TRIALS ? LEAST_TRIALS : trials;
    tw_advise_on_edits(&state, trials - trials / 3);
    tw_advise_on_tile_bits(&state, trials / 3);
    tw_advise_on_queues(&state, trials / 3);
    tw_stable_sort(state.found.items, state.found.count, sizeof(tw_advice), by_saving);
    return state.found;
}
