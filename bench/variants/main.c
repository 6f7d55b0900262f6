// Shader builds against shaderc -O, called in one process for each variant and stage.
//
//     scripts/bench variants                    everything
//     scripts/bench variants quick              samples the peer, and leaves out the largest build
//     scripts/bench variants DESCRIPTION...     the first shader of each, by its full path
#include "bench/bench.h"
#include "bench/variants/peer.h"
#include "graph/description.h"
#include "graph/read/read.h"
#include "support/text.h"
#include "support/threads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

// It shares no factor with a keyword's size, so a sample has every value of each.
#define QUICK_STRIDE 11
#define RUNS 5

typedef struct timing {
    double wall, cpu;
} timing;

// One stage of one variant, as the peer compiles it.
typedef struct peer_job {
    const tw_variant *variant;
    tw_stage stage;
    uint32_t words;
} peer_job;

typedef struct workload {
    const tw_build *build;
    TW_LIST(peer_job) jobs;
    double scale; // from the jobs to all the variants
} workload;

static tw_arena arena;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "bench variants: failed: %s\n", what);
        exit(1);
    }
}

static void run(const char *command) {
    require(!system(command), command);
}

static timing now(void) {
    return (timing){bench_wall_seconds(), bench_cpu_seconds()};
}

static timing since(timing start, double scale) {
    timing end = now();
    return (timing){(end.wall - start.wall) * scale, (end.cpu - start.cpu) * scale};
}

// The whole command, from its start to the written pack.
static timing time_once(const char *path, const char *flags) {
    const char *command =
        tw_format(&arena, "'%s' compile -q '%s' -p desktop -o built.pack --cache cache %s",
                  TW_COMMAND, path, flags);
    timing start = now();
    run(command);
    return since(start, 1);
}

// `before` is a command that prepares each run, whose number is in $RUN.
static timing time_median(const char *path, const char *flags, const char *before) {
    double wall[RUNS], cpu[RUNS];
    for (int i = 0; i < RUNS; i++) {
        run(tw_format(&arena, "RUN=%d; %s", i + 1, before));
        timing one = time_once(path, flags);
        wall[i] = one.wall;
        cpu[i] = one.cpu;
    }
    return (timing){bench_median(wall, RUNS), bench_median(cpu, RUNS)};
}

// Each shader has a function with a constant named `rare`, and another with one named `idle`.
static timing time_edit(const char *path, const char *constant) {
    return time_median(
        path, "",
        tw_format(&arena, "sed -i \"s/\\(float %s = [0-9.]*\\);/\\1$RUN;/\" *.glsl", constant));
}

static void list_jobs(workload *work, uint32_t stride) {
    const tw_variant_set *set = &work->build->sets.items[0];
    uint32_t sampled = 0;
    for (uint32_t i = 0; i < set->variants.count; i += stride, sampled++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
            if (set->variants.items[i].modules[stage] != TW_NONE)
                *TW_PUSH(&arena, &work->jobs) = (peer_job){&set->variants.items[i], stage};
    work->scale = (double)set->variants.count / sampled;
}

static void run_peer(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const workload *work = context;
    peer_job *job = &work->jobs.items[index];
    tw_arena scratch = {0};
    job->words =
        bench_compile_as_peer(&scratch, work->build->shaders.items, job->variant, job->stage)
            .word_count;
    tw_arena_free(&scratch);
}

static timing time_peer(workload *work, uint32_t threads) {
    run_peer(work, 0, 0); // warms it up, so that a sample doesn't scale its start-up
    timing start = now();
    tw_parallel_for(threads, work->jobs.count, run_peer, work);
    return since(start, work->scale);
}

static void print_timing(const char *label, timing measured, timing peer) {
    printf("  %-32s CPU %7.3f s %6.1fx    wall %7.3f s %6.1fx\n", label, measured.cpu,
           peer.cpu / measured.cpu, measured.wall, peer.wall / measured.wall);
}

static void print_sizes(const workload *work) {
    double ours = 0, theirs = 0, worst = 0;
    TW_EACH (const peer_job, job, work->jobs) {
        const double words =
            work->build->modules.items[job->variant->modules[job->stage]].word_count;
        ours += words;
        theirs += job->words;
        worst = words / job->words > worst ? words / job->words : worst;
    }
    struct stat pack;
    require(!stat("built.pack", &pack), "built.pack");
    uint64_t raw = work->build->shaders.items[0].spirv_bytes;
    printf("  module size against the peer: %.3fx (at worst %.3fx)\n", ours / theirs, worst);
    printf("  pack: %s, %.2f%% of %s of distinct SPIR-V\n",
           tw_format_bytes(&arena, (uint64_t)pack.st_size),
           100.0 * (double)pack.st_size / (double)raw, tw_format_bytes(&arena, raw));
}

static void compare(const char *path, uint32_t stride, bool edits) {
    const timing cold = time_median(path, "", "rm -rf cache");

    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_build_options options = {.platform = tw_platform_load(&arena, &diagnostics, "desktop"),
                                .cache_folder = "cache"};
    const tw_description *description =
        tw_description_load(&arena, &diagnostics, path, options.platform);
    tw_builder *builder = tw_builder_create(&diagnostics, &options);
    tw_builder_request(builder, &description->frames.items[0], 0, NULL, NULL);
    workload work = {tw_builder_build(builder)};
    require(work.build, "building in process");
    list_jobs(&work, stride);

    const tw_built_shader *shader = &work.build->shaders.items[0];
    printf("%s: %u variants, %u modules of %s on average\n", path, work.build->statistics.variants,
           shader->modules.count,
           tw_format_bytes(&arena, shader->spirv_bytes / shader->modules.count));
    const timing peer = time_peer(&work, tw_core_count());
    print_timing("shaderc -O in process", peer, peer);
    print_timing("cold", cold, peer);
    print_timing("nothing changed", time_median(path, "", ""), peer);
    print_sizes(&work);
    if (edits) {
        print_timing("an edit that an eighth call", time_edit(path, "rare"), peer);
        print_timing("an edit that none calls", time_edit(path, "idle"), peer);
        const timing one = time_median(path, "-j 1", "rm -rf cache");
        const timing two = time_median(path, "-j 2", "rm -rf cache");
        const timing peer_one = time_peer(&work, 1);
        printf("  two threads take %.2f of one's wall time, and in the peer %.2f\n",
               two.wall / one.wall, time_peer(&work, 2).wall / peer_one.wall);
    }
    tw_builder_destroy(builder);
    tw_diagnostics_free(&diagnostics);
}

// It must come first: a child's peak is at least what this process has when it starts the child.
static void measure_scaling(void) {
    const timing large = time_once("scale_50k.yaml", "");
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("51,200 variants: %.1f s, CPU %.1f s; peak memory %s\n", large.wall, large.cpu,
           tw_format_bytes(&arena, (uint64_t)usage.ru_maxrss * 1024));
    run("rm -rf cache");
    const timing one = time_once("scale_5k.yaml", "-j 1");
    run("rm -rf cache");
    printf("5,120 variants: two threads take %.2f of one's wall time\n",
           time_once("scale_5k.yaml", "-j 2").wall / one.wall);
}

int main(int count, char **arguments) {
    const bool quick = count > 1 && !strcmp(arguments[1], "quick");
    const uint32_t stride = quick ? QUICK_STRIDE : 1;
    printf("%u cores; %s\n", tw_core_count(), tw_shader_tool_versions(&arena));
    if (quick)
        printf("The peer compiles one variant in %d, and is scaled up.\n", QUICK_STRIDE);
    bench_open_peer();
    for (int i = 1 + quick; i < count; i++)
        compare(arguments[i], stride, false);
    if (count == 1 + quick) {
        run("cp '" TW_SOURCE_DIR "'/bench/variants/* .");
        if (!quick)
            measure_scaling();
        compare("pbr_distinct.yaml", stride, true);
        compare("pbr_overlap.yaml", stride, false);
        compare("terrain_distinct.yaml", stride, true);
        compare("terrain_overlap.yaml", stride, false);
    }
    tw_arena_free(&arena);
    return 0;
}
