// Describing a step's passes.
#ifndef TW_RUNTIME_PIPELINES_PASSES_H
#define TW_RUNTIME_PIPELINES_PASSES_H

#include "runtime/state/build.h"

// Fills in a step's passes, after its render pass is made.
tw_result tw_rt_prepare_passes(tw_rt_build *build, tw_rt_plan *plan, uint32_t index,
                               VkRenderPass render_pass_class);

// Points a pass's `info` at its state, and makes the lists that it has.
tw_result tw_rt_link_pass_info(tw_rt_arena *arena, const tw_packed *pack, tw_rt_pass *pass);

#endif
