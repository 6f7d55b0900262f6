// From a request to a selection.
#ifndef TW_RUNTIME_PIPELINES_SELECT_H
#define TW_RUNTIME_PIPELINES_SELECT_H

#include "runtime/pipelines/request.h"
#include "runtime/state/build.h"

typedef struct tw_rt_specialization {
    VkSpecializationInfo info;
    VkSpecializationMapEntry entries[TW_PACKED_MAX_KEYWORDS];
    uint32_t constants[TW_PACKED_MAX_KEYWORDS];
} tw_rt_specialization;

typedef struct tw_rt_look_up {
    const tw_rt_host *listener; // or NULL
    const char *keywords;       // the request's text, for messages; or NULL
    bool record_usage;
} tw_rt_look_up;

static inline bool tw_rt_is_ours_to_run(const tw_packed_pass *pass) {
    return pass->action == TW_PACKED_ACTION_FULLSCREEN || pass->action == TW_PACKED_ACTION_COMPUTE;
}

// `form` is one of the request's pass, or NULL. TW_RESULT_NOT_IN_PLAN has no message.
tw_result tw_rt_select(tw_rt_build *build, const tw_rt_form *form, const tw_rt_request *request,
                       tw_rt_look_up how, tw_rt_selection *selection);

void tw_rt_specialize(const tw_packed *pack, const tw_rt_selection *selection,
                      tw_rt_specialization *specialization);

#endif
