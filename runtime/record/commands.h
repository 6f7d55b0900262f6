// The plan's commands between steps.
#ifndef TW_RUNTIME_RECORD_COMMANDS_H
#define TW_RUNTIME_RECORD_COMMANDS_H

#include "runtime/record/recorder.h"

// Allocates `kept` for the barriers that open the commands, if they can be kept.
tw_result tw_rt_prepare_kept_barriers(const tw_rt_build *build, const tw_rt_plan *plan,
                                      tw_packed_range commands, tw_rt_kept_barriers *kept);

void tw_rt_keep_barriers(tw_rt_recorder *r, tw_packed_range commands, tw_rt_kept_barriers *kept);
void tw_rt_record_commands(tw_rt_recorder *r, tw_packed_range commands);

#endif
