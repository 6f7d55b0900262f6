// What a shader assumes of its pass's resources, against what they are.
#include "tests/images.h"
#include "tests/variants/fixture.h"

#include <string.h>

#define PASS "#include <tw/pass.glsl>\nlayout(location = 0) out vec4 color;\n"
#define SCREEN "resources:\n  screen: {import: present, format: R8G8B8A8_UNORM}\n"

static const char *frame_with_buffer(const char *use, uint32_t bytes) {
    return tw_format(test_arena(),
                     SCREEN "  data: {bytes: %u, import: keep}\n"
                            "passes: [{name: p, color: [screen], %s: [data], fullscreen: s.frag}]",
                     bytes, use);
}

static void a_buffer_must_hold_all_that_is_used(void **state) {
    (void)state;
    static const struct {
        const char *block, *value;
        uint32_t bytes;
    } cases[] = {
        {"TW_BUFFER(data) { vec4 pad[8]; vec4 v; };", "v", 144},
        {"TW_BUFFER(data) { vec3 v[4]; };", "v[int(gl_FragCoord.x)]", 60},
        {"TW_BUFFER(data) { vec4 v; vec4 unused[8]; };", "v", 16},
        {"TW_BUFFER(data) { vec4 head; vec2 v[]; };", "v[int(gl_FragCoord.x)]", 24},
        {"TW_BUFFER(data) { float v[]; };", "v[100]", 404},
        {"struct S { float f; mat3 m; }; TW_BUFFER(data) { S s[2]; };", "s[1].m[2]", 124},
        {"TW_UNIFORMS(data) { float v[4]; };", "v[3]", 52},
        {"TW_UNIFORMS(data) { layout(row_major) mat2x4 m; };", "m[0]", 52},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const char *use = strstr(cases[i].block, "TW_BUFFER") ? "storage_read" : "uniforms";
        write_glsl("s.frag",
                   tw_format(test_arena(), PASS "%s\nvoid main() { color = vec4(length(%s)); }\n",
                             cases[i].block, cases[i].value));
        build_ok(frame_with_buffer(use, cases[i].bytes));
        const tw_diagnostic *error =
            build_error(frame_with_buffer(use, cases[i].bytes - 4), "buffer-too-small");
        assert_int_equal(error->line, 4);
        assert_contains(error->text, tw_format(test_arena(), "uses %u bytes", cases[i].bytes));
    }
}

static void that_holds_for_each_variant_and_setting(void **state) {
    (void)state;
    write_glsl("s.frag",
               PASS "TW_BUFFER(data) { vec4 v[N]; };\nvoid main() { color = v[N - 1]; }\n");
#define SIZED(values)                                                       \
    SCREEN "  data: {bytes: 64, import: keep}\n"                            \
           "shaders: {s: {fragment: s.frag, keywords: {N: {values: " values \
           ", specialization: true}}}}\n"                                   \
           "passes: [{name: p, color: [screen], storage_read: [data], fullscreen: s}]\n"
    assert_contains(build_error(SIZED("[4, 5]"), "buffer-too-small")->text, "N=5");
    build_error(SIZED("[4]") "options: {small: [false, true]}\n"
                             "overrides: {small: {resources: {data: {bytes: 32}}}}",
                "buffer-too-small");
    write_glsl("s.frag",
               PASS "TW_BUFFER(data) { vec4 v[]; };\nvoid main() { color = v[N - 1]; }\n");
    assert_contains(build_error(SIZED("[4, 5]"), "buffer-too-small")->text, "N=5");
    build_ok(SIZED("[3, 4]"));
}

static void an_indirect_dispatch_needs_three_counts(void **state) {
    (void)state;
    write_glsl("s.comp", "void main() {}\n");
#define INDIRECT(bytes)                                                                      \
    "resources: {counts: {bytes: " bytes ", import: keep}, out: {bytes: 4, export: true}}\n" \
    "passes: [{name: p, compute: s.comp, indirect: [counts], storage_write: [out]}]"
    build_ok(INDIRECT("12"));
    build_error(INDIRECT("8"), "buffer-too-small");
}

static void an_own_subpass_input_must_be_attached(void **state) {
    (void)state;
    const char *frame = SCREEN "  g: {channels: 4}\n"
                               "passes:\n  - {name: fill, color: [g]}\n"
                               "  - {name: light, read: [g], color: [screen], fullscreen: s.frag}";
#define INPUT(index)                                                                         \
    PASS "layout(input_attachment_index = " index ", binding = 0) uniform subpassInput g;\n" \
         "void main() { color = subpassLoad(g); }\n"
    write_glsl("s.frag", INPUT("0"));
    assert_int_equal(build_error(frame, "input-not-attached")->line, 4);
    assert_non_null(build_with("mali-g76", (tw_build_options){0}, frame).build);
    build_ok("shaders: {alone: {fragment: s.frag}}");
    write_glsl("s.frag", INPUT("1"));
    assert_reported(build_with("mali-g76", (tw_build_options){0}, frame).diagnostics,
                    "input-not-attached");
}

static const tw_diagnostics *ask_for(const char *name) {
    write_glsl("s.frag", tw_format(test_arena(),
                                   PASS "#define SOURCE blom\nvoid main() {\n color = vec4(0);\n"
                                        "#if TW_HAS(%s)\n color.r = 1;\n#endif\n}\n",
                                   name));
    built result =
        build_with("desktop", (tw_build_options){0},
                   SCREEN "  bloom: {channels: 4}\n  gloom: {channels: 4}\n"
                          "passes:\n  - {name: a, color: [bloom, gloom]}\n"
                          "  - {name: b, read: [bloom], color: [screen], fullscreen: s.frag}");
    assert_non_null(result.build);
    return result.diagnostics;
}

static void a_near_name_in_tw_has_gets_a_warning(void **state) {
    (void)state;
    static const char *const slips[] = {"Bloom", "blomo", "SOURCE"};
    for (size_t i = 0; i < TW_COUNT(slips); i++) {
        const tw_diagnostic *warning = assert_reported(ask_for(slips[i]), "has-typo");
        assert_int_equal(warning->line, 7);
        assert_contains(warning->hint, "'bloom'");
    }
    static const char *const meant[] = {"bloom", "gloom", "bloom2", "shadow"};
    for (size_t i = 0; i < TW_COUNT(meant); i++) {
        const tw_diagnostics *said = ask_for(meant[i]);
        for (uint32_t k = 0; k < said->list.count; k++)
            assert_string_not_equal(said->list.items[k].id, "has-typo");
    }
}

static void an_own_vertex_stage_leaves_what_is_under_it(void **state) {
    (void)state;
    write_glsl("red.frag", PASS "void main() { color = vec4(1, 0, 0, 1); }\n");
    write_glsl("s.frag", PASS "void main() { color = vec4(0, 1, 0, 1); }\n");
    write_glsl(
        "s.vert",
        "void main() { gl_Position = vec4((ivec2(2, 1) * gl_VertexIndex & 2) / 2 - 1, 0, 1); }\n");
#define BADGE(more)                                                              \
    SCREEN "shaders: {badge: {vertex: s.vert, fragment: s.frag}}\n"              \
           "passes:\n  - {name: under, color: [screen], fullscreen: red.frag}\n" \
           "  - {name: badge, color: [screen], fullscreen: badge" more "}\n"
    test_write("badge.yaml", "tilewright: 1\n" BADGE(""));
    test_run_ok("tilewright compile badge.yaml -p android -o s.pack && "
                "tilewright run s.pack --validate --poison --extent 8x8 -o s.png");
    test_image image = test_read_png("s.png");
    assert_memory_equal(test_texel(image, 0, 0), ((float[]){0, 1, 0}), 3 * sizeof(float));
    assert_memory_equal(test_texel(image, 7, 7), ((float[]){1, 0, 0}), 3 * sizeof(float));
    assert_int_equal(build_ok(BADGE(", covers: true"))->sets.count, 1);
}

static bool fallback_is_one_texel(const char *use, const char *value) {
    write_glsl("s.frag", tw_format(test_arena(),
                                   PASS "layout(binding = 0) uniform sampler2D own;\n"
                                        "void main() { color = %s; }\n",
                                   value));
    built result = build_with("desktop", (tw_build_options){0},
                              tw_format(test_arena(),
                                        SCREEN "  glow: {channels: 4, fallback: [1, 0, 0, 1]}\n"
                                               "passes: [{name: p, color: [screen], %s}]",
                                        use));
    assert_no_errors(result.diagnostics);
    const tw_plan *plan = result.program->plans;
    const tw_plan_resource *constant = plan->resources.items;
    while (constant < plan->resources.items + plan->resources.count &&
           constant->role != TW_ROLE_CONSTANT)
        constant++;
    assert_true(constant < plan->resources.items + plan->resources.count);
    return constant->size.kind == TW_SIZE_PIXELS;
}

static void a_fallback_has_every_texel_that_could_be_fetched(void **state) {
    (void)state;
#define SAMPLED "texture(TW_TEXTURE(glow), vec2(0))"
#define FETCHED "texelFetch(own, ivec2(gl_FragCoord.xy), 0)"
    const char *samples = "sample: [glow], fullscreen: s.frag";
    assert_true(fallback_is_one_texel(samples, SAMPLED " + texture(own, vec2(0))"));
    assert_false(fallback_is_one_texel(samples, FETCHED));
    assert_false(fallback_is_one_texel(samples, SAMPLED " + textureSize(own, 0).x"));
    assert_false(fallback_is_one_texel("read: [glow], fullscreen: s.frag", FETCHED));
    assert_false(fallback_is_one_texel("sample: [glow]", "vec4(0)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_must_hold_all_that_is_used),
        cmocka_unit_test(that_holds_for_each_variant_and_setting),
        cmocka_unit_test(an_indirect_dispatch_needs_three_counts),
        cmocka_unit_test(an_own_subpass_input_must_be_attached),
        cmocka_unit_test(a_near_name_in_tw_has_gets_a_warning),
        cmocka_unit_test(an_own_vertex_stage_leaves_what_is_under_it),
        cmocka_unit_test(a_fallback_has_every_texel_that_could_be_fetched),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
