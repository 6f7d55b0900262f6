// Compiling a description twice with the command, and comparing what the two packs draw.
#ifndef TW_TESTS_REWRITES_AGAINST_NAIVE_H
#define TW_TESTS_REWRITES_AGAINST_NAIVE_H

#include "tests/images.h"

#define HEADER "#version 450\n#include <tw/pass.glsl>\nlayout(location = 0) in vec2 uv;\n"

// Writes best.pack and naive.pack. `explain` must say `words`, unless those are NULL.
void compile_both(const char *path, const char *platform, const char *words);

// Writes best.png and naive.png, under validation and poison.
void draw_both(const char *flags);

// The same, failing the test unless the two are within a step, and not black.
void compare_both(const char *flags);

#endif
