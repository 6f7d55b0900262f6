// examples/openworld: skin, the camera's blurs and the volumes.
#include "tests/examples/example.h"

// Only what is near the camera, so that the software driver can afford enough pixels.
#define QUICK_SCENE                                                         \
    "s/^scene: 1/&\\ntexture_size: 16/; s/distance: [0-9]+/distance: 12/; " \
    "s/, shadows: true//; /(tenement|mansion)_trim|mesh: crown/d;"
#define CLOSE_UP                                                                       \
    "s/\\[0.9, 1.45, 14\\], target: [^]]*/[2.6, 1.4, 9.7], target: [3.55, 1.3, 8.9/; " \
    "s/^lighting:/volumes: [{set: {depth_of_field.focus: 1.3, depth_of_field.f_number: 1}}]\\n&/"
#define PLAIN "--set ssao=false --set reflections=false "

static const char *const platforms[] = {"desktop", "mali-g76"};

static example shown_on(const char *platform, const char *edit_scene) {
    return (example){"openworld",
                     platform,
                     .extent = "240x108",
                     .frames = 2,
                     .edit_frame = "s/\\[(2048, 2048|1024, 1024)\\]/[128, 128]/",
                     .edit_scene = tw_format(test_arena(), QUICK_SCENE "%s", edit_scene)};
}

// The share of the pixels that switching an option off changes.
static double share_changed(example shown, const char *option) {
    test_image on = example_draw(shown, PLAIN);
    test_image off = example_draw(shown, tw_format(test_arena(), PLAIN "--set %s=false", option));
    return test_share_brighter(on, off, 0.02F) + test_share_brighter(off, on, 0.02F);
}

static void each_option_shows(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        example close = shown_on(platforms[i], CLOSE_UP);
        assert_between(share_changed(close, "skin"), 0.002, 0.15);
        assert_between(share_changed(close, "depth_of_field"), 0.001, 0.9);
        assert_between(share_changed(shown_on(platforms[i], ""), "motion_blur"), 0.0001, 0.02);
    }
}

static void switching_them_draws_what_the_naive_plan_does(void **state) {
    (void)state;
    example_check_plan(shown_on("mali-g76", ""),
                       PLAIN "--set depth_of_field=false --set motion_blur=false "
                             "--set motion_blur=true@1 --set skin=false@1");
}

static double greenness(test_image image) {
    double red = 0, green = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        red += image.texels[4 * i];
        green += image.texels[4 * i + 1];
    }
    return green / red;
}

static void the_air_under_the_viaduct_is_green(void **state) {
    (void)state;
#define UNDER "s/\\[0.9, 1.45, 14\\], target: [^]]*/[0.9, 1.45, -46], target: [0, 3, -90/;"
    test_image inside = example_draw(shown_on("desktop", UNDER), PLAIN);
    test_image without =
        example_draw(shown_on("desktop", UNDER "s/^lighting:/volumes: []\\n&/"), PLAIN);
    assert_between(greenness(inside) / greenness(without), 1.1, 3);
}

static void phones_draw_skin_on_chip_and_make_no_copy(void **state) {
    (void)state;
    static const char *const phones[] = {"android", "mali-g71", "adreno-750"};
    for (size_t i = 0; i < TW_COUNT(phones); i++) {
        example phone = {"openworld", phones[i]};
        json_t *on = example_plan(phone, ""), *off = example_plan(phone, "--set skin=false");
        assert_true(example_merges(on, "lighting", "skin") && example_merges(on, "skin", "haze"));
        assert_false(example_merges(on, "expose", "expose"));
        assert_int_equal(json_array_size(json_object_get(on, "steps")),
                         json_array_size(json_object_get(off, "steps")));
        json_decref(on);
        json_decref(off);
    }
}

static void adrenos_driver_agrees_with_each_plan(void **state) {
    (void)state;
    for (int model = 640; model <= 750; model += 110) {
        const char *gpu = tw_format(test_arena(), "adreno-%d", model);
        const char *pack = example_pack((example){"openworld", gpu});
        for (int bits = 0; bits < 8; bits++)
            test_run_ok("tilewright audit %s --gpu %s --set skin=%d --set depth_of_field=%d "
                        "--set motion_blur=%d",
                        pack, gpu, bits & 1, bits >> 1 & 1, bits >> 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_option_shows),
        cmocka_unit_test(switching_them_draws_what_the_naive_plan_does),
        cmocka_unit_test(the_air_under_the_viaduct_is_green),
        cmocka_unit_test(phones_draw_skin_on_chip_and_make_no_copy),
        cmocka_unit_test(adrenos_driver_agrees_with_each_plan)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
