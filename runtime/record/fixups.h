// Recording a step in a frame that leaves out some or all of its passes.
#ifndef TW_RUNTIME_RECORD_FIXUPS_H
#define TW_RUNTIME_RECORD_FIXUPS_H

#include "runtime/record/recorder.h"

// After the step's commands. If the whole step is left out, this is all that it needs.
tw_result tw_rt_record_fixups(tw_rt_recorder *r, const tw_rt_step *step);

#endif
