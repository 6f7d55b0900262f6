// Recording the members of a fused pass.
#ifndef TW_RUNTIME_RECORD_FUSED_H
#define TW_RUNTIME_RECORD_FUSED_H

#include "runtime/record/recorder.h"

// Writes a member's rows. A rider also gets its context, which points to `shown`.
tw_result tw_rt_enter_member(const tw_rt_recorder *r, tw_rt_pass *member, tw_pipeline_info *shown);

#endif
