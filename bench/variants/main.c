// Shader builds against one `glslc -O` process for each variant and stage, on the same cores.
// With the argument `quick`, the baselines are sampled and the run of 10,000 variants is left out.
#include "bench/bench.h"
#include "bench/variants/glslc.h"
#include "graph/description.h"
#include "graph/read/read.h"
#include "support/files.h"
#include "support/text.h"
#include "support/threads.h"
#include "variants/variants.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define FOLDER TW_SOURCE_DIR "/bench/variants"
// It shares no factor with a keyword's size, so a sample has every value of each.
#define QUICK_STRIDE 11
#define REBUILDS 9

typedef struct timing {
    double wall, cpu;
} timing;

// One stage of one variant, as the baselines compile it.
typedef struct baseline_job {
    tw_stage stage;
    const tw_source *source;
    tw_defines macros;
    size_t our_bytes, their_bytes;
} baseline_job;

typedef struct workload {
    const char *name;
    const tw_build *build;
    TW_LIST(baseline_job) jobs;
    double scale; // from the jobs to all the variants
    shaderc_compiler_t compiler;
} workload;

static tw_arena arena;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "bench variants: failed: %s\n", what);
        exit(1);
    }
}

static size_t file_size(const char *path) {
    struct stat status;
    require(!stat(path, &status), path);
    return (size_t)status.st_size;
}

static timing now(void) {
    return (timing){bench_wall_seconds(), bench_cpu_seconds()};
}

static timing since(timing start, double scale) {
    timing end = now();
    return (timing){(end.wall - start.wall) * scale, (end.cpu - start.cpu) * scale};
}

// The whole command, from its start to the written pack. Each name has a cache of its own.
static timing time_tilewright(const char *name) {
    const char *command = tw_format(
        &arena, "'%s' compile '%s/%s.yaml' -p desktop -o %s.pack --cache %s.cache >/dev/null 2>&1",
        TW_COMMAND, FOLDER, name, name, name);
    timing start = now();
    require(!system(command), command);
    return since(start, 1);
}

static timing time_rebuild(const char *name) {
    double wall[REBUILDS], cpu[REBUILDS];
    for (int i = 0; i < REBUILDS; i++) {
        timing one = time_tilewright(name);
        wall[i] = one.wall;
        cpu[i] = one.cpu;
    }
    return (timing){bench_median(wall, REBUILDS), bench_median(cpu, REBUILDS)};
}

static void list_jobs(workload *work, uint32_t stride) {
    const tw_built_shader *shader = &work->build->shaders.items[0];
    const tw_variant_set *set = &work->build->sets.items[0];
    uint32_t sampled = 0;
    for (uint32_t i = 0; i < set->variants.count; i += stride, sampled++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            const tw_variant *variant = &set->variants.items[i];
            if (variant->modules[stage] != TW_NONE)
                *TW_PUSH(&arena, &work->jobs) =
                    (baseline_job){stage, tw_try_source(&arena, shader->declaration->paths[stage]),
                                   bench_macros_of(&arena, shader, variant),
                                   work->build->modules.items[variant->modules[stage]].word_count *
                                       sizeof(uint32_t)};
        }
    work->scale = (double)set->variants.count / sampled;
}

static void run_glslc(void *context, uint32_t index, uint32_t worker) {
    baseline_job *job = &((workload *)context)->jobs.items[index];
    tw_arena scratch = {0};
    const char *output = tw_format(&scratch, "%u.spv", worker);
    require(bench_glslc(&scratch, job->source->path, job->macros, output), "glslc");
    job->their_bytes = file_size(output);
    tw_arena_free(&scratch);
}

static shaderc_include_result *include_file(void *scratch, const char *name, int type,
                                            const char *from, size_t depth) {
    (void)type;
    (void)depth;
    const tw_source *file = tw_try_source(scratch, tw_path_beside(scratch, from, name));
    shaderc_include_result result = {file->path, strlen(file->path), file->text, file->size};
    return tw_copy(scratch, &result, sizeof result);
}

static void release_include(void *scratch, shaderc_include_result *result) {
    (void)scratch;
    (void)result;
}

static void run_shaderc(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const workload *work = context;
    const baseline_job *job = &work->jobs.items[index];
    tw_arena scratch = {0};
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_include_callbacks(options, include_file, release_include, &scratch);
    for (const tw_define *macro = job->macros.items; macro != job->macros.items + job->macros.count;
         macro++)
        shaderc_compile_options_add_macro_definition(options, macro->name, strlen(macro->name),
                                                     macro->value, strlen(macro->value));
    require(job->stage == TW_VERTEX || job->stage == TW_FRAGMENT, "the stage has no shaderc kind");
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        work->compiler, job->source->text, job->source->size,
        job->stage == TW_VERTEX ? shaderc_vertex_shader : shaderc_fragment_shader,
        job->source->path, "main", options);
    require(shaderc_result_get_length(result) > 0, shaderc_result_get_error_message(result));
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    tw_arena_free(&scratch);
}

static timing time_baseline(workload *work, tw_job *job) {
    job(work, 0, 0); // warms it up, so that a sample doesn't scale its start-up
    timing start = now();
    tw_parallel_for(tw_core_count(), work->jobs.count, job, work);
    return since(start, work->scale);
}

static void print_timing(const char *label, timing measured, timing baseline) {
    printf("  %-28s %8.3f s %7.1fx    CPU %8.3f s %7.1fx\n", label, measured.wall,
           baseline.wall / measured.wall, measured.cpu, baseline.cpu / measured.cpu);
}

static void print_sizes(const workload *work) {
    double ours = 0, theirs = 0, worst = 0;
    for (const baseline_job *job = work->jobs.items; job != work->jobs.items + work->jobs.count;
         job++) {
        ours += (double)job->our_bytes;
        theirs += (double)job->their_bytes;
        double ratio = (double)job->our_bytes / (double)job->their_bytes;
        worst = ratio > worst ? ratio : worst;
    }
    size_t pack = file_size(tw_format(&arena, "%s.pack", work->name));
    uint64_t raw = work->build->shaders.items[0].spirv_bytes;
    printf("  module size against glslc -O: %.3fx (at worst %.3fx)\n", ours / theirs, worst);
    printf("  pack: %s, %.2f%% of %s of distinct SPIR-V\n", tw_format_bytes(&arena, pack),
           100.0 * (double)pack / (double)raw, tw_format_bytes(&arena, raw));
}

static void compare(const char *name, uint32_t stride) {
    timing cold = time_tilewright(name), rebuild = time_rebuild(name);

    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_build_options options = {.platform = tw_platform_load(&arena, &diagnostics, "desktop"),
                                .cache_folder = tw_format(&arena, "%s.cache", name)};
    const tw_description *description = tw_description_load(
        &arena, &diagnostics, tw_format(&arena, "%s/%s.yaml", FOLDER, name), options.platform);
    tw_builder *builder = tw_builder_create(&diagnostics, &options);
    tw_builder_request(builder, &description->frames.items[0], 0, NULL, NULL);
    workload work = {name, tw_builder_build(builder), .compiler = shaderc_compiler_initialize()};
    require(work.build, "building in process");
    list_jobs(&work, stride);

    const tw_built_shader *shader = &work.build->shaders.items[0];
    printf("%s: %u variants, %u modules of %s on average\n", name, work.build->statistics.variants,
           shader->modules.count,
           tw_format_bytes(&arena, shader->spirv_bytes / shader->modules.count));
    timing glslc = time_baseline(&work, run_glslc);
    print_timing("glslc -O, a process each", glslc, glslc);
    print_timing("shaderc -O in process", time_baseline(&work, run_shaderc), glslc);
    print_timing("tilewright, cold", cold, glslc);
    print_timing("tilewright, nothing changed", rebuild, glslc);
    print_sizes(&work);
    shaderc_compiler_release(work.compiler);
    tw_builder_destroy(builder);
    tw_diagnostics_free(&diagnostics);
}

static void measure_scaling(void) {
    timing small = time_tilewright("scale_1k"), large = time_tilewright("scale_10k");
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("10,240 variants against 1,024: %.1f s, %.1fx the time (CPU %.1fx); peak memory %s\n",
           large.wall, large.wall / small.wall, large.cpu / small.cpu,
           tw_format_bytes(&arena, (uint64_t)usage.ru_maxrss * 1024));
}

int main(int count, char **arguments) {
    bool quick = count > 1 && !strcmp(arguments[1], "quick");
    printf("%u cores; %s\n", tw_core_count(), tw_shader_tool_versions(&arena));
    if (quick)
        printf("The baselines compile one variant in %d, and are scaled up.\n", QUICK_STRIDE);
    compare("distinct", quick ? QUICK_STRIDE : 1);
    compare("overlap", quick ? QUICK_STRIDE : 1);
    if (!quick)
        measure_scaling();
    tw_arena_free(&arena);
    return 0;
}
