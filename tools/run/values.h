// The flags that set a pass's area, a resource's clear value and a dispatch's group counts.
#ifndef TW_TOOLS_RUN_VALUES_H
#define TW_TOOLS_RUN_VALUES_H

#include "tools/common/command.h"
#include "tools/run/settings.h"

// False after a usage error. Whether a number suits the pack is for the runtime to say.
bool tw_check_value_flags(tw_invocation *call, const tw_run_settings *settings);

// Sets those that start at this frame.
tw_result tw_apply_value_flags(const tw_run_settings *settings, tw_graph *graph, uint32_t frame);

#endif
