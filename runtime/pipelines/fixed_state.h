// The fixed-function state that a pass or a sweep gives its pipelines.
#ifndef TW_RUNTIME_PIPELINES_FIXED_STATE_H
#define TW_RUNTIME_PIPELINES_FIXED_STATE_H

#include "runtime/state/plan.h"

// Switches off what the pass's attachments can't have.
void tw_rt_limit_state(const tw_rt_pass *pass, tw_rt_fixed_state *fixed);

void tw_rt_describe_state(const tw_rt_pass *pass, const tw_packed_state *state,
                          tw_rt_fixed_state *fixed);

#endif
