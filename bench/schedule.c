// Modelled traffic of each schedule, and how the compiler's time and memory grow with a frame.
#include "bench/bench.h"
#include "compiler/compile.h"
#include "graph/read/read.h"
#include "support/files.h"
#include "tests/compiler/random_frame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#define MIB (1024.0 * 1024.0)
#define RANDOM_FRAMES 100
#define TIMED_FRAMES 9

static void save(const char *path, const char *text) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    if (!tw_write_file(&diagnostics, path, text, strlen(text))) {
        tw_diagnostics_print(&diagnostics, stderr);
        exit(1);
    }
}

static void save_random_frame(uint64_t seed, uint32_t passes) {
    tw_arena arena = {0};
    random_frame frame = random_frame_generate(&arena, seed, passes);
    save("random.yaml", random_frame_yaml(&arena, &frame));
    tw_arena_free(&arena);
}

// By tw_schedule. True if the best is proven.
static bool measure_traffic(const char *path, const char *platform, double bytes[3]) {
    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_description *description = tw_description_load(
        &arena, &diagnostics, path, tw_platform_load(&arena, &diagnostics, platform));
    bool proven = false;
    for (tw_schedule schedule = TW_SCHEDULE_BEST; schedule <= TW_SCHEDULE_NAIVE; schedule++) {
        tw_compile_options options = {schedule, {2400, 1080}};
        const tw_program *program =
            description ? tw_compile(&arena, &diagnostics, description, &options) : NULL;
        if (!program) {
            tw_diagnostics_print(&diagnostics, stderr);
            exit(1);
        }
        bytes[schedule] = (double)program->plans->traffic_bytes;
        proven |= program->plans->proven;
    }
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
    return proven;
}

static void reference_frames(void) {
    static const char *const names[] = {"small_deferred", "scaled_forward", "reflective_water",
                                        "large_deferred"};
    printf("Modelled MiB a frame at 2400x1080 on mali-g76\n%-18s%10s%10s%10s\n", "frame", "naive",
           "declared", "best");
    for (size_t i = 0; i < TW_COUNT(names); i++) {
        tw_arena arena = {0};
        double bytes[3];
        bool proven = measure_traffic(
            tw_format(&arena, TW_SOURCE_DIR "/tests/frames/%s.yaml", names[i]), "mali-g76", bytes);
        printf("%-18s%10.1f%10.1f%10.1f%s\n", names[i], bytes[TW_SCHEDULE_NAIVE] / MIB,
               bytes[TW_SCHEDULE_DECLARED] / MIB, bytes[TW_SCHEDULE_BEST] / MIB,
               proven ? "  proven" : "");
        tw_arena_free(&arena);
    }
}

static void random_frames(const char *platform) {
    static const uint32_t sizes[] = {10, 24, 64, 100};
    printf("\nRandom frames on %s, %d of each size: the best schedule's traffic (geometric mean)\n"
           "%-12s%12s%12s%10s%10s\n",
           platform, RANDOM_FRAMES, "passes", "of naive", "of declared", "proven", "CPU ms");
    for (size_t i = 0; i < TW_COUNT(sizes); i++) {
        double of_naive = 0, of_declared = 0, bytes[3];
        clock_t start = clock();
        int proven = 0;
        for (uint64_t seed = 0; seed < RANDOM_FRAMES; seed++) {
            save_random_frame(seed, sizes[i]);
            proven += measure_traffic("random.yaml", platform, bytes);
            of_naive += log(bytes[TW_SCHEDULE_BEST] / bytes[TW_SCHEDULE_NAIVE]);
            of_declared += log(bytes[TW_SCHEDULE_BEST] / bytes[TW_SCHEDULE_DECLARED]);
        }
        printf("%-12u%11.0f%%%11.0f%%%10d%10.1f\n", sizes[i], 100 * exp(of_naive / RANDOM_FRAMES),
               100 * exp(of_declared / RANDOM_FRAMES), proven,
               1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / RANDOM_FRAMES);
    }
}

// The CPU seconds of a command.
static double run(const char *command) {
    double start = bench_cpu_seconds();
    if (system(command)) {
        fprintf(stderr, "failed: %s\n", command);
        exit(1);
    }
    return bench_cpu_seconds() - start;
}

// Sizes go up, so the largest child so far is one of the latest.
static void scaling(void) {
    save("one.frag",
         "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n");
    printf("\n`tilewright compile` on random frames (median CPU time of %d)\n%-12s%10s%12s%12s\n",
           TIMED_FRAMES, "passes", "ms", "growth", "peak MiB");
    double samples[TIMED_FRAMES], before = 0, hundred = 0;
    for (uint32_t passes = 10; passes <= 1000; passes *= 10) {
        for (uint64_t seed = 0; seed < TIMED_FRAMES; seed++) {
            save_random_frame(seed, passes);
            samples[seed] = run("'" TW_COMMAND "' compile random.yaml -p mali-g76 -o random.pack "
                                "--no-cache >/dev/null 2>&1");
        }
        struct rusage children;
        getrusage(RUSAGE_CHILDREN, &children);
        double seconds = bench_median(samples, TIMED_FRAMES);
        printf("%-12u%10.1f%11.1fx%12.1f\n", passes, seconds * 1e3,
               before > 0 ? seconds / before : 1, (double)children.ru_maxrss / 1024);
        hundred = passes == 100 ? seconds : hundred;
        before = seconds;
    }
    for (int i = 0; i < TIMED_FRAMES; i++)
        samples[i] = run("glslc -O one.frag -o one.spv");
    printf("100 passes take %.2fx the time of one glslc call on a one-line shader\n",
           hundred / bench_median(samples, TIMED_FRAMES));
}

int main(void) {
    reference_frames();
    random_frames("mali-g76");
    random_frames("adreno-640");
    scaling();
    return 0;
}
