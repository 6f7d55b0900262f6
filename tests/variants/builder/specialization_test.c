// Specialization keywords that size or lay out something, judged by what the driver computes.
#include "tests/images.h"
#include "tests/variants/fixture.h"

#define WORDS 64
#define SPECIALIZED(values) "keywords: {N: {values: " values ", specialization: true}}"
#define ONE_THREAD "layout(local_size_x = 1) in;\n"
#define WORDS_OUT "TW_BUFFER(out) { uint w[]; };\n"

// Runs a compute shader with N at `value`, in a pack whose other pass has N at 2, the default.
static const uint32_t *compute_with(const char *body, int value, const char *flags) {
    write_glsl("s.comp", tw_format(test_arena(), "#include <tw/pass.glsl>\n%s", body));
    test_write(
        "compute.yaml",
        tw_format(
            test_arena(),
            "tilewright: 1\nresources: {out: {bytes: %d, export: host}, spare: "
            "{bytes: 1024, export: host}}\n"
            "shaders: {s: {compute: s.comp, " SPECIALIZED(
                "[2, 4, 16]") "}}\n"
                              "passes:\n"
                              "  - {name: a, compute: s, storage_write: [out], keywords: {N: %d}}\n"
                              "  - {name: b, compute: s, storage_write: [{resource: spare, as: "
                              "out}]}\n",
            WORDS * 4, value));
    test_run_ok("tilewright compile compute.yaml -p desktop -o s.pack %s && "
                "tilewright run s.pack --validate --save out=out.bin",
                flags);
    return (const uint32_t *)test_read(test_path("out.bin"), NULL);
}

static void the_dispatch_fits_each_group_size(void **state) {
    (void)state;
    const char *body =
        "layout(constant_id = 0) const int N = 8;\n"
        "layout(local_size_x_id = 0) in;\n" WORDS_OUT "shared uint ids[gl_WorkGroupSize.x * 2];\n"
        "void main() {\n"
        "    ids[gl_LocalInvocationID.x + N] = gl_GlobalInvocationID.x;\n"
        "    barrier();\n"
        "    w[gl_GlobalInvocationID.x] = ids[2 * N - 1] + 1;\n"
        "}\n";
    const uint32_t *words = compute_with(body, 4, "");
    for (uint32_t i = 0; i < WORDS; i++)
        assert_int_equal(words[i], i / 4 * 4 + 4);
    const tw_variant *variants =
        build_ok("resources: {out: {bytes: 256, export: host}}\n"
                 "shaders: {s: {compute: s.comp, " SPECIALIZED(
                     "[2, 16]") "}}\n"
                                "passes: [{name: a, compute: s, storage_write: [out]}]")
            ->sets.items[0]
            .variants.items;
    assert_true(variants[0].local_size[0] == 2 && variants[0].shared_bytes == 16);
    assert_true(variants[1].local_size[0] == 16 && variants[1].shared_bytes == 128);
}

#define FILL \
    "void main() {\n for (int i = 0; i < item.length(); i++) item[i] = i + 1;\n tail = 99;\n"
#define BLOCK(length) "TW_BUFFER(out) { uint item[" length "]; uint tail; };\n" FILL

static void members_follow_an_array_of_each_length(void **state) {
    (void)state;
    static const struct {
        const char *body, *flags;
        uint32_t length;
    } cases[] = {
        {ONE_THREAD BLOCK("N") "}\n", "", 4},
        {ONE_THREAD BLOCK("N") "}\n", "--debug", 4},
        {ONE_THREAD "const int M = N;\n" BLOCK("M * 3 - 1") "}\n", "", 11},
        {"#define ID (3 + 4)\nlayout(constant_id = ID)\nconst uint N = max(1u, 0u);\n"
         "layout(local_size_x = 1, local_size_x_id = ID) in;\n" BLOCK("gl_WorkGroupSize.x") "}\n",
         "", 4},
        {ONE_THREAD "layout(constant_id = 1) const int OWN = 3;\n" BLOCK("OWN * 2") "}\n", "", 6},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const uint32_t *words = compute_with(cases[i].body, 4, cases[i].flags);
        for (uint32_t k = 0; k < cases[i].length; k++)
            assert_int_equal(words[k], k + 1);
        assert_int_equal(words[cases[i].length], 99);
    }
    const uint32_t *words =
        compute_with(ONE_THREAD "struct Row { uint cells[N]; };\nTW_BUFFER(out) { Row rows[]; };\n"
                                "void main() { rows[2].cells[1] = 7; }\n",
                     4, "");
    assert_int_equal(words[9], 7);
}

static void constants_of_any_type_get_the_number(void **state) {
    (void)state;
    static const char *const types[] = {"float", "double", "int64_t", "float16_t", "uint16_t"};
    for (size_t i = 0; i < TW_COUNT(types); i++) {
        const char *body =
            tw_format(test_arena(),
                      "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                      "layout(constant_id = 0) const %s N = %s(1);\n" ONE_THREAD WORDS_OUT
                      "void main() { w[0] = uint(float(N) * 100.0); }\n",
                      types[i], types[i]);
        assert_int_equal(compute_with(body, 16, "")[0], 1600);
    }
}

static void varyings_take_room_for_each_length(void **state) {
    (void)state;
    write_glsl("s.vert",
               "out vec4 steps[N + 1];\nout vec4 tint;\n"
               "void main() {\n for (int i = 0; i <= N; i++) steps[i] = vec4(0.1, 0, 0, 0);\n"
               " tint = vec4(0, 1, 0, 1);\n"
               " gl_Position = vec4((ivec2(2, 1) * gl_VertexIndex & 2) * 2 - 1, 0, 1);\n}\n");
    write_glsl("s.frag", "in vec4 steps[N + 1];\nin vec4 tint;\nout vec4 color;\n"
                         "void main() {\n color = tint;\n"
                         " for (int i = 0; i <= N; i++) color += steps[i];\n}\n");
    test_write(
        "draw.yaml",
        "tilewright: 1\nresources: {screen: {import: present, format: R8G8B8A8_UNORM}}\n"
        "shaders: {s: {vertex: s.vert, fragment: s.frag, " SPECIALIZED(
            "[1, 3]") "}}\n"
                      "passes: [{name: p, color: [screen], fullscreen: s, keywords: {N: 3}}]\n");
    test_run_ok("tilewright compile draw.yaml -p android -o s.pack && "
                "tilewright run s.pack --validate --extent 4x4 -o s.png");
    const float *texel = test_texel(test_read_png("s.png"), 2, 2);
    assert_between(texel[0], 0.39, 0.41);
    assert_between(texel[1], 1, 1);
    assert_between(texel[2], 0, 0);
}

#define FRAGMENT(values) "shaders: {s: {fragment: s.frag, " SPECIALIZED(values) "}}"

static void the_layout_has_room_for_the_most_descriptors(void **state) {
    (void)state;
    write_glsl("s.frag", "uniform sampler2D maps[N * 2];\nout vec4 color;\n"
                         "void main() { color = texture(maps[N * 2 - 1], vec2(0)); }\n");
    assert_int_equal(
        build_ok(FRAGMENT("[1, 4, 2]"))->shaders.items[0].layout.descriptors.items->count, 8);
    assert_contains(build_error(FRAGMENT("[1, 0]"), "invalid-spirv")->text, "N=0");
}

static void a_keyword_that_lays_out_nothing_keeps_one_module(void **state) {
    (void)state;
    write_glsl("s.frag", "layout(constant_id = 0) const float N = 1;\nout float color;\n"
                         "void main() { color = N; }\n");
    assert_int_equal(build_ok(FRAGMENT("[1, 4]"))->modules.count, 1);
    write_glsl("s.frag", "in float v;\nout float color;\n"
                         "void main() { float taps[N]; taps[int(v)] = v; color = taps[0]; }\n");
    assert_int_equal(build_ok(FRAGMENT("[1, 4]"))->modules.count, 1);
}

static void stages_must_agree_on_a_constant(void **state) {
    (void)state;
    write_glsl(
        "s.vert",
        "layout(constant_id = 0) const int N = 1;\nvoid main() { gl_Position = vec4(N); }\n");
    write_glsl("s.frag", "layout(constant_id = 0) const float N = 1;\nvoid main() {}\n");
    build_error("shaders: {s: {vertex: s.vert, fragment: s.frag, " SPECIALIZED("[1, 2]") "}}",
                "constant-type-conflict");
    write_glsl("s.frag", "layout(constant_id = 0) const int M = 1;\nvoid main() {}\n");
    build_error(
        "shaders: {s: {vertex: s.vert, fragment: s.frag, keywords: {\n"
        "  N: {values: [1, 2], specialization: true}, M: {values: [1, 2], specialization: true}}}}",
        "constant-id-shared");
}

static void no_condition_reaches_a_constant_through_macros(void **state) {
    (void)state;
    const char *description = "shaders: {s: {fragment: s.frag, defines: {GIVEN: FOG}, keywords: {\n"
                              "  MODE: {values: [A, B], specialization: true},\n"
                              "  FOG: {values: flag, specialization: true}}}}";
    static const struct {
        const char *lines, *keyword;
        uint32_t line;
    } cases[] = {
        {"#define USE FOG\n#if USE\n", "'FOG'", 3},
        {"#define ID(x) x\n#define USE (ID(FOG) + 1)\n#if 0\n#elif USE > 1\n", "'FOG'", 5},
        {"#define USE MODE_B\n#if USE\n", "'MODE'", 3},
        {"#if GIVEN\n", "'FOG'", 2},
        {"#define USE defined(FOG)\n#if USE\n", "'FOG'", 2},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_glsl("s.frag", tw_format(test_arena(), "%s#endif\nvoid main() {}\n", cases[i].lines));
        const tw_diagnostic *error = build_error(description, "constant-in-condition");
        assert_contains(error->text, cases[i].keyword);
        assert_int_equal(error->line, cases[i].line);
    }
    write_glsl("s.frag", "#define USE FOG\n#ifdef USE\nout float color;\n#endif\n"
                         "void main() { color = USE && MODE_A ? 1 : 0; }\n");
    build_ok(description);
    write_glsl("s.frag", "#define LOOP LOOP\n#if LOOP\n#endif\nvoid main() { bool b = FOG; }\n");
    build_error(description, "glsl-error");
}

#define MODES(values)                               \
    "shaders: {s: {fragment: s.frag, keywords: {\n" \
    "  MODE: {specialization: true, values: " values "}}}}"

static void a_named_value_is_no_number(void **state) {
    (void)state;
    static const char *const uses[] = {
        "void main() {\n color = MODE == 1 ? 1 : 0; }\n",
        "void main() {\n switch (MODE) { case 1: color = 1; } }\n",
        "int twice(int MODE) { return 2 * MODE; }\nvoid main() { color = twice(MODE); }\n",
        "#define IS_HIGH (0 < MODE)\nvoid main() { color = IS_HIGH ? 1 : 0; }\n",
    };
    const char *own = "layout(constant_id = 3) const int MODE = 0;";
    tw_build_options cached = {.cache_folder = test_path("cache")};
    for (size_t i = 0; i < 2 * TW_COUNT(uses); i++) {
        write_glsl("s.frag", tw_format(test_arena(), "%s out float color;\n%s", i % 2 ? own : "",
                                       uses[i / 2]));
        assert_non_null(build_with("desktop", cached, MODES("[0, 1]")).build);
        built named = build_with("desktop", cached, MODES("[LOW, HIGH]"));
        assert_null(named.build);
        assert_int_equal(assert_reported(named.diagnostics, "name-as-number")->line, 4);
    }
    write_glsl("s.frag", tw_format(test_arena(),
                                   "%s out float color;\n"
                                   "struct Light { int MODE; };\n"
                                   "int twice(int MODE) { return 2 * MODE; }\n"
                                   "void main() {\n#ifdef ANOTHER_ENGINE\n color = MODE;\n#endif\n"
                                   " Light light = Light(1);\n"
                                   " color = MODE_HIGH ? twice(light.MODE) : 0;\n}\n",
                                   own));
    build_ok(MODES("[LOW, HIGH]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dispatch_fits_each_group_size),
        cmocka_unit_test(members_follow_an_array_of_each_length),
        cmocka_unit_test(constants_of_any_type_get_the_number),
        cmocka_unit_test(varyings_take_room_for_each_length),
        cmocka_unit_test(the_layout_has_room_for_the_most_descriptors),
        cmocka_unit_test(a_keyword_that_lays_out_nothing_keeps_one_module),
        cmocka_unit_test(stages_must_agree_on_a_constant),
        cmocka_unit_test(no_condition_reaches_a_constant_through_macros),
        cmocka_unit_test(a_named_value_is_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
