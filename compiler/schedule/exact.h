// The least traffic of a window, by branch and bound over the sets of passes that are left.
#ifndef TW_COMPILER_SCHEDULE_EXACT_H
#define TW_COMPILER_SCHEDULE_EXACT_H

#include "compiler/schedule/memo.h"

typedef struct tw_choice {
    tw_mask step;
    uint64_t cost, estimate; // of the step; of it and all the rest, at least
} tw_choice;

// Start with `tw_solver solver = {window, {arena}};`.
typedef struct tw_solver {
    tw_window *window;
    tw_memo memo;
    TW_LIST(tw_choice) choices; // a stack, shared by the levels of the search
} tw_solver;

typedef struct tw_sequence {
    tw_mask steps[TW_WINDOW_PASSES];
    uint32_t count;
} tw_sequence;

// Sorts the choices from `base` up by their estimates, and gives the top of the stack.
uint32_t tw_sort_choices(tw_solver *solver, uint32_t base);

// The least cost of `passes`, followed by `later`, if that is under `limit`; else `limit` or more.
// Once the window's effort is spent, a result under `limit` is still a real schedule's.
uint64_t tw_least_cost(tw_solver *solver, tw_mask passes, tw_mask later, uint64_t limit);

// Appends the schedule that tw_least_cost found.
void tw_recall_schedule(tw_solver *solver, tw_mask passes, tw_mask later, tw_sequence *sequence);

// Of the schedules that cost `least`, of a whole frame of up to TW_EXACT_PASSES: the one with the
// lowest peak of live bytes, then nearest the order written, as far as the effort goes. Leaves
// `sequence` alone if it has none.
void tw_break_ties(tw_solver *solver, const tw_work *work, const tw_sizing *sizing, uint64_t least,
                   tw_sequence *sequence);

#endif
