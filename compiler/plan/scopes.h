// The pipeline stages and memory accesses of each thing that a step does to a resource.
#ifndef TW_COMPILER_PLAN_SCOPES_H
#define TW_COMPILER_PLAN_SCOPES_H

#include "compiler/plan/draft.h"

#define TW_WRITE_ACCESS                                                            \
    (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |           \
     VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT | \
     VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR)

static inline tw_scope tw_join(tw_scope a, tw_scope b) {
    return (tw_scope){a.stages | b.stages, a.access | b.access};
}

// As the first half of a dependency, where only writes need naming.
static inline tw_scope tw_as_source(tw_scope scope) {
    return (tw_scope){scope.stages, scope.access & TW_WRITE_ACCESS};
}

// Use `index` of a pass, with the clear or the resolve that goes with it.
tw_scope tw_use_scope(const tw_draft *draft, uint32_t step, uint32_t pass, uint32_t index);

tw_scope tw_load_scope(const tw_plan *plan, const tw_attachment *attachment);

// Empty for a `none` that the device honours.
tw_scope tw_store_scope(const tw_plan *plan, const tw_attachment *attachment,
                        tw_store_support support);

#endif
