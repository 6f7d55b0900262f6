// Rewriting SPIR-V for a pre-rotated screen.
#ifndef TW_RUNTIME_PIPELINES_TURN_CODE_H
#define TW_RUNTIME_PIPELINES_TURN_CODE_H

#include "runtime/pipelines/spirv.h"
#include "runtime/state/build.h"

// A pipeline's turn, for the stages that it changes: the fragment stage and the one before it. For
// the rest of `stages` it is no turn.
tw_rt_turn tw_rt_turn_of_stage(tw_rt_turn turn, VkShaderStageFlagBits stage,
                               VkShaderStageFlags stages);

// Rewrites a module of one of those to draw into turned attachments, while all that
// it sees stays upright. Give the words back with tw_rt_free.
tw_result tw_rt_turn_code(const tw_rt_host *host, tw_rt_turn turn, tw_rt_code code,
                          tw_rt_code *turned);

#endif
