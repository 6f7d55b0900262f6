// Small frames of fullscreen passes, for the tests of fusion.
#ifndef TW_TESTS_REWRITES_FUSED_FRAMES_H
#define TW_TESTS_REWRITES_FUSED_FRAMES_H

#include "compiler/model/plan.h"

// `declarations` follow those of `uv` and `color`.
void write_stage(const char *name, const char *declarations, const char *body);

// Writes frame.yaml, and gives its path.
const char *write_frame(const char *text);

// In the order of the steps, with "+" between a fused pass's members: "a+b c".
const char *planned_passes(const tw_plan *plan);

// A compute shader whose workgroups have this layout, and whose `main` has its own texel in `at`.
void write_kernel(const char *name, const char *size, const char *declarations, const char *body);

#endif
