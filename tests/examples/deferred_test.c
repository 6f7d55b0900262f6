// examples/deferred: one render pass on a phone, and the same picture from every plan.
#include "tests/examples/example.h"

static const example phone = {"deferred", .platform = "mali-g76"};

static void all_but_the_shadow_is_one_render_pass(void **state) {
    (void)state;
    json_t *plan = example_plan(phone, "");
    json_t *steps = json_object_get(plan, "steps");
    json_t *expected = json_pack("[sssss]", "gbuffer", "lighting", "transparent", "tonemap", "ui");
    assert_int_equal(json_array_size(steps), 2);
    assert_true(json_equal(json_object_get(json_array_get(steps, 1), "passes"), expected));
    json_decref(expected);
    json_decref(plan);
}

static void every_plan_draws_the_same(void **state) {
    (void)state;
    example_check_every_plan(phone, (const char *[]){"", NULL});
    test_image desktop = example_draw((example){"deferred"}, "");
    assert_between(test_greatest_difference(example_draw(phone, ""), desktop), 0, 0);
}

static test_image draw_with_lighting(const char *defines) {
    example changed = phone;
    changed.edit_frame = tw_format(test_arena(), "s/SHADOWS_PCSS: 1/%s/", defines);
    return example_draw(changed, "--validate");
}

static void shadows_and_lights_show(void **state) {
    (void)state;
    test_image whole = example_draw(phone, "");
    test_image unshadowed = draw_with_lighting("SHADOWS_NONE: 1");
    assert_between(test_share_brighter(unshadowed, whole, 0.1F), 0.02, 0.3);
    assert_between(test_share_brighter(whole, unshadowed, 0.02F), 0, 0);
    test_image no_lamps = draw_with_lighting("SHADOWS_PCSS: 1, LIGHTS: 0");
    assert_between(test_share_brighter(whole, no_lamps, 0.02F), 0.02, 0.6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_but_the_shadow_is_one_render_pass),
                                       cmocka_unit_test(every_plan_draws_the_same),
                                       cmocka_unit_test(shadows_and_lights_show)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
