// What `unroll` accepts, what it refuses, and what it says.
#include "support/text.h"
#include "tests/variants/spirv/unroll/fixture.h"
#include "variants/translate/translate.h"

static const tw_build_options plain = {0};

static void varying_indices_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *functions, *body, *reason;
    } cases[] = {
        {"", "int i = pixel % 6;", "it depends on the input 'gl_FragCoord'"},
        {"layout(location = 0) flat in int id;", "int i = id;", "the input 'id'"},
        {"", "int i = draw.ids[pixel % 6];", "gl_FragCoord"},
        {"", "int i = 0; if (pixel > 3) i = draw.first;", "the branch at line 5 decides it"},
        {"", "int i = 0; switch (pixel) { case 1: i = 2; break; case 2: i = 3; }", "the branch"},
        {"int pick() { if (pixel > 3) return 1; return 2; }", "int i = pick();",
         "the branch at line 3"},
        {"", "int i = 0; while (i < pixel % 6) i++;", "the branch"},
        {"",
         "int i; for (i = 0; i < 5; i++) { if (pixel == i) continue; if (i == draw.first) break; }",
         "the branch"},
        {"", "int i = 0; for (int j = 0; j < draw.count; j++) if (pixel > j) i = j;", "the branch"},
        {"", "for (int i = pixel % 3; i < draw.count; i++)", "gl_FragCoord"},
        {"", "for (int i = 0; i < draw.count; i += 1 + pixel % 2)", "gl_FragCoord"},
        {"", "int list[2] = int[](0, pixel % 6); int i = list[draw.first];", "gl_FragCoord"},
        {"",
         "int list[2] = int[](0, 1); if (pixel > 3) list[draw.count] = 2; int i = "
         "list[draw.first];",
         "the branch"},
        {"layout(binding = 1) uniform isampler2D list;",
         "int i = texelFetch(list, ivec2(pixel), 0).x;", "gl_FragCoord"},
        {"layout(binding = 1) buffer List { int list[]; };", "int i = list[0];",
         "the buffer 'List', which is not readonly"},
        {"layout(binding = 1) buffer List { int next; };", "int i = atomicAdd(next, 1);",
         "an atomic operation"},
        {"#extension GL_KHR_shader_subgroup_ballot : require",
         "int i = subgroupBroadcastFirst(pixel);", "a subgroup operation"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_loop(cases[i].functions,
                   tw_format(test_arena(), "%s\n    add(lights[i].color);", cases[i].body));
        built result = build_loop("lights", plain);
        if (result.build)
            fail_msg("this was accepted: %s", cases[i].body);
        const tw_diagnostic *error = assert_reported(result.diagnostics, "varying-index");
        assert_contains(error->text, cases[i].reason);
        assert_contains(error->path, "loop.frag");
        assert_int_equal(error->line, 6);
        assert_int_equal(error->column, 9);
    }
}

static void uniform_indices_are_accepted(void **state) {
    (void)state;
    static const struct {
        const char *functions, *body;
    } cases[] = {
        {"", "int i = draw.ids[draw.first];"},
        {"", "int i = 0; if (draw.count > 3) i = 2;"},
        {"", "if (pixel > 3) return; int i = draw.count > 3 ? draw.ids[0] : 1;"},
        {"", "int i = 0; if (pixel > 3) discard; else i = draw.first;"},
        {"", "int i = 0; for (int j = 0; j < draw.count; j++) { if (pixel > j) add(j); if "
             "(table[j] > 5u) i = j; }"},
        {"", "for (int j = 0, i = 0; j < draw.count; i += int(table[j++] & 1u)) if (pixel == j) "
             "break; else"},
        {"const int order[3] = int[](2, 0, 1);",
         "for (int j = 0, i; j < 3; j++) if (pixel > j && (i = order[j]) > 0) "
         "add(lights[order[j]].flags); int i = 0;"},
        {"struct Hit { int light, x; };",
         "Hit hit = Hit(draw.first, pixel); add(hit.x); int i = hit.light;"},
        {"layout(binding = 1) readonly buffer List { int list[]; };", "int i = list[draw.first];"},
        {"layout(binding = 1) uniform isampler2D list;",
         "int i = texelFetch(list, ivec2(draw.first), 0).x;"},
        {"layout(constant_id = 0) const int i = 1;", "add(table[pixel]);"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_loop(cases[i].functions,
                   tw_format(test_arena(), "%s\nadd(lights[i].color);", cases[i].body));
        assert_no_errors(build_loop("lights", plain).diagnostics);
    }
}

static void an_error_names_the_include_and_the_keyword(void **state) {
    (void)state;
    test_write("shade.glsl", "uint shade(int i) {\n    return lights[i].color;\n}\n");
    write_loop("#include \"shade.glsl\"",
               "#ifdef LIST\nadd(shade(pixel));\n#endif\nadd(shade(1));");
    const tw_diagnostic *error = build_error("shaders: {loop: {fragment: loop.frag, keywords: "
                                             "{FOG: flag, LIST: flag}, unroll: [lights]}}",
                                             "varying-index");
    assert_contains(error->path, "shade.glsl");
    assert_int_equal(error->line, 2);
    assert_contains(error->text, "with LIST=1)");
}

static built build_sum(const char *declaration, const char *element, const char *entries) {
    write_glsl("loop.frag", tw_format(test_arena(),
                                      "%s\n"
                                      "layout(push_constant) uniform Draw { int count; };\n"
                                      "layout(location = 0) out mediump vec4 sum;\n"
                                      "void main() { sum = vec4(0);\n"
                                      "    for (int i = 0; i < count; i++) sum += %s;\n"
                                      "}\n",
                                      declaration, element));
    return build_loop(entries, plain);
}

static tw_spirv_counts counts_of(built result) {
    assert_no_errors(result.diagnostics);
    const tw_module *module = &result.build->modules.items[0];
    return tw_count_spirv(module->words, module->word_count);
}

static void arrays_go_by_any_of_their_names(void **state) {
    (void)state;
    const char *nested = "struct Sun { vec4 lights[3]; }; uniform Scene { Sun sun; } scene;";
    static const char *const names[] = {"lights", "sun.lights", "scene.sun.lights",
                                        "Scene.sun.lights"};
    for (size_t i = 0; i < TW_COUNT(names); i++)
        assert_int_equal(counts_of(build_sum(nested, "scene.sun.lights[i]", names[i])).loops, 0);
    assert_int_equal(counts_of(build_sum(nested, "scene.sun.lights[i]", "")).loops, 1);
    assert_int_equal(
        counts_of(build_sum("uniform L { vec4 color; } lights[3];", "lights[i].color", "lights"))
            .loops,
        0);
    tw_spirv_counts maps =
        counts_of(build_sum("uniform sampler2D maps[3];", "texture(maps[i], vec2(0))", "maps"));
    assert_int_equal(maps.texture_reads, 3);
    assert_int_equal(maps.dynamic_indices, 0);
}

static void a_block_or_struct_stands_for_its_arrays(void **state) {
    (void)state;
    const char *split = "struct Set { vec4 a[3], b[3]; }; uniform Scene { Set set; } scene;";
    static const char *const names[] = {"set", "scene", "Scene.set"};
    for (size_t i = 0; i < TW_COUNT(names); i++)
        assert_int_equal(counts_of(build_sum(split, "scene.set.b[i]", names[i])).loops, 0);
    const char *alike = "uniform Scene { vec4 lights[3], ramp[3]; } lights;";
    assert_int_equal(
        counts_of(build_sum(alike, "lights.lights[i] * lights.ramp[int(sum.x)]", "lights")).loops,
        0);
}

static void copies_of_the_array_are_verified(void **state) {
    (void)state;
    const char *whole =
        "struct All { vec4 lights[3], ramp[3]; }; uniform Scene { All all_; };\n"
        "vec4 pick(All from, int i, int j) { return from.lights[i] * from.ramp[j]; }";
    assert_int_equal(counts_of(build_sum(whole, "pick(all_, i, int(sum.x))", "lights")).loops, 0);
    built result = build_sum(whole, "pick(all_, int(sum.x), i)", "lights");
    assert_int_equal(assert_reported(result.diagnostics, "varying-index")->line, 3);
}

static void a_window_of_a_long_array_keeps_its_loop(void **state) {
    (void)state;
    const char *many = "uniform Scene { vec4 lights[1000]; int first; };";
    assert_int_equal(counts_of(build_sum(many, "lights[first + i]", "lights")).float_operations, 4);
}

static void arrays_of_open_length_keep_a_loop(void **state) {
    (void)state;
    const char *storage = "readonly buffer Scene { vec4 lights[]; };";
    assert_int_equal(counts_of(build_sum(storage, "lights[i]", "lights")).float_operations, 1 * 4);
    assert_int_equal(counts_of(build_sum(storage, "lights[i]", "{lights: 2}")).float_operations,
                     3 * 4);
    const char *specialised =
        "layout(constant_id = 0) const int N = 1; uniform Scene { vec4 lights[2 * N + 1]; };";
    assert_int_equal(counts_of(build_sum(specialised, "lights[i]", "lights")).float_operations,
                     4 * 4);
}

static void copies_keep_their_precision(void **state) {
    (void)state;
    tw_spirv_counts counts = counts_of(
        build_sum("uniform Scene { mediump vec4 lights[4]; };", "sqrt(lights[i])", "lights"));
    assert_true(counts.half_operations >= 7 * 4);
    assert_int_equal(counts.half_operations, counts.float_operations);
}

static void an_unknown_name_gets_a_suggestion(void **state) {
    (void)state;
    built result = build_sum("uniform Scene { vec4 lights[4], sun; };", "lights[i]", "ligths, sun");
    const tw_diagnostic *error = assert_reported(result.diagnostics, "unknown-unroll");
    assert_contains(error->path, "frame.yaml");
    assert_contains(error->hint, "did you mean 'lights'?");
    assert_int_equal(result.diagnostics->errors, 2);
}

static void one_variant_with_the_array_is_enough(void **state) {
    (void)state;
    write_glsl("some.frag",
               "#if LIGHTS\nuniform Scene { vec4 lights[LIGHTS]; };\n#endif\nvoid main() {}\n");
    const char *shader =
        "shaders: {some: {fragment: some.frag, keywords: {LIGHTS: [0, 4]}, unroll: [lights]}}\n";
    build_ok(shader);
    build_ok(tw_format(test_arena(),
                       "%soverrides: {desktop: {shaders: {some: {keywords: {LIGHTS: [0]}}}}}",
                       shader));
}

static void growth_is_limited(void **state) {
    (void)state;
    const char *many = "uniform Scene { vec4 lights[1000]; };";
    const tw_diagnostic *error =
        assert_reported(build_sum(many, "lights[i]", "lights").diagnostics, "unroll-too-large");
    assert_contains(error->text, "1000 copies");
    assert_int_equal(error->line, 6);
    assert_int_equal(counts_of(build_sum(many, "lights[i]", "{lights: 4}")).float_operations,
                     5 * 4);

    tw_text long_sum = {test_arena()};
    for (uint32_t term = 0; term < 100; term++)
        tw_append(&long_sum, "sin(lights[i] * %u.5) + ", term);
    tw_append(&long_sum, "1.0");
    built result = build_sum("uniform Scene { vec4 lights[200]; };", long_sum.data, "lights");
    assert_contains(assert_reported(result.diagnostics, "unroll-too-large")->text, "50000");
}

static void unrolled_code_translates_and_debugs(void **state) {
    (void)state;
    write_loop("", "for (int i = 0; i < draw.count; i++) { if (chance(2u)) continue;\n"
                   "if (i + 1 < draw.count) add(lights[i + 1].color); if (chance(3u)) break; }");
    assert_int_equal(counts_of(build_loop("lights", (tw_build_options){.debug = true})).loops, 0);
    built result = build_loop("lights", plain);
    const tw_module *module = &result.build->modules.items[0];
    for (tw_language language = TW_LANGUAGE_GLSL_ES; language <= TW_LANGUAGE_MSL; language++)
        tw_translate(test_arena(), result.diagnostics, module->words, module->word_count, language,
                     NULL);
    assert_no_errors(result.diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(varying_indices_are_refused),
        cmocka_unit_test(uniform_indices_are_accepted),
        cmocka_unit_test(an_error_names_the_include_and_the_keyword),
        cmocka_unit_test(arrays_go_by_any_of_their_names),
        cmocka_unit_test(a_block_or_struct_stands_for_its_arrays),
        cmocka_unit_test(copies_of_the_array_are_verified),
        cmocka_unit_test(a_window_of_a_long_array_keeps_its_loop),
        cmocka_unit_test(arrays_of_open_length_keep_a_loop),
        cmocka_unit_test(copies_keep_their_precision),
        cmocka_unit_test(an_unknown_name_gets_a_suggestion),
        cmocka_unit_test(one_variant_with_the_array_is_enough),
        cmocka_unit_test(growth_is_limited),
        cmocka_unit_test(unrolled_code_translates_and_debugs),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
