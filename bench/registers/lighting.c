// The figures are those that `report --registers` gives for lighting.yaml.
#include "bench/registers/registers.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct way {
    const char *shader, *label;
    bool is_fixed;  // it is held to the target for VGPRs
    int mask_loads; // vector loads that are of a cluster's mask, and so not of light data
} way;

static const way baseline = {"listed", "per-pixel list (baseline)"};
static const way ways[] = {
    {"fixed4", "4 for each draw", .is_fixed = true},
    {"fixed8", "8 for each draw", .is_fixed = true},
    {"clustered", "clustered", .mask_loads = 1},
    {"lanes", "4, in 32-bit vectors"},
    {"loop", "a loop over the draw's 8"},
    {"unrolled", "the same, under `unroll`", .is_fixed = true},
};

// A pass's name starts with one of these.
static const char *const shadows[] = {"none", "sun", "all"};

typedef struct figures {
    json_int_t vgprs, waves, spills, instructions, vector_loads;
} figures;

static figures figures_of(json_t *report, const way *how, const char *shadow) {
    json_t *shader = json_object_get(json_object_get(report, "shaders"), how->shader);
    json_t *variants = json_object_get(shader, "variant_list");
    for (size_t i = 0; i < json_array_size(variants); i++) {
        figures found;
        const char *pass;
        bench_require(!json_unpack(json_array_get(variants, i), "{s[s] s{s{sI sI sI sI sI}}}",
                                   "passes", &pass, "registers", "fragment", "vgprs", &found.vgprs,
                                   "waves", &found.waves, "spills", &found.spills, "instructions",
                                   &found.instructions, "vector_loads", &found.vector_loads),
                      "the driver gives too few figures");
        if (strncmp(pass, shadow, strlen(shadow)) == 0)
            return found;
    }
    bench_require(false, how->shader);
    return (figures){0};
}

static void print_row(const char *shadow, const way *how, figures row, figures base) {
    printf("  %-8s %-26s %5lld %+5.0f%% %6lld %7lld %7lld %8lld\n", shadow, how->label, row.vgprs,
           100.0 * (double)(row.vgprs - base.vgprs) / (double)base.vgprs, row.waves, row.spills,
           row.instructions, row.vector_loads);
}

static json_t *report_on(tw_arena *arena, const char *family) {
    const char *command =
        tw_format(arena,
                  "'%s' compile -q '%s' -p desktop -o lighting.pack --no-cache && "
                  "'%s' report lighting.pack --registers '%s' --format json -o lighting.json",
                  TW_COMMAND, BENCH_LIGHTING, TW_COMMAND, family);
    bench_require(!system(command), command);
    return json_load_file("lighting.json", 0, NULL);
}

bool bench_lighting(tw_arena *arena, const char *family) {
    json_t *report = report_on(arena, family);
    printf("Lighting on %s\n  %-8s %-26s %12s %6s %7s %7s %8s\n", family, "shadows", "lights",
           "VGPRs", "waves", "spills", "instr.", "v.loads");
    bool scalar = true, fewer = true, fits = true;
    for (size_t i = 0; i < TW_COUNT(shadows); i++) {
        figures base = figures_of(report, &baseline, shadows[i]);
        print_row(shadows[i], &baseline, base, base);
        for (const way *how = ways; how < ways + TW_COUNT(ways); how++) {
            figures row = figures_of(report, how, shadows[i]);
            print_row(shadows[i], how, row, base);
            scalar &= row.vector_loads <= how->mask_loads;
            fewer &= !how->is_fixed || 4 * row.vgprs <= 3 * base.vgprs;
            fits &= !row.spills;
        }
    }
    json_decref(report);
    bool met = bench_target("no vector loads of light data", scalar);
    met &= bench_target("at least 25% fewer VGPRs at fixed offsets", fewer);
    met &= bench_target("no spills", fits);
    return met;
}
