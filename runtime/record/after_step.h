// Calling the application after a step.
#ifndef TW_RUNTIME_RECORD_AFTER_STEP_H
#define TW_RUNTIME_RECORD_AFTER_STEP_H

#include "runtime/record/recorder.h"

tw_result tw_rt_call_after_step(const tw_rt_recorder *r, uint32_t index);

#endif
