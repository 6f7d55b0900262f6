// Which copies go at the full scale, which only look as if they could, and what the checker makes
// of a plan that hides what it counts on.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

static const char *scaled(const char *values, const char *color, const char *depth) {
    return tw_format(test_arena(),
                     "scales: {other: [1.0], scene: [%s]}\n"
                     "resources: {screen: {import: present}, color: {%s}, depth: {depth: 16, %s}}\n"
                     "passes:\n"
                     "  - {name: scene, color: [color], depth: depth}\n"
                     "  - {name: show, copy: {from: color, to: screen}}\n"
                     "  - {name: ui, color: [screen]}\n",
                     values, color, depth);
}
#define ON_SCALE "encoding: srgb, size: scene"

static void the_copy_is_left_to_the_stand_in(void **state) {
    (void)state;
    const tw_program *program =
        try_compile("android", TW_SCHEDULE_BEST, scaled("1.0, 0.5", ON_SCALE, ""));
    const tw_plan *plan = program->plans, *stand_in = &program->plans[plan->stand_in];
    assert_string_equal(steps_of(plan), "scene ui");
    assert_int_equal(plan->traffic_bytes, FULL_IMAGE);
    assert_int_equal(plan->full_scales, 2);
    assert_int_equal(plan->screen_formats[0], VK_FORMAT_R8G8B8A8_SRGB);
    assert_string_equal(steps_of(stand_in), "scene | show | ui");
    assert_int_equal(plan->memory_bytes, stand_in->memory_bytes);
}

static void what_is_needed_at_the_full_scale_stays(void **state) {
    (void)state;
    const char *const frames[] = {
        scaled("0.75, 1.0", ON_SCALE, ""),
        scaled("1.5", ON_SCALE, ""),
        scaled("1.0", "encoding: srgb, size: scene * 0.5", ""),
        scaled("1.0", "encoding: unorm, size: scene", ""),
        scaled("1.0", ON_SCALE ", export: true", ""),
        scaled("1.0", ON_SCALE, "export: true"),
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        const tw_plan *plan = plan_for("android", frames[i]);
        assert_string_equal(steps_of(plan), "scene | show | ui");
        assert_int_equal(plan->stand_in, 0);
    }
}

static void assert_caught(const tw_program *program, const char *words) {
    tw_diagnostics faults = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&faults, program, program->plans));
    assert_contains(faults.list.items->text, words);
    tw_diagnostics_free(&faults);
}

static void the_checker_catches_what_a_plan_counts_on_in_secret(void **state) {
    (void)state;
    const char *text = scaled("1.0", ON_SCALE, "");
    const tw_program *program = try_compile("android", TW_SCHEDULE_BEST, text);
    program->plans->full_scales = 1;
    assert_caught(program, "'color' doesn't follow its scale");

    program = try_compile("android", TW_SCHEDULE_BEST, text);
    program->scales[1] = (tw_ratio){1, 2};
    assert_caught(program, "'color' doesn't follow its scale");

    program = try_compile("android", TW_SCHEDULE_BEST, text);
    program->plans->screen_formats[0] = VK_FORMAT_UNDEFINED;
    assert_caught(program, "'color' takes any format");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_copy_is_left_to_the_stand_in),
        cmocka_unit_test(what_is_needed_at_the_full_scale_stays),
        cmocka_unit_test(the_checker_catches_what_a_plan_counts_on_in_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
