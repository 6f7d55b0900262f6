// What a rendering with local read has in place of a render pass's layouts and dependencies.
#ifndef TW_RUNTIME_RECORD_LOCAL_READ_H
#define TW_RUNTIME_RECORD_LOCAL_READ_H

#include "runtime/record/recorder.h"

// The plan's barriers bring attachments to their first layouts, and expect them in their last.
void tw_rt_enter_local_layouts(tw_rt_recorder *r, const tw_rt_step *step);
void tw_rt_leave_local_layouts(tw_rt_recorder *r, const tw_rt_step *step);

// Sets the locations and input indices of the subpass that the pass opens.
void tw_rt_set_mapping(const tw_rt_recorder *r, const tw_rt_pass *pass);

// Orders a subpass after the step's earlier ones.
void tw_rt_follow_subpasses(const tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass);

#endif
