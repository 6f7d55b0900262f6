// The dynamic rendering back end.
#ifndef TW_RUNTIME_RECORD_RENDERING_H
#define TW_RUNTIME_RECORD_RENDERING_H

#include "runtime/record/recorder.h"

// Works out a step's renderings, but for their views and area.
tw_result tw_rt_prepare_renderings(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step);

// Orders a rendering after the step's earlier ones.
void tw_rt_follow_renderings(tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass);

#endif
