// Preparing for copies, resamples and the blit to the screen.
#ifndef TW_RUNTIME_PIPELINES_PREPARE_BLITS_H
#define TW_RUNTIME_PIPELINES_PREPARE_BLITS_H

#include "runtime/pipelines/blit_pipeline.h"

// Adds the usage that copies and resamples by shader blit need, and compiles for them.
tw_result tw_rt_prepare_transfers(tw_rt_build *build);

// For the blit from the plan's intermediate image to the screen.
tw_rt_blit_key tw_rt_screen_blit_key(const tw_output_desc *output, const tw_rt_plan *plan);

// Checks that the device can end each prepared plan on this output, and compiles what that takes.
tw_result tw_rt_prepare_screen_blits(tw_rt_build *build, const tw_output_desc *output);

#endif
