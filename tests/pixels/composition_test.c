// A frame put together from a view, a feature and a repeat draws what it does when written out.
#include "tests/pixels/trial.h"
#include "tests/testing.h"

#include <string.h>

static const char shader[] = "#version 450\n"
                             "#include <tw/pass.glsl>\n"
                             "layout(location = 0) in vec2 uv;\n"
                             "layout(location = 0) out vec4 color;\n"
                             "void main() {\n"
                             "    color = fract(vec4(uv, uv.yx + 0.3) * float(SALT));\n"
                             "#if TW_HAS(source)\n"
                             "    color = fract(color + 3.0 * texture(TW_TEXTURE(source), uv));\n"
                             "#endif\n"
                             "    color *= 0.5;\n"
                             "}\n";

static const char camera[] =
    "tilewright: 1\n"
    "inputs: [target]\n"
    "parameters: {salt: 1}\n"
    "resources: {lit: {channels: 4}}\n"
    "passes:\n"
    "  - {name: light, color: [lit], fullscreen: stir.frag, defines: {SALT: $salt}}\n"
    "  - {name: fog, sample: [{resource: lit, as: source}], color: [target],\n"
    "     fullscreen: stir.frag, defines: {SALT: 2}}\n";

static const char glow[] =
    "tilewright: 1\n"
    "inputs: [target]\n"
    "resources: {chain: {channels: 4, size: 0.5, mips: 3}}\n"
    "passes:\n"
    "  - {name: bright, sample: [{resource: target, as: source}], color: [chain.mip0],\n"
    "     fullscreen: stir.frag, defines: {SALT: 3}}\n"
    "  - {repeat: {i: 1..2}, name: down$i, sample: [{resource: chain.mip$(i - 1), as: source}],\n"
    "     color: [chain.mip$i], fullscreen: stir.frag, defines: {SALT: $i}}\n"
    "  - {name: add, sample: [{resource: chain.mip2, as: source}], color: [target], blend: add,\n"
    "     fullscreen: stir.frag, defines: {SALT: 4}}\n";

static const char composed[] =
    "tilewright: 1\n"
    "options: {glow: [true, false]}\n"
    "use: [{use: glow.yaml, before: show, when: glow, with: {target: scene}}]\n"
    "resources: {screen: {import: present}, scene: {channels: 4}, mirror: {size: 0.5}}\n"
    "passes:\n"
    "  - {use: camera.yaml, view: reflected, size: 0.5, with: {target: mirror, salt: 7}}\n"
    "  - {use: camera.yaml, view: main, with: {target: scene}}\n"
    "  - {name: water, sample: [{resource: mirror, as: source}], color: [scene], blend: add,\n"
    "     fullscreen: stir.frag, defines: {SALT: 5}}\n"
    "  - {name: show, sample: [{resource: scene, as: source}], color: [screen],\n"
    "     fullscreen: stir.frag, defines: {SALT: 6}}\n";

#define PASS(name, from, to, salt, rest)                                                 \
    "  - {name: " name ", sample: [{resource: " from ", as: source}], color: [" to "], " \
    "fullscreen: stir.frag, defines: {SALT: " salt "}" rest "}\n"

// clang-format off
static const char written_out[] =
    "tilewright: 1\n"
    "options: {glow: [true, false]}\n"
    "resources: {screen: {import: present}, scene: {channels: 4}, mirror: {size: 0.5},\n"
    "            small: {size: 0.5}, large: {size: 1}, chain: {size: 0.5, mips: 3}}\n"
    "passes:\n"
    "  - {name: a, color: [small], fullscreen: stir.frag, defines: {SALT: 7}}\n"
    PASS("b", "small", "mirror", "2", "")
    "  - {name: c, color: [large], fullscreen: stir.frag, defines: {SALT: 1}}\n"
    PASS("d", "large", "scene", "2", "")
    PASS("e", "mirror", "scene", "5", ", blend: add")
    PASS("f", "scene", "chain.mip0", "3", ", when: glow")
    PASS("g", "chain.mip0", "chain.mip1", "1", ", when: glow")
    PASS("h", "chain.mip1", "chain.mip2", "2", ", when: glow")
    PASS("i", "chain.mip2", "scene", "4", ", when: glow, blend: add")
    PASS("j", "scene", "screen", "6", "");
// clang-format on

// The screen with the glow, and then without it.
static const uint32_t *draw(const char *path, rig_options options, size_t count) {
    rig *playing = rig_start(path, &options, TRIAL_EXTENT);
    uint32_t *pixels = TW_NEW(test_arena(), uint32_t, 2 * count);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(tw_graph_set_options(rig_graph(playing), i ? "glow=false" : "glow=true"),
                         TW_RESULT_OK);
        rig_record(playing);
        rig_finish(playing);
        memcpy(pixels + i * count, rig_look(playing, "screen"), count * sizeof *pixels);
    }
    rig_stop(playing);
    return pixels;
}

static void a_composed_frame_draws_what_the_written_one_does(void **state) {
    (void)state;
    test_write("stir.frag", shader);
    test_write("camera.yaml", camera);
    test_write("glow.yaml", glow);
    size_t count = (size_t)TRIAL_EXTENT.width * TRIAL_EXTENT.height;
    const uint32_t *tested = draw(test_write("composed.yaml", composed),
                                  (rig_options){"mali-g76", .poison = true}, count);
    const uint32_t *reference = draw(test_write("written.yaml", written_out),
                                     (rig_options){"desktop", TW_SCHEDULE_NAIVE}, count);
    assert_memory_not_equal(reference, reference + count, count * sizeof *reference);
    assert_memory_equal(tested, reference, 2 * count * sizeof *reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_composed_frame_draws_what_the_written_one_does)};
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
