// The plan checker: a proof that a plan does what its frame says. It shares no logic with the
// passes that make the plan, so a mistake in one of them stops the compile.
#ifndef TW_COMPILER_CHECK_CHECK_H
#define TW_COMPILER_CHECK_CHECK_H

#include "compiler/model/plan.h"

// False after reporting the first fault found.
bool tw_check_plan(tw_diagnostics *diagnostics, const tw_program *program, const tw_plan *plan);

#endif
