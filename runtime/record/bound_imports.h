// Checks and barriers for imported resources.
#ifndef TW_RUNTIME_RECORD_BOUND_IMPORTS_H
#define TW_RUNTIME_RECORD_BOUND_IMPORTS_H

#include "runtime/record/recorder.h"

tw_result tw_rt_require_bound(const tw_graph *graph, uint32_t resource);
tw_result tw_rt_require_step_bound(const tw_rt_recorder *r, const tw_rt_step *step);

// Whether a command has nothing to do. It is for mips that its image lacks, or for a step that is
// left out; or it is the barrier of a part of an import that the frame leaves alone, which isn't
// bound or is to stay in its layout.
bool tw_rt_is_idle(const tw_graph *graph, const tw_packed_command *command);

// Takes the images that are bound, and that the plan doesn't have, to their final layouts.
void tw_rt_return_absent_imports(const tw_rt_recorder *r);

#endif
