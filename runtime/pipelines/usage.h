// The record of used variants.
#ifndef TW_RUNTIME_PIPELINES_USAGE_H
#define TW_RUNTIME_PIPELINES_USAGE_H

#include "runtime/pipelines/request.h"
#include "runtime/state/build.h"

tw_result tw_rt_record_usage(tw_rt_build *build, const tw_rt_selection *selection);

#endif
