// Input past each limit in the manual is refused at its place, under a cap on memory and time.
#include "tests/graph/reading.h"

#include "support/text.h"

#include <regex.h>

// ASan reserves terabytes of address space, and is several times slower.
#ifdef TW_SANITIZED
#define CAPS "ulimit -t 120; "
#else
#define CAPS "ulimit -t 10; ulimit -v 1000000; "
#endif

// `count` copies of a text, with each '#' replaced by the copy's number.
static const char *times(uint32_t count, const char *pattern) {
    tw_text text = {test_arena()};
    for (uint32_t i = 0; i < count; i++) {
        for (const char *c = pattern; *c; c++) {
            if (*c == '#')
                tw_append(&text, "%u", i);
            else
                tw_append_bytes(&text, c, 1);
        }
    }
    return tw_text_string(&text);
}

static void assert_run_refused(const char *arguments, const char *words) {
    test_result result = test_run(CAPS "tilewright explain %s", arguments);
    assert_contains(result.errors, words);
    assert_int_equal(result.status, 1);
    regex_t located;
    regcomp(&located, "^[a-z0-9]+\\.yaml:[0-9]+:[0-9]+: error: ", REG_EXTENDED | REG_NOSUB);
    int mismatch = regexec(&located, result.errors, 0, NULL, 0);
    regfree(&located);
    if (mismatch)
        fail_msg("no place in: %.300s", result.errors);
}

#define WRITE(name, ...) write_description(name, tw_format(test_arena(), __VA_ARGS__))
#define assert_refused(words, ...) \
    (WRITE("frame.yaml", __VA_ARGS__), assert_run_refused("frame.yaml -p mali-g76", words))
#define SCREEN "resources: {screen: {import: present}}\n"

static void yaml_that_is_too_large(void **state) {
    (void)state;
    test_run_ok("truncate -s 8G huge.yaml; mkfifo pipe.yaml");
    assert_refused("16.0 MiB [file-too-large]", "use: huge.yaml");
    assert_refused("not a regular file", "use: pipe.yaml");
    assert_refused("[yaml-too-deep]", "passes: %s", times(1000000, "["));
    assert_refused("[yaml-too-deep]", "passes:\n%s", times(100000, "- "));
    assert_refused("[yaml-too-large]", "tags: [%s]", times(1000001, "a,"));

    tw_text wide = {test_arena()}, deep = {test_arena()}, merged = {test_arena()};
    for (int i = 0; i < 100; i++) {
        tw_append(&wide, "x-%d: &a%d [*a%d, *a%d]\n", i + 1, i + 1, i, i);
        tw_append(&deep, "x-%d: &a%d [*a%d]\n", i + 1, i + 1, i);
        tw_append(&merged, "x-%d: &a%d {<<: [*a%d, *a%d]}\n", i + 1, i + 1, i, i);
    }
    assert_refused("[yaml-too-large]", "x-0: &a0 laugh\n%s", wide.data);
    assert_refused("[yaml-too-deep]", "x-0: &a0 laugh\n%s", deep.data);
    assert_refused("[yaml-too-large]", "x-0: &a0 {a: b}\n%s", merged.data);
    assert_refused("[yaml-too-large]", "x-0: &a %s\ntags: [%s]", times(4000000, "a"),
                   times(500000, "*a,"));
}

static void files_that_use_too_many(void **state) {
    (void)state;
    for (int i = 0; i < 20; i++) {
        WRITE(tw_format(test_arena(), "deep%d.yaml", i), "use: deep%d.yaml", i + 1);
        WRITE(tw_format(test_arena(), "base%d.yaml", i), "extends: base%d.yaml", i + 1);
    }
    assert_refused("16 nested uses", "use: deep0.yaml");
    assert_run_refused("frame.yaml -p base0.yaml", "16 profiles");

    write_description("fan12.yaml", "");
    for (int i = 0; i < 12; i++)
        WRITE(tw_format(test_arena(), "fan%d.yaml", i), "use: [%s]",
              times(100, tw_format(test_arena(), "fan%d.yaml,", i + 1)));
    assert_refused("1500000 values", "use: fan0.yaml");

    test_run_ok("ln -s . here; for i in $(seq 0 1100); do echo 'tilewright: 1' >f$i.yaml; done");
    assert_refused("1024 files", "use: [%s]", times(1100, "f#.yaml,"));
    assert_refused("[file-cycle]", "use: here/frame.yaml");
}

static void repeats_and_parameters_that_make_too_much(void **state) {
    (void)state;
    assert_refused("16384 turns", "passes: [{name: p$i, repeat: {i: 1e18}}]");
    assert_refused("1500000 values", "passes: [{name: p, repeat: {%s}}]", times(8, "i#: 9999,"));
    assert_refused("1500000 values", "passes: [%s%s]", times(20, "{repeat: {i: 9}, passes: ["),
                   times(20, "]}"));
    assert_refused("16384 passes", "passes: [{name: p$i-$j, repeat: {i: 200, j: 200}}]");
    assert_refused("16384 resources", "resources: {%s}", times(100000, "r#: ,"));

    tw_text text = {test_arena()}, lists = {test_arena()};
    for (int i = 0; i < 100; i++) {
        tw_append(&text, "  p%d: $p%d$p%d\n", i + 1, i, i);
        tw_append(&lists, "  p%d: [$p%d, $p%d]\n", i + 1, i, i);
    }
    assert_refused("1500000 values", "parameters:\n  p0: a\n%s", text.data);
    assert_refused("1500000 values", "parameters:\n  p0: a\n%s", lists.data);
    assert_refused("1500000 values", "parameters: {long: %s}\nresources: {a: {size: [%s]}}",
                   times(4000000, "a"), times(100000, "$long,"));
    assert_refused("1500000 values", "parameters: {%s}", times(100000, "p#: 1,"));
}

static void options_with_too_many_settings(void **state) {
    (void)state;
    assert_refused("256 options", "options: {%s}", times(100000, "o#: [0, 1],"));
    assert_refused("256 values", "options: {o: [%s]}", times(100000, "#, "));
    assert_refused("1024 rules", "options: {o: [0, 1]}\nrules: [%s]", times(100000, "o or 1,"));
    assert_refused("'p' has over 1024 forms, as it depends on all of: o0, o1,",
                   SCREEN "options: {%s}\npasses: [{name: p, color: screen, defines: {%s}}]",
                   times(64, "o#: [0, 1],"), times(64, "M#: $o#,"));
    // No order of the options is worse for a decision diagram, and the first passes fix that order.
    assert_refused(
        "too entangled to follow [too-many-settings]",
        SCREEN "options: {%s %s}\npasses: [%s {name: p, color: screen, when: %s 0}]",
        times(64, "a#: [0, 1],"), times(64, "b#: [0, 1],"),
        times(64, "{name: p#, color: screen, when: a#}, {name: q#, color: screen, when: b#},"),
        times(64, "a# and b# or "));
    assert_refused("4096 passes in one setting",
                   SCREEN
                   "options: {%s}\npasses: [%s {name: q$i, color: screen, repeat: {i: 9000}}]",
                   times(10, "o#: [0, 1],"), times(10, "{name: p#, color: screen, when: o#},"));
    assert_refused("values, over all settings",
                   SCREEN "options: {%s}\npasses: [{name: p, color: screen, defines: "
                          "{%s}}]\nparameters: {unused: [%s]}",
                   times(10, "o#: [0, 1],"), times(10, "M#: $o#,"), times(20000, "a,"));
}

static void entries_that_are_too_large(void **state) {
    (void)state;
    assert_refused("[expression-too-large]", "overrides: {? %s: {}}", times(100000, "("));
    assert_refused("64 levels", "overrides: {? %s: {}}", times(100000, "not "));
    assert_refused("8192 terms", "overrides: {? %s tiler: {}}", times(100000, "tiler or "));
    assert_refused("8192 terms", "overrides: {? %s not tiler %s: {}}", times(60, "("),
                   times(60, ") == tiler"));
    assert_refused("too deeply", "resources: {a: {size: $%s}}", times(100000, "("));
    assert_refused("128 bytes in a name [over-limit]", "resources: {%s: {}}", times(129, "a"));
    assert_refused("16 scales", "scales: {%s}", times(100000, "s#: 1,"));
    assert_refused("256 keywords", "shaders: {s: {vertex: v, keywords: {%s}}}",
                   times(100000, "K#: flag,"));
    assert_refused("256 macros", "shaders: {s: {vertex: v, defines: [%s]}}", times(100000, "M#,"));
    assert_refused("256 uses", SCREEN "passes: [{name: p, sample: [%s]}]",
                   times(100000, "screen,"));
    assert_refused("too long a chain",
                   "resources: {r$i: {repeat: {i: 9999}, size: r$(i + 1)}, r9999: {}}");
}

static void images_that_are_too_large(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"size: [4294967297, 1]", "1 to 65536"}, {"size: 1e300", "up to 16"},
        {"size: [65536, 65536]", "allows 8192"}, {"size: 16", "allows 8192"},
        {"layers: 2049", "1 to 2048"},           {"bytes: 1e30", "size in bytes"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++)
        assert_refused(cases[i][1],
                       "resources: {a: {%s, export: true}}\n"
                       "passes: [{name: p, kind: compute, storage_write: a}]",
                       cases[i][0]);
}

// Each fault looks for a near name among all the others.
static void a_flood_of_faults_is_cut_short(void **state) {
    (void)state;
    assert_refused("[too-many-messages]",
                   "resources: {image$i: {repeat: {i: 16000}}}\n"
                   "passes: [{name: p$i, repeat: {i: 16000}, color: imagg$i}]");
    assert_refused("[too-many-messages]", "%s", times(1000, "key#: 1\n"));
    assert_refused("[too-many-keys]", "%s", times(100000, "x-#: 1\n"));
}

// Each of these is small, but is gone through again for each of many others.
static void work_that_multiplies(void **state) {
    (void)state;
    const char *limit = "1500000 values", *keys = times(1000, "x-#: 1,");
    const char *values = times(256, "V#, ");
    WRITE("many.yaml", SCREEN "passes: [{name: p$i, repeat: {i: 9000}, color: screen}]");
    assert_refused(limit, "passes: [{repeat: {i: 9999, j: 9}, passes: [], %s}]", keys);
    assert_refused(limit, "use: {file: many.yaml, defines: [%s]}", times(9000, "A,"));
    assert_refused(limit,
                   "use: many.yaml\nextend: {p0: {repeat: {i: 9999, j: 9}, read: [screen]}}");
    assert_refused(limit, "budget: {%s}\noverrides: {%s}", keys, times(9000, "1#: {budget: {}},"));
    assert_refused("16 scales", "scales: {%s}\noverrides: {%s}", times(9000, "s#: 1,"),
                   times(9000, "1#: {scales: {}},"));
    assert_refused(limit, "shaders: {s: {vertex: v, keywords: {A: [%s], B: [%s]}, rules: [%s]}}",
                   values, values, times(9000, "A == B,"));
    assert_refused(limit, SCREEN "passes: [{name: p, draw: {keywords: [%s], sweeps: [%s]}}]",
                   values, times(100000, "{},"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yaml_that_is_too_large),
        cmocka_unit_test(files_that_use_too_many),
        cmocka_unit_test(repeats_and_parameters_that_make_too_much),
        cmocka_unit_test(options_with_too_many_settings),
        cmocka_unit_test(entries_that_are_too_large),
        cmocka_unit_test(images_that_are_too_large),
        cmocka_unit_test(work_that_multiplies),
        cmocka_unit_test(a_flood_of_faults_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
