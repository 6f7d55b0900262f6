// The forms of passes.
#ifndef TW_RUNTIME_PIPELINES_FORMS_H
#define TW_RUNTIME_PIPELINES_FORMS_H

#include "runtime/state/build.h"

// Gives each of the plan's passes its form, of which the plan becomes a user.
tw_result tw_rt_find_forms(tw_rt_build *build, tw_rt_plan *plan);

void tw_rt_leave_forms(tw_rt_build *build, const tw_rt_plan *plan);

// The form with users that follows `after`, or the first for NULL. Each lasts as long as the build.
const tw_rt_form *tw_rt_next_form(const tw_rt_build *build, uint32_t name, const tw_rt_form *after);

// Gives new numbers to the forms of passes that turn with the screen.
void tw_rt_renew_turned_forms(tw_rt_build *build);

// NULL if the current plan lacks the pass.
const tw_rt_form *tw_rt_current_form(const tw_rt_build *build, tw_pass_id id);

// NULL if the pass has no such form.
const tw_rt_form *tw_rt_form_of_number(const tw_rt_build *build, tw_pass_id id, uint32_t number);

#endif
