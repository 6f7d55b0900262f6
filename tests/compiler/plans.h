// Compiling a description for a test, and looking things up in its plan by name.
#ifndef TW_TESTS_COMPILER_PLANS_H
#define TW_TESTS_COMPILER_PLANS_H

#include "compiler/compile.h"
#include "compiler/model/work.h"
#include "tests/testing.h"

#define FULL_IMAGE ((uint64_t)2400 * 1080 * 4)

// What the last compile reported.
extern tw_diagnostics reported;

// At 2400x1080. `platform` is a built-in name or a profile's text; `text` follows the version line.
// NULL after an error.
const tw_program *try_compile(const char *platform, tw_schedule schedule, const char *text);

// The best plan for the default options. An error fails the test.
const tw_plan *plan_for(const char *platform, const char *text);

// The diagnostic with this id, from compiling for the platform.
const tw_diagnostic *diagnostic_for(const char *platform, const char *id, const char *text);

// As "shadow | gbuffer lighting".
const char *steps_of(const tw_plan *plan);

const tw_step *step_with(const tw_plan *plan, const char *pass);
const tw_plan_resource *resource_named(const tw_plan *plan, const char *name);

// Of the step that has the pass.
const tw_attachment *attachment_in(const tw_plan *plan, const char *pass, const char *part);
const tw_command *barrier_before(const tw_plan *plan, const char *pass, const char *part);

#endif
