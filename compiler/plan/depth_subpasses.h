// Adreno loses early depth where a subpass attaches other depth than the one before it, or none.
// From the 650 on it also does in a render pass that resolves depth and has several subpasses.
// Both are avoided by letting passes run in subpasses that attach more than they use.
#ifndef TW_COMPILER_PLAN_DEPTH_SUBPASSES_H
#define TW_COMPILER_PLAN_DEPTH_SUBPASSES_H

#include "compiler/plan/draft.h"

// Changes a step's subpasses, and its uses' layouts, where that keeps early depth.
void tw_keep_early_depth(const tw_draft *draft, uint32_t step);

#endif
