// Options, `when` and overrides.
#include "tests/graph/reading.h"

#include "graph/read/read.h"
#include "support/names.h"
#include "support/text.h"

#define TWO_PASSES                                                    \
    "resources: {a: {format: R8_UNORM, size: 0.5, mips: 2}, b: {}}\n" \
    "passes: [{name: first, color: a}, {name: last, color: b, sample: a, blend: add}]\n"

static const char *passes_on(const char *platform, const char *text) {
    return spell_passes(frame_for(read_description(platform, text), ""));
}

static void when_tests_the_platforms_name_and_tags(void **state) {
    (void)state;
    const char *text = "tags: [handheld]\nresources: {a: {}}\npasses:\n"
                       "- {name: phone, color: a, when: mobile}\n"
                       "- {name: mac, color: a, when: tiler and not Mobile}\n"
                       "- {name: g76, color: a, when: mali-g76}\n"
                       "- {name: pc, color: a, when: platform == desktop}\n"
                       "- {name: deck, color: a, when: handheld}\n";
    assert_string_equal(passes_on("mali-g76", text), "phone g76");
    assert_string_equal(passes_on("mali-g71", text), "phone");
    assert_string_equal(passes_on("apple-m1", text), "mac");
    assert_string_equal(passes_on("desktop", text), "pc");
    assert_string_equal(passes_on(test_write("own.yaml", "tags: [handheld]"), text), "deck");
}

static void only_settings_that_differ_get_frames(void **state) {
    (void)state;
    const tw_description *description = read_description(
        "desktop", "options: {idle: [1, 2, 3], ssao: [on, off], tier: [high, medium, low]}\n"
                   "resources: {a: {fallback: 1}}\n"
                   "passes: [{name: ssao, color: a, when: ssao and tier != low}]");
    assert_int_equal(description->frames.count, 2);
    assert_ptr_equal(frame_for(description, "tier=Medium idle=3"), &description->frames.items[0]);
    const tw_frame *off = frame_for(description, "ssao=0");
    assert_ptr_equal(off, frame_for(description, "tier=low"));
    assert_int_equal(off->passes.count, 0);
    assert_string_equal(off->disabled.items[0].when, "ssao and tier != low");
    assert_string_equal(resource_named(off, "a")->disabled_writer, "ssao");
}

static void an_option_may_be_named_like_a_boolean(void **state) {
    (void)state;
    const tw_description *description = read_description(
        "desktop", "options: {on: [false, true], fog: [on, off]}\n"
                   "resources: {no: {}}\n"
                   "passes: [{name: p, color: no, clear: no, when: on and fog == on}]");
    assert_string_equal(spell_passes(frame_for(description, "")), "");
    assert_string_equal(spell_passes(frame_for(description, "on=1 fog=off")), "");
    assert_true(pass_named(frame_for(description, "on=1"), "p")->uses.items[0].clear);
}

enum { OPTIONS = 4, VALUES = 3, PASSES = 6 };

// "oA == x and oB != y", and whether it holds.
typedef struct condition {
    uint32_t options[2], values[2];
} condition;

static const char *random_condition(uint64_t *seed, condition *made) {
    for (int i = 0; i < 2; i++) {
        made->options[i] = test_random(seed, OPTIONS);
        made->values[i] = test_random(seed, VALUES);
    }
    return tw_format(test_arena(), "o%u == %u and o%u != %u", made->options[0], made->values[0],
                     made->options[1], made->values[1]);
}

static bool holds(condition test, const uint32_t *setting) {
    return setting[test.options[0]] == test.values[0] && setting[test.options[1]] != test.values[1];
}

// An override replaces each pass's `when`, so which options matter depends on the others.
static void every_setting_gets_the_passes_that_it_should(void **state) {
    (void)state;
    test_seeds seeds = test_seed_range(60);
    for (uint32_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number;
        condition written[PASSES], chooser[PASSES], replaced[PASSES];
        tw_text passes = {test_arena()}, overrides = {test_arena()};
        uint32_t count = 1 + test_random(&seed, PASSES);
        for (uint32_t i = 0; i < count; i++) {
            tw_append(&passes, "- {name: p%u, color: a, when: %s}\n", i,
                      random_condition(&seed, &written[i]));
            tw_append(&overrides, "  %s and %u: ", random_condition(&seed, &chooser[i]), i + 1);
            tw_append(&overrides, "{passes: {p%u: {when: not (%s)}}}\n", i,
                      random_condition(&seed, &replaced[i]));
        }
        const tw_description *description = read_description(
            "desktop", tw_format(test_arena(),
                                 "options: {o0: &v [0, 1, 2], o1: *v, o2: *v, o3: *v}\n"
                                 "resources: {a: {}}\npasses:\n%soverrides:\n%s",
                                 passes.data, overrides.data));
        for (uint32_t n = 0; n < 81; n++) {
            uint32_t setting[OPTIONS] = {n % 3, n / 3 % 3, n / 9 % 3, n / 27};
            tw_text wanted = {test_arena()};
            for (uint32_t i = 0; i < count; i++)
                if (holds(chooser[i], setting) ? !holds(replaced[i], setting)
                                               : holds(written[i], setting))
                    tw_append(&wanted, "%sp%u", wanted.size ? " " : "", i);
            const char *text = tw_format(test_arena(), "o0=%u o1=%u o2=%u o3=%u", setting[0],
                                         setting[1], setting[2], setting[3]);
            assert_string_equal(spell_passes(frame_for(description, text)),
                                tw_text_string(&wanted));
        }
    }
}

static void an_option_may_stand_for_a_value(void **state) {
    (void)state;
    const tw_description *description =
        read_description("desktop", "options: {msaa: [4, 1], side: [512, 1024]}\n"
                                    "resources: {a: {samples: $msaa, size: [$side, $(side / 2)]}}");
    assert_int_equal(resource_named(frame_for(description, ""), "a")->samples, 4);
    assert_int_equal(resource_named(frame_for(description, "msaa=1"), "a")->samples, 1);
    assert_string_equal(spell_size(frame_for(description, "side=1024"), "a"), "1024x512x1");
}

static void maps_merge_and_other_values_replace(void **state) {
    (void)state;
    const char *text = TWO_PASSES "budget: {traffic: 9, memory: 9}\noverrides:\n"
                                  "  tiler: {resources: {a: {size: [4, 4], mips: null}}}\n"
                                  "  mobile:\n"
                                  "    budget: {memory: 1}\n"
                                  "    resources: {a: {size: [2, 2], channels: 2}}\n"
                                  "    passes: {last: {sample: [], keep: true}}";
    assert_string_equal(spell_size(frame_for(read_description("desktop", text), ""), "a"),
                        "1/2 of output");
    const tw_resource *a = resource_named(frame_for(read_description("apple-m1", text), ""), "a");
    assert_true(a->size.pixels[0] == 4 && a->mips == 1 && a->need.pinned == VK_FORMAT_R8_UNORM);
    const tw_frame *phone = read_frame(text);
    a = resource_named(phone, "a");
    assert_true(a->size.pixels[0] == 2 && !a->need.pinned && a->need.channels == 2);
    assert_true(phone->traffic_budget.value == 9 && phone->memory_budget.value == 1);
    const tw_pass *last = pass_named(phone, "last");
    assert_string_equal(spell_uses(last), "color:b");
    assert_true(last->keep && last->state.colors[0].blends);
}

static void an_override_adds_removes_or_replaces_passes(void **state) {
    (void)state;
    assert_string_equal(
        passes_on("android", TWO_PASSES
                  "overrides: {mobile: {resources: {c: {}}, passes: {first: null, "
                  "fog.near: {after: first, color: c}, Far fog: {before: fog.near, color: a}}}}"),
        "Far fog fog.near last");
    assert_string_equal(
        passes_on("android", TWO_PASSES "overrides: {mobile: {passes: [{name: only, color: b}]}}"),
        "only");
}

static void a_platform_may_change_options_and_scales(void **state) {
    (void)state;
    const tw_description *description = read_description(
        "android", "options: {tier: [high, low], fog: [true, false]}\nscales: {s: [1, 0.5]}\n"
                   "resources: {a: {}}\npasses: [{name: p, color: a, when: tier == high}]\n"
                   "overrides: {mobile: {options: {tier: [low], fog: null}, scales: {s: 0.25}}}");
    assert_string_equal(tw_strings_join(test_arena(), description->options.items[0].values), "low");
    assert_int_equal(description->options.items[1].values.count, 1);
    assert_int_equal(description->frames.count, 1);
    assert_int_equal(description->frames.items[0].passes.count, 0);
    assert_int_equal(description->frames.items[0].scales.items[0].values.items[0].denominator, 4);
}

static void a_stripped_keyword_value_can_still_be_named(void **state) {
    (void)state;
    const tw_frame *frame = read_frame(
        "resources: {a: {}}\n"
        "passes: [{name: p, color: a, shaders: lit, keywords: {SHADOWS: PCSS, FUR: 1}}]\n"
        "shaders: {lit: {vertex: v, rules: SHADOWS == PCSS implies FUR, keywords:\n"
        "  {SHADOWS: {values: [NONE, PCF, PCSS], fallback: PCF}, FUR: flag}}}\n"
        "overrides: {mobile: {shaders: {lit: {keywords: {SHADOWS: [NONE, PCF], FUR: null}}}}}");
    const tw_keyword *keywords = shader_named(frame, "lit")->keywords.items;
    assert_string_equal(tw_strings_join(test_arena(), keywords[0].values), "NONE, PCF");
    assert_string_equal(keywords[0].stripped.items[0].value, "PCSS");
    assert_string_equal(keywords[0].stripped.items[0].override, "mobile");
    assert_string_equal(tw_strings_join(test_arena(), keywords[1].values), "0");
    assert_string_equal(spell_defines(pass_named(frame, "p")->keywords), "SHADOWS=PCF FUR=0");
}

static const tw_rule *fur_rule(const char *platform, const char *setting) {
    const tw_description *description = read_description(
        platform, "options: {tier: [low, high]}\nshaders: {s: {vertex: v, keywords: {FUR: flag},\n"
                  "  rules: FUR implies not mobile or tier == high}}");
    return shader_named(frame_for(description, setting), "s")->rules.items;
}

static void a_rule_may_test_the_platform_and_options(void **state) {
    (void)state;
    const uint32_t fur[] = {1};
    assert_int_equal(tw_expression_evaluate(fur_rule("android", "")->expression, fur), TW_FALSE);
    assert_int_equal(tw_expression_evaluate(fur_rule("desktop", "")->expression, fur), TW_TRUE);
    const tw_rule *high = fur_rule("android", "tier=high");
    assert_int_equal(tw_expression_evaluate(high->expression, fur), TW_TRUE);
    assert_contains(high->text, ", with tier=high");
}

static void a_shader_goes_with_its_last_pass(void **state) {
    (void)state;
    const tw_frame *frame =
        read_frame("resources: {a: {}}\nshaders: {gone: {fragment: f}, library: {fragment: f}}\n"
                   "passes: [{name: p, color: a, fullscreen: gone, when: desktop}]");
    assert_int_equal(frame->shaders.count, 1);
    assert_string_equal(frame->shaders.items[0].name, "library");
}

#define TIERED "resources: {a: {}}\npasses: [{name: p, color: a, when: quality >= medium}]\n"

static void an_order_is_apart_from_the_default(void **state) {
    (void)state;
    const char *text = "options: {quality: {values: [low, medium, high], default: high}}\n" TIERED
                       "overrides:\n  mali-g76: {options: {quality: [medium, low]}}\n"
                       "  mali-g71: {options: {quality: {default: low}}}\n";
    const tw_description *all = read_description("desktop", text);
    assert_string_equal(tw_strings_join(test_arena(), all->options.items[0].values),
                        "high, low, medium");
    assert_string_equal(spell_passes(frame_for(all, "quality=high")), "p");
    assert_string_equal(spell_passes(frame_for(all, "quality=medium")), "p");
    assert_string_equal(spell_passes(frame_for(all, "quality=low")), "");
    assert_string_equal(passes_on("mali-g76", text), "p");
    assert_string_equal(spell_passes(frame_for(read_description("mali-g76", text), "quality=low")),
                        "");
    assert_string_equal(passes_on("mali-g71", text), "");
    assert_string_equal(passes_on("desktop", "options: {quality: [low, medium, high]}\n" TIERED),
                        "");

    write_description("feature.yaml", "options: {quality: {values: [low, medium, high]}}\n" TIERED);
    assert_string_equal(passes_on("desktop", "options: {quality: [high, low]}\nuse: feature.yaml"),
                        "p");
    assert_string_equal(
        passes_on("desktop", "options: {quality: {default: high}}\nuse: feature.yaml"), "p");

    const tw_shader *shader =
        shader_named(read_frame("shaders: {s: {fragment: f, rules: Q >= MEDIUM,\n"
                                "  keywords: {Q: {values: [LOW, MEDIUM, HIGH], default: HIGH}}}}"),
                     "s");
    assert_string_equal(tw_strings_join(test_arena(), shader->keywords.items[0].values),
                        "HIGH, LOW, MEDIUM");
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(tw_expression_evaluate(shader->rules.items[0].expression, &i), i != 1);
}

static void an_order_of_unknown_words_is_warned_of(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_non_null(tw_description_load(
        test_arena(), &diagnostics,
        write_description("odd.yaml", "options: {quality: [lush, medium, plain]}\n" TIERED),
        load_platform("desktop")));
    assert_reported(&diagnostics, "unsure-order");
    tw_diagnostics_free(&diagnostics);
}

#define WHEN(condition) "resources: {a: {}}\npasses: [{name: p, color: a, when: " condition "}]"
#define FURRY(pass)                                                                              \
    "resources: {a: {}}\nshaders: {s: {fragment: f, keywords: {FUR: flag, FOG: [NONE, EXP]}}}\n" \
    "passes: [{name: p, color: a, fullscreen: s, " pass "}]\n"

static void names_that_would_mislead_are_refused(void **state) {
    (void)state;
    const fault_case cases[] = {
        {"wrong-order", "q: {values: [low, medium, high], default: high}",
         "options: {q: [high, medium, low]}\n" WHEN("q >= @medium")},
        {"wrong-order", "[low, medium, ultra], default: medium",
         "options: {q: [medium, low, ultra]}\n" WHEN("@low < q")},
        {"wrong-order", "[off, pcss, pcf]", "options: {q: [pcss, pcf, off]}\n" WHEN("q > @off")},
        {"wrong-order", "[x2, x16]", "options: {q: [x16, x2]}\n" WHEN("q > @x2")},
        {"wrong-order", "[LOW, HIGH]",
         "shaders: {s: {fragment: f, keywords: {Q: [HIGH, LOW]}, rules: Q > @LOW}}"},
        {"cannot-compare", "make it an option", "parameters: {q: high}\n" WHEN("q >= @medium")},
        {"bad-setting", "low, high", "options: {q: {values: [low, high], default: @best}}"},
        {"missing-key", "values", "options: {@q: {}}"},
        {"macro-clash", "keywords: {FUR: 0}", FURRY("defines: {@FUR: false}")},
        {"macro-clash", "keywords: {FOG: EXP}", FURRY("defines: [@FOG_EXP]")},
        {"unknown-keyword", "did you mean 'FUR'?",
         FURRY("") "overrides: {tiler or desktop: {shaders: {s: {keywords: {@FURR: null}}}}}"},
        {"misspelt-override", "did you mean 'quality'?",
         "options: {quality: [low, high]}\noverrides: {mobile: {options: {@qualty: [low]}}}"},
        {"misspelt-override", "did you mean 'scene'?",
         "scales: {scene: [1]}\noverrides: {mobile: {scales: {@scen: [0.5]}}}"},
        {"unknown-keyword", "did you mean 'FUR'?", "use: {file: furry.yaml, keywords: {@FURR: 1}}"},
        {"fallback-range", "more `bits`", "resources: {a: {encoding: uint, fallback: @300}}"},
    };
    write_description("furry.yaml", FURRY(""));
    assert_faults(cases);
    read_frame(
        "options: {ssao: [on, off]}\noverrides: {mobile: {options: {ssgi: [on, off]}}}\n" WHEN(
            "ssgi"));
}

#define RULED "options: {taa: [false, true], velocity: [false, true], msaa: [1, 4]}\n"

// With `taa` alone, the frame would have an error.
static void a_rule_removes_settings(void **state) {
    (void)state;
    const char *text = RULED "rules: [taa implies velocity]\n"
                             "resources: {a: {}}\n"
                             "passes: [{name: p, color: a, when: velocity}]\n"
                             "overrides: {taa and not velocity: {passes: {p: {color: missing}}},\n"
                             "            mobile: {rules: [taa implies velocity, msaa == 1]}}";
    static const struct {
        const char *platform, *change;
        bool allowed;
    } cases[] = {
        {"desktop", "taa=true", false}, {"desktop", "msaa=4", true}, {"mali-g76", "msaa=4", false}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const tw_description *description = read_description(cases[i].platform, text);
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        const char *change = cases[i].change;
        tw_setting setting;
        assert_int_equal(
            tw_description_select(description, &diagnostics, (tw_strings){&change, 1}, &setting),
            cases[i].allowed);
        assert_int_equal(!tw_diagnostics_find(&diagnostics, "broken-rule"), cases[i].allowed);
        assert_string_equal(spell_passes(frame_for(description, "taa=true velocity=true")), "p");
        tw_diagnostics_free(&diagnostics);
    }
    const fault_case faults[] = {
        {"broken-rule", "another `default`", RULED "rules: [@taa or velocity]"},
        {"not-by-option", "'rules'", RULED "overrides: {taa: {@rules: [velocity]}}"},
    };
    assert_faults(faults);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(when_tests_the_platforms_name_and_tags),
        cmocka_unit_test(only_settings_that_differ_get_frames),
        cmocka_unit_test(an_option_may_be_named_like_a_boolean),
        cmocka_unit_test(every_setting_gets_the_passes_that_it_should),
        cmocka_unit_test(an_option_may_stand_for_a_value),
        cmocka_unit_test(maps_merge_and_other_values_replace),
        cmocka_unit_test(an_override_adds_removes_or_replaces_passes),
        cmocka_unit_test(a_platform_may_change_options_and_scales),
        cmocka_unit_test(a_stripped_keyword_value_can_still_be_named),
        cmocka_unit_test(a_rule_may_test_the_platform_and_options),
        cmocka_unit_test(a_rule_removes_settings),
        cmocka_unit_test(a_shader_goes_with_its_last_pass),
        cmocka_unit_test(an_order_is_apart_from_the_default),
        cmocka_unit_test(an_order_of_unknown_words_is_warned_of),
        cmocka_unit_test(names_that_would_mislead_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
