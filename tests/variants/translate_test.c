// Other shading languages.
#include "tests/variants/fixture.h"
#include "variants/translate.h"

#define BLOCK(precision)                                                             \
    "#version 310 es\nprecision " precision " float;\nstruct Fog { vec4 color; };\n" \
    "layout(binding = 0) uniform Frame { vec4 tint; Fog fog; } frame;\n"

static const tw_build *build_pair(void) {
    test_write("s.vert", BLOCK("highp") "in vec4 position;\nout vec2 uv;\n"
                                        "void main() { uv = frame.tint.xy; gl_Position = position "
                                        "* frame.fog.color; }\n");
    test_write("s.frag", BLOCK("mediump") "uniform mediump texture2D image;\nuniform mediump "
                                          "sampler filtering;\nin vec2 uv;\nout vec4 color;\n"
                                          "void main() { color = frame.tint * "
                                          "texture(sampler2D(image, filtering), uv); }\n");
    return build_ok("shaders: {s: {vertex: s.vert, fragment: s.frag}}");
}

static const char *translate(const tw_build *build, tw_stage stage, tw_language language,
                             const tw_layout *names) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_module *module =
        &build->modules.items[build->sets.items[0].variants.items[0].modules[stage]];
    const char *text = tw_translate(test_arena(), &diagnostics, module->words, module->word_count,
                                    language, names);
    assert_no_errors(&diagnostics);
    return text;
}

static void glsl_es_links_whatever_the_precisions(void **state) {
    (void)state;
    const tw_build *build = build_pair();
    const tw_layout *layouts[] = {NULL, &build->shaders.items[0].layout};
    for (size_t i = 0; i < TW_COUNT(layouts); i++) {
        test_write("out.vert", translate(build, TW_VERTEX, TW_LANGUAGE_GLSL_ES, layouts[i]));
        test_write("out.frag", translate(build, TW_FRAGMENT, TW_LANGUAGE_GLSL_ES, layouts[i]));
        test_run_ok("glslangValidator -l out.vert out.frag >&2");
    }
    const char *fragment = test_read(test_path("out.frag"), NULL);
    assert_contains(fragment, "highp vec4 tint;");
    assert_contains(fragment, "highp vec4 color;");
    assert_contains(fragment, " varying0;");
    assert_contains(test_read(test_path("out.vert"), NULL), " varying0;");
}

static void glsl_es_gets_halves_as_floats(void **state) {
    (void)state;
    write_glsl("h.frag", "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n"
                         "in vec4 v;\nout vec4 color;\nvoid main() { color = vec4(max(f16vec4(v) * "
                         "-0.375hf, 1000.0hf)); }\n");
    const char *text = translate(build_ok("shaders: {h: {fragment: h.frag}}"), TW_FRAGMENT,
                                 TW_LANGUAGE_GLSL_ES, NULL);
    assert_contains(text, "-0.375");
    assert_contains(text, "1000.0");
    test_run_ok("glslangValidator '%s' >&2", test_write("out.frag", text));
}

static void msl_and_hlsl_have_the_names(void **state) {
    (void)state;
    const tw_build *build = build_pair();
    const tw_layout *names = &build->shaders.items[0].layout;
    assert_contains(translate(build, TW_FRAGMENT, TW_LANGUAGE_MSL, names), "constant Frame& frame");
    assert_contains(translate(build, TW_VERTEX, TW_LANGUAGE_HLSL, names), "cbuffer Frame");
}

static void refuses_what_is_not_spirv(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_null(
        tw_translate(test_arena(), &diagnostics, (uint32_t[8]){1}, 8, TW_LANGUAGE_MSL, NULL));
    assert_reported(&diagnostics, "cannot-translate");
    tw_diagnostics_free(&diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glsl_es_links_whatever_the_precisions),
        cmocka_unit_test(glsl_es_gets_halves_as_floats),
        cmocka_unit_test(msl_and_hlsl_have_the_names),
        cmocka_unit_test(refuses_what_is_not_spirv),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
