// Frames with shared slots, drawn by the command and compared with the naive plan's pictures.
#include "tests/rewrites/against_naive.h"

static void the_deferred_example_keeps_its_albedo_in_the_screen(void **state) {
    (void)state;
    const char *path = "\"$SOURCE\"/examples/deferred/frame.yaml";
    compile_both(path, "android", "'albedo' lives in the attachment of 'backbuffer'");
    assert_contains(test_run_ok("tilewright explain %s -p android", path).output, "15.9 MiB");
    compare_both("");
    compare_both("--format B8G8R8A8_SRGB");
    compare_both("--format B8G8R8A8_UNORM");
    // Its triangles are then drawn rotated, which moves the pixels that lie right on an edge.
    draw_both("--rotate 90");
    const test_image best = test_read_png("best.png"), naive = test_read_png("naive.png");
    assert_between(test_share_brighter(best, naive, 0.01F) +
                       test_share_brighter(naive, best, 0.01F),
                   0, 0.005);
}

// Its last pass magnifies the dark end of 'a', where any other format would round differently.
// Its depth keeps the first pass from being fused, which would round without the driver.
static void write_deferred(const char *target) {
    test_write("gbuffer.frag", HEADER "layout(location = 0) out vec4 a;\n"
                                      "layout(location = 1) out vec4 normal;\n"
                                      "void main() {\n"
                                      "    if (int(gl_FragCoord.x) % 5 == 0) discard;\n"
                                      "    a = vec4(uv / 50, 0.3, 0.6);\n"
                                      "#ifndef TW_COLOR0_R8G8B8A8_SRGB\n"
                                      "    a.b = 1;\n"
                                      "#endif\n"
                                      "    normal = vec4(uv, 0, 1);\n"
                                      "}\n");
    test_write("light.frag", HEADER "layout(location = 0) out vec4 color;\n"
                                    "void main() {\n"
                                    "    color = TW_READ(a) * vec4(40, 40, 1, 1);\n"
                                    "    color.b += TW_READ(normal).r / 4;\n"
                                    "}\n");
    test_write("tone.frag", HEADER "layout(location = 0) out vec4 color;\n"
                                   "void main() {\n"
                                   "    if (int(gl_FragCoord.y) % 4 == 0) discard;\n"
                                   "    color = TW_READ(hdr);\n"
                                   "}\n");
    test_write(
        "frame.yaml",
        tw_format(test_arena(),
                  "tilewright: 1\n"
                  "options: {glass: [true, false]}\n"
                  "scales: {scene: [1.0]}\n"
                  "resources:\n"
                  "  screen: {import: present, format: R8G8B8A8_SRGB, clear: [0, 0.5, 0, 1]}\n"
                  "  out: {encoding: srgb, size: scene, clear: [0, 0.5, 0, 1]}\n"
                  "  a: {encoding: srgb, clear: [0.01, 0, 0.5, 1]}\n"
                  "  normal: {channels: 3, bits: 10}\n"
                  "  hdr: {encoding: float, bits: 10}\n"
                  "  depth: {depth: 16, clear: 1}\n"
                  "passes:\n"
                  "  - {name: gbuffer, color: [a, normal], depth: depth, state: {depth_compare: "
                  "always},\n"
                  "     fullscreen: gbuffer.frag}\n"
                  "  - {name: light, read: [a, normal], color: [hdr], fullscreen: light.frag}\n"
                  "  - {name: tone, read: [hdr], blend: alpha, fullscreen: tone.frag,\n"
                  "     color: [{resource: %s, write_mask: rba}]}\n"
                  "  - {name: glass, when: glass, read: [hdr], color: [%s], blend: add,\n"
                  "     skippable: true, fullscreen: tone.frag}\n%s",
                  target, target,
                  *target == 'o' ? "  - {name: show, copy: {from: out, to: screen}}\n" : ""));
}

static void clears_blends_and_masks_hold_on_any_screen(void **state) {
    (void)state;
    write_deferred("screen");
    compile_both("frame.yaml", "mali-g71", "'a' lives in the attachment of 'screen'");
    compare_both("");
    compare_both("--set glass=false --rotate 270");
    compare_both("--format B8G8R8A8_SRGB --skip glass");
    compare_both("--format R8G8B8A8_UNORM --rotate 180 --frames 2 --set glass=false@1");
    compare_both("--format A2B10G10R10_UNORM_PACK32");
    compare_both("--clear a=0,0.02,0,1 --clear screen=1,0.2,0,1 --area tone=0.25,0,0.5,1");
    compile_both("frame.yaml", "mali-g76", NULL);
    compare_both("");
}

static void a_slot_follows_its_scale(void **state) {
    (void)state;
    write_deferred("out");
    compile_both("frame.yaml", "android", "[shared-slot]");
    compare_both("");
    compare_both("--frames 2 --scale scene=0.5@1 --rotate 90");
}

// 'a' has no alpha, so it blends and reads as if that were 1, whatever its slot holds.
static void the_channels_that_a_guest_lacks_stay_hidden(void **state) {
    (void)state;
    test_write("first.frag", HEADER "layout(location = 0) out vec4 a;\n"
                                    "void main() { a = vec4(uv.x, 0.7, 0.7, 0.2); }\n");
    test_write("second.frag", HEADER "layout(location = 0) out uvec4 wide;\n"
                                     "layout(location = 1) out int narrow;\n"
                                     "void main() {\n"
                                     "    wide = uvec4(TW_READ(a) * 1000);\n"
                                     "    narrow = 1000;\n"
                                     "}\n");
    test_write("third.frag",
               HEADER "layout(location = 0) out vec4 b;\n"
                      "void main() { b = vec4(TW_READ(wide)).rgab / TW_READ(narrow).r; }\n");
    test_write("frame.yaml",
               "tilewright: 1\n"
               "resources:\n"
               "  screen: {import: present}\n"
               "  a: {channels: 1, clear: 0.25}\n"
               "  wide: {encoding: uint, bits: 16}\n"
               "  narrow: {encoding: sint, channels: 1, bits: 32}\n"
               "  b: {}\n"
               "passes:\n"
               "  - {name: first, color: [a], fullscreen: first.frag,\n"
               "     blend: {color: [dst_alpha, zero], alpha: [one, zero]}}\n"
               "  - {name: second, read: [a], color: [wide, narrow], fullscreen: second.frag}\n"
               "  - {name: third, read: [wide, narrow], color: [b], fullscreen: third.frag}\n"
               "  - {name: show, copy: {from: b, to: screen}}\n");
    compile_both("frame.yaml", "android", "'a' lives in the attachment of 'b'");
    compare_both("");
    test_run_ok("tilewright run best.pack --extent 64x36 --validate --dump steps && "
                "ls steps/*-third-b.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deferred_example_keeps_its_albedo_in_the_screen),
        cmocka_unit_test(clears_blends_and_masks_hold_on_any_screen),
        cmocka_unit_test(a_slot_follows_its_scale),
        cmocka_unit_test(the_channels_that_a_guest_lacks_stay_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
