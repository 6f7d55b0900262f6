// The parts of a frame, for recording it by submissions.
#ifndef TW_RUNTIME_RECORD_STEPS_H
#define TW_RUNTIME_RECORD_STEPS_H

#include "runtime/record/recorder.h"

// It will record no step from `end_step` on.
void tw_rt_start_recorder(tw_rt_recorder *r, tw_graph *graph, VkCommandBuffer commands,
                          uint32_t end_step);

tw_result tw_rt_record_step(tw_rt_recorder *r, uint32_t index);

// What follows the last step.
tw_result tw_rt_record_closing(tw_rt_recorder *r);

#endif
