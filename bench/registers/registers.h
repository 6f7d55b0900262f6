// The two parts of the benchmark. Each prints its figures for one GPU, and tells whether
// they meet their targets.
#ifndef TW_BENCH_REGISTERS_REGISTERS_H
#define TW_BENCH_REGISTERS_REGISTERS_H

#include "support/arena.h"

#include <stdbool.h>

#define BENCH_LIGHTING TW_SOURCE_DIR "/bench/registers/lighting.yaml"

// shaderlib's light loops against per-pixel lists of lights, and against one another.
bool bench_lighting(tw_arena *arena, const char *gpu);

// The optimiser's recipe against `glslc -O`, on one of AMD's families.
bool bench_recipe(tw_arena *arena, const char *family);

// Ends the program unless the condition holds.
void bench_require(bool condition, const char *what);

// Prints a target with its verdict, and gives `met`.
bool bench_target(const char *target, bool met);

#endif
