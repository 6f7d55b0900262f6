// Budgets in a GPU's own units, and the GPU that they are counted on.
#include "tests/tools/registers/fixture.h"

#include <string.h>

static test_result compile(const char *budget, const char *flags) {
    describe("", tw_format(test_arena(), "budget: {%s}", budget));
    return test_run("rm -f out.pack; tilewright compile lit.yaml -o out.pack %s", flags);
}

static void assert_passes(const char *budget, const char *flags) {
    test_result result = compile(budget, flags);
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
}

static const char *assert_fails(const char *budget, const char *flags, const char *id) {
    test_result result = compile(budget, flags);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "lit.yaml:7:");
    assert_contains(result.errors, id);
    test_run_ok("test ! -e out.pack");
    return result.errors;
}

static void each_figure_holds_exactly(void **state) {
    (void)state;
    static const char *const figures[] = {"registers", "instructions", "waves"};
    const char *flags = "-p desktop --registers adreno-750";
    json_t *json = report("", "lit.pack --registers adreno-750");
    for (size_t i = 0; i < TW_COUNT(figures); i++) {
        json_int_t worst = figure(json, 2, figures[i]), tighter = i == 2 ? worst + 1 : worst - 1;
        assert_passes(tw_format(test_arena(), "%s: %lld", figures[i], worst), flags);
        assert_contains(assert_fails(tw_format(test_arena(), "%s: %lld", figures[i], tighter),
                                     flags, "[gpu-budget]"),
                        tw_format(test_arena(),
                                  "(with WAY=2) has %lld %s in its fragment stage on adreno-750",
                                  worst, figures[i]));
    }
    json_decref(json);
}

static void a_map_holds_on_each_gpu_that_it_names(void **state) {
    (void)state;
    const char *errors =
        assert_fails("spills: {adreno-640: 0, mali-g610: 0}, threads: {mali-g610: 2}, "
                     "registers: {navi21: 32}",
                     "-p desktop", "[gpu-budget]");
    assert_contains(errors, "spills in its fragment stage on mali-g610, over its budget of 0");
    assert_contains(errors, "threads in its fragment stage on mali-g610, under its budget of 2");
    assert_contains(errors, "registers in its fragment stage on navi21");
    assert_null(strstr(errors, "stage on adreno-640"));
}

static void the_profile_names_the_gpu(void **state) {
    (void)state;
    assert_contains(assert_fails("registers: 8", "-p adreno-640", "[gpu-budget]"), "on adreno-640");
    assert_passes("registers: 40", "-p adreno-640");
    assert_fails("registers: 40", "-p adreno-640 --registers apple-m1", "[gpu-budget]");

    describe("budget: {registers: 8}\noverrides: {adreno-640: {budget: {registers: 40}}}", "");
    test_run_ok("tilewright compile lit.yaml -p adreno-640 -o out.pack");
    json_t *json = report("", "out.pack --registers adreno-640");
    assert_int_equal(number_at(json, "budget.registers.limit"), 40);
    assert_int_equal(number_at(json, "budget.registers.used"), figure(json, 2, "registers"));
    json_decref(json);
    json = report("", "out.pack --registers apple-m1");
    assert_null(
        json_object_get(json_object_get(json_object_get(json, "budget"), "registers"), "used"));
    json_decref(json);
}

static test_result compile_ways(const char *limited_way) {
    describe(tw_format(test_arena(),
                       "options: {way: [0, 2]}\nresources: {out: {import: present}}\n"
                       "passes: [{name: a, color: out, shaders: lit, keywords: {WAY: $way}}]\n"
                       "overrides: {way == %s: {budget: {registers: 12}}}",
                       limited_way),
             "");
    return test_run("tilewright compile lit.yaml -p adreno-640 -o out.pack");
}

static void a_settings_budget_holds_only_for_what_it_runs(void **state) {
    (void)state;
    assert_string_equal(compile_ways("0").errors, "");
    const char *table = test_run_ok("tilewright report out.pack --registers adreno-640").output;
    assert_contains(table, "a       way=2    WAY=2       fragment");
    const char *errors = compile_ways("2").errors;
    assert_contains(errors, "(with WAY=2)");
    assert_contains(errors, "1 of 1 variants");
}

static void a_budget_that_cannot_be_counted_fails(void **state) {
    (void)state;
    assert_fails("registers: 999", "-p android", "[no-budget-gpu]");
    assert_fails("threads: 1", "-p adreno-640", "[no-register-count]");
    assert_fails("vgprs: 999", "-p desktop --registers adreno-640", "[no-register-count]");
    assert_fails("registers: {device: 999}", "-p desktop", "[unknown-gpu]");
    assert_contains(assert_fails("registers: {mali-g601: 999}", "-p desktop", "[unknown-gpu]"),
                    "did you mean 'mali-g610'?");
    assert_fails("registers: 0", "-p adreno-640", "error");
    assert_fails("registers: [8]", "-p adreno-640", "error");

    describe("", "budget: {registers: 999}");
    const char *command =
        "TILEWRIGHT_DRIVERS=none tilewright compile lit.yaml -p adreno-640 -o out.pack";
    test_result result = test_run("%s", command);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[no-drivers]");
    test_run_ok("%s --no-registers", command);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_figure_holds_exactly),
        cmocka_unit_test(a_map_holds_on_each_gpu_that_it_names),
        cmocka_unit_test(the_profile_names_the_gpu),
        cmocka_unit_test(a_settings_budget_holds_only_for_what_it_runs),
        cmocka_unit_test(a_budget_that_cannot_be_counted_fails),
    };
    return cmocka_run_group_tests(tests, compile_pack, NULL);
}
