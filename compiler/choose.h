// The two searches that compare whole plans: for a schedule, and for scales that fit the budget.
#ifndef TW_COMPILER_CHOOSE_H
#define TW_COMPILER_CHOOSE_H

#include "compiler/plan/draft.h"

// A draft that has its steps, its traffic and its memory.
tw_draft tw_choose_schedule(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                            tw_schedule schedule);

// Fills in the program's scales: the best under which every frame's best plan fits its budget,
// earlier scales first. False after reporting that none does.
bool tw_choose_scales(tw_program *program, const tw_work *works);

#endif
