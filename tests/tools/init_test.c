// The projects that `init` writes: each compiles in silence everywhere, and draws the scene.
#include "graph/platform.h"
#include "tests/images.h"

static const char *const templates[] = {"forward", "deferred", "hlsl"};

static int write_projects(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(templates); i++)
        test_run_ok("tilewright init %s --template %s", templates[i], templates[i]);
    return 0;
}

static test_image draw(const char *project, const char *compile_flags, const char *run_flags) {
    test_run_ok("tilewright compile %s/frame.yaml -p mali-g76 -o frame.pack %s && "
                "tilewright run frame.pack -o frame.png --extent 200x90 --validate --poison %s",
                project, compile_flags, run_flags);
    return test_read_png("frame.png");
}

static void each_compiles_for_every_platform_without_a_warning(void **state) {
    (void)state;
    tw_strings platforms = tw_platform_names(test_arena());
    for (size_t i = 0; i < TW_COUNT(templates); i++)
        for (uint32_t p = 0; p < platforms.count; p++)
            assert_string_equal(
                test_run_ok("tilewright compile %s/frame.yaml -p %s -o frame.pack -q", templates[i],
                            platforms.items[p])
                    .errors,
                "");
}

static void each_draws_the_built_in_scene_as_the_naive_plan_does(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(templates); i++) {
        test_image image = draw(templates[i], "", "");
        const float *sky = test_texel(image, 10, 14), *sand = test_texel(image, 10, 35),
                    *red_ball = test_texel(image, 59, 51);
        assert_true(sky[2] > sky[0] + 0.1F);
        assert_true(sand[0] > sand[2] + 0.1F);
        assert_true(red_ball[0] > 2 * red_ball[1]);
        assert_between(test_greatest_difference(image, draw(templates[i], "--schedule naive", "")),
                       0, 0.01);
    }
}

static void the_options_change_the_picture(void **state) {
    (void)state;
    assert_between(
        test_share_brighter(draw("forward", "", "--set msaa=1"), draw("forward", "", ""), 0.03F),
        0.01, 0.2);
    assert_between(test_share_brighter(draw("deferred", "", "--set bloom=true"),
                                       draw("deferred", "", ""), 0.01F),
                   0.001, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_compiles_for_every_platform_without_a_warning),
        cmocka_unit_test(each_draws_the_built_in_scene_as_the_naive_plan_does),
        cmocka_unit_test(the_options_change_the_picture),
    };
    return cmocka_run_group_tests(tests, write_projects, NULL);
}
