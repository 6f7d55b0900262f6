// Plans for passes with `queue: async`. A frame without any is left as it is.
#ifndef TW_COMPILER_PLAN_QUEUES_H
#define TW_COMPILER_PLAN_QUEUES_H

#include "compiler/plan/draft.h"

bool tw_asks_for_async(const tw_plan *plan);

// The draft's steps, in an order that lets async work overlap the rest. It has the same traffic.
tw_partition tw_overlapping_order(const tw_draft *draft);

// Once barriers are placed: the submissions, and the memory that their overlap takes.
void tw_plan_queues(tw_draft *draft);

#endif
