// Fragment stages, optimised both ways and then compiled by the same driver.
#include "bench/registers/registers.h"
#include "bench/variants/peer.h"
#include "graph/read/read.h"
#include "support/files.h"
#include "tools/compile/driver.h"
#include "tools/registers/driver.h"
#include "tools/registers/target.h"

#include <math.h>
#include <stdlib.h>

// It shares no factor with a keyword's size, so the sample has every value of each.
#define STRIDE 11

// Ours and theirs by turns.
typedef TW_LIST(tw_pipeline_code) pairs;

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

static void add_module(tw_arena *arena, pairs *list, tw_module module) {
    module.words = tw_copy(arena, module.words, module.word_count * sizeof(uint32_t));
    TW_PUSH(arena, list)->modules[TW_FRAGMENT] = module;
}

static pairs plain_pairs(tw_arena *arena, tw_diagnostics *diagnostics, const char *path) {
    tw_compiled_pack ours = build(arena, diagnostics, path, false);
    const tw_variant_set *set = &ours.build->sets.items[0];
    pairs list = {0};
    for (uint32_t i = 0; i < set->variants.count; i += STRIDE) {
        const tw_variant *variant = &set->variants.items[i];
        add_module(arena, &list, ours.build->modules.items[variant->modules[TW_FRAGMENT]]);
        add_module(arena, &list,
                   bench_compile_as_peer(arena, ours.build->shaders.items, variant, TW_FRAGMENT));
    }
    tw_compiled_pack_free(&ours);
    return list;
}

// shaderc can't read a pass's generated header, so the unoptimised modules go through spirv-opt.
static pairs shaderlib_pairs(tw_arena *arena, tw_diagnostics *diagnostics) {
    tw_compiled_pack ours = build(arena, diagnostics, BENCH_LIGHTING, false);
    tw_compiled_pack raw = build(arena, diagnostics, BENCH_LIGHTING, true);
    pairs list = {0};
    for (uint32_t i = 0; i < ours.build->sets.count; i++) {
        uint32_t index = raw.build->sets.items[i].variants.items[0].modules[TW_FRAGMENT];
        if (index == TW_NONE)
            continue;
        const tw_module *module = &raw.build->modules.items[index];
        bench_require(tw_write_file(diagnostics, "raw.spv", module->words,
                                    module->word_count * sizeof(uint32_t)) &&
                          !system("spirv-opt --strip-debug -O raw.spv -o theirs.spv"),
                      "spirv-opt");
        size_t size = 0;
        const void *words = tw_read_file(arena, "theirs.spv", INT32_MAX, &size);
        index = ours.build->sets.items[i].variants.items[0].modules[TW_FRAGMENT];
        add_module(arena, &list, ours.build->modules.items[index]);
        add_module(arena, &list,
                   (tw_module){words, (uint32_t)(size / sizeof(uint32_t)), TW_FRAGMENT});
    }
    tw_compiled_pack_free(&raw);
    tw_compiled_pack_free(&ours);
    return list;
}

static const tw_measurement *measure(tw_arena *arena, tw_diagnostics *diagnostics, const char *name,
                                     pairs list) {
    tw_measurement *results = TW_NEW(arena, tw_measurement, list.count);
    const tw_location nowhere = {0};
    if (tw_find_mesa_gpu(name)) {
        tw_mesa mesa;
        bench_require(tw_find_mesa(arena, diagnostics, nowhere, tw_find_mesa_gpu(name), &mesa) &&
                          tw_measure_on_mesa(arena, diagnostics, nowhere, &mesa, list.items,
                                             list.count, results),
                      name);
        return results;
    }
    tw_gpu gpu;
    bench_require(tw_open_compiler(&gpu, name, diagnostics, nowhere), name);
    for (uint32_t i = 0; i < list.count; i++)
        results[i] = tw_measure(arena, &gpu, &list.items[i], false);
    tw_gpu_close(&gpu);
    return results;
}

static void add_pair(bench_tally *to, const tw_measurement *pair) {
    const int64_t *ours = pair[0].stages[TW_FRAGMENT].values,
                  *theirs = pair[1].stages[TW_FRAGMENT].values;
    const double ratio = (double)ours[TW_INSTRUCTIONS] / (double)theirs[TW_INSTRUCTIONS];
    to->modules++;
    to->more += ours[TW_REGISTERS] > theirs[TW_REGISTERS];
    to->fewer += ours[TW_REGISTERS] < theirs[TW_REGISTERS];
    to->sum += ratio;
    to->most = fmax(to->most, ratio);
}

static void compare(tw_arena *arena, tw_diagnostics *diagnostics, const char *gpu, const char *name,
                    pairs list, bench_tally *all) {
    const tw_measurement *results = measure(arena, diagnostics, gpu, list);
    bench_tally row = {0};
    for (const tw_measurement *pair = results; pair < results + list.count; pair += 2) {
        if (pair[1].failure) // it needs what this GPU lacks
            continue;
        bench_require(!pair->failure, pair->failure);
        add_pair(&row, pair);
        add_pair(all, pair);
    }
    printf("  %-24s %7u %14u %6u %12.3fx %7.3fx\n", name, row.modules, row.more, row.fewer,
           row.sum / row.modules, row.most);
}

void bench_optimiser(tw_arena *arena, const char *gpu, bench_tally *all) {
    static const char *const plain[] = {"pbr", "terrain"};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    bench_open_peer();
    printf("The optimiser against shaderc -O on %s\n  %-24s %7s %14s %6s %13s %8s\n", gpu, "shader",
           "modules", "more registers", "fewer", "instructions", "at worst");
    for (size_t i = 0; i < TW_COUNT(plain); i++) {
        const char *path =
            tw_format(arena, "%s/bench/variants/%s_distinct.yaml", TW_SOURCE_DIR, plain[i]);
        compare(arena, &diagnostics, gpu, plain[i], plain_pairs(arena, &diagnostics, path), all);
    }
    compare(arena, &diagnostics, gpu, "shaderlib", shaderlib_pairs(arena, &diagnostics), all);
    tw_diagnostics_free(&diagnostics);
}
