// Resampling a lasting image after its scale has changed.
#ifndef TW_RUNTIME_RECORD_RESAMPLE_H
#define TW_RUNTIME_RECORD_RESAMPLE_H

#include "runtime/record/recorder.h"

// Fills a lasting image from its `resample_source`, and leaves it in its resting layout.
tw_result tw_rt_record_resample(tw_rt_recorder *r, uint32_t index);

#endif
