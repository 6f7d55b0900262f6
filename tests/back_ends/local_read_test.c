// Merged steps of each kind on the local read back end, against the naive plan in render passes.
// pixels/random has the random frames.
#include "tests/images.h"
#include "tests/pixels/rig.h"

#include <stdlib.h>
#include <string.h>

#define EXTENT ((VkExtent2D){23, 14})

#define FRAGMENT(body)                                                          \
    "#version 450\n#include <tw/pass.glsl>\nlayout(location = 0) in vec2 uv;\n" \
    "layout(location = 0) out vec4 result;\nvoid main() { " body " }\n"

static const char *const files[][2] = {
    {"scene.frag", FRAGMENT("if (fract(3 * uv.x) < 0.2) discard;\n"
                            "result = vec4(uv, 0.3, 1); gl_FragDepth = 0.2 + 0.6 * uv.y;\n"
                            "#if TW_SAMPLE_COUNT > 1\nresult.b = 0.2 * gl_SampleID;\n#endif\n"
                            "#if TW_VIEW_COUNT > 1\nresult.b = 0.8 * gl_ViewIndex;\n#endif\n")},
    {"depth.frag", "#version 450\nlayout(location = 0) in vec2 uv;\n"
                   "void main() { gl_FragDepth = 0.3 + 0.6 * uv.x; }\n"},
    {"turn.frag", FRAGMENT("result = vec4(1 - TW_READ(source).gbr, 1);")},
    {"fog.frag", FRAGMENT("result = 0.5 * (TW_READ(source) + TW_READ(depth).x);")},
    {"both.frag", FRAGMENT("result = 0.5 * (TW_READ(source) + TW_READ(other));")},
    {"mix.frag", FRAGMENT("result = 0.5 * (texture(TW_TEXTURE(source), uv + 0.1) +\n"
                          "                texture(TW_TEXTURE(other), uv));")},
    {"tint.frag", FRAGMENT("result = vec4(0.2 * uv.yx, 0.1, 0);")},
    {"layers.frag", FRAGMENT("result = texture(TW_TEXTURE(b), vec3(uv, uv.x > 0.5));")},
    {"two.frag", "#version 450\n#include <tw/pass.glsl>\nlayout(location = 0) out vec4 first;\n"
                 "layout(location = 1) out vec4 second;\n"
                 "void main() { first = 0.4 * TW_READ(source); second = first.bgra; }\n"},
};

#define RGBA "format: R8G8B8A8_UNORM"
#define PLAIN "a: {" RGBA "}, b: {" RGBA "}, c: {" RGBA "}, depth: {depth: 16}"
#define SAMPLED \
    "a: {" RGBA ", samples: 4}, b: {" RGBA ", samples: 4}, depth: {depth: 16, samples: 4}"
#define KEPT(image) image ": {" RGBA ", export: true}, "
#define SCENE "{name: scene, color: a, depth: depth, fullscreen: scene.frag}, "
#define SOURCE(image) "{resource: " image ", as: source}"
#define TURN(from, to, more) \
    "{name: to_" to ", color: " to ", read: [" SOURCE(from) "], fullscreen: turn.frag" more "}, "

typedef struct frame {
    const char *name, *resources, *passes;
    const char *rewrite;    // that the plan must have, or NULL
    bool keeps_render_pass; // for the step of `scene`, which only Adreno merges whole
} frame;

static const frame frames[] = {
    {"depth as an input", PLAIN,
     SCENE "{name: fog, color: out, read: [" SOURCE("a") ", depth], fullscreen: fog.frag}"},
    {"depth that is tested and read", "a: {" RGBA "}, depth: {depth: 24, stencil: true}",
     "{name: early, depth: depth, fullscreen: depth.frag}, " SCENE
     "{name: fog, color: out, depth_test: depth, state: {depth_compare: not_equal}, "
     "read: [" SOURCE("a") ", depth], "
                           "fullscreen: fog.frag}"},
    {"depth that stays read-only", PLAIN,
     "{name: early, depth: depth, fullscreen: depth.frag, merge: false}, "
     "{name: scene, color: a, depth_test: depth, fullscreen: scene.frag}, "
     "{name: fog, color: out, read: [" SOURCE("a") ", depth], fullscreen: fog.frag}"},
    {"locations in another order, with their own blending", PLAIN,
     "{name: base, color: b, fullscreen: tint.frag}, " SCENE
     "{name: two, color: [{resource: c, write_mask: rb}, {resource: b, blend: add}], "
     "read: [" SOURCE("a") "], fullscreen: two.frag}, "
                           "{name: both, color: out, read: [{resource: c, as: other}, " SOURCE(
                               "b") "], "
                                    "fullscreen: both.frag}"},
    {"a clear within an area", PLAIN,
     SCENE TURN("a", "b", "") "{name: patch, color: b, clear: b, area: [3, 2, 9, 7], "
                              "blend: add, fullscreen: tint.frag}, " TURN("b", "out", "")},
    {"a pass that reads what it writes", PLAIN, SCENE TURN("a", "a", "") TURN("a", "out", "")},
    {"a shared slot", PLAIN, SCENE TURN("a", "b", "") TURN("b", "c", "") TURN("c", "out", "")},
    {"a resolve on the tile", SAMPLED, SCENE TURN("a", "out", ""), "resolve-on-tile"},
    {"a resolve before the last subpass", SAMPLED,
     SCENE TURN("a", "b", "") "{name: both, color: out, sample: [{resource: b, as: other}, " SOURCE(
         "a") "], fullscreen: mix.frag, merge: false}"},
    {"more colours than a rendering has",
     "depth: {depth: 16}, " KEPT("a") KEPT("b") KEPT("c") KEPT("d") KEPT("e") KEPT("f") KEPT("g")
         KEPT("h"),
     SCENE TURN("a", "b", "") TURN("b", "c", "") TURN("c", "d", "") TURN("d", "e", "")
         TURN("e", "f", "") TURN("f", "g", "") TURN("g", "h", "") TURN("h", "out", ""),
     .keeps_render_pass = true},
    {"two views",
     "a: {" RGBA ", layers: 2}, b: {" RGBA ", layers: 2}, depth: {depth: 16, layers: 2}",
     SCENE TURN("a", "b", "") "{name: show, color: out, sample: b, fullscreen: layers.frag}"},
};

static const uint32_t *draw(const frame *drawn, rig_options options) {
    for (size_t i = 0; i < TW_COUNT(files); i++)
        test_write(files[i][0], files[i][1]);
    const char *path =
        test_write("frame.yaml", tw_format(test_arena(),
                                           "tilewright: 1\nresources: {out: {import: present, " RGBA
                                           "}, %s}\npasses: [%s]\n",
                                           drawn->resources, drawn->passes));
    rig *playing = rig_start(path, &options, EXTENT);
    const tw_pass_info *scene = tw_graph_pass(rig_graph(playing), tw_id("scene"));
    const bool is_local = scene->attachment_locations;
    rig_record(playing);
    rig_record(playing);
    rig_finish(playing);
    const uint32_t *texels = tw_copy(test_arena(), rig_look(playing, "out"),
                                     sizeof *texels * EXTENT.width * EXTENT.height);
    rig_stop(playing);
    assert_int_equal(is_local,
                     options.backend == TW_BACKEND_LOCAL_READ && !drawn->keeps_render_pass);
    return texels;
}

static void it_draws_what_the_naive_plan_does(void **state) {
    const frame *drawn = *state;
    static const rig_options setups[] = {{"mali-g76", .poison = true},
                                         {"adreno-750", .screen = {1}}};
    const uint32_t *wanted = draw(drawn, (rig_options){"mali-g76", TW_SCHEDULE_NAIVE});
    uint32_t changes = 0;
    for (uint32_t i = 1; i < EXTENT.width * EXTENT.height; i++)
        changes += wanted[i] != wanted[i - 1];
    assert_true(changes > EXTENT.width);
    if (drawn->rewrite)
        assert_contains(
            test_run_ok("tilewright explain frame.yaml -p mali-g76 --format json").output,
            drawn->rewrite);
    for (size_t s = drawn->keeps_render_pass; s < TW_COUNT(setups); s++) {
        rig_options options = setups[s];
        options.backend = TW_BACKEND_LOCAL_READ;
        const uint8_t *found = (const uint8_t *)draw(drawn, options);
        for (uint32_t i = 0; i < 4 * EXTENT.width * EXTENT.height; i++)
            assert_in_range(abs(found[i] - ((const uint8_t *)wanted)[i]), 0, 1);
    }
}

static void the_command_draws_an_example_alike(void **state) {
    (void)state;
    test_run_ok("tilewright compile \"$SOURCE\"/examples/dungeon/frame.yaml -p mali-g76 -o f.pack "
                "&& for backend in render-pass local-read; do tilewright run f.pack --extent 96x54 "
                "--scene \"$SOURCE\"/examples/dungeon/scene.yaml --validate --backend $backend "
                "-o $backend.png || exit; done");
    const test_image local = test_read_png("local-read.png");
    assert_true(test_greatest_difference(local, test_read_png("render-pass.png")) == 0);
    assert_between(test_mean_luminance(local), 0.05, 0.95);
}

// 'theirs' draws to location 0, which is the step's second attachment.
static void the_command_fills_what_a_callback_covers(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(files); i++)
        test_write(files[i][0], files[i][1]);
    test_write("covered.yaml",
               "tilewright: 1\nresources: {out: {import: present, " RGBA "}, " PLAIN "}\n"
               "passes: [" SCENE "{name: theirs, color: b, read: a, covers: true},\n"
               "  {name: both, color: out, fullscreen: both.frag,\n"
               "   read: [{resource: b, as: other}, " SOURCE("a") "]}]\n");
    test_run_ok(
        "tilewright compile covered.yaml -p adreno-750 --no-rewrites -o covered.pack && "
        "for backend in render-pass local-read; do tilewright run covered.pack --poison "
        "--extent 23x14 --validate --backend $backend -o covered-$backend.png || exit; done");
    assert_true(test_greatest_difference(test_read_png("covered-local-read.png"),
                                         test_read_png("covered-render-pass.png")) == 0);
}

int main(void) {
    struct CMUnitTest tests[TW_COUNT(frames) + 2] = {
        cmocka_unit_test(the_command_draws_an_example_alike),
        cmocka_unit_test(the_command_fills_what_a_callback_covers)};
    for (size_t i = 0; i < TW_COUNT(frames); i++)
        tests[i + 2] = (struct CMUnitTest){frames[i].name, it_draws_what_the_naive_plan_does,
                                           .initial_state = (void *)&frames[i]};
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
