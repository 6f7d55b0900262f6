// What `explain` shows of a plan's queues. Steps and submissions count from 1 in words.
#ifndef TW_TOOLS_EXPLAIN_QUEUES_H
#define TW_TOOLS_EXPLAIN_QUEUES_H

#include "tools/explain/explain.h"

extern const char *const tw_lane_words[];

// "async, beside step 3", or why not. NULL unless the step's pass has `queue: async`.
const char *tw_queue_text(tw_arena *arena, const tw_plan *plan, uint32_t step);

// "steps 1 and 3", or what else it records.
const char *tw_submitted_text(tw_arena *arena, const tw_lane_submission *submission);

// "waits for submission 1, for 'depth'"; NULL if it doesn't wait.
const char *tw_awaited_text(tw_arena *arena, const tw_plan *plan, uint32_t submission);

// "takes over 'depth', 'ao'"; NULL if it acquires nothing.
const char *tw_acquired_text(tw_arena *arena, const tw_plan *plan, uint32_t submission);

// The page's section, if the plan has two queues.
void tw_write_lanes(const tw_explanation *shown, tw_text *out);

#endif
