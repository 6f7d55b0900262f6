// From a selection to a compiled pipeline.
#ifndef TW_RUNTIME_PIPELINES_COMPILE_H
#define TW_RUNTIME_PIPELINES_COMPILE_H

#include "runtime/pipelines/request.h"
#include "runtime/state/build.h"

typedef struct tw_rt_compiled {
    tw_pipeline_info info;
    uint32_t fullscreen_vertices;
    uint32_t variant; // of a rider: its number in its program
} tw_rt_compiled;

// Equal pipelines are compiled once.
tw_result tw_rt_compile(tw_rt_build *build, const tw_rt_request *request,
                        const tw_rt_selection *selection, tw_rt_turn turn,
                        const tw_rt_compiled **compiled);

#endif
