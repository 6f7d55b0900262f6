// How the cost of compiling grows with the number of options, and what their settings share.
#include "bench/bench.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUNDS 5

static tw_arena arena;

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static void save(const char *path, const char *text) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    require(tw_write_file(&diagnostics, path, text, strlen(text)), path);
}

// Each switch has three passes: an effect at half size that the lighting falls back from, an effect
// in place, or layers that are drawn over the scene.
static void add_effect(tw_text *resources, tw_text *early, tw_text *late, tw_text *inputs,
                       uint32_t i) {
    const char *pass = tw_format(&arena, "  - {when: s%u, fullscreen: filter, name: p%u_", i, i);
    if (i % 3 == 0) {
        tw_append(resources, "  e%u: {size: 0.5, fallback: 1}\n", i);
        tw_append(early, "%sa, sample: [{resource: depth, as: source}], color: [e%u]}\n", pass, i);
        tw_append(early, "%sb, sample: [{resource: e%u, as: source}], color: [e%u]}\n", pass, i, i);
        tw_append(early, "%sc, sample: [{resource: e%u, as: source}], color: [e%u]}\n", pass, i, i);
        tw_append(inputs, ", e%u", i);
    } else if (i % 3 == 1) {
        tw_append(resources, "  e%u: {size: 0.25, encoding: float}\n", i);
        tw_append(late, "%sa, sample: [{resource: hdr, as: source}], color: [e%u]}\n", pass, i);
        tw_append(late, "%sb, sample: [{resource: e%u, as: source}], color: [e%u]}\n", pass, i, i);
        tw_append(late,
                  "%sc, sample: [{resource: hdr, as: source}, {resource: e%u, as: guide}], color: "
                  "[hdr]}\n",
                  pass, i);
    } else {
        tw_append(resources, "  e%u: {}\n", i);
        tw_append(late, "%sa, color: [e%u]}\n", pass, i);
        tw_append(late, "%sb, read: [{resource: e%u, as: under}], color: [hdr], blend: alpha}\n",
                  pass, i);
        tw_append(late, "%sc, color: [hdr], depth_test: depth, blend: add}\n", pass);
    }
}

// With `fixed`, each switch has one value, so that there is one setting.
static void save_frame(uint32_t switches, bool fixed) {
    tw_text options = {&arena}, resources = {&arena}, early = {&arena}, late = {&arena},
            inputs = {&arena};
    for (uint32_t i = 0; i < switches; i++) {
        tw_append(&options, "  s%u: [true%s]\n", i, fixed ? "" : ", false");
        add_effect(&resources, &early, &late, &inputs, i);
    }
    save("frame.yaml",
         tw_format(&arena,
                   "tilewright: 1\nuse: ['" TW_SOURCE_DIR "/tests/frames/engines/shaders.yaml']\n"
                   "options:\n%sresources:\n  screen: {import: present}\n  albedo: {}\n"
                   "  depth: {depth: 24}\n  hdr: {encoding: float}\n%spasses:\n"
                   "  - {name: gbuffer, fullscreen: surface, color: [albedo], depth: depth}\n%s"
                   "  - {name: light, fullscreen: filter, read: [{resource: albedo, as: under}],"
                   " sample: [{resource: depth, as: guide}%s], color: [hdr]}\n%s"
                   "  - {name: tonemap, fullscreen: filter, read: [{resource: hdr, as: under}], "
                   "color: [screen]}\n"
                   "  - {name: hud, fullscreen: filter, color: [screen], blend: alpha}\n",
                   options.data, resources.data, early.data, inputs.data, late.data));
}

typedef struct cost {
    double seconds, mebibytes;
} cost;

// A process of its own runs the command, so that its children's peak is that command's.
static cost measure(const char *arguments) {
    const char *command =
        tw_format(&arena, "'" TW_COMMAND "' %s -p mali-g76 >/dev/null 2>&1", arguments);
    int ends[2];
    require(!pipe(ends) && !fflush(stdout), "pipe");
    if (!fork()) {
        double samples[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            double start = bench_cpu_seconds();
            require(!system(command), command);
            samples[i] = bench_cpu_seconds() - start;
        }
        struct rusage used;
        getrusage(RUSAGE_CHILDREN, &used);
        const cost found = {bench_median(samples, ROUNDS), (double)used.ru_maxrss / 1024};
        _exit(write(ends[1], &found, sizeof found) != sizeof found);
    }
    close(ends[1]);
    cost found;
    require(read(ends[0], &found, sizeof found) == sizeof found && wait(NULL) > 0, command);
    close(ends[0]);
    return found;
}

static void growth(void) {
    static const uint32_t counts[] = {2, 4, 6, 7, 8, 9, 12, 24, 32, 40};
    printf("On mali-g76, with no shader cache. Times are CPU ms, the median of %d.\n"
           "%9s%8s%10s%10s%10s%12s%10s%14s\n",
           ROUNDS, "switches", "passes", "compile", "peak MiB", "pack KiB", "one setting",
           "explain", "one setting");
    for (size_t i = 0; i < TW_COUNT(counts); i++) {
        save_frame(counts[i], true);
        const cost compile_one = measure("compile frame.yaml -o frame.pack --no-cache");
        const cost explain_one = measure("explain frame.yaml");
        save_frame(counts[i], false);
        const cost compile = measure("compile frame.yaml -o frame.pack --no-cache");
        struct stat pack;
        require(!stat("frame.pack", &pack), "frame.pack");
        printf("%9u%8u%10.0f%10.1f%10.1f%12.0f%10.0f%14.0f\n", counts[i], 4 + 3 * counts[i],
               1e3 * compile.seconds, compile.mebibytes, (double)pack.st_size / 1024,
               1e3 * compile_one.seconds, 1e3 * measure("explain frame.yaml").seconds,
               1e3 * explain_one.seconds);
    }
}

// All but the first two options of filament_menu.yaml, and `bloom`, which a rule ties to another.
static const char *const switches[] = {
    "ssao",          "ssr",      "refraction", "dof",      "contact_shadows", "decals",
    "water",         "fog",      "particles",  "outlines", "motion_blur",     "lens_flare",
    "auto_exposure", "vignette", "film_grain", "minimap",  "statistics"};

static const char *random_settings(uint32_t count, bool with_msaa) {
    static const char *const antialiasing[] = {"fxaa", "taa", "msaa"};
    tw_text flags = {&arena};
    unsigned seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        tw_append(&flags, " --prepare antialiasing=%s,shadows=%s",
                  antialiasing[i % (2 + with_msaa)], rand_r(&seed) & 256 ? "pcf" : "vsm");
        for (size_t k = 0; k < TW_COUNT(switches); k++)
            tw_append(&flags, ",%s=%s", switches[k], rand_r(&seed) & 256 ? "true" : "false");
    }
    return tw_text_string(&flags);
}

static unsigned long count_pipelines(uint32_t settings, bool with_msaa) {
    const char *command =
        tw_format(&arena, "'" TW_COMMAND "' run menu.pack --extent 96x54 --statistics %s",
                  random_settings(settings, with_msaa));
    FILE *output = popen(command, "r");
    char line[512];
    require(output && fgets(line, sizeof line, output) && !pclose(output) && strchr(line, ':'),
            "run");
    return strtoul(strchr(line, ':') + 1, NULL, 10);
}

static void sharing(void) {
    static const char *const platforms[] = {"mali-g76", "adreno-640", "desktop"};
    printf(
        "\nPipelines of filament_menu.yaml, which has 20 options, with random settings prepared\n"
        "%-12s%10s%16s%16s%16s\n",
        "", "defaults", "8 settings", "64, no MSAA", "64 settings");
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        require(!system(tw_format(
                    &arena,
                    "'" TW_COMMAND "' compile '" TW_SOURCE_DIR
                    "/tests/frames/engines/filament_menu.yaml' -p %s -o menu.pack >/dev/null 2>&1",
                    platforms[i])),
                "compile");
        const unsigned long counts[] = {count_pipelines(0, true), count_pipelines(8, true),
                                        count_pipelines(64, false), count_pipelines(64, true)};
        printf("%-12s%10lu", platforms[i], counts[0]);
        for (size_t k = 1; k < TW_COUNT(counts); k++)
            printf("%10lu %4.1fx", counts[k], (double)counts[k] / (double)counts[0]);
        putchar('\n');
    }
}

int main(void) {
    growth();
    sharing();
    return 0;
}
