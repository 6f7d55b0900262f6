// Frames that copy only while a scale is lowered, drawn by the command as the scale goes down and
// up again, and compared with the naive plan's pictures.
#include "tests/rewrites/against_naive.h"

#include <stdlib.h>
#include <string.h>

// Its history counts the frames, so a switch of plans that lost it would show.
static void write_frame(void) {
    test_write("count.frag",
               HEADER "layout(location = 0) out vec4 color;\n"
                      "void main() { color = texture(TW_TEXTURE(old), uv) + 0.2; }\n");
    test_write("scene.frag",
               HEADER "layout(location = 0) out vec4 color;\n"
                      "void main() {\n"
                      "    if (int(gl_FragCoord.x) % 4 == 0) discard;\n"
                      "    color = vec4(uv, texture(TW_TEXTURE(count), uv / 2).r, 0.7);\n"
                      "}\n");
    test_write("ui.frag", HEADER "layout(location = 0) out vec4 color;\n"
                                 "void main() { color = vec4(1, 1, 0, uv.x / 2); }\n");
    test_write("frame.yaml",
               "tilewright: 1\n"
               "options: {ui: [true, false], msaa: [1, 4]}\n"
               "scales: {scene: [1.0]}\n"
               "resources:\n"
               "  screen: {import: present}\n"
               "  count: {size: scene * 0.5}\n"
               "  color: {encoding: srgb, size: scene, samples: $msaa, clear: [0.1, 0.3, 0, 1]}\n"
               "  depth: {depth: 16, samples: $msaa}\n"
               "passes:\n"
               "  - {name: count, sample: [{resource: count.previous, as: old}], color: [count],\n"
               "     fullscreen: count.frag}\n"
               "  - {name: scene, sample: [count], color: [color], depth: depth, blend: alpha,\n"
               "     fullscreen: scene.frag}\n"
               "  - {name: show, copy: {from: color, to: screen}}\n"
               "  - {name: ui, when: ui, color: [screen], blend: alpha, fullscreen: ui.frag}\n");
}

#define DOWN "--frames 3 --scale scene=0.5@1"
#define DOWN_AND_UP "--frames 4 --scale scene=0.5@1 --scale scene=1@3"

static void the_picture_is_the_same_at_every_scale(void **state) {
    (void)state;
    write_frame();
    compile_both("frame.yaml", "android", "'show' copies only while the scale 'scene' is lowered");
    compare_both("");
    compare_both("--scale scene=0.75 --rotate 90");
    compare_both(DOWN " --set ui=false@2 --clear color=1,0,0,1");
    compare_both(DOWN_AND_UP " --rotate 270 --format B8G8R8A8_SRGB");
    compare_both(DOWN_AND_UP " --format R8G8B8A8_UNORM --resize 40x30@2");
    compare_both(DOWN_AND_UP " --prepare msaa=4 --set msaa=4@2 --resize 40x30@2");
    compile_both("frame.yaml", "desktop", "[no-copy]");
    compare_both(DOWN_AND_UP " --set msaa=4@1");
    compile_both("frame.yaml", "mali-g76", "[no-copy]");
    compare_both(DOWN);
}

static long statistic(const char *flags, const char *name) {
    const char *line =
        test_run_ok("tilewright run best.pack --extent 64x36 --statistics %s", flags).output;
    return strtol(strchr(strstr(line, name), ':') + 1, NULL, 10);
}

static void lowering_the_scale_compiles_and_allocates_nothing(void **state) {
    (void)state;
    write_frame();
    compile_both("frame.yaml", "android", NULL);
    assert_int_equal(statistic(DOWN " --rotate 90", "compiled_after_first_frame"), 0);
    assert_int_equal(statistic(DOWN, "shared_bytes"), statistic("", "shared_bytes"));
    assert_int_equal(statistic(DOWN_AND_UP, "made_plans"), 1);
    assert_int_equal(statistic(DOWN_AND_UP, "held_plans"), 1);
    test_run_ok("tilewright run best.pack --dump full && ! ls full/*-show-* && "
                "tilewright run best.pack --dump lowered --scale scene=0.5 && ls lowered/*-show-*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_at_every_scale),
        cmocka_unit_test(lowering_the_scale_compiles_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
