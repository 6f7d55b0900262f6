// What AMD's compiler makes of Tilewright's shaders, for the families named as arguments, or else
// for one of RDNA and one of GCN. It exits with 1 if a target is missed.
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

static bool run(const char *family) {
    tw_arena arena = {0};
    bool met = bench_lighting(&arena, family);
    met &= bench_recipe(&arena, family);
    tw_arena_free(&arena);
    return met;
}

int main(int argc, char **argv) {
    bool met = true;
    for (int i = 1; i < argc; i++)
        met &= run(argv[i]);
    if (argc == 1) {
        met &= run("navi21");
        met &= run("vega10");
    }
    return !met;
}
