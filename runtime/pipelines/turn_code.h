// Rewriting SPIR-V for a pre-rotated screen.
#ifndef TW_RUNTIME_PIPELINES_TURN_CODE_H
#define TW_RUNTIME_PIPELINES_TURN_CODE_H

#include "runtime/pipelines/spirv.h"
#include "runtime/state/build.h"

// Rewrites a vertex or fragment module to draw into turned attachments, while all that
// it sees stays upright. Give the words back with tw_rt_free.
tw_result tw_rt_turn_code(const tw_rt_host *host, tw_rt_turn turn, tw_rt_code code,
                          tw_rt_code *turned);

#endif
