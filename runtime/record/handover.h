// What is recorded where work passes from one queue to the other.
#ifndef TW_RUNTIME_RECORD_HANDOVER_H
#define TW_RUNTIME_RECORD_HANDOVER_H

#include "runtime/record/recorder.h"

// Those of an async step's commands that belong to the recorder's queue.
tw_result tw_rt_record_split_commands(tw_rt_recorder *r, uint32_t step);

// The barriers with which a submission starts by acquiring images, or ends by releasing them.
void tw_rt_record_transfers(const tw_rt_recorder *r, uint32_t submission, bool acquires);

#endif
