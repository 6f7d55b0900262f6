// Keeping each pipeline id compiled for every form of its pass that has users.
//
// A new id is served in the forms that have users as it is published. A plan makes itself a user of
// its forms first, and then serves the ids that there are. So none is missed, on any threads.
#ifndef TW_RUNTIME_PIPELINES_SERVE_H
#define TW_RUNTIME_PIPELINES_SERVE_H

#include "runtime/pipelines/compile.h"

typedef enum tw_rt_outcome {
    TW_RT_PASS_ABSENT,
    TW_RT_UNSERVED,
    TW_RT_SERVED,
    TW_RT_SERVED_BY_FALLBACK
} tw_rt_outcome;

// What a request comes to in one form.
typedef struct tw_rt_serving {
    struct tw_rt_serving *next;
    const tw_rt_form *form; // NULL for a request with no pass, or one that the pack lacks
    tw_rt_turn turn;
    tw_rt_outcome outcome;
    const tw_rt_compiled *compiled; // or NULL
} tw_rt_serving;

// What an id leads to.
typedef struct tw_rt_pipeline {
    tw_pipeline_id id;
    tw_pass_id pass;               // the request's, at hand for binding
    const tw_rt_compiled *current; // in the current plan, or NULL
    const tw_rt_request *request;  // cut off after its last choice
    struct tw_rt_pipeline *older;  // of the same pass name
    tw_rt_serving *servings;       // under the plans lock
} tw_rt_pipeline;

tw_rt_turn tw_rt_current_turn(const tw_rt_build *build);

static inline bool tw_rt_same_turn(tw_rt_turn a, tw_rt_turn b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// Fills in a serving that has its form and turn. A missing variant is an outcome, with no message.
tw_result tw_rt_serve(tw_rt_build *build, const tw_rt_request *request, tw_rt_serving *serving);

// Looks the request up again, this time reporting a miss or a fallback.
tw_result tw_rt_select_and_report(tw_rt_build *build, const tw_rt_form *form,
                                  const tw_rt_request *request, const char *keywords,
                                  tw_rt_selection *selection);

// The first with the highest outcome, which is the one that messages speak of.
tw_rt_serving tw_rt_telling_serving(const tw_rt_build *build, const tw_rt_pipeline *pipeline);

// Sets `current` for a form, which may be NULL. The caller holds the plans lock.
void tw_rt_point_pipeline(tw_rt_pipeline *pipeline, const tw_rt_form *form);

// Compiles what the ids lack for the plan's forms.
tw_result tw_rt_serve_plan(tw_rt_build *build, const tw_rt_plan *plan);

// Makes the plan's forms the current ones.
void tw_rt_use_forms(tw_rt_build *build, const tw_rt_plan *plan);

// Compiles for another turn of the screen, and changes no id.
tw_result tw_rt_compile_for_turn(tw_rt_build *build, tw_rt_turn turn);

// After that, points the ids of passes that turn with the screen at those pipelines. Background
// calls may go on meanwhile.
void tw_rt_turn_pipelines(tw_rt_build *build, tw_rt_turn turn);

#endif
