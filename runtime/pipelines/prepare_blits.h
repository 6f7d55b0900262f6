// Preparing for copies, resamples and the blit to the screen.
#ifndef TW_RUNTIME_PIPELINES_PREPARE_BLITS_H
#define TW_RUNTIME_PIPELINES_PREPARE_BLITS_H

#include "runtime/pipelines/blit_pipeline.h"

// Gives the stored resources the usage that copies and resamples need under any setting, and fills
// in `object_usage`.
tw_result tw_rt_survey_transfers(tw_rt_build *build);

// The same for the resources of a plan that is to run.
void tw_rt_add_transfer_usage(const tw_rt_build *build, const tw_rt_plan *plan);

// For the blit from the plan's intermediate image to the screen.
tw_rt_blit_key tw_rt_screen_blit_key(const tw_output_desc *output, const tw_rt_plan *plan);

// Checks that the device can end the plan on this output, and compiles all of its shader blits.
tw_result tw_rt_prepare_blits(tw_rt_build *build, const tw_rt_plan *plan,
                              const tw_output_desc *output);

#endif
