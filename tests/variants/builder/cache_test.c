// Work that a second build must not repeat, and results that must not depend on it.
#include "tests/variants/fixture.h"

#include "support/threads.h"
#include "variants/builder/cache.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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
    const char *harms[] = {"truncate -s 20 $f", ": > $f", "truncate -s -300 $f",
                           "tr '\\1-\\377' '\\2-\\377\\1' < $f > ../other && mv ../other $f",
                           "yes | head -c 3000000 > $f"};
    for (size_t i = 0; i < TW_COUNT(harms); i++) {
        test_run_ok("cd damaged/shaders && for f in *; do %s; done", harms[i]);
        const tw_build *build = build_cached("damaged", 0);
        assert_same_hash(whole, hash_build(build));
        assert_true(build->statistics.compiled >= 1);
        assert_int_equal(build_cached("damaged", 0)->statistics.compiled, 0);
    }
}

#define MEBIBYTE ((uint64_t)1 << 20)

static tw_cache open_cache(const char *folder, uint64_t limit) {
    tw_cache cache = {0};
    assert_true(tw_cache_open(&cache, test_arena(), test_path(folder), limit));
    return cache;
}

static tw_hash key_of(uint32_t number) {
    return tw_hash_bytes(&number, sizeof number);
}

// An entry is a few hashes, so that it doesn't compress.
typedef struct contents {
    tw_hash hashes[8];
} contents;

static contents contents_of(uint32_t number) {
    contents made;
    for (uint32_t i = 0; i < TW_COUNT(made.hashes); i++)
        made.hashes[i] = key_of(number * 8 + i);
    return made;
}

static void write_entry(void *cache, uint32_t number, uint32_t worker) {
    (void)worker;
    contents made = contents_of(number);
    tw_cache_write(cache, key_of(number), &made, sizeof made);
}

static uint32_t count_hits(tw_cache *cache, uint32_t first, uint32_t count) {
    tw_arena arena = {0};
    uint32_t hits = 0;
    for (uint32_t number = first; number < first + count; number++) {
        size_t size = 0;
        const void *bytes = tw_cache_read(cache, &arena, key_of(number), &size);
        contents wanted = contents_of(number);
        assert_true(!bytes || (size == sizeof wanted && !memcmp(bytes, &wanted, size)));
        hits += bytes != NULL;
    }
    tw_arena_free(&arena);
    return hits;
}

static long measure(const char *command) {
    return strtol(test_run_ok("%s", command).output, NULL, 10);
}

static void keeps_to_its_size_on_disk_and_keeps_what_is_used(void **state) {
    (void)state;
    test_write("small/shaders/notes.txt", "");
    test_write("small/shaders/0123456789abcdef0123456789abcdef", "a loose entry");
    for (uint32_t round = 0; round < 20; round++) {
        tw_cache cache = open_cache("small", MEBIBYTE);
        assert_int_equal(count_hits(&cache, 0, 500), round ? 500 : 0);
        for (uint32_t i = 0; i < 1000; i++)
            write_entry(&cache, round * 1000 + i, 0);
        assert_in_range(measure("du -sk small"), 1, 1024);
        tw_cache_close(&cache);
    }
    assert_in_range(measure("du -sk small"), 800, 1024);
    assert_in_range(measure("ls small/shaders | wc -l"), 2, 16);
    test_run_ok("test -e small/shaders/notes.txt && test ! -e small/shaders/0123*");
    tw_cache cache = open_cache("small", MEBIBYTE / 2);
    assert_in_range(measure("du -sk small"), 1, 512);
    assert_int_equal(count_hits(&cache, 1000, 1000), 0);
    assert_int_equal(count_hits(&cache, 19000, 1000), 1000);
    tw_cache_close(&cache);
}

// The last process is killed as it writes. Two that set one slot at once lose an entry.
static void processes_share_it_and_may_be_killed(void **state) {
    (void)state;
    enum { PROCESSES = 3, ENTRIES = 10000 };
    pid_t children[PROCESSES];
    for (uint32_t p = 0; p < PROCESSES; p++) {
        if ((children[p] = fork()))
            continue;
        tw_cache cache = open_cache("shared", 16 * MEBIBYTE);
        for (uint32_t i = 0; i < ENTRIES; i++)
            write_entry(&cache, p * ENTRIES + i, 0);
        _exit(0);
    }
    nanosleep(&(struct timespec){0, 10000000}, NULL);
    kill(children[PROCESSES - 1], SIGKILL);
    for (uint32_t p = 0; p < PROCESSES; p++)
        waitpid(children[p], NULL, 0);
    tw_cache cache = open_cache("shared", 16 * MEBIBYTE);
    assert_in_range(count_hits(&cache, 0, 2 * ENTRIES), 2 * ENTRIES * 99 / 100, 2 * ENTRIES);
    tw_parallel_for(4, 3 * ENTRIES, write_entry, &cache);
    assert_int_equal(count_hits(&cache, 0, 3 * ENTRIES), 3 * ENTRIES);
    tw_cache_close(&cache);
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
        cmocka_unit_test(keeps_to_its_size_on_disk_and_keeps_what_is_used),
        cmocka_unit_test(processes_share_it_and_may_be_killed),
        cmocka_unit_test(builds_without_a_folder_that_it_cannot_make),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
