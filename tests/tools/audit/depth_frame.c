#include "tests/tools/audit/depth_frame.h"

#include "support/text.h"
#include "tests/tools/audit/auditing.h"

#define COLORS 3
#define DEPTHS 2

typedef struct generator {
    uint64_t seed;
    tw_text text;
    uint32_t samples;
    const char *part; // of every image, which the passes draw to
    bool has_stencil;
    bool color_written[COLORS], depth_written[DEPTHS];
} generator;

static bool chance(generator *from, uint32_t percent) {
    return test_random(&from->seed, 100) < percent;
}

#define ONE_OF(from, ...) \
    (const char *[]){     \
        __VA_ARGS__}[test_random(&(from)->seed, TW_COUNT(((const char *[]){__VA_ARGS__})))]

static void write_resources(generator *from) {
    tw_text shape = {from->text.arena};
    tw_append(&shape, "size: %s", ONE_OF(from, "1", "1", "0.5", "[700, 300]", "[40, 2000]"));
    from->samples = chance(from, 35) ? 4 : 1;
    tw_append(&shape, ", samples: %u", from->samples);
    from->part = "";
    if (chance(from, 20)) {
        tw_append(&shape, ", layers: 2");
        from->part = chance(from, 50) ? ".layer1" : "";
    } else if (from->samples == 1 && chance(from, 20)) {
        tw_append(&shape, ", mips: 3");
        from->part = ONE_OF(from, ".mip0", ".mip2");
    }
    tw_append(&from->text, "resources:\n  screen: {import: present}\n");
    for (uint32_t i = 0; i < COLORS; i++)
        tw_append(&from->text, "  c%u: {%s, %s}\n", i, shape.data,
                  ONE_OF(from, "channels: 4", "channels: 4", "channels: 1", "channels: 2",
                         "channels: 4, encoding: float", "channels: 3, encoding: ufloat, bits: 5",
                         "channels: 4, encoding: snorm"));
    const char *depth = ONE_OF(from, "depth: 16", "depth: 24", "depth: 24, stencil: true",
                               "depth: 24, stencil: true");
    from->has_stencil = depth[9] == ',';
    for (uint32_t i = 0; i < DEPTHS; i++)
        tw_append(&from->text, "  d%u: {%s, %s%s}\n", i, shape.data, depth,
                  chance(from, 10) ? ", persistent: true" : "");
}

static void write_state(generator *from) {
    tw_append(&from->text, "state: {depth_compare: %s",
              chance(from, 70) ? ONE_OF(from, "less", "less_or_equal")
                               : ONE_OF(from, "greater", "greater_or_equal", "equal", "equal",
                                        "always", "not_equal", "never"));
    if (from->has_stencil && chance(from, 30)) {
        tw_append(&from->text, ", stencil: {compare: %s",
                  ONE_OF(from, "always", "always", "equal", "never"));
        tw_append(&from->text, "%s}",
                  ONE_OF(from, "", ", pass: replace", ", fail: zero", ", depth_fail: invert",
                         ", pass: replace, write_mask: 0"));
    }
    tw_append(&from->text, "}%s", chance(from, 15) ? ", blend: alpha" : "");
    if (chance(from, 15))
        tw_append(&from->text, ", write_mask: %s", ONE_OF(from, "none", "rgb", "r", "rgba"));
}

static void write_sweep(generator *from, bool writes_depth) {
    tw_append(&from->text, "{");
    write_state(from);
    if (chance(from, 50))
        tw_append(&from->text, ", shader: odd, keywords: {HABIT: %u}",
                  test_random(&from->seed, 10));
    else if (chance(from, 70))
        tw_append(&from->text, ", shader: plain");
    tw_append(&from->text, "%s}", writes_depth && chance(from, 25) ? ", depth_write: false" : "");
}

static void write_action(generator *from, bool writes_depth) {
    uint32_t kind = test_random(&from->seed, 10), habit = test_random(&from->seed, 16);
    if (kind < 2) {
        tw_append(&from->text, ", fullscreen: mesh.frag, defines: {HABIT: %u}",
                  habit < 10 ? habit : 0);
    } else if (kind < 4) {
        tw_append(&from->text, ", draw: {shader: plain}");
    } else if (kind < 6) {
        tw_append(&from->text, ", shaders: [plain, odd], draw: {sweeps: [");
        write_sweep(from, writes_depth);
        tw_append(&from->text, ", ");
        write_sweep(from, writes_depth);
        tw_append(&from->text, "]}");
    } else if (kind == 6) {
        tw_append(&from->text, ", shaders: [%s]", ONE_OF(from, "plain", "odd", "bare"));
    }
}

// Gives the depth image, or TW_NONE.
static uint32_t write_attachments(generator *from, bool *writes_depth) {
    uint32_t count = chance(from, 20) ? 0 : chance(from, 75) ? 1 : 2, first = chance(from, 20);
    for (uint32_t i = first; i < first + count; i++) {
        tw_append(&from->text, "%sc%u%s%s", i == first ? ", color: [" : ", ", i, from->part,
                  i + 1 == first + count ? "]" : "");
        from->color_written[i] = true;
    }
    if (count && chance(from, 15))
        return TW_NONE;
    uint32_t depth = chance(from, 15);
    *writes_depth = !count || !from->depth_written[depth] || chance(from, 55);
    from->depth_written[depth] |= *writes_depth;
    tw_append(&from->text, ", %s: d%u%s", *writes_depth ? "depth" : "depth_test", depth,
              from->part);
    if (*writes_depth && chance(from, 12))
        tw_append(&from->text, ", clear: [d%u%s]", depth, from->part);
    return depth;
}

static void write_raster_pass(generator *from) {
    bool writes_depth = false, could_read = from->depth_written[0];
    uint32_t depth = write_attachments(from, &writes_depth);
    if (could_read && chance(from, 20))
        tw_append(&from->text, ", %s: [d0%s]",
                  (depth || !writes_depth) && !from->has_stencil && chance(from, 30) ? "sample"
                                                                                     : "read",
                  from->part);
    if (depth != TW_NONE) {
        tw_append(&from->text, ", ");
        write_state(from);
        write_action(from, writes_depth);
    } else if (chance(from, 70)) {
        tw_append(&from->text, ", fullscreen: mesh.frag");
    }
    if (chance(from, 8))
        tw_append(&from->text, ", merge: false");
    if (chance(from, 12))
        tw_append(&from->text, ", area: %s", ONE_OF(from, "[1, 1, 6, 6]", "[0/4, 0/4, 2/4, 4/4]"));
}

static void write_pass(generator *from, uint32_t index) {
    tw_append(&from->text, "  - {name: p%u", index);
    if (from->samples == 1 && from->depth_written[0] && chance(from, 8)) {
        tw_append(&from->text, ", copy: {from: d0%s, to: d1%s}", from->part, from->part);
        from->depth_written[1] = true;
    } else if (from->samples == 1 && chance(from, 8)) {
        tw_append(&from->text, ", kind: compute, storage_write: [c0%s]", from->part);
        from->color_written[0] = true;
    } else {
        write_raster_pass(from);
    }
    tw_append(&from->text, "%s}\n", chance(from, 50) ? ", keep: true" : "");
}

const char *depth_frame_yaml(tw_arena *arena, uint64_t seed) {
    generator from = {seed, {arena}};
    tw_append(&from.text, "tilewright: 1\n%s", depth_shaders);
    write_resources(&from);
    tw_append(&from.text, "passes:\n");
    for (uint32_t i = 0, count = 2 + test_random(&from.seed, 5); i < count; i++)
        write_pass(&from, i);
    tw_append(&from.text, "  - {name: last, color: [screen], sample: [");
    for (uint32_t i = 0; i < COLORS; i++)
        if (from.color_written[i])
            tw_append(&from.text, "c%u%s, ", i, from.part);
    if (from.depth_written[0] && chance(&from, 60))
        tw_append(&from.text, "d0%s", from.part);
    tw_append(&from.text, "]}\n");
    return tw_text_string(&from.text);
}
