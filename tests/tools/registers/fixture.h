// A shader whose variants are known to differ in cost, and reading its report.
#ifndef TW_TESTS_TOOLS_REGISTERS_FIXTURE_H
#define TW_TESTS_TOOLS_REGISTERS_FIXTURE_H

#include "tests/testing.h"

#include <jansson.h>

// In lit.frag, WAY 0 reads lights at fixed offsets, and 1 by a list of the pixel's own. 2 keeps
// HELD values alive across a loop, which no compiler can do in fewer registers.
#define HELD 64

// A group's set-up: writes lit.frag and lit.yaml, and compiles lit.pack.
int compile_pack(void **state);

// Writes lit.yaml again, with these on its second line and, for the shader, on its seventh.
void describe(const char *top_level, const char *keys);

// A new reference.
json_t *report(const char *environment, const char *arguments);

// Follows a path such as "shaders.lit.variant_list.0", failing the test where it leads nowhere.
json_int_t number_at(const json_t *json, const char *path);

// Of the fragment stage.
json_int_t figure(const json_t *json, int way, const char *name);

#endif
