// From what the application asks for to a Vulkan pipeline:
//
//     request ──(a pass's form, keywords)──► selection ──(state, vertex input)──► compiled pipeline
//
// A request names things by id alone, so that it can be served again after a reload.
#ifndef TW_RUNTIME_PIPELINES_PIPELINES_H
#define TW_RUNTIME_PIPELINES_PIPELINES_H

#include "runtime/pipelines/serve.h"

static inline const tw_rt_pipeline *tw_rt_pipeline_of(const tw_rt_build *build, tw_pipeline_id id) {
    const uint32_t index = id - 1, page = index / TW_RT_PIPELINES_PER_PAGE;
    if (page >= TW_RT_PIPELINE_PAGES || !build->pipelines[page])
        return NULL;
    return build->pipelines[page][index % TW_RT_PIPELINES_PER_PAGE];
}

// Serves the old build's requests again, and those of fullscreen and compute passes.
tw_result tw_rt_start_pipelines(tw_rt_build *build, const tw_rt_build *old);

// Reports why a pass can't bind a pipeline, which is NULL if the id isn't one of the pass's.
tw_result tw_rt_explain_absence(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_rt_pipeline *pipeline);

// Looks up a request that is only for its code, and notes it as used.
tw_result tw_rt_select_code(tw_rt_build *build, const tw_rt_form *form,
                            const tw_rt_request *request, const char *keywords,
                            tw_rt_selection *selection);

#endif
