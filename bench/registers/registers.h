// The two parts of the benchmark. Each prints its figures for one GPU.
#ifndef TW_BENCH_REGISTERS_REGISTERS_H
#define TW_BENCH_REGISTERS_REGISTERS_H

#include "support/arena.h"

#include <stdbool.h>

#define BENCH_LIGHTING TW_SOURCE_DIR "/bench/registers/lighting.yaml"

// shaderlib's light loops against per-pixel lists of lights, and against one another. It tells
// whether they meet their targets.
bool bench_lighting(tw_arena *arena, const char *gpu);

typedef struct bench_tally {
    uint32_t modules, more, fewer; // registers
    double sum, most;              // of our instructions over theirs
} bench_tally;

// The optimiser against shaderc's.
void bench_optimiser(tw_arena *arena, const char *gpu, bench_tally *all);

// Ends the program unless the condition holds.
void bench_require(bool condition, const char *what);

// Prints a target with its verdict, and gives `met`.
bool bench_target(const char *target, bool met);

#endif
