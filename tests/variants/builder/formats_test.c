// The TW_COLORn_ macros name the format that an attachment has at run time, judged by the picture.
#include "pack/reader.h"
#include "support/text.h"
#include "tests/device/modest.h"
#include "tests/images.h"
#include "tests/variants/fixture.h"

#include <jansson.h>

// Red, green and blue say which macro the shader saw. They are 0 or 1, so no encoding changes them.
#define SEEN                                                                            \
    "#if defined(TW_COLOR0_R8G8B8A8_SRGB) || defined(TW_COLOR0_B8G8R8A8_SRGB)\n"        \
    "#define SEEN vec4(1, 0, 0, 1)\n#elif defined(TW_COLOR0_R8G8B8A8_UNORM)\n"          \
    "#define SEEN vec4(0, 1, 0, 1)\n#elif defined(TW_COLOR0_B10G11R11_UFLOAT_PACK32)\n" \
    "#define SEEN vec4(1, 1, 0, 1)\n#else\n#define SEEN vec4(0, 0, 1, 1)\n#endif\n"
enum { SRGB = 0xFF0000, UNORM = 0x00FF00, PACKED_FLOAT = 0xFFFF00, UNNAMED = 0x0000FF };

#define SCREEN "screen: {import: present, format: R8G8B8A8_SRGB}"
#define TEN_BITS "--format A2B10G10R10_UNORM_PACK32"
#define DIRECT "resources: {" SCREEN "}\npasses: [{name: p, color: [screen], fullscreen: s.frag}]\n"

static void write_fragment(const char *name, const char *before, const char *body) {
    write_glsl(name, tw_format(test_arena(),
                               "#include <tw/pass.glsl>\n%slayout(location = 0) out vec4 color;\n"
                               "void main() {\n%s\n}\n",
                               before, body));
}

static void compile(const char *platform, const char *description) {
    test_write("f.yaml", tw_format(test_arena(), "tilewright: 1\n%s", description));
    test_result result = test_run_ok("tilewright compile f.yaml -p %s -o f.pack", platform);
    assert_lacks(result.errors, "error");
}

// The picture's colour, as 0xRRGGBB.
static uint32_t draw(const char *flags) {
    test_run_ok("tilewright run f.pack --validate --poison --extent 8x4 -o f.png %s", flags);
    const float *texel = test_texel(test_read_png("f.png"), 1, 1);
    uint32_t color = 0;
    for (uint32_t i = 0; i < 3; i++)
        color = color << 8 | (uint32_t)(texel[i] * 255 + 0.5f);
    return color;
}

static tw_packed open_pack(void) {
    size_t size = 0;
    const char *bytes = test_read(test_path("f.pack"), &size);
    tw_packed pack;
    char message[TW_PACKED_MESSAGE_SIZE];
    assert_int_equal(tw_packed_open(&pack, bytes, size, NULL, message), 0);
    return pack;
}

static void assert_programs(uint32_t programs, uint32_t alternatives) {
    tw_packed pack = open_pack();
    assert_int_equal(pack.programs.count, programs);
    assert_int_equal(pack.alternatives.count, alternatives);
    tw_packed_close(&pack);
}

static void a_shader_encodes_only_for_a_screen_that_does_not(void **state) {
    (void)state;
    write_fragment("s.frag", "",
                   "color = vec4(vec3(0.2158), 1);\n#ifndef TW_COLOR0_R8G8B8A8_SRGB\n"
                   "color.rgb = 1.055 * pow(color.rgb, vec3(1 / 2.4)) - 0.055;\n#endif");
    compile("android", DIRECT);
    assert_int_equal(draw(""), 0x808080);
    assert_int_equal(draw("--format R8G8B8A8_UNORM"), 0x808080);
    assert_int_equal(draw("--format B8G8R8A8_UNORM --rotate 90 --backend dynamic"), 0x808080);
}

static void each_format_gets_its_own_macro_from_a_cold_or_warm_cache(void **state) {
    (void)state;
    write_fragment("s.frag", SEEN, "color = SEEN;");
    compile("desktop", DIRECT);
    test_run_ok("mv f.pack cold.pack");
    compile("desktop", DIRECT);
    test_run_ok("cmp f.pack cold.pack");
    assert_programs(4, 5);
    assert_int_equal(draw("--format B8G8R8A8_SRGB"), SRGB);
    assert_int_equal(draw("--format R8G8B8A8_UNORM --rotate 270"), UNORM);
    assert_int_equal(draw(TEN_BITS), UNNAMED);

    json_t *report =
        json_loads(test_run_ok("tilewright report f.pack --format json").output, 0, NULL);
    json_t *shader = json_object_get(json_object_get(report, "shaders"), "s.frag");
    assert_int_equal(json_array_size(json_object_get(shader, "variant_list")), 1);
    json_decref(report);
}

static void samples_take_the_format_of_the_screen_that_they_resolve_into(void **state) {
    (void)state;
    write_fragment("s.frag", SEEN, "color = SEEN;");
    compile("android", "options: {msaa: [4, 1]}\n"
                       "resources: {" SCREEN ", scene: {format: R8G8B8A8_SRGB, samples: $msaa}}\n"
                       "passes:\n  - {name: p, color: [scene], fullscreen: s.frag}\n"
                       "  - {name: show, copy: {from: scene, to: screen}}\n");
    assert_int_equal(draw(""), SRGB);
    assert_int_equal(draw("--format R8G8B8A8_UNORM"), UNORM);
    assert_int_equal(draw(TEN_BITS " --rotate 90 --backend dynamic"), UNNAMED);
    assert_int_equal(draw("--format R8G8B8A8_UNORM --frames 2 --set msaa=1@1"), UNORM);
}

static void an_option_may_move_a_pass_on_and_off_the_screen(void **state) {
    (void)state;
    write_fragment("s.frag", SEEN, "color = SEEN;");
    write_fragment("show.frag", "", "color = TW_READ(scene);");
    compile("desktop", "options: {post: [false, true]}\n"
                       "resources: {" SCREEN ", scene: {format: R8G8B8A8_SRGB}}\n"
                       "passes:\n  - {name: p, color: [scene], fullscreen: s.frag}\n"
                       "  - {name: show, when: post, read: [scene], color: [screen],"
                       " fullscreen: show.frag}\n"
                       "  - {name: copy, when: not post, copy: {from: scene, to: screen}}\n");
    assert_int_equal(draw("--format R8G8B8A8_UNORM"), UNORM);
    assert_int_equal(draw("--format R8G8B8A8_UNORM --set post=true"), SRGB);
}

static void a_substitute_format_gets_its_own_macro(void **state) {
    (void)state;
    write_fragment("s.frag", SEEN, "color = SEEN;");
    write_fragment("show.frag", "", "color = TW_READ(hdr);");
    compile("mali-g76", "resources: {" SCREEN ", hdr: {channels: 3, bits: 5, encoding: ufloat}}\n"
                        "passes:\n  - {name: p, color: [hdr], fullscreen: s.frag}\n"
                        "  - {name: show, read: [hdr], color: [screen], fullscreen: show.frag}\n");
    assert_int_equal(draw(""), PACKED_FLOAT);
    test_use_device("android");
    assert_int_equal(draw(""), UNNAMED);
}

static int use_usual_device(void **state) {
    (void)state;
    test_use_device(NULL);
    return 0;
}

static void the_plan_allows_for_what_only_an_alternative_does(void **state) {
    (void)state;
    write_fragment("red.frag", "", "color = vec4(1, 0, 0, 1);");
    write_fragment("s.frag", "",
                   "color = vec4(0, 1, 0, 1);\n#ifdef TW_COLOR0_R8G8B8A8_UNORM\ndiscard;\n#endif");
    compile("android", "resources: {" SCREEN ", scene: {format: R8G8B8A8_SRGB}}\n"
                       "passes:\n  - {name: under, color: [scene], fullscreen: red.frag}\n"
                       "  - {name: p, color: [scene], fullscreen: s.frag}\n"
                       "  - {name: show, copy: {from: scene, to: screen}}\n");
    assert_int_equal(draw("--format R8G8B8A8_UNORM"), 0xFF0000);

    write_glsl("s.vert",
               "#include <tw/pass.glsl>\nlayout(location = 0) out vec4 tint;\n"
               "void main() {\n tint = vec4(0);\n#ifdef TW_COLOR0_R8G8B8A8_UNORM\n"
               " tint = texelFetch(TW_TEXTURE(noise), ivec2(3), 0);\n#endif\n"
               " gl_Position = vec4((ivec2(2, 1) * gl_VertexIndex & 2) * 2 - 1, 0, 1);\n}\n");
    write_fragment("s.frag", "layout(location = 0) in vec4 tint;\n", "color = tint;");
    compile("android", "resources: {" SCREEN ", noise: {format: R8G8B8A8_UNORM}}\n"
                       "shaders: {s: {vertex: s.vert, fragment: s.frag}}\n"
                       "passes:\n  - {name: make, color: [noise], fullscreen: red.frag}\n"
                       "  - {name: p, sample: [noise], color: [screen], fullscreen: s}\n");
    assert_int_equal(draw("--format R8G8B8A8_UNORM"), 0xFF0000);
}

static void a_format_that_does_not_compile_fails_only_where_it_is_met(void **state) {
    (void)state;
    static const char *const faults[] = {"#error no such screen\n#define SEEN vec4(0)",
                                         "layout(location = 5) in vec4 SEEN;"};
    for (size_t i = 0; i < TW_COUNT(faults); i++) {
        write_fragment("s.frag",
                       tw_format(test_arena(),
                                 "#ifdef TW_COLOR0_R8G8B8A8_SRGB\n#define SEEN vec4(1, 0, 0, 1)\n"
                                 "#elif defined(TW_COLOR0_B8G8R8A8_UNORM)\n%s\n"
                                 "#else\n#define SEEN vec4(0, 0, 1, 1)\n#endif\n",
                                 faults[i]),
                       "color = SEEN;");
        compile("desktop", DIRECT);
        assert_int_equal(draw(TEN_BITS), UNNAMED);
        test_result result = test_run("tilewright run f.pack --format B8G8R8A8_UNORM -o f.png");
        assert_int_not_equal(result.status, 0);
        assert_contains(result.errors, "'s.frag' does not compile for the formats");
    }
}

static void formats_that_change_nothing_cost_nothing(void **state) {
    (void)state;
    assert_true(tw_format_count <= 8 * sizeof((tw_possible_formats){0}.bits));
    write_fragment("s.frag", "#include <tw/dither.glsl>\n", "color = vec4(1);");
    compile("desktop", DIRECT);
    assert_programs(1, 0);
    write_fragment("s.frag", SEEN, "color = SEEN;");
    compile("desktop", "resources: {kept: {format: R8G8B8A8_SRGB, export: host}}\n"
                       "passes: [{name: p, color: [kept], fullscreen: s.frag}]\n");
    assert_programs(1, 0);
}

static void too_many_combinations_still_tell_the_screens_apart(void **state) {
    (void)state;
    tw_text before = {test_arena()};
    tw_append(&before, "%s", SEEN);
    for (uint32_t output = 1; output < 4; output++)
        for (uint32_t i = 0; i < tw_format_count; i++)
            tw_append(&before, "#ifdef TW_COLOR%u_%s\n#endif\n", output, tw_formats[i].name);
    write_fragment("s.frag", before.data, "color = SEEN;");
    compile("desktop",
            "resources: {" SCREEN ", a: &small {channels: 1, bits: 4}, b: *small, c: *small}\n"
            "passes: [{name: p, color: [screen, a, b, c], fullscreen: s.frag}]\n");
    tw_packed pack = open_pack();
    assert_in_range(pack.alternatives.count, 129, TW_PACKED_MAX_ALTERNATIVES);
    tw_packed_close(&pack);
    assert_int_equal(draw("--format R8G8B8A8_UNORM"), UNORM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_encodes_only_for_a_screen_that_does_not),
        cmocka_unit_test(each_format_gets_its_own_macro_from_a_cold_or_warm_cache),
        cmocka_unit_test(samples_take_the_format_of_the_screen_that_they_resolve_into),
        cmocka_unit_test(an_option_may_move_a_pass_on_and_off_the_screen),
        cmocka_unit_test_teardown(a_substitute_format_gets_its_own_macro, use_usual_device),
        cmocka_unit_test(the_plan_allows_for_what_only_an_alternative_does),
        cmocka_unit_test(a_format_that_does_not_compile_fails_only_where_it_is_met),
        cmocka_unit_test(formats_that_change_nothing_cost_nothing),
        cmocka_unit_test(too_many_combinations_still_tell_the_screens_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
