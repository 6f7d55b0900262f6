// Holds plans to their `budget`, and chooses the scales with which they fit it.
#ifndef TW_COMPILER_BUDGET_H
#define TW_COMPILER_BUDGET_H

#include "compiler/model/plan.h"

// `diagnostics` may be NULL.
bool tw_is_within_budget(tw_diagnostics *diagnostics, const tw_plan *plan);

// Whether every setting has a say in the scales.
bool tw_budget_chooses_scales(const tw_description *description);

// Whether all settings fit at the program's scales.
typedef bool tw_fit_function(void *context, const tw_program *program, bool report);

// Changes the program's scales to the best that fit, earlier scales first. False after reporting
// that none do.
bool tw_choose_scales(tw_program *program, tw_fit_function *fits, void *context);

#endif
