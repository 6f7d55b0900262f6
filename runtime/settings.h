// A build's options, scales and controls of passes.
#ifndef TW_RUNTIME_SETTINGS_H
#define TW_RUNTIME_SETTINGS_H

#include "runtime/state/build.h"

tw_result tw_rt_start_settings(tw_rt_build *build, const tw_rt_build *old, const char *options);

#endif
