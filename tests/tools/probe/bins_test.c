// Predicted bins against Turnip's, on random render passes of every format, size, area, sample
// count and number of views. The driver is left to choose, so that it says when it cannot use GMEM.
#include "pack/write/bins.h"
#include "support/text.h"
#include "tests/tools/probe/probing.h"

#include <stdlib.h>
#include <string.h>

#define CHAINS 16
#define MAX_PIXELS (6 << 20) // with samples and layers, to stay within the shim's address space

typedef struct generator {
    uint64_t seed;
    const tw_platform *device, *any;
    tw_text resources, passes;
    uint32_t images;     // so far
    const char *shape;   // of the chain's images
    uint32_t samples;    // likewise
    uint32_t chain_from; // its first colour image
} generator;

static uint32_t below(generator *from, uint32_t bound) {
    return test_random(&from->seed, bound);
}

static uint32_t add_image(generator *from, bool depth) {
    uint32_t wanted = TW_CAN_ATTACH | TW_CAN_SAMPLE | TW_CAN_MULTISAMPLE, f;
    do
        f = below(from, tw_format_count);
    while (depth == (tw_formats[f].channels != 0) ||
           wanted & ~(from->device->format_features[f] & from->any->format_features[f]));
    tw_append(&from->resources, "  r%u: {format: %s, %s%s}\n", from->images, tw_formats[f].name,
              from->shape, from->samples == 1 && !below(from, 4) ? ", export: true" : "");
    return from->images++;
}

static void add_pass(generator *from, uint32_t depth, bool first) {
    tw_text *out = &from->passes;
    uint32_t made = from->images, colors = first + below(from, 3);
    tw_append(out, "  - {name: p%zu, keep: true, read: [", out->size);
    for (uint32_t i = from->chain_from, reads = 0; i < made; i++)
        if (reads < 3 && !below(from, 3))
            tw_append(out, "%sr%u", reads++ ? ", " : "", i);
    tw_append(out, "], color: [");
    // It may be one that it reads, too.
    if (!first && (!colors || !below(from, 3)))
        tw_append(out, "r%u, ", from->chain_from + below(from, made - from->chain_from));
    for (uint32_t i = 0; i < colors; i++)
        tw_append(out, "r%u, ", add_image(from, false));
    tw_append(out, "]");
    uint32_t way = depth == TW_NONE ? 0 : first ? 1 : below(from, 5);
    if (way == 1 || way == 2)
        tw_append(out, ", %s: r%u", way == 1 ? "depth" : "depth_test", depth);
    if (way == 3 && from->samples == 1)
        tw_append(out, ", depth_test: r%u, sample: [{resource: r%u, stages: [vertex]}]", depth,
                  depth);
    if (!first && !below(from, 5))
        tw_append(out, ", merge: false, area: [%u/8, %u/8, %u/8, 3/8]", below(from, 3),
                  below(from, 6), 4 + below(from, 3));
    tw_append(out, "}\n");
}

// Passes of one shape that draw to and read each other's images. Sampling those resolves them.
// A heavy one is short and large, so that it has too many bins on some GPUs.
static void add_chain(generator *from, bool heavy) {
    uint32_t layers = below(from, 4) ? 1 : 2 + below(from, 5), width, height, pixels;
    from->samples = heavy ? 4 : below(from, 2) ? 1 : 2 << below(from, 2);
    do {
        width = 8 + below(from, below(from, 5) ? 4096 : 200);
        height = 8 + below(from, below(from, 5) ? 2400 : 200);
        pixels = width * height * layers * from->samples;
    } while (heavy ? pixels < 4 * MAX_PIXELS || pixels > 6 * MAX_PIXELS : pixels > MAX_PIXELS);
    from->shape = tw_format(test_arena(), "size: [%u, %u], samples: %u, layers: %u", width, height,
                            from->samples, layers);
    uint32_t first_image = from->images, depth = below(from, 3) ? add_image(from, true) : TW_NONE;
    from->chain_from = from->images;
    for (uint32_t i = 0, count = 1 + below(from, heavy ? 2 : 5); i < count; i++)
        add_pass(from, depth, !i);
    tw_append(&from->passes, "  - {name: p%zu, kind: compute, keep: true, sample: [r%u]}\n",
              from->passes.size, first_image + below(from, from->images - first_image));
}

static void write_frame(uint64_t seed, const tw_platform *device) {
    generator from = {seed, device, load_profile(TW_ANY_DEVICE), {test_arena()}, {test_arena()}};
    for (uint32_t i = 0; i < CHAINS; i++)
        add_chain(&from, !i);
    test_write("frame.yaml", tw_format(test_arena(),
                                       "tilewright: 1\nresources:\n%s  screen: {import: present}\n"
                                       "passes:\n%s  - {name: show, color: [screen]}\n",
                                       from.resources.data, from.passes.data));
}

static const char *field(const char *trace, const char *name) {
    const char *found = strstr(trace, name);
    assert_non_null(found);
    return found + strlen(name);
}

static uint32_t number(const char *trace, const char *name) {
    return (uint32_t)strtoul(field(trace, name), NULL, 10);
}

static tw_tiling tiling_in(const char *trace) {
    const char *reason = field(trace, "tilingDisableReason=");
    if (*reason == ',' || !strncmp(reason, "Autotune", 8))
        return TW_TILING_ON_TILE;
    return !strncmp(reason, "Can't fit", 9)         ? TW_TILING_NO_ROOM
           : !strncmp(reason, "Too many tiles", 14) ? TW_TILING_TOO_MANY_BINS
                                                    : TW_TILING_UNKNOWN;
}

static struct { uint32_t merged, by_tiling[TW_TILING_TOO_MANY_BINS + 1]; } seen;

static bool agrees(const char *trace, const tw_gmem *gmem, const tw_packed *pack,
                   const tw_packed_step *step) {
    uint32_t extent[] = {number(trace, " width="), number(trace, " height=")};
    tw_bins recorded = {{step->bins[0], step->bins[1]}, {step->bin_extent[0], step->bin_extent[1]}};
    tw_bins worked_out = tw_packed_step_bins(gmem, pack, pack->plans.items, step, extent, false);
    tw_tiling tiling = tiling_in(trace);
    seen.by_tiling[tiling]++;
    seen.merged += step->passes.count > 1;
    if (tiling != step->tiling || memcmp(&recorded, &worked_out, sizeof recorded) != 0 ||
        (step->passes.count > 1 && tiling != TW_TILING_ON_TILE))
        return false;
    return tiling == TW_TILING_NO_ROOM ||
           (number(trace, "numberOfBins=") == tw_bin_count(recorded) &&
            number(trace, "binWidth=") == recorded.extent[0] &&
            number(trace, "binHeight=") == recorded.extent[1]);
}

static const char *trace_of_frame(const char *gpu, const char *profile) {
    test_run_ok("rm -f trace; tilewright compile frame.yaml -p '%s' --extent 64x64 -o frame.pack",
                profile);
    const char *arguments[] = {
        TW_COMMAND, "run", test_path("frame.pack"), "-o", test_path("frame.png"), NULL};
    const char *variables[] = {"MESA_GPU_TRACES=print",
                               tw_format(test_arena(), "MESA_GPU_TRACEFILE=%s", test_path("trace")),
                               NULL};
    run_on(gpu, (tw_child){arguments, variables});
    return test_read(test_path("trace"), NULL);
}

// With NULL for a profile, the one that `probe` writes.
static void expect_bins(const char *gpu, const char *profile, uint32_t frames) {
    static uint64_t salt;
    const char *probed = probe_on(gpu);
    const tw_platform *device = load_profile(probed);
    test_seeds seeds = test_seed_range(frames);
    salt += 1000000;
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        write_frame(salt + seed, device);
        const char *trace = trace_of_frame(gpu, profile ? profile : probed);
        size_t size;
        const char *bytes = test_read(test_path("frame.pack"), &size);
        char message[TW_PACKED_MESSAGE_SIZE];
        tw_packed pack;
        assert_int_equal(tw_packed_open(&pack, bytes, size, NULL, message), TW_PACKED_OK);
        for (uint32_t s = 0; s < pack.steps.count; s++) {
            const tw_packed_step *step = &pack.steps.items[s];
            if (step->kind != TW_PACKED_STEP_RASTER)
                continue;
            trace = field(trace, ": start_render_pass");
            if (!agrees(trace, &device->gmem, &pack, step))
                fail_msg(
                    "%s, seed %u, step %u: predicted tiling %u in %ux%u bins of %ux%u:\n%.900s",
                    gpu, seed, s + 1, step->tiling, step->bins[0], step->bins[1],
                    step->bin_extent[0], step->bin_extent[1], trace);
        }
        tw_packed_close(&pack);
    }
}

static void bins_are_the_drivers(void **state) {
    (void)state;
    expect_bins("adreno-640", "adreno-640", 8);
    expect_bins("adreno-640", "android", 4);
    expect_bins("adreno-750", "adreno-750", 8);
    for (const tw_mesa_gpu *gpu = tw_mesa_gpus; gpu->name; gpu++)
        if (gpu->driver == &tw_turnip)
            expect_bins(gpu->name, NULL, 3);
    print_message(
        "%u render passes on tile, %u of them merged; %u without room; %u with too many bins\n",
        seen.by_tiling[TW_TILING_ON_TILE], seen.merged, seen.by_tiling[TW_TILING_NO_ROOM],
        seen.by_tiling[TW_TILING_TOO_MANY_BINS]);
    assert_true(seen.merged && seen.by_tiling[TW_TILING_NO_ROOM] &&
                seen.by_tiling[TW_TILING_TOO_MANY_BINS]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(bins_are_the_drivers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
