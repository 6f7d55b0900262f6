// Building a description's shaders in a test.
#ifndef TW_TESTS_VARIANTS_FIXTURE_H
#define TW_TESTS_VARIANTS_FIXTURE_H

#include "compiler/compile.h"
#include "support/table.h"
#include "tests/testing.h"
#include "variants/variants.h"

typedef struct built {
    tw_diagnostics *diagnostics;
    const tw_program *program; // NULL for shaders alone
    const tw_build *build;     // NULL after an error
} built;

// Builds each pass's shaders in the order planned, or, without passes, each shader alone. The text
// follows `tilewright: 1` in the scratch folder. The result lasts until the next call.
built build_with(const char *platform, tw_build_options options, const char *description);

// The same for `desktop` with no cache, and with no error allowed.
const tw_build *build_ok(const char *description);

// The same where it must fail with one error, which has this id.
const tw_diagnostic *build_error(const char *description, const char *id);

// Writes a scratch file that starts with `#version 450`, so `body` starts on line 2.
void write_glsl(const char *name, const char *body);

// A stage of a set's variant, as spirv-dis would print it.
const char *disassemble(const tw_build *build, uint32_t set, uint32_t variant, tw_stage stage);

// A hash of all the modules, in order, and of which variant has which.
tw_hash hash_build(const tw_build *build);

void assert_same_hash(tw_hash a, tw_hash b);
void assert_lacks(const char *text, const char *unwanted);

// A cmocka group teardown.
int free_last_build(void **state);

#endif
