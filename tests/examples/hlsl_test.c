// examples/hlsl: every plan draws the same, and its keywords do their jobs.
#include "tests/examples/example.h"

static const example shown = {"hlsl", "mali-g76", .built_in_scene = true};

static void every_plan_draws_the_naive_picture(void **state) {
    (void)state;
    example_check_plan(shown, "");
}

static void the_shadows_and_the_lamps_show(void **state) {
    (void)state;
    const test_image image = example_draw(shown, "");
    example changed = shown;
    changed.edit_frame =
        "s/draw: .layers: .opaque., shader: caster/draw: {layers: [none], shader: caster/";
    assert_between(test_share_brighter(example_draw(changed, ""), image, 0.1F), 0.01, 0.3);
    changed.edit_frame = "s/keywords: .FOG: true/keywords: {FOG: true, LIGHTS: 0/";
    assert_between(test_share_brighter(image, example_draw(changed, ""), 0.002F), 0.005, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plan_draws_the_naive_picture),
        cmocka_unit_test(the_shadows_and_the_lamps_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
