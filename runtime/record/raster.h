// The subpasses of a raster step.
#ifndef TW_RUNTIME_RECORD_RASTER_H
#define TW_RUNTIME_RECORD_RASTER_H

#include "runtime/record/recorder.h"

// Each subpass is begun and ended, whether it is one of a render pass or a rendering.
tw_result tw_rt_begin_subpass(tw_rt_recorder *r, tw_rt_step *step, uint32_t subpass);

// Follows that in a step with local read or secondaries, and readies the recorder for the passes.
tw_result tw_rt_open_contents(tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass);

void tw_rt_end_subpass(tw_rt_recorder *r, const tw_rt_step *step, uint32_t index);

#endif
