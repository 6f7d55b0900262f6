// Work that a second build must not repeat, and results that must not depend on it.
#include "tests/variants/fixture.h"

#include <stdlib.h>
#include <string.h>

#define SHADER "shaders: {s: {vertex: s.vert, fragment: s.frag, keywords: {A: flag, B: [1, 2, 3]}}}"

static void write_stages(const char *remark, const char *rare) {
    write_glsl("s.vert", "out vec4 v;\nvoid main() { v = gl_Position = vec4(1); }\n");
    test_write("rare.glsl",
               tw_format(test_arena(), "%s\nfloat rare(float x) { return %s; }\n", remark, rare));
    write_glsl("s.frag",
               "#include \"rare.glsl\"\nin vec4 v;\nout vec4 color;\n"
               "void main() {\n color = v * B;\n#ifdef A\n color.a = rare(v.x);\n#endif\n}\n");
}

static const tw_build *build_cached(const char *folder, uint64_t limit) {
    built result = build_with(
        "desktop", (tw_build_options){.cache_folder = test_path(folder), .cache_bytes = limit},
        SHADER);
    assert_no_errors(result.diagnostics);
    return result.build;
}

static void repeats_only_what_an_edit_touches(void **state) {
    (void)state;
    write_stages("", "x * x");
    tw_hash first =
        hash_build(build_with("desktop", (tw_build_options){.threads = 1}, SHADER).build);
    assert_same_hash(
        first, hash_build(build_with("desktop", (tw_build_options){.threads = 7}, SHADER).build));
    assert_int_equal(build_cached("a/b", 0)->statistics.compiled, 7);

    write_stages("// a comment\n\n/* and\n another */", "x * /* times */ x");
    const tw_build *build = build_cached("a/b", 0);
    assert_same_hash(first, hash_build(build));
    assert_true(build->statistics.preprocessed == 0 && build->statistics.cached == 7);

    write_stages("#define UNUSED 1", "x*x");
    build = build_cached("a/b", 0);
    assert_true(build->statistics.preprocessed == 6 && build->statistics.parsed == 0);

    write_stages("", "x + 1.0");
    build = build_cached("a/b", 0);
    assert_int_equal(build->statistics.compiled, 3);
    tw_hash edited = hash_build(build);
    assert_same_hash(edited, hash_build(build_ok(SHADER)));
    assert_memory_not_equal(&first, &edited, sizeof first);
}

static void a_new_file_that_hides_an_include_is_noticed(void **state) {
    (void)state;
    write_glsl("h.frag",
               "#include \"value.glsl\"\nout float color;\nvoid main() { color = VALUE; }\n");
    test_write("library/value.glsl", "#define VALUE 1.0\n");
    const char *folder = test_path("library"), *description = "shaders: {h: {fragment: h.frag}}";
    tw_build_options options = {.include_folders = {&folder, 1}, .cache_folder = test_path("hide")};
    assert_contains(
        disassemble(build_with("desktop", options, description).build, 0, 0, TW_FRAGMENT),
        "%float_1");
    test_write("value.glsl", "#define VALUE 2.0\n");
    assert_contains(
        disassemble(build_with("desktop", options, description).build, 0, 0, TW_FRAGMENT),
        "%float_2");
}

// Builds the text, and then the edited text on the same cache.
static void assert_edit_is_seen(const char *text, const char *edited) {
    const char *description = "shaders: {e: {fragment: e.frag, defines: {HERE: __LINE__}}}";
    tw_build_options options = {.cache_folder = test_path("edits")};
    test_write("e.frag", text);
    tw_hash before = hash_build(build_with("desktop", options, description).build);
    test_write("e.frag", edited);
    tw_hash after = hash_build(build_with("desktop", options, description).build);
    assert_false(tw_same_hash(before, after));
    assert_same_hash(after, hash_build(build_ok(description)));
}

static void edits_that_look_like_layout_are_seen(void **state) {
    (void)state;
    assert_edit_is_seen("#version 450\nout float c; void main() { c = HERE; }",
                        "#version 450\n\nout float c; void main() { c = HERE; }");
    // Before GLSL 4.20 a backslash doesn't continue a comment.
    assert_edit_is_seen("#version 330\nout float c; void main() { // /\\\nc = 1;\n}",
                        "#version 330\nout float c; void main() { // /\\\nc = 2;\n}");
}

static void unused_declarations_cost_no_optimising(void **state) {
    (void)state;
    write_glsl("u.frag", "#ifdef A\nlayout(binding = 0) uniform samplerCube unused;\n"
                         "layout(binding = 1) uniform Block { mat3 turns[7]; };\n"
                         "layout(location = 0) in vec3 normal;\nconst float HALF = 0.5;\n#endif\n"
                         "layout(binding = 2) uniform sampler2D used;\nout vec4 color;\n"
                         "void main() { color = texture(used, gl_FragCoord.xy); }\n");
    const tw_build *build = build_ok("shaders: {u: {fragment: u.frag, keywords: {A: flag}}}");
    assert_int_equal(build->statistics.parsed, 2);
    assert_int_equal(build->statistics.compiled, 1);
}

static void damage_is_a_miss(void **state) {
    (void)state;
    write_stages("", "x * x");
    tw_hash whole = hash_build(build_cached("damaged", 0));
    const char *harms[] = {"truncate -s 20 $f", ": > $f",
                           "printf XXXX | dd of=$f bs=1 seek=30 conv=notrunc", "cp ../one $f"};
    for (size_t i = 0; i < TW_COUNT(harms); i++) {
        test_run_ok("cd damaged/shaders && cp $(ls | head -1) ../one && for f in *; do %s; done",
                    harms[i]);
        const tw_build *build = build_cached("damaged", 0);
        assert_same_hash(whole, hash_build(build));
        assert_true(build->statistics.compiled >= 6);
    }
    // Any part of a cache is a cache.
    test_run_ok("cd damaged/shaders && rm [0-7]*");
    assert_same_hash(whole, hash_build(build_cached("damaged", 0)));
}

static void keeps_to_its_size(void **state) {
    (void)state;
    write_stages("", "x * x");
    test_write("small/shaders/notes.txt", "not an entry");
    build_cached("small", 2000);
    free_last_build(NULL);
    long size = strtol(
        test_run_ok("cat small/shaders/notes.txt >&2; cat small/shaders/[0-9a-f]* | wc -c").output,
        NULL, 10);
    assert_in_range(size, 1000, 2000);
}

static void builds_without_a_folder_that_it_cannot_make(void **state) {
    (void)state;
    write_stages("", "x * x");
    built result = build_with(
        "desktop", (tw_build_options){.cache_folder = test_path("s.vert/cache")}, SHADER);
    assert_non_null(result.build);
    assert_reported(result.diagnostics, "no-cache");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_only_what_an_edit_touches),
        cmocka_unit_test(a_new_file_that_hides_an_include_is_noticed),
        cmocka_unit_test(edits_that_look_like_layout_are_seen),
        cmocka_unit_test(unused_declarations_cost_no_optimising),
        cmocka_unit_test(damage_is_a_miss),
        cmocka_unit_test(keeps_to_its_size),
        cmocka_unit_test(builds_without_a_folder_that_it_cannot_make),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
