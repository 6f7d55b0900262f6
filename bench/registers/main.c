// What GPUs' compilers make of Tilewright's shaders, for the GPUs named as arguments, or else for
// one of each architecture. It exits with 1 if a target is missed.
#include "bench/registers/registers.h"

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

static bool run(const char *gpu, bench_tally *all) {
    tw_arena arena = {0};
    bool met = bench_lighting(&arena, gpu);
    bench_optimiser(&arena, gpu, all);
    tw_arena_free(&arena);
    return met;
}

int main(int argc, char **argv) {
    static const char *const usual[] = {"navi21",     "vega10",     "adreno-618", "adreno-640",
                                        "adreno-660", "adreno-750", "adreno-830", "apple-m1",
                                        "mali-g71",   "mali-g76",   "mali-g610"};
    bool met = true;
    bench_tally all = {0};
    for (int i = 1; i < argc; i++)
        met &= run(argv[i], &all);
    for (size_t i = 0; argc == 1 && i < TW_COUNT(usual); i++)
        met &= run(usual[i], &all);
    printf("The optimiser on all of those GPUs: %u of %u modules take more registers\n", all.more,
           all.modules);
    met &= bench_target("no more registers in 98% of modules", all.more * 50 <= all.modules);
    met &= bench_target("at most 2% more instructions on average", all.sum <= 1.02 * all.modules);
    return !met;
}
