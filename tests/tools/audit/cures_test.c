// Each way to lose early depth or compression, on the driver: it is warned of where it is lost, and
// what the hint says cures it. Where another plan avoids it, the compiler takes that plan.
#include "tests/tools/audit/auditing.h"

#include <string.h>

#define IMAGES "depth: {depth: 24}, other: {depth: 24}, extra: {export: true}"
#define STENCILLED "depth: {depth: 24, stencil: true}"
#define SAMPLED "hdr: {samples: 4}, more: {samples: 4}, depth: {depth: 24, samples: 4}"

#define PLAIN ", draw: {shader: plain}}, "
#define ODD(habit) ", draw: {shader: odd, keywords: {HABIT: " #habit "}}}, "
#define FIRST "{name: first, color: out, depth: depth" PLAIN
#define SECOND "{name: second, color: out, "
#define LAST "{name: last, color: out, depth: depth" PLAIN
#define OPAQUE "{name: opaque, color: hdr, depth: depth" PLAIN
#define POST "{name: post, color: out, sample: [hdr, depth]}"
#define EQUAL_STENCIL "state: {stencil: {compare: equal}}"

static void write_frame(const char *resources, const char *passes) {
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\n%sresources: {out: {import: present}, %s}\npasses: [%s]\n",
                         depth_shaders, resources, passes));
}

static audited audit_on_android(const char *resources, const char *passes, uint32_t model) {
    write_frame(resources, passes);
    compile_frame("frame.yaml", "-p android");
    audited result = audit_frame("frame.yaml", "-p android", "", model);
    if (result.fault)
        fail_msg("%s, on the %u: %s", passes, model, result.fault);
    return result;
}

// The audit has shown that there is a warning just where there is a loss.
static void expect_no_loss(const char *id, const char *resources, const char *passes,
                           uint32_t model) {
    audited result = audit_on_android(resources, passes, model);
    const json_t *warning = find_warning(result.plan, id, "", model);
    if (warning)
        fail_msg("%s, on the %u: %s", passes, model, text_at(warning, "text"));
    free_audited(&result);
}

static void expect_loss(const char *id, const char *resources, const char *passes, uint32_t model,
                        const char *cause, const char *hint) {
    audited result = audit_on_android(resources, passes, model);
    const json_t *warning = find_warning(result.plan, id, cause, model);
    if (!warning)
        fail_msg("%s, on the %u: no warning says '%s'", passes, model, cause);
    assert_contains(text_at(warning, "hint"), hint);
    free_audited(&result);
}

static void each_hint_brings_early_depth_back(void **state) {
    (void)state;
    static const struct {
        uint32_t model;
        const char *cause, *hint, *resources, *passes, *cures[2];
    } rows[] = {
        {640,
         "loads",
         "because 'first' has `merge: false`",
         IMAGES,
         "{name: first, depth: depth, merge: false" PLAIN LAST,
         {"{name: first, depth: depth" PLAIN LAST}},
        {640,
         "loads",
         "starting from a `clear`",
         "depth: {depth: 24, persistent: true}",
         FIRST,
         {"{name: first, color: out, depth: depth, clear: depth" PLAIN}},
        {750,
         "resolves depth",
         "the same attachments",
         SAMPLED,
         OPAQUE "{name: glass, color: [hdr, more], depth_test: depth" PLAIN POST,
         {"{name: opaque, color: [hdr, more], depth: depth" PLAIN
          "{name: glass, color: [hdr, more], depth_test: depth" PLAIN POST,
          OPAQUE "{name: glass, color: [hdr, more], depth_test: depth" PLAIN
                 "{name: post, color: out, sample: hdr}"}},
        {640,
         "comes before",
         "under its `depth`",
         IMAGES,
         "{name: sky, color: out}, " LAST,
         {"{name: sky, color: out, depth: depth}, " LAST}},
        {750,
         "comes before",
         "under its `depth_test`",
         IMAGES,
         FIRST "{name: fog, color: out}, " LAST,
         {FIRST "{name: fog, color: out, depth_test: depth}, " LAST}},
        {750,
         "follows",
         "under its `depth_test`",
         "depth: {depth: 24, persistent: true}",
         FIRST "{name: ui, color: out}",
         {FIRST "{name: ui, color: out, depth_test: depth}"}},
        {640,
         "clears depth",
         "of its own",
         IMAGES,
         FIRST SECOND "depth: depth, clear: depth" PLAIN,
         {FIRST SECOND "depth: other" PLAIN}},
        {750,
         "copies into",
         "the source itself",
         IMAGES,
         FIRST "{name: copy, copy: {from: depth, to: other}}, " LAST SECOND
               "depth_test: other" PLAIN,
         {FIRST SECOND "depth_test: depth" PLAIN LAST,
          FIRST LAST "{name: again, depth: other" PLAIN SECOND "depth_test: other" PLAIN}},
        {640,
         "always",
         "less or greater, or use `depth_test`",
         IMAGES,
         FIRST SECOND "depth: depth, state: {depth_compare: always}" PLAIN LAST,
         {FIRST SECOND "depth: depth, state: {depth_compare: less}" PLAIN LAST,
          FIRST SECOND "depth_test: depth, state: {depth_compare: always}" PLAIN LAST}},
        {750,
         "flips",
         "one direction",
         IMAGES,
         FIRST SECOND "depth: depth, state: {depth_compare: greater}" PLAIN,
         {FIRST SECOND "depth: depth, state: {depth_compare: less}" PLAIN,
          FIRST SECOND "depth_test: depth, state: {depth_compare: greater}" PLAIN}},
        {750,
         "gl_FragDepth",
         "`layout(depth_greater)`",
         IMAGES,
         SECOND "depth: depth" ODD(1) LAST,
         {LAST SECOND "depth: depth" ODD(1), SECOND "depth: depth" ODD(2) LAST}},
        {650,
         "gl_FragDepth",
         "`layout(depth_less)`",
         IMAGES,
         SECOND "depth: depth, state: {depth_compare: greater}" ODD(2),
         {SECOND "depth: depth, state: {depth_compare: greater}" ODD(3)}},
        {750,
         "writes storage",
         "early_fragment_tests",
         IMAGES,
         SECOND "depth: depth" ODD(4),
         {SECOND "depth: depth" ODD(5), SECOND "depth: depth" ODD(9)}},
        {640,
         "stencil",
         "after 'last'",
         STENCILLED,
         FIRST SECOND "depth_test: depth, " EQUAL_STENCIL PLAIN LAST,
         {FIRST LAST SECOND "depth_test: depth, " EQUAL_STENCIL PLAIN}},
        {750,
         "stencil",
         "in a `depth_test` pass, after the last",
         STENCILLED,
         SECOND "depth: depth, state: {stencil: {pass: replace}}" PLAIN LAST,
         {FIRST LAST SECOND "depth_test: depth, state: {stencil: {pass: replace}}" PLAIN}},
        {640,
         "blends",
         "`depth_write: false`",
         IMAGES,
         FIRST SECOND "depth: depth, blend: alpha" PLAIN LAST,
         {FIRST SECOND "depth_test: depth, blend: alpha" PLAIN LAST, FIRST SECOND
          "depth: depth, blend: alpha, draw: {shader: plain, depth_write: false}}, " LAST}},
        {750,
         "only some",
         "every colour attachment",
         IMAGES,
         "{name: a, color: [out, extra], depth: depth" ODD(6),
         {"{name: a, color: [out, extra], depth: depth" PLAIN}},
        {640,
         "no colour",
         "before them",
         IMAGES,
         FIRST SECOND "depth: depth" ODD(7),
         {SECOND "depth: depth" ODD(7) FIRST, FIRST SECOND "depth: depth" PLAIN}},
    };
    for (size_t i = 0; i < TW_COUNT(rows); i++) {
        expect_loss("early-depth-lost", rows[i].resources, rows[i].passes, rows[i].model,
                    rows[i].cause, rows[i].hint);
        for (size_t cure = 0; cure < 2 && rows[i].cures[cure]; cure++)
            expect_no_loss("early-depth-lost", rows[i].resources, rows[i].cures[cure],
                           rows[i].model);
    }
}

static void each_hint_brings_compression_back(void **state) {
    (void)state;
    const char *drawn = "{name: a, color: image}, {name: b, color: out, sample: image}";
    const char *tested = "{name: a, depth: image}, {name: b, color: out, sample: image}";
    const struct {
        uint32_t model;
        const char *cause, *hint, *image, *passes, *cured_image, *cured_passes;
    } rows[] = {
        {660, "storage", "only as an attachment", "export: true",
         "{name: a, color: image}, {name: b, kind: compute, storage_write: image}", "", drawn},
        {730, "snorm", "unorm or float", "format: R8G8B8A8_SNORM", drawn, "encoding: float", drawn},
        {750, "one byte", "share an image", "channels: 1", drawn, "channels: 2", drawn},
        {750, "32 bytes", "fewer bits", "format: R32G32B32A32_SFLOAT, samples: 4, persistent: true",
         drawn, "format: R16G16B16A16_SFLOAT, samples: 4, persistent: true", drawn},
        {630, "with stencil", "32 bits", "depth: 24, stencil: true", tested, "depth: 32", tested},
        {618, "multisampled", "16 or 32", "format: D24_UNORM_S8_UINT, samples: 4, persistent: true",
         "{name: a, depth: image}", "depth: 16, samples: 4, persistent: true", tested},
    };
    for (size_t i = 0; i < TW_COUNT(rows); i++) {
        expect_loss("compression-lost", tw_format(test_arena(), "image: {%s}", rows[i].image),
                    rows[i].passes, rows[i].model, rows[i].cause, rows[i].hint);
        expect_no_loss("compression-lost",
                       tw_format(test_arena(), "image: {%s}", rows[i].cured_image),
                       rows[i].cured_passes, rows[i].model);
    }
}

static void a_plan_that_avoids_the_loss_is_taken(void **state) {
    (void)state;
    static const char *const frames[][2] = {
        // One subpass
        {SAMPLED, OPAQUE "{name: glass, color: hdr, depth_test: depth, blend: alpha}, " POST},
        {SAMPLED, "{name: prepass, depth: depth" PLAIN OPAQUE
                  "{name: fog, color: hdr, read: depth, fullscreen: mesh.frag}, " POST},
        // Depth in every subpass
        {IMAGES, "{name: sky, color: out, fullscreen: mesh.frag}, " LAST},
        {IMAGES, "{name: gbuffer, color: extra, depth: depth" PLAIN
                 "{name: light, color: out, read: [extra, depth], fullscreen: mesh.frag}, " LAST},
        // A cut that is free
        {IMAGES, "{name: ui, color: extra}, " LAST},
        {IMAGES, FIRST "{name: map, color: extra, depth: depth, clear: depth" PLAIN},
        // Nothing to lose
        {IMAGES, FIRST "{name: ui, color: out}"},
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        expect_no_loss("early-depth-lost", frames[i][0], frames[i][1], 640);
        expect_no_loss("early-depth-lost", frames[i][0], frames[i][1], 750);
    }
}

// A subpass attaches more than a pass lists, and the pass leaves the rest alone.
static void such_plans_draw_the_naive_picture(void **state) {
    (void)state;
    test_write("ramp.frag", "#version 450\n#include <tw/pass.glsl>\n"
                            "layout(location = 0) in vec2 uv;\n"
                            "layout(location = 0) out vec4 color;\n"
                            "void main() { color = vec4(SHADE); gl_FragDepth = Z; }\n");
#define RAMP(z, shade) ", fullscreen: ramp.frag, defines: {Z: " z ", SHADE: \"" shade "\"}}, "
    static const char *const frames[][2] = {
        {SAMPLED,
         "{name: prepass, depth: depth" RAMP(
             "uv.x", "1") "{name: opaque, color: hdr, "
                          "depth: depth" RAMP(
                              "uv.y", "uv,"
                                      " 0,"
                                      " 1") "{name: fog, color: hdr, read: depth, "
                                            "blend: add" RAMP(
                                                "0.0", "0, 0, TW_READ(depth).x, "
                                                       "0") "{name: glass, "
                                                            "color: hdr, "
                                                            "depth_test: depth, "
                                                            "blend: add" RAMP(
                                                                "0."
                                                                "5",
                                                                "0."
                                                                "2"
                                                                "5") "{name: post, "
                                                                     "color: out, "
                                                                     "sample: [hdr, "
                                                                     "depth]" RAMP("0.0", "textu"
                                                                                          "re("
                                                                                          "TW_"
                                                                                          "TEXTU"
                                                                                          "RE("
                                                                                          "hdr),"
                                                                                          " uv)."
                                                                                          "rgb "
                                                                                          "* "
                                                                                          "textu"
                                                                                          "re("
                                                                                          "TW_"
                                                                                          "TEXTU"
                                                                                          "RE("
                                                                                          "depth"
                                                                                          "), "
                                                                                          "uv)."
                                                                                          "x, "
                                                                                          "1")},
        {IMAGES,
         "{name: sky, color: out" RAMP(
             "0.0", "uv, 1, 1") "{name: a, color: out, depth: depth, "
                                "blend: multiply" RAMP(
                                    "uv.x", "0.5") "{name: fog, color: out, "
                                                   "blend: add" RAMP(
                                                       "0.0", "0.1, 0, 0, "
                                                              "0") "{name:"
                                                                   " b, "
                                                                   "color:"
                                                                   " out, "
                                                                   "depth:"
                                                                   " dept"
                                                                   "h" RAMP("uv.y", "0, 1, 0, 1")},
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        write_frame(frames[i][0], frames[i][1]);
        test_run_ok(
            "for schedule in naive best; do "
            "tilewright compile frame.yaml -p android --schedule $schedule -o frame.pack && "
            "tilewright run frame.pack --extent 64x48 --validate --poison -o $schedule.png "
            "|| exit; done; cmp naive.png best.png && "
            "tilewright run frame.pack --extent 64x48 --validate --backend dynamic -o other.png && "
            "cmp naive.png other.png");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_hint_brings_early_depth_back),
        cmocka_unit_test(each_hint_brings_compression_back),
        cmocka_unit_test(a_plan_that_avoids_the_loss_is_taken),
        cmocka_unit_test(such_plans_draw_the_naive_picture),
    };
    write_shaders();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
