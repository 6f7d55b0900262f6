// From what the application asks for to a Vulkan pipeline:
//
//     request ──(a plan's pass, keywords)──► selection ──(state, vertex input)──► compiled pipeline
//
// A request names things by id alone, so that it can be served again after a reload.
#ifndef TW_RUNTIME_PIPELINES_PIPELINES_H
#define TW_RUNTIME_PIPELINES_PIPELINES_H

#include "runtime/pipelines/compile.h"

typedef enum tw_rt_outcome {
    TW_RT_PASS_ABSENT,
    TW_RT_UNSERVED,
    TW_RT_SERVED,
    TW_RT_SERVED_BY_FALLBACK
} tw_rt_outcome;

// What an id leads to.
typedef struct tw_rt_pipeline {
    tw_pipeline_id id;
    tw_pass_id pass;              // the request's, at hand for binding
    const tw_rt_request *request; // cut off after its last choice
    tw_rt_outcome outcome; // the highest in any plan, which is the one that messages speak of
    const tw_rt_plan *reported_plan;
    const tw_rt_compiled *by_plan[];
} tw_rt_pipeline;

static inline const tw_rt_pipeline *tw_rt_pipeline_of(const tw_rt_build *build, tw_pipeline_id id) {
    const uint32_t index = id - 1, page = index / TW_RT_PIPELINES_PER_PAGE;
    if (page >= TW_RT_PIPELINE_PAGES || !build->pipelines[page])
        return NULL;
    return build->pipelines[page][index % TW_RT_PIPELINES_PER_PAGE];
}

tw_rt_turn tw_rt_current_turn(const tw_rt_build *build);

// Serves the old build's requests again, and those of fullscreen and compute passes.
tw_result tw_rt_start_pipelines(tw_rt_build *build, const tw_rt_build *old);

// Points the ids of passes that turn with the screen at pipelines for this turn. Background calls
// may go on meanwhile. After a failure they are as they were.
tw_result tw_rt_turn_pipelines(tw_rt_build *build, tw_rt_turn turn);

// Reports why a pass can't bind a pipeline, which is NULL if the id isn't one of the pass's.
tw_result tw_rt_explain_absence(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_rt_pipeline *pipeline);

// Looks up a request that is only for its code, and notes it as used.
tw_result tw_rt_select_code(tw_rt_build *build, const tw_rt_plan *plan,
                            const tw_rt_request *request, const char *keywords,
                            tw_rt_selection *selection);

#endif
