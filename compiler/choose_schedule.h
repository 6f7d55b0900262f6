// Plans the frame under several schedules, and keeps the cheapest.
#ifndef TW_COMPILER_CHOOSE_SCHEDULE_H
#define TW_COMPILER_CHOOSE_SCHEDULE_H

#include "compiler/compile.h"
#include "compiler/plan/draft.h"

// A draft that has its steps, its traffic and its memory.
tw_draft tw_choose_schedule(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                            tw_schedule schedule);

// The same with given steps. A name that the work lacks is passed over. If the rest are not a
// schedule of the work, the draft has the order written, and is not `is_joined`.
tw_draft tw_follow_steps(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                         tw_schedule schedule, tw_named_steps steps);

// The schedule of another draft, for a work that has the same nodes.
tw_draft tw_redraft(tw_arena *arena, const tw_work *work, const tw_draft *like,
                    tw_rewrites rewrites);

#endif
