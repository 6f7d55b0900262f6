// What global illumination costs: to bake, to relight, and to draw.
#include "bench/bench.h"
#include "scene/probes/relight.h"
#include "support/files.h"
#include "support/threads.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define HERE "'" TW_SOURCE_DIR "/bench/gi/"
#define ROUNDS 3

static tw_arena arena;

typedef struct timing {
    double wall, cpu;
} timing;

static timing run(const char *arguments) {
    const char *command = tw_format(&arena, "'" TW_COMMAND "' %s", arguments);
    timing start = {bench_wall_seconds(), bench_cpu_seconds()};
    if (system(command) != 0) { // NOLINT(cert-env33-c)
        fprintf(stderr, "failed: %s\n", command);
        exit(1);
    }
    return (timing){bench_wall_seconds() - start.wall, bench_cpu_seconds() - start.cpu};
}

// Gives the CPU time.
static double measure_bake(const char *name, const char *scene) {
    timing one = run(tw_format(&arena, "bake %s -q -j 1 -o %s.probes", scene, name));
    timing all = run(tw_format(&arena, "bake %s -q -o %s.probes", scene, name));
    printf("bake %-10s %.2f s of CPU; %.2fx as fast on %u cores as on one\n", name, one.cpu,
           one.wall / all.wall, tw_core_count());
    return one.cpu;
}

// The baseline is to trace the brick again for the new sun, which the bake does for all suns at
// once.
static void measure_relighting(double bake_seconds) {
    size_t size = 0;
    const tw_bake_header *header = tw_read_file(&arena, "room.probes", SIZE_MAX / 2, &size);
    const tw_bake_brick *bricks = (const tw_bake_brick *)(header + 1);
    uint32_t count = (uint32_t)tw_brick_count(header), turns = 4000, sound = 0;
    tw_frame_block frame = {.sun = {{0.6f, 0.64f, 0.48f}, .color = {3, 3, 3}},
                            .sky_zenith = {1},
                            .sky_horizon = {1},
                            .sky_ground = {1}};
    tw_probe_lighting lighting = tw_probe_lighting_of(&frame, 1);
    static tw_probe_texels row[TW_BRICK_PROBES];
    double start = bench_thread_seconds();
    for (uint32_t i = 0; i < turns; i++)
        tw_relight_brick(&bricks[i % count], &lighting, row);
    double relight = (bench_thread_seconds() - start) / turns;
    start = bench_thread_seconds();
    for (uint32_t i = 0; i < turns; i++)
        sound +=
            tw_brick_checksum(header, i % count, &bricks[i % count]) == bricks[i % count].checksum;
    printf(
        "a brick: %.1f us to relight, %.0f times less than to bake; %.1f us to check (%u sound)\n",
        relight * 1e6, bake_seconds / count / relight,
        (bench_thread_seconds() - start) / turns * 1e6, sound);
}

static double traffic_of(const char *form) {
    run(tw_format(&arena,
                  "explain " HERE "frame.yaml' -p desktop --set form=%s --format json -o plan.json",
                  form));
    json_t *plan = json_load_file("plan.json", 0, NULL);
    double bytes = json_number_value(json_object_get(plan, "traffic_bytes"));
    json_decref(plan);
    return bytes / (1 << 20);
}

// A software driver's time, less that of starting up.
static double frame_seconds(const char *form) {
    const char *draw = tw_format(
        &arena, "run frame.pack --scene room.yaml --extent 480x270 -o %s.png --set form=%s", form,
        form);
    double samples[ROUNDS];
    run(draw);
    for (int i = 0; i < ROUNDS; i++)
        samples[i] = (run(tw_format(&arena, "%s --frames 14", draw)).cpu -
                      run(tw_format(&arena, "%s --frames 2", draw)).cpu) /
                     12;
    return bench_median(samples, ROUNDS);
}

int main(void) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const char *room = "scene: 1\nextends: " HERE "room.yaml'\nprobes: {file: room.probes}\n";
    if (!tw_write_file(&diagnostics, "room.yaml", room, strlen(room)))
        return 1;
    measure_bake("openworld", "'" TW_SOURCE_DIR "/examples/openworld/scene.yaml'");
    measure_relighting(measure_bake("room", "room.yaml"));

    run("compile " HERE "frame.yaml' -p desktop -o frame.pack");
    const char *const forms[] = {"sky", "probes", "phone_probes", "ssgi", "phone_ssgi"};
    double plain = 0;
    printf("%-14s %14s %22s\n", "form", "modelled MiB", "frame time over sky's");
    for (size_t i = 0; i < TW_COUNT(forms); i++) {
        double seconds = frame_seconds(forms[i]);
        plain = i ? plain : seconds;
        printf("%-14s %14.1f %22.2f\n", forms[i], traffic_of(forms[i]), seconds / plain);
    }
    return 0;
}
