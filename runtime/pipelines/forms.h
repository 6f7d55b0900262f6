// Numbering the forms of passes.
#ifndef TW_RUNTIME_PIPELINES_FORMS_H
#define TW_RUNTIME_PIPELINES_FORMS_H

#include "runtime/state/build.h"

tw_result tw_rt_find_forms(tw_rt_build *build);

// Gives new numbers to the forms of passes that turn with the screen.
void tw_rt_renew_turned_forms(tw_rt_build *build);

// NULL if the pass has no such form.
const tw_rt_plan *tw_rt_plan_of_form(const tw_rt_build *build, tw_pass_id id, uint32_t form);

#endif
