// Warnings of lost early depth and compression.
#ifndef TW_COMPILER_PLAN_LOSSES_H
#define TW_COMPILER_PLAN_LOSSES_H

#include "compiler/plan/draft.h"

void tw_warn_of_early_depth(const tw_draft *draft);
void tw_warn_of_compression(const tw_draft *draft);

#endif
