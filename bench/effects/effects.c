// What skin, the camera's blurs and volumes cost.
#include "bench/bench.h"
#include "scene/content/volumes.h"
#include "tools/gpu/gpu.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <tilewright/volumes.h>

#define SAMPLES 201
#define FRAMES 50 // in a sample

typedef struct cost {
    double mebibytes;
    size_t steps;
} cost;

static cost cost_of(const char *effect, const char *flags) {
    char command[2048];
    snprintf(command, sizeof command,
             "'%s' explain '%s/bench/effects/frame.yaml' --set effect=%s %s --format json",
             TW_COMMAND, TW_SOURCE_DIR, effect, flags);
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c)
    json_t *plan = output ? json_loadf(output, 0, NULL) : NULL;
    if (!plan || pclose(output) != 0)
        exit(1);
    const cost found = {json_number_value(json_object_get(plan, "traffic_bytes")) / (1024 * 1024),
                        json_array_size(json_object_get(plan, "steps"))};
    json_decref(plan);
    return found;
}

static void print_traffic(void) {
    static const char *const effects[] = {"none", "skin", "depth_of_field", "motion_blur"};
    static const char *const columns[] = {"-p desktop", "-p desktop --schedule naive",
                                          "-p mali-g76", "-p mali-g76 --schedule naive",
                                          "-p mali-g76 --set desktop_form=true"};
    printf("Modelled MiB a frame (steps)\n%-16s%14s%14s%14s%14s%14s\n", "effect", "desktop",
           "naive", "mali-g76", "naive", "desktop form");
    for (size_t e = 0; e < TW_COUNT(effects); e++) {
        printf("%-16s", effects[e]);
        for (size_t c = 0; c < TW_COUNT(columns); c++) {
            const cost found = cost_of(effects[e], columns[c]);
            printf("%10.1f (%zu)", found.mebibytes, found.steps);
        }
        printf("\n");
    }
}

// ---- Volumes

static const char *const names[] = {"tonemap.exposure", "tonemap.contrast", "bloom.threshold",
                                    "haze.density"};

// As an engine would keep them: turned about y alone, in order, and with the values in line.
typedef struct plain_volume {
    float center[3], cosine, sine, half_size, radius, fade, values[TW_COUNT(names)];
} plain_volume;

static void blend_by_hand(const plain_volume *volumes, uint32_t count, const float *point,
                          float *values) {
    for (const plain_volume *volume = volumes; volume < volumes + count; volume++) {
        float x = point[0] - volume->center[0], z = point[2] - volume->center[2];
        float local[3] = {volume->cosine * x - volume->sine * z, point[1] - volume->center[1],
                          volume->sine * x + volume->cosine * z};
        float squared = 0;
        for (int i = 0; i < 3; i++) {
            float outside = fabsf(local[i]) - volume->half_size;
            squared += outside > 0 ? outside * outside : 0;
        }
        float share = 1 - (sqrtf(squared) - volume->radius) / volume->fade;
        for (size_t i = 0; share > 0 && i < TW_COUNT(names); i++)
            values[i] += (volume->values[i] - values[i]) * (share < 1 ? share : 1);
    }
}

static float random_to(float most) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (float)(seed >> 8) / 16777216 * most;
}

static plain_volume add_volume(tw_scene *scene, float side) {
    const bool box = random_to(1) < 0.5F;
    const float angle = random_to(6), c = cosf(angle), s = sinf(angle);
    plain_volume volume = {
        {random_to(side), 0, random_to(side)}, c, s, box ? 8.0F : 0, box ? 0 : 8.0F, 10};
    tw_adjustment set[TW_COUNT(names)];
    for (size_t i = 0; i < TW_COUNT(names); i++) {
        volume.values[i] = random_to(2);
        set[i] = (tw_adjustment){names[i], {volume.values[i]}};
    }
    const tw_volume_desc desc = {
        sizeof desc,
        set,
        TW_COUNT(set),
        box ? TW_VOLUME_BOX : TW_VOLUME_SPHERE,
        {16, 16, 16},
        8,
        {{{c, 0, s, volume.center[0]}, {0, 1, 0, 0}, {-s, 0, c, volume.center[2]}}},
        volume.fade};
    if (tw_scene_add_volume(scene, &desc, NULL) != TW_RESULT_OK)
        exit(1);
    return volume;
}

// In microseconds a frame, for the library and then by hand. The camera drives across the volumes.
static void time_volumes(tw_scene *scene, const plain_volume *volumes, uint32_t count, float side,
                         double *times) {
    double samples[2][SAMPLES];
    for (int s = 0; s < SAMPLES; s++) {
        float values[TW_COUNT(names)];
        for (int way = 0; way < 2; way++) {
            const double start = bench_thread_seconds();
            for (int f = 0; f < FRAMES; f++) {
                const float along = side * (float)(s * FRAMES + f) / (SAMPLES * FRAMES);
                const float point[3] = {along, 1, along};
                if (way == 0) {
                    tw_scene_set_volume_point(scene, point);
                    tw_scene_blend_volumes(scene);
                    continue;
                }
                for (size_t i = 0; i < TW_COUNT(names); i++)
                    values[i] = 1;
                blend_by_hand(volumes, count, point, values);
                static volatile float kept; // so that no frame's work is optimised away
                kept = kept + values[0];
            }
            samples[way][s] = (bench_thread_seconds() - start) * 1e6 / FRAMES;
        }
        for (size_t i = 0; i < TW_COUNT(names); i++) {
            float value = 1;
            tw_scene_get_adjusted(scene, names[i], &value);
            if (fabsf(value - values[i]) > 1e-3F) {
                fprintf(stderr, "the two blends of '%s' differ\n", names[i]);
                exit(1);
            }
        }
    }
    for (int way = 0; way < 2; way++)
        times[way] = bench_median(samples[way], SAMPLES);
}

static void print_volumes(const tw_gpu *gpu, uint32_t count, bool with_sky) {
    tw_scene *scene = NULL;
    const tw_scene_desc desc = {sizeof desc, vkGetInstanceProcAddr, gpu->instance,
                                gpu->physical_device, gpu->device};
    plain_volume *volumes = calloc(count, sizeof *volumes);
    if (!volumes || tw_scene_create(&desc, &scene) != TW_RESULT_OK)
        exit(1);
    const float side = 25 * sqrtf((float)count);
    for (uint32_t i = 0; i < count; i++)
        volumes[i] = add_volume(scene, side);
    const tw_volume_desc sky = {sizeof sky,
                                &(tw_adjustment){"lighting.sky_zenith", {1}},
                                1,
                                TW_VOLUME_SPHERE,
                                .radius = 0.001F,
                                .fade = 2 * side};
    if (with_sky)
        tw_scene_add_volume(scene, &sky, NULL);
    double times[2];
    time_volumes(scene, volumes, count, side, times);
    if (with_sky)
        printf("%8u%12.2f    while one changes the sky\n", count, times[0]);
    else
        printf("%8u%12.2f%12.2f%11.2fx\n", count, times[0], times[1], times[0] / times[1]);
    tw_scene_destroy(scene);
    free(volumes);
}

int main(void) {
    print_traffic();
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_gpu gpu;
    if (!tw_gpu_open(&gpu, &(tw_gpu_options){0}, &diagnostics)) {
        tw_diagnostics_print(&diagnostics, stderr);
        return 1;
    }
    printf("\nMicroseconds to blend a frame's volumes\n%8s%12s%12s%12s\n", "volumes", "library",
           "by hand", "ratio");
    for (uint32_t count = 10; count <= 1000; count *= 10)
        print_volumes(&gpu, count, false);
    print_volumes(&gpu, 10, true);
    tw_gpu_close(&gpu);
    tw_diagnostics_free(&diagnostics);
    return 0;
}
