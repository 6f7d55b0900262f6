// Extracting programs with the command, and giving them to Mesa's GLES driver.
#ifndef TW_TESTS_VARIANTS_TRANSLATE_FIXTURE_H
#define TW_TESTS_VARIANTS_TRANSLATE_FIXTURE_H

#include "tests/testing.h"

#include <GLES3/gl32.h>

enum { VERTEX, FRAGMENT, COMPUTE, STAGES };
extern const char *const stage_names[STAGES];

// A text for each stage, or NULL.
typedef struct program {
    const char *stages[STAGES];
} program;

// Compiles the sources, each after `#version 460`, as shader `s` of s.pack. `keys` are more of the
// shader's, and `flags` are for the command.
void compile_program(program sources, const char *keys, const char *flags);

// `choice` is the pack and the flags that choose a variant. The text is the result's output.
test_result try_extract(const char *choice, int stage, const char *language);
const char *extract(const char *choice, int stage, const char *language);

// Fails the test, with the driver's log and the text, unless it links.
GLuint link_program(const char *name, program texts);

// Compiles the sources, extracts them as GLSL ES, links them and makes them current.
GLuint use_program(program sources, const char *flags);

// cmocka's group set-up and teardown. There is no test without the driver.
int open_gles(void **state);
int close_gles(void **state);

#endif
