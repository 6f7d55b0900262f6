// Shader files as people write and save them.
#include "support/files.h"
#include "tests/variants/fixture.h"

#include <string.h>

#define SHADER "shaders: {s: {fragment: s.frag}}"
#define MAIN "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(VALUE); }\n"

static void marks_line_ends_and_paths_change_nothing(void **state) {
    (void)state;
    test_write("value.glsl", "#define VALUE \\\n 0.5\n");
    write_glsl("s.frag", "#include \"value.glsl\"\n" MAIN);
    tw_hash clean = hash_build(build_ok(SHADER));
    test_write("d\xC3\xA9j\xC3\xA0 vu/\xE5\x85\x89/value.glsl",
               "\xEF\xBB\xBF// \xE5\x85\x89\r\n#define VALUE \\\r\n 0.5");
    test_write("d\xC3\xA9j\xC3\xA0 vu/s.frag",
               "\xEF\xBB\xBF#version 450\r\n#include \"\xE5\x85\x89\\value.glsl\"\r\n" MAIN);
    const tw_build *build = build_ok("shaders: {s: {fragment: d\xC3\xA9j\xC3\xA0 vu/s.frag}}");
    assert_same_hash(clean, hash_build(build));
    assert_int_equal(build->files.count, 2);
}

static void finds_includes_beside_and_in_folders(void **state) {
    (void)state;
    test_write("library/a.glsl",
               "#pragma once\n#include \"deep/b.glsl\"\nconst float VALUE = B;\n");
    test_write("library/deep/b.glsl", "#pragma once\n#include \"../a.glsl\"\n#define B 1.0\n");
    write_glsl(
        "s.frag",
        "#include <a.glsl>\n#include \"a.glsl\"\n#if 0\n#include \"absent.glsl\"\n#endif\n" MAIN);
    const char *folder = test_path("library");
    built result =
        build_with("desktop", (tw_build_options){.include_folders = {&folder, 1}}, SHADER);
    assert_no_errors(result.diagnostics);
    assert_int_equal(result.diagnostics->list.count, 0);
    assert_int_equal(result.build->files.count, 3);
    assert_int_equal(build_error(SHADER, "missing-include")->line, 2);
}

static void names_a_wrong_case_include(void **state) {
    (void)state;
    test_write("Common/Math.glsl", "");
    write_glsl("s.frag", "#include \"common/math.glsl\"\n");
    assert_contains(build_error(SHADER, "include-case")->hint, "Common/Math.glsl");
    write_glsl("s.frag", "#include <TW/Pass.glsl>\n");
    assert_contains(build_error(SHADER, "include-case")->hint, "<tw/pass.glsl>");
}

static void limits_includes(void **state) {
    (void)state;
    test_write("loop.glsl", "#include \"loop.glsl\"\n");
    write_glsl("s.frag", "#include \"loop.glsl\"\n");
    assert_contains(build_error(SHADER, "include-limit")->path, "loop.glsl");
    for (int i = 0; i <= 40; i++)
        test_write(tw_format(test_arena(), "%d.glsl", i),
                   i == 40 ? ""
                           : tw_format(test_arena(), "#include \"%d.glsl\"\n#include \"%d.glsl\"\n",
                                       i + 1, i + 1));
    write_glsl("s.frag", "#include \"0.glsl\"\n");
    build_error(SHADER, "include-limit");
}

static void explains_files_that_are_not_shaders(void **state) {
    (void)state;
    tw_diagnostics ignored = TW_DIAGNOSTICS_INIT;
    assert_true(tw_write_file(&ignored, test_path("s.frag"), "\xFF\xFE#\0v\0e\0", 8));
    build_error(SHADER, "shader-not-text");
    test_write("s.frag", "");
    assert_contains(build_error(SHADER, "glsl-error")->hint, "#version");
    write_glsl("s.frag", "void other() {}\n");
    build_error(SHADER, "glsl-error");
    write_glsl("s.frag", "#define\n#include \"\n#if\n/* never closed");
    build_error(SHADER, "glsl-error");
}

static void sees_keywords_that_are_pasted_together(void **state) {
    (void)state;
    write_glsl("s.frag",
               "#define GET(name) COUNT_##name\n#define VALUE GET(LIGHTS) + EXTRA\n" MAIN);
    const tw_build *build =
        build_ok("shaders: {s: {fragment: s.frag, defines: {EXTRA: HIDDEN},\n"
                 "              keywords: {COUNT_LIGHTS: [1, 2], HIDDEN: [10, 20]}}}");
    assert_int_equal(build->modules.count, 4);
    write_glsl("s.frag", "#define JOIN(a, b) a##b\n#define GET(a) JOIN(a, _LIGHTS)\n"
                         "#define VALUE GET(KIND)\n" MAIN);
    build = build_ok(
        "shaders: {s: {fragment: s.frag, defines: {KIND: SPOT}, keywords: {SPOT_LIGHTS: [1, 2]}}}");
    assert_int_equal(build->modules.count, 2);
}

static void sees_keywords_after_a_split_comment(void **state) {
    (void)state;
    write_glsl("s.frag",
               "/* *\\\n/\n#ifdef A\n#define VALUE 1\n#else\n#define VALUE 2\n#endif /* */\n" MAIN);
    assert_int_equal(
        build_ok("shaders: {s: {fragment: s.frag, keywords: {A: flag}}}")->modules.count, 2);
}

static void a_link_includes_what_is_beside_it(void **state) {
    (void)state;
    test_write("once.glsl", "#pragma once\nconst float ONCE = 1.0;\n");
    write_glsl("s.frag",
               "#include \"value.glsl\"\n#include \"once.glsl\"\n#include \"../once.glsl\"\n" MAIN);
    test_write("one/value.glsl", "#define VALUE 1.0\n");
    test_write("two/value.glsl", "#define VALUE 2.0\n");
    test_run_ok("ln -s ../s.frag ../once.glsl one && ln -s ../s.frag ../once.glsl two");
    const tw_build *build =
        build_ok("shaders: {a: {fragment: one/s.frag}, b: {fragment: two/s.frag}}");
    assert_contains(disassemble(build, 0, 0, TW_FRAGMENT), "%float_1");
    assert_contains(disassemble(build, 1, 0, TW_FRAGMENT), "%float_2");
}

static void comments_may_come_before_an_es_version(void **state) {
    (void)state;
    test_write("s.vert", "/* A licence,\n * of two lines. */\n\n#version 310 es\nvoid main() {\n"
                         "#ifdef BAD\n    missing();\n#endif\n}\n");
    build_ok("shaders: {s: {vertex: s.vert}}");
    assert_int_equal(
        build_error("shaders: {s: {vertex: s.vert, defines: {BAD: 1}}}", "glsl-error")->line, 7);
}

static void debug_mode_keeps_names_and_lines(void **state) {
    (void)state;
    write_glsl("s.frag", "#define VALUE 1.0 // a remark\n" MAIN);
    const char *text = disassemble(
        build_with("desktop", (tw_build_options){.debug = true}, SHADER).build, 0, 0, TW_FRAGMENT);
    assert_contains(text, "OpName %color");
    assert_contains(text, "OpLine");
    assert_contains(text, "a remark");
    assert_contains(text, "OpString \"s.frag\"");
    assert_lacks(disassemble(build_ok(SHADER), 0, 0, TW_FRAGMENT), "OpName");
}

static void debug_mode_keeps_an_unread_output_of_16_bits(void **state) {
    (void)state;
    write_glsl("s.vert", "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n"
                         "out f16vec4 unread;\n"
                         "void main() { unread = f16vec4(gl_Position = vec4(1)); }\n");
    write_glsl("s.frag", "void main() {}\n");
    const char *description = "shaders: {s: {vertex: s.vert, fragment: s.frag}}";
    assert_lacks(disassemble(build_ok(description), 0, 0, TW_VERTEX), "Location");
    assert_no_errors(
        build_with("desktop", (tw_build_options){.debug = true}, description).diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_and_paths_change_nothing),
        cmocka_unit_test(finds_includes_beside_and_in_folders),
        cmocka_unit_test(names_a_wrong_case_include),
        cmocka_unit_test(limits_includes),
        cmocka_unit_test(explains_files_that_are_not_shaders),
        cmocka_unit_test(sees_keywords_that_are_pasted_together),
        cmocka_unit_test(sees_keywords_after_a_split_comment),
        cmocka_unit_test(a_link_includes_what_is_beside_it),
        cmocka_unit_test(comments_may_come_before_an_es_version),
        cmocka_unit_test(debug_mode_keeps_names_and_lines),
        cmocka_unit_test(debug_mode_keeps_an_unread_output_of_16_bits),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
