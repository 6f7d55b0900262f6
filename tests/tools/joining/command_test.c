// What holds for every setting of a description with 2^32 of them, through the command.
#include "support/text.h"
#include "tests/testing.h"

#include <string.h>

#define SWITCHES 32
#define COMPILE "tilewright compile frame.yaml -p desktop --extent 512x512 -o frame.pack"
#define MIB_EACH 2 // a layer is stored once and sampled once
#define RARE "s3 and s11 and s12 and s19 and s20 and s26 and s30 and s31"

// Each switch draws a layer of its own, and a pass that lays it over the screen.
static void describe(const char *more_passes, const char *more) {
    tw_text options = {test_arena()}, layers = {test_arena()}, overlays = {test_arena()};
    for (uint32_t i = 0; i < SWITCHES; i++) {
        tw_append(&options, "  s%u: [false, true]\n", i);
        tw_append(&layers, "  - {name: draw%u, when: s%u, color: layer%u}\n", i, i, i);
        tw_append(&overlays, "  - {name: lay%u, when: s%u, sample: layer%u, color: screen}\n", i, i,
                  i);
    }
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\noptions:\n%sscales: {layers: [1, 0.5]}\n"
                         "resources:\n  screen: {import: present}\n  spare: {}\n"
                         "  layer$i: {repeat: {i: %d}, size: layers}\n"
                         "passes:\n%s  - {name: start, color: screen}\n%s%s%s\n",
                         options.data, SWITCHES, layers.data, overlays.data, more_passes, more));
}

static const char *refusal(void) {
    const test_result result =
        test_run("rm -f frame.pack; " COMPILE "; s=$?; [ ! -e frame.pack ] && exit $s");
    assert_int_equal(result.status, 1);
    return result.errors;
}

#define RARE_SETTING \
    "with s3=true, s11=true, s12=true, s19=true, s20=true, s26=true, s30=true, s31=true)"

static void an_error_in_a_rare_setting_is_found_and_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"  - {name: odd, when: " RARE ", color: nothing}\n", "", "[unknown-resource]"},
        {"  - {name: odd, when: " RARE ", sample: spare, color: screen}\n", "", "'spare'"},
        {"  - {name: odd, when: " RARE ", color: screen, fullscreen: odd.frag}\n", "",
         "odd.frag:2"},
        {"  - {name: odd, color: [screen, spare]}\n",
         "overrides: {" RARE ": {resources: {spare: {size: 0.5}}}}", "'spare'"},
        {"  - {name: write, when: not (" RARE "), color: spare}\n"
         "  - {name: odd, sample: spare, color: screen}\n",
         "", "'spare'"},
    };
    test_write("odd.frag", "#version 450\nvoid main() { nonsense; }\n");
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        describe(cases[i][0], cases[i][1]);
        const char *errors = refusal();
        assert_contains(errors, cases[i][2]);
        assert_contains(errors, "s26=true");
        if (!strstr(errors, "odd.frag"))
            assert_contains(errors, RARE_SETTING);
        describe(cases[i][0],
                 tw_format(test_arena(), "%s\nrules: [not (s3 and s31)]", cases[i][1]));
        test_run_ok(COMPILE);
    }
}

static const char *explained(const char *flags) {
    return test_run_ok("tilewright explain frame.yaml -p desktop --extent 512x512 --format json %s",
                       flags)
        .output;
}

// Only the setting with everything on is over each of these limits.
static void a_budget_holds_for_the_dearest_setting(void **state) {
    (void)state;
    const int most = 1 + MIB_EACH * SWITCHES;
    describe("", tw_format(test_arena(), "budget: {traffic: %d MiB}", most));
    assert_contains(explained(""), "\"layers\": 1");
    describe("", tw_format(test_arena(), "budget: {traffic: %d MiB}", most - 1));
    assert_contains(explained(""), "\"layers\": 0.5");
    describe("", tw_format(test_arena(), "budget: {traffic: %d MiB}\nrules: [not (s7 and s21)]",
                           most - 1));
    assert_contains(explained(""), "\"layers\": 1");

    describe("", tw_format(test_arena(), "budget: {traffic: %d KiB}",
                           1024 + 256 * MIB_EACH * SWITCHES - 1));
    const char *errors = refusal();
    assert_contains(errors, "[over-budget]");
    for (uint32_t i = 0; i < SWITCHES; i++)
        assert_contains(errors, tw_format(test_arena(), "s%u=true", i));
    describe("", tw_format(test_arena(), "budget: {memory: %d KiB}", 256 * SWITCHES - 1));
    assert_contains(refusal(), "[over-budget]");
}

static void explain_shows_the_setting_asked_for(void **state) {
    (void)state;
    describe("", "rules: [s5 implies s6]");
    assert_contains(explained("--set s6=true --set s31=true"),
                    tw_format(test_arena(), "\"traffic_bytes\": %d,", (1 + 2 * MIB_EACH) << 20));
    const test_result result = test_run("tilewright explain frame.yaml -p desktop --set s5=true");
    assert_contains(result.errors, "breaks the rule 's5 implies s6' [broken-rule]");
    assert_int_not_equal(result.status, 0);
}

// A menu lists its effects, and then a switch for each that needs the effect.
static void rules_may_tie_options_that_are_far_apart(void **state) {
    (void)state;
    tw_text options = {test_arena()}, passes = {test_arena()}, rules = {test_arena()};
    for (uint32_t i = 0; i < 2 * SWITCHES; i++) {
        tw_append(&options, "  s%u: [true, false]\n", i);
        tw_append(&passes, "  - {name: p%u, when: s%u, sample: hdr, color: hdr}\n", i, i);
        if (i < SWITCHES)
            tw_append(&rules, "  - s%u implies s%u\n", SWITCHES + i, i);
    }
    test_write("frame.yaml", tw_format(test_arena(),
                                       "tilewright: 1\noptions:\n%srules:\n%s"
                                       "resources: {screen: {import: present}, hdr: {}}\n"
                                       "passes:\n  - {name: scene, color: hdr}\n%s"
                                       "  - {name: show, read: hdr, color: screen}\n",
                                       options.data, rules.data, passes.data));
    test_run_ok(COMPILE);
}

// The effects are listed first, and a second switch for each after them all.
static void a_pass_may_test_options_that_are_far_apart(void **state) {
    (void)state;
    tw_text options = {test_arena()}, passes = {test_arena()}, rules = {test_arena()};
    for (uint32_t i = 0; i < 2 * SWITCHES; i++)
        tw_append(&options, "  s%u: [true, false]\n", i);
    for (uint32_t i = 0; i < SWITCHES; i++) {
        tw_append(&passes, "  - {name: p%u, when: s%u and s%u, sample: hdr, color: hdr}\n", i, i,
                  SWITCHES + i);
        tw_append(&rules, "  - s%u implies s%u\n  - s%u implies post\n", SWITCHES + i, i, i);
    }
    for (int ruled = 0; ruled < 2; ruled++) {
        test_write("frame.yaml",
                   tw_format(test_arena(),
                             "tilewright: 1\noptions:\n%s%s%s"
                             "resources: {screen: {import: present}, hdr: {}}\n"
                             "passes:\n  - {name: scene, color: hdr}\n%s"
                             "  - {name: show, read: hdr, color: screen}\n",
                             options.data, ruled ? "  post: [true, false]\nrules:\n" : "",
                             ruled ? rules.data : "", passes.data));
        test_run_ok(COMPILE);
        assert_contains(
            test_run_ok("tilewright explain frame.yaml -p desktop --set s37=false").output,
            "`when: s5 and s37` is false");
    }
}

static void a_group_may_hold_an_option_that_is_far_from_its_own(void **state) {
    (void)state;
    tw_text options = {test_arena()}, groups = {test_arena()};
    for (uint32_t i = 0; i < 2 * SWITCHES; i++)
        tw_append(&options, "  s%u: [true, false]\n", i);
    for (uint32_t i = 0; i < SWITCHES; i++)
        tw_append(
            &groups,
            "  - {when: s%u, passes: [{name: p%u, when: s%u, sample: noise, color: screen}]}\n", i,
            i, SWITCHES + i);
    test_write(
        "frame.yaml",
        tw_format(test_arena(),
                  "tilewright: 1\noptions:\n%s"
                  "resources: {screen: {import: present}, noise: {}}\n"
                  "passes:\n  - {name: noise, color: noise}\n  - {name: scene, color: screen}\n%s",
                  options.data, groups.data));
    test_run_ok(COMPILE);
}

static void an_option_may_be_a_slider(void **state) {
    (void)state;
    tw_text more = {test_arena()};
    tw_append(&more, "tilewright: 1\noptions:\n  size: [1");
    for (uint32_t percent = 99; percent >= 50; percent--)
        tw_append(&more, ", 0.%u", percent);
    tw_append(&more,
              "]\n  msaa: [1, 2, 4]\n  glass: [true, false]\n"
              "resources:\n  screen: {import: present}\n"
              "  hdr: {size: $size, samples: $msaa}\n  depth: {depth: 24, samples: $msaa}\n"
              "passes:\n  - {name: scene, color: hdr, depth: depth}\n"
              "  - {name: glass$i, repeat: {i: 8}, when: glass, color: hdr, depth_test: depth}\n"
              "  - {name: show, sample: hdr, color: screen}\n");
    test_write("frame.yaml", more.data);
    assert_contains(test_run_ok(COMPILE).output, "pieces of plans");
}

// Each set of masks needs another piece of 'show'. The budget and the scale make `explain` join
// from the pieces that a pack keeps.
static void any_set_of_optional_reads_stays_on_the_tile(void **state) {
    (void)state;
    enum { MASKS = 5 };
    tw_text options = {test_arena()}, masks = {test_arena()}, overlays = {test_arena()};
    for (uint32_t i = 0; i < 12; i++) {
        tw_append(&options, "  s%u: [true, false]\n", i);
        if (i < MASKS)
            tw_append(&masks, "  - {name: p%u, when: s%u, color: m%u}\n", i, i, i);
        else
            tw_append(&overlays, "  - {name: p%u, when: s%u, color: screen}\n", i, i);
    }
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\noptions:\n%sscales: {unused: [1, 0.5]}\n"
                         "budget: {traffic: 1 GiB}\n"
                         "resources:\n  screen: {import: present}\n  hdr: {encoding: float}\n"
                         "  m$i: {repeat: {i: %d}, channels: 1, fallback: 0}\n"
                         "passes:\n  - {name: scene, color: hdr}\n%s"
                         "  - {name: show, read: [hdr, m0, m1, m2, m3, m4], color: screen}\n%s",
                         options.data, MASKS, masks.data, overlays.data));
    for (uint32_t on = 0; on < 1 << MASKS; on++) {
        tw_text flags = {test_arena()};
        for (uint32_t i = 0; i < MASKS; i++)
            tw_append(&flags, " --set s%u=%s", i, on >> i & 1 ? "true" : "false");
        assert_null(
            strstr(test_run_ok("tilewright explain frame.yaml -p mali-g76%s", flags.data).output,
                   "Step 2"));
    }
}

static void a_pack_is_the_same_each_time(void **state) {
    (void)state;
    describe("", "");
    test_run_ok(COMPILE " && mv frame.pack first.pack && " COMPILE " && cmp frame.pack first.pack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_in_a_rare_setting_is_found_and_named),
        cmocka_unit_test(a_budget_holds_for_the_dearest_setting),
        cmocka_unit_test(explain_shows_the_setting_asked_for),
        cmocka_unit_test(rules_may_tie_options_that_are_far_apart),
        cmocka_unit_test(a_pass_may_test_options_that_are_far_apart),
        cmocka_unit_test(a_group_may_hold_an_option_that_is_far_from_its_own),
        cmocka_unit_test(an_option_may_be_a_slider),
        cmocka_unit_test(any_set_of_optional_reads_stays_on_the_tile),
        cmocka_unit_test(a_pack_is_the_same_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
