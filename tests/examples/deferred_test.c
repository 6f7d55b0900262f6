// examples/deferred: one render pass on a phone, and the same picture from every plan.
#include "tests/images.h"

#include <jansson.h>

#define FRAME "\"$SOURCE/examples/deferred/frame.yaml\""

static void compile(const char *name, const char *arguments) {
    test_run_ok("tilewright compile %s -o %s.pack", arguments, name);
}

static test_image draw(const char *name, const char *flags) {
    test_run_ok("tilewright run %s.pack -o picture.png --extent 240x108 --validate %s", name,
                flags);
    return test_read_png("picture.png");
}

static test_image merged;

static int draw_merged(void **state) {
    (void)state;
    compile("merged", FRAME " -p mali-g76");
    merged = draw("merged", "");
    return 0;
}

static void all_but_the_shadow_is_one_render_pass(void **state) {
    (void)state;
    const char *text = test_run_ok("tilewright explain " FRAME " -p mali-g76 --format json").output;
    json_t *plan = json_loads(text, 0, NULL);
    json_t *steps = json_object_get(plan, "steps");
    json_t *expected = json_pack("[sssss]", "gbuffer", "lighting", "transparent", "tonemap", "ui");
    assert_int_equal(json_array_size(steps), 2);
    assert_true(json_equal(json_object_get(json_array_get(steps, 1), "passes"), expected));
    json_decref(expected);
    json_decref(plan);
}

static void every_plan_draws_the_same(void **state) {
    (void)state;
    assert_between(test_greatest_difference(merged, draw("merged", "--poison")), 0, 0);
    compile("naive", FRAME " -p mali-g76 --schedule naive");
    assert_between(test_greatest_difference(merged, draw("naive", "")), 0, 0);
    compile("desktop", FRAME " -p desktop");
    assert_between(test_greatest_difference(merged, draw("desktop", "--poison")), 0, 0);
}

static test_image draw_with_lighting(const char *defines) {
    test_run_ok("cp \"$SOURCE\"/examples/deferred/* . && "
                "sed 's/SHADOWS_PCSS: 1/%s/' frame.yaml > changed.yaml",
                defines);
    compile("changed", "changed.yaml -p mali-g76");
    return draw("changed", "");
}

static void shadows_and_lights_show(void **state) {
    (void)state;
    test_image unshadowed = draw_with_lighting("SHADOWS_NONE: 1");
    assert_between(test_share_brighter(unshadowed, merged, 0.1F), 0.02, 0.3);
    assert_between(test_share_brighter(merged, unshadowed, 0.02F), 0, 0);
    test_image no_lamps = draw_with_lighting("SHADOWS_PCSS: 1, LIGHTS: 0");
    assert_between(test_share_brighter(merged, no_lamps, 0.02F), 0.02, 0.6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_but_the_shadow_is_one_render_pass),
                                       cmocka_unit_test(every_plan_draws_the_same),
                                       cmocka_unit_test(shadows_and_lights_show)};
    return cmocka_run_group_tests(tests, draw_merged, NULL);
}
