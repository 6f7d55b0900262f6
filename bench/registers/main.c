// What GPUs' compilers make of Tilewright's shaders, for the GPUs named as arguments, or else for
// one of each architecture. It exits with 1 if a target is missed.
#include "bench/registers/registers.h"
#include "tools/drivers/gpus.h"

#include <stdio.h>
#include <stdlib.h>

void bench_require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "bench registers: failed: %s\n", what);
        exit(1);
    }
}

bool bench_target(const char *target, bool met) {
    printf("  %-6s  %s\n", met ? "met" : "MISSED", target);
    return met;
}

static bool run(const char *gpu) {
    tw_arena arena = {0};
    bool met = bench_lighting(&arena, gpu);
    if (!tw_find_mesa_gpu(gpu))
        met &= bench_recipe(&arena, gpu);
    tw_arena_free(&arena);
    return met;
}

int main(int argc, char **argv) {
    static const char *const usual[] = {"navi21",     "vega10",     "adreno-618", "adreno-640",
                                        "adreno-660", "adreno-750", "adreno-830", "apple-m1",
                                        "mali-g71",   "mali-g76",   "mali-g610"};
    bool met = true;
    for (int i = 1; i < argc; i++)
        met &= run(argv[i]);
    for (size_t i = 0; argc == 1 && i < TW_COUNT(usual); i++)
        met &= run(usual[i]);
    return !met;
}
