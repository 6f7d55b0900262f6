// Copying what the application gives a rider into its carrier's block, on the GPU, since nothing
// else can see what a callback pushes or binds.
#ifndef TW_RUNTIME_RECORD_CAPTURES_H
#define TW_RUNTIME_RECORD_CAPTURES_H

#include "runtime/record/recorder.h"

// Around the captures of one fused fullscreen pass, outside any render pass.
void tw_rt_begin_captures(const tw_rt_recorder *r);
void tw_rt_end_captures(tw_rt_recorder *r, const tw_rt_pass *carrier);

// After the rider's callback, with its pipeline bound.
void tw_rt_capture(tw_rt_recorder *r, const tw_rt_pass *rider, uint32_t vertices);

#endif
