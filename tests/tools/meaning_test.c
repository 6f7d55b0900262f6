// What a description's words come to in the picture, the pack and the messages.
#include "tests/images.h"

#include <string.h>

#define SCREEN "resources: {screen: {import: present, format: R8G8B8A8_UNORM}}\n"
#define COMPILE "tilewright compile frame.yaml -p android -o frame.pack -q "

static void write_frame(const char *text) {
    test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", text));
}

static void write_fragment(const char *name, const char *above, const char *body) {
    test_write(
        name,
        tw_format(test_arena(),
                  "#version 450\n#include <tw/pass.glsl>\n%s\nlayout(location = 0) out vec4 c;\n"
                  "void main() {\nc = vec4(0);\n%s\n}\n",
                  above, body));
}

static void write_macro_frame(const char *options, const char *defines) {
    write_frame(tw_format(test_arena(),
                          "options: {%s}\n" SCREEN
                          "passes: [{name: p, color: screen, fullscreen: s.frag, defines: %s}]\n",
                          options, defines));
}

// Each condition lights one channel.
static void write_conditions(const char *above, const char *red, const char *green,
                             const char *blue) {
    write_fragment("s.frag", above,
                   tw_format(test_arena(),
                             "#if %s\nc.r = 1;\n#endif\n#ifdef NEVER\n#elif %s\nc.g = "
                             "1;\n#endif\n#if !(%s)\n#else\nc.b = 1;\n#endif",
                             red, green, blue));
}

static const float *draw(const char *flags) {
    test_run_ok("tilewright run frame.pack -o frame.png --extent 16x16 %s", flags);
    return test_texel(test_read_png("frame.png"), 8, 8);
}

static void assert_lit(const char *flags, const char *channels) {
    const float *texel = draw(flags);
    assert_string_equal(tw_format(test_arena(), "%s%s%s", texel[0] > 0.5F ? "r" : "",
                                  texel[1] > 0.5F ? "g" : "", texel[2] > 0.5F ? "b" : ""),
                        channels);
}

static void assert_refused(const char *id, const char *words) {
    test_result result = test_run(COMPILE);
    assert_contains(result.errors, tw_format(test_arena(), "[%s]", id));
    assert_contains(result.errors, words);
    assert_int_equal(result.status, 1);
}

static void every_spelling_of_a_boolean_is_one_or_zero(void **state) {
    (void)state;
    write_macro_frame("fur: [on, off]", "[FUR=$fur, WET=Yes, {DRY: no}]");
    write_conditions("", "FUR", "WET == 1 && !DRY", "FUR == on");
    test_run_ok(COMPILE);
    assert_lit("", "rgb");
    assert_lit("--set fur=off", "g");
    write_conditions("", "defined(DRY)", "0", "0");
    assert_contains(test_run_ok(COMPILE).errors, "write #if DRY");
}

static void conditions_know_an_options_names(void **state) {
    (void)state;
    write_macro_frame("quality: {values: [off, low, medium, high], default: medium}",
                      "{Q: $quality}");
    test_write("tiers.glsl",
               "#define AT_LEAST(tier) (Q >= tier)\n#if Q == medium\n#define MIDDLE\n#endif\n");
    write_conditions("#include \"tiers.glsl\"\nfloat high = 2.0;", "Q == high", "AT_LEAST(medium)",
                     "Q && !defined(MIDDLE)");
    test_run_ok(COMPILE);
    assert_lit("", "g");
    assert_lit("--set quality=high", "rgb");
    assert_lit("--set quality=low", "b");
    assert_lit("--set quality=off", "");
}

static void a_name_stays_a_name_in_code(void **state) {
    (void)state;
    write_macro_frame("curve: [soft, hard]", "[CURVE=$curve, MODE=fast]");
    write_fragment("s.frag", "float soft() { return 0.0; }\nfloat hard() { return 1.0; }",
                   "#if CURVE != soft\nc.r = CURVE();\n#endif\n#if MODE == slow\nc.g = 1;\n#endif\n"
                   "#if MODE == fast\nc.b = float(__LINE__ == 15);\n#endif");
    test_run_ok(COMPILE);
    assert_lit("", "b");
    assert_lit("--set curve=hard", "rb");
}

static void a_shaders_own_numbers_stand(void **state) {
    (void)state;
    write_macro_frame("quality: [high, low]", "{Q: $quality}");
    write_conditions("#define high 7", "Q == 7", "Q == 0", "Q > low");
    test_run_ok(COMPILE);
    assert_lit("", "rb");
    assert_lit("--set quality=low", "g");
}

static void a_comparison_that_cannot_be_meant_is_refused(void **state) {
    (void)state;
    write_macro_frame("quality: [high, medium, low]", "{Q: $quality, MODE: fast}");
    write_conditions("", "Q == hihg", "0", "0");
    assert_refused("unknown-value", "did you mean 'high'?");
    write_conditions("", "Q >= medium", "0", "0");
    assert_refused("wrong-order", "{values: [low, medium, high], default: high}");
    write_conditions("", "MODE > slow", "0", "0");
    assert_refused("cannot-compare", "whole value is an option");
    write_conditions("#define AT_LEAST(tier) (Q >= tier)", "AT_LEAST(medium)", "0", "0");
    assert_refused("wrong-order", "{values: [low, medium, high], default: high}");
    write_conditions("#define BEST (Q == hihg)", "BEST", "0", "0");
    assert_refused("unknown-value", "did you mean 'high'?");
    write_macro_frame("quality: [very-low, very-high]", "{Q: $quality}");
    write_conditions("", "Q == very-high", "0", "0");
    assert_refused("cannot-compare", "with _ instead of -");
}

static void names_are_compared_through_macros(void **state) {
    (void)state;
    write_macro_frame("fur: [on, off], quality: [low, high]",
                      "{MODE: slow, OTHER: quick, FUR: $fur, Q: $quality, TOP: \"(Q == high)\","
                      " BEST: \"($quality == high)\"}");
    write_conditions("#define FAST (MODE == fast)\n#define BOTH(a, b) ((a) == (b))\n"
                     "#define IS(x) BOTH(x, MODE)\n#define FURRY (FUR == on)",
                     "FAST || IS(rapid) || MODE == OTHER", "IS(slow) && FURRY", "BEST");
    test_run_ok(COMPILE);
    assert_lit("", "g");
    assert_lit("--set fur=off --set quality=high", "b");
    write_fragment("s.frag", "#define TWICE (TWICE + TWICE)",
                   "#if TOP\nc.r = 1;\n#endif\n#if 0\n#if TWICE\n#endif\n#endif");
    test_run_ok(COMPILE);
    assert_lit("", "");
    assert_lit("--set quality=high", "r");
}

static void write_override(const char *keywords) {
    write_frame(
        tw_format(test_arena(),
                  "shaders: {s: {fragment: s.frag, keywords: {SHADOWS: [NONE, PCF, PCSS]}}}\n"
                  "overrides: {mobile: {shaders: {s: {keywords: %s}}}}\n",
                  keywords));
}

static void an_override_adds_only_keywords_that_the_shader_has(void **state) {
    (void)state;
    write_conditions("", "SHADOWS_PCF", "FUR", "SHADOWS_PCSS");
    write_override("{SHADOW: [NONE]}");
    assert_refused("unknown-keyword", "did you mean 'SHADOWS'?");
    write_override("{SHADOWS: [NONE, PFC]}");
    assert_refused("unknown-keyword", "did you mean 'PCF'?");
    write_override("{FUR: flag, SHADOWS: [HARD, PCF]}");
    test_run_ok(COMPILE);
}

// Red is 0.5 where the two agree, and a difference shows a thousand times as large.
static void a_fallback_is_the_same_sampled_and_read(void **state) {
    (void)state;
    const char *images[] = {"fallback: 2",
                            "fallback: -1",
                            "fallback: 0.123",
                            "encoding: srgb, fallback: 0.0004",
                            "channels: 3, encoding: ufloat, bits: 5, fallback: -3",
                            "encoding: float, fallback: 1e6"};
    write_fragment("s.frag", "",
                   "c.r = 0.5 + 1000 * (texture(TW_TEXTURE(a), vec2(0.5)).r - TW_READ(b).r);");
    for (size_t i = 0; i < TW_COUNT(images); i++) {
        write_frame(tw_format(
            test_arena(),
            "resources: {screen: {import: present, format: R8G8B8A8_UNORM}, a: {%s}, b: {%s}}\n"
            "passes:\n- {name: off, color: [a, b], when: desktop}\n"
            "- {name: p, sample: a, read: b, color: screen, fullscreen: s.frag}\n",
            images[i], images[i]));
        test_run_ok(COMPILE);
        assert_between(draw("")[0], 0.49, 0.51);
    }
}

static void one_level_of_bloom_is_its_threshold(void **state) {
    (void)state;
    write_fragment("s.frag", "",
                   "c = vec4(texture(TW_TEXTURE(bloom_mip0), vec2(0.5)).rgb / 4, 1);");
    write_frame("resources:\n  screen: {import: present, format: R8G8B8A8_UNORM}\n"
                "  hdr: {encoding: float, clear: 3}\n  depth: {depth: 16}\n"
                "passes:\n- {name: draw, color: hdr, depth: depth}\n"
                "- {use: <tw/bloom.yaml>, with: {levels: 1, threshold: 1}}\n"
                "- {use: <tw/hiz.yaml>, with: {levels: 1}}\n"
                "- {name: p, sample: bloom.mip0, color: screen, fullscreen: s.frag}\n");
    test_run_ok(COMPILE);
    assert_between(draw("")[0], 0.49, 0.51);
}

// How many of the shader's four variants the pass has.
static int count_variants(const char *pass) {
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += !test_run("tilewright extract frame.pack --shader s --stage fragment --pass '%s' "
                           "--set FUR=%d --set FOG=%s -o s.spv",
                           pass, i % 2, i / 2 ? "EXP" : "NONE")
                      .status;
    return count;
}

static const char *compile_with_usage(const char *text) {
    test_write("game.usage", text);
    return test_run_ok(COMPILE "--usage game.usage").errors;
}

static void a_stale_pass_in_a_usage_file_strips_nothing(void **state) {
    (void)state;
    write_conditions("", "FUR", "FOG_EXP", "0");
    write_frame(SCREEN "shaders: {s: {fragment: s.frag, keywords: {FUR: flag, FOG: [NONE, EXP]}}}\n"
                       "passes:\n- {name: opaque, color: screen, shaders: s}\n"
                       "- {name: far sky, color: screen, shaders: s}\n"
                       "- {name: extra, color: screen, shaders: s, when: desktop}\n");
    const char *stale[] = {"gbuffer", "Opaque"};
    for (size_t i = 0; i < TW_COUNT(stale); i++) {
        const char *errors = compile_with_usage(
            tw_format(test_arena(), "tilewright-usage 1\ns %s FUR=1\ns \"far sky\"\n", stale[i]));
        assert_contains(errors, "game.usage:2:1: warning");
        assert_contains(errors, "strips nothing in 'opaque'");
        assert_int_equal(count_variants("opaque"), 4);
        assert_int_equal(count_variants("far sky"), 2);
    }
    assert_string_equal(
        compile_with_usage("tilewright-usage 1\r# a remark\rS opaque fur=1 FOG=exp\rs extra\r"),
        "");
    assert_int_equal(count_variants("opaque"), 1);
    test_run_ok("tilewright extract frame.pack --shader s --stage fragment --pass opaque --set "
                "FUR=1 --set FOG=EXP -o s.spv");
}

static void explain_warns_of_its_own_setting_alone(void **state) {
    (void)state;
    write_conditions("", "defined(LIGHTS)", "0", "0");
    write_frame("options: {msaa: [4, 1], fog: [true, false]}\n"
                "resources: {screen: {import: present}, a: {samples: $msaa}, b: {}}\n"
                "shaders: {s: {fragment: s.frag, keywords: {LIGHTS: [1, 2]}}}\n"
                "passes:\n- {name: first, color: a}\n- {name: copy, sample: a, color: b}\n"
                "- {name: second, sample: b, color: a}\n- {name: show, sample: a, color: screen}\n"
                "- {name: fog, color: screen, shaders: s, when: fog}\n");
    for (int i = 0; i < 4; i++) {
        test_result result = test_run_ok("tilewright explain frame.yaml -p mali-g76 --format json "
                                         "--set msaa=%d --set fog=%d",
                                         i % 2 ? 4 : 1, i / 2);
        const char *texts[] = {result.output, result.errors};
        for (size_t k = 0; k < TW_COUNT(texts); k++) {
            assert_int_equal(strstr(texts[k], "compression-lost") != NULL, i % 2);
            assert_int_equal(strstr(texts[k], "always-defined") != NULL, i / 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_boolean_is_one_or_zero),
        cmocka_unit_test(conditions_know_an_options_names),
        cmocka_unit_test(names_are_compared_through_macros),
        cmocka_unit_test(a_name_stays_a_name_in_code),
        cmocka_unit_test(a_shaders_own_numbers_stand),
        cmocka_unit_test(a_comparison_that_cannot_be_meant_is_refused),
        cmocka_unit_test(an_override_adds_only_keywords_that_the_shader_has),
        cmocka_unit_test(a_fallback_is_the_same_sampled_and_read),
        cmocka_unit_test(one_level_of_bloom_is_its_threshold),
        cmocka_unit_test(a_stale_pass_in_a_usage_file_strips_nothing),
        cmocka_unit_test(explain_warns_of_its_own_setting_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
