// Fragment stages, optimised both ways and then compiled by the same driver.
#include "bench/registers/registers.h"
#include "bench/variants/glslc.h"
#include "graph/read/read.h"
#include "support/files.h"
#include "tools/compile/driver.h"
#include "tools/registers/driver.h"
#include "tools/registers/target.h"
#include "variants/spirv/optimiser.h"

#include <math.h>

// It shares no factor with a keyword's size, so the sample has every value of each.
#define STRIDE 5

typedef struct comparison {
    tw_arena *arena;
    const tw_gpu *gpu;
    uint32_t modules, more_vgprs, fewer_vgprs;
    double least, most; // instructions, ours over theirs
    tw_module theirs;
} comparison;

static tw_compiled_pack build(tw_arena *arena, tw_diagnostics *diagnostics, const char *path,
                              bool debug) {
    const tw_description *description = tw_description_load(
        arena, diagnostics, path, tw_platform_load(arena, diagnostics, "desktop"));
    tw_driver_options options = {.shaders = {.cache_folder = "cache", .debug = debug}};
    tw_compiled_pack written = {0};
    bool done = description && tw_compile_pack(arena, diagnostics, description, &options, &written);
    tw_diagnostics_print(diagnostics, stderr);
    bench_require(done, path);
    return written;
}

static tw_figures measure(const comparison *compare, tw_module module) {
    tw_measurement result = tw_measure(compare->arena, compare->gpu,
                                       &(tw_pipeline_code){.modules[TW_FRAGMENT] = module}, false);
    bench_require(!result.failure, result.failure);
    return result.stages[TW_FRAGMENT];
}

static void add_pair(comparison *compare, tw_module module) {
    tw_figures ours = measure(compare, module), theirs = measure(compare, compare->theirs);
    double ratio = (double)ours.values[TW_INSTRUCTIONS] / (double)theirs.values[TW_INSTRUCTIONS];
    compare->more_vgprs += ours.values[TW_VGPRS] > theirs.values[TW_VGPRS];
    compare->fewer_vgprs += ours.values[TW_VGPRS] < theirs.values[TW_VGPRS];
    compare->least = fmin(compare->least, ratio);
    compare->most = fmax(compare->most, ratio);
    compare->modules++;
}

static void keep_theirs(void *context, const uint32_t *words, size_t count, const char *complaint) {
    comparison *compare = context;
    bench_require(words, complaint);
    compare->theirs = (tw_module){tw_copy(compare->arena, words, count * sizeof *words),
                                  (uint32_t)count, TW_FRAGMENT};
}

static void compare_plain_glsl(comparison *compare, tw_diagnostics *diagnostics) {
    tw_arena *arena = compare->arena;
    tw_compiled_pack ours =
        build(arena, diagnostics, TW_SOURCE_DIR "/bench/variants/distinct.yaml", false);
    const tw_built_shader *shader = &ours.build->shaders.items[0];
    const tw_variant_set *set = &ours.build->sets.items[0];
    for (uint32_t i = 0; i < set->variants.count; i += STRIDE) {
        const tw_variant *variant = &set->variants.items[i];
        bench_require(bench_glslc(arena, shader->declaration->paths[TW_FRAGMENT],
                                  bench_macros_of(arena, shader, variant), "glslc.spv"),
                      "glslc");
        size_t size = 0;
        const void *words = tw_read_file(arena, "glslc.spv", INT32_MAX, &size);
        keep_theirs(compare, words, size / sizeof(uint32_t), "reading glslc.spv");
        add_pair(compare, ours.build->modules.items[variant->modules[TW_FRAGMENT]]);
    }
    tw_compiled_pack_free(&ours);
}

// glslc can't read a pass's generated header, so the unoptimised modules go through its passes.
static void compare_shaderlib(comparison *compare, tw_diagnostics *diagnostics) {
    static const char *const passes[] = {"--strip-debug", "-O"};
    tw_compiled_pack ours = build(compare->arena, diagnostics, BENCH_LIGHTING, false);
    tw_compiled_pack raw = build(compare->arena, diagnostics, BENCH_LIGHTING, true);
    for (uint32_t i = 0; i < ours.build->sets.count; i++) {
        uint32_t index = raw.build->sets.items[i].variants.items[0].modules[TW_FRAGMENT];
        if (index == TW_NONE)
            continue;
        const tw_module *module = &raw.build->modules.items[index];
        tw_run_optimiser(SPV_ENV_VULKAN_1_1, passes, TW_COUNT(passes), module->words,
                         module->word_count, keep_theirs, compare);
        index = ours.build->sets.items[i].variants.items[0].modules[TW_FRAGMENT];
        add_pair(compare, ours.build->modules.items[index]);
    }
    tw_compiled_pack_free(&raw);
    tw_compiled_pack_free(&ours);
}

static void print_row(const char *name, const comparison *row) {
    printf("  %-10s %7u %11u %12u %9.3fx to %.3fx\n", name, row->modules, row->more_vgprs,
           row->fewer_vgprs, row->least, row->most);
}

bool bench_recipe(tw_arena *arena, const char *family) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_gpu gpu;
    bench_require(tw_open_compiler(&gpu, family, &diagnostics, (tw_location){0}), family);
    comparison plain = {arena, &gpu, .least = INFINITY}, shaderlib = plain;
    compare_plain_glsl(&plain, &diagnostics);
    compare_shaderlib(&shaderlib, &diagnostics);
    tw_gpu_close(&gpu);
    tw_diagnostics_free(&diagnostics);

    printf("The optimiser's recipe against glslc -O on %s\n  %-10s %7s %11s %12s %20s\n", family,
           "shader", "modules", "more VGPRs", "fewer VGPRs", "instructions");
    print_row("plain GLSL", &plain);
    print_row("shaderlib", &shaderlib);
    bool met = bench_target("no more VGPRs", !plain.more_vgprs && !shaderlib.more_vgprs);
    met &= bench_target("at most 2% more instructions", fmax(plain.most, shaderlib.most) <= 1.02);
    return met;
}
