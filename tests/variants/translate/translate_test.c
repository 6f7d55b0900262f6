// Other shading languages.
#include "tests/variants/fixture.h"
#include "variants/translate/translate.h"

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
    tw_translation known = {names ? *names : (tw_layout){0}};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_module *module =
        &build->modules.items[build->sets.items[0].variants.items[0].modules[stage]];
    const char *text = tw_translate(test_arena(), &diagnostics, module->words, module->word_count,
                                    language, &known);
    assert_no_errors(&diagnostics);
    tw_diagnostics_free(&diagnostics);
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

static void glsl_es_gets_subgroups_of_one(void **state) {
    (void)state;
    write_glsl(
        "g.frag",
        "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
        "flat in uvec4 mask;\nout uvec4 color;\nvoid main() {\n    color = subgroupOr(mask);\n"
        "#ifdef COUNT\n    color.x = gl_SubgroupSize;\n#endif\n}\n");
    const char *text = translate(build_ok("shaders: {g: {fragment: g.frag}}"), TW_FRAGMENT,
                                 TW_LANGUAGE_GLSL_ES, NULL);
    assert_contains(text, "= varying0;");
    test_run_ok("glslangValidator '%s' >&2", test_write("out.frag", text));
    text = translate(build_ok("shaders: {g: {fragment: g.frag, defines: [COUNT]}}"), TW_FRAGMENT,
                     TW_LANGUAGE_GLSL_ES, NULL);
    assert_contains(text, "tw_subgroup_size = 1u;");
}

static void msl_and_hlsl_have_the_names(void **state) {
    (void)state;
    const tw_build *build = build_pair();
    const tw_layout *names = &build->shaders.items[0].layout;
    assert_contains(translate(build, TW_FRAGMENT, TW_LANGUAGE_MSL, names), "constant Frame& frame");
    assert_contains(translate(build, TW_VERTEX, TW_LANGUAGE_HLSL, names), "cbuffer Frame");
}

static void stages_with_their_own_push_constants_link(void **state) {
    (void)state;
    write_glsl("s.vert", "layout(push_constant) uniform Push { vec4 at; };\n"
                         "out Data { vec4 tint; } data;\n"
                         "void main() { data.tint = gl_Position = at; }\n");
    write_glsl("s.frag", "layout(push_constant) uniform Push { layout(offset = 16) vec4 gain; };\n"
                         "in Data { vec4 tint; } data;\nout vec4 color;\n"
                         "void main() { color = data.tint * gain; }\n");
    const tw_build *build = build_ok("shaders: {s: {vertex: s.vert, fragment: s.frag}}");
    const tw_layout *layout = &build->shaders.items[0].layout;
    test_write("out.vert", translate(build, TW_VERTEX, TW_LANGUAGE_GLSL_ES, layout));
    test_write("out.frag", translate(build, TW_FRAGMENT, TW_LANGUAGE_GLSL_ES, layout));
    test_run_ok("glslangValidator -l out.vert out.frag >&2");
}

static void an_output_is_cut_to_the_width_of_its_input(void **state) {
    (void)state;
    write_glsl("s.vert", "in vec3 at;\nin float unread;\nin ivec2 cell;\n"
                         "out vec4 place;\nflat out ivec2 id;\n"
                         "void main() {\n    place = vec4(at, unread);\n    id = cell;\n"
                         "    if (at.x > 0) return;\n    place.y = 7;\n}\n");
    write_glsl("s.frag", "in vec3 place;\nflat in int id;\nout vec4 color;\n"
                         "void main() { color = vec4(place, id); }\n");
    for (int debug = 0; debug < 2; debug++) {
        const tw_build *build = build_with("desktop", (tw_build_options){.debug = debug},
                                           "shaders: {s: {vertex: s.vert, fragment: s.frag}}")
                                    .build;
        assert_non_null(build);
        const char *vertex = translate(build, TW_VERTEX, TW_LANGUAGE_GLSL_ES, NULL);
        assert_contains(vertex, "flat out int ");
        assert_contains(vertex, "7.0");
        test_write("out.vert", vertex);
        test_write("out.frag", translate(build, TW_FRAGMENT, TW_LANGUAGE_GLSL_ES, NULL));
        test_run_ok("glslangValidator -l out.vert out.frag >&2");
    }
}

static void sets_become_slots_that_every_variant_agrees_on(void **state) {
    (void)state;
    write_glsl("s.frag", "layout(set = 0, binding = 3) uniform sampler2D maps[2];\n"
                         "layout(set = 1, binding = 3) uniform texture2D image;\n"
                         "layout(set = 1, binding = 9) uniform sampler linear;\n"
                         "out vec4 color;\n"
                         "void main() {\n"
                         "    color = texture(sampler2D(image, linear), vec2(0));\n"
                         "#ifdef MAPS\n"
                         "    color *= texture(maps[1], vec2(0));\n"
                         "#endif\n"
                         "}\n");
    const tw_build *build = build_ok("shaders: {s: {fragment: s.frag, keywords: {MAPS: flag}}}");
    const tw_layout *layout = &build->shaders.items[0].layout;
    assert_contains(translate(build, TW_FRAGMENT, TW_LANGUAGE_GLSL_ES, layout),
                    "layout(binding = 5) uniform highp sampler2D image_linear;");
    const char *metal = translate(build, TW_FRAGMENT, TW_LANGUAGE_MSL, layout);
    assert_contains(metal, "image [[texture(2)]]");
    assert_contains(metal, "linear [[sampler(2)]]");
}

static void hlsl_gets_group_counts_and_halves_in_memory(void **state) {
    (void)state;
    write_glsl("s.comp", "#extension GL_EXT_shader_16bit_storage : require\n"
                         "buffer Out { float16_t value; };\n"
                         "void main() { value = float16_t(float(gl_NumWorkGroups.x)); }\n");
    const char *text =
        translate(build_ok("shaders: {s: {compute: s.comp}}"), TW_COMPUTE, TW_LANGUAGE_HLSL, NULL);
    assert_contains(text, "cbuffer SPIRV_Cross_NumWorkgroups");
    assert_contains(text, "Store<half>");
}

static void hlsl_reads_tightly_packed_push_constants_from_a_buffer(void **state) {
    (void)state;
    write_glsl("s.frag", "layout(push_constant) uniform Blur { int tap; float weights[5]; };\n"
                         "layout(set = 1) uniform Frame { float gain; };\nout float color;\n"
                         "void main() { color = weights[tap] * weights[3] * gain; }\n");
    const tw_build *build = build_ok("shaders: {s: {fragment: s.frag}}");
    const char *text =
        translate(build, TW_FRAGMENT, TW_LANGUAGE_HLSL, &build->shaders.items[0].layout);
    assert_contains(text, "ByteAddressBuffer push_constants : register(t0, space2);");
    assert_contains(text, "push_constants.Load<float>(16)");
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
        cmocka_unit_test(glsl_es_gets_subgroups_of_one),
        cmocka_unit_test(msl_and_hlsl_have_the_names),
        cmocka_unit_test(stages_with_their_own_push_constants_link),
        cmocka_unit_test(an_output_is_cut_to_the_width_of_its_input),
        cmocka_unit_test(sets_become_slots_that_every_variant_agrees_on),
        cmocka_unit_test(hlsl_gets_group_counts_and_halves_in_memory),
        cmocka_unit_test(hlsl_reads_tightly_packed_push_constants_from_a_buffer),
        cmocka_unit_test(refuses_what_is_not_spirv),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
