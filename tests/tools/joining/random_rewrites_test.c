// Random frames that the rewrites suit, with their shaders and with switches. The plan checker must
// prove every joined plan, and on the whole they must be cheap, and be what the compiler's rules
// allow.
#include "tests/pixels/gates.h"
#include "tests/pixels/trial.h"
#include "tests/rewrites/crowded.h"
#include "tests/testing.h"
#include "tests/tools/joining/against_alone.h"

#include <string.h>

#define SETTINGS 8
#define MOST_MEAN 1.05

static comparison compare(const char *name, const char *generate(uint32_t seed), uint32_t seeds,
                          const char *const platforms[3]) {
    const test_seeds range = test_seed_range(seeds);
    comparison sum = {0};
    for (uint32_t seed = range.first; seed < range.end; seed++) {
        compare_with_alone(generate(seed), platforms[seed % 3], SETTINGS, &sum);
    }
    print_comparison(name, &sum);
    // Under gates, the joiner now and then culls a pass that the compiler keeps.
    assert_true(sum.unfollowed <= sum.settings / 20);
    assert_true(sum.sum / sum.settings <= MOST_MEAN);
    return sum;
}

static const char *crowded(uint32_t seed) {
    recipe *frame = recipe_generate_crowded(test_arena(), seed);
    recipe_add_switches(frame, seed);
    if (seed % 2)
        recipe_sample_reads(frame, seed, false);
    return write_recipe(frame);
}

static const char *of_effects(uint32_t seed) {
    recipe *frame = recipe_generate_effects(test_arena(), seed, false);
    recipe_add_switches(frame, seed);
    if (seed % 2)
        recipe_sample_reads(frame, seed, false);
    return write_recipe(frame);
}

static const char *wide(uint32_t seed) {
    recipe *frame = recipe_generate_wide(test_arena(), seed);
    recipe_sample_reads(frame, seed, true);
    return write_recipe(frame);
}

// With every feature of the language, and with the scale at 1.
static const char *at_full_scale(uint32_t seed) {
    recipe *frame = recipe_generate(test_arena(), seed, false);
    recipe_add_switches(frame, seed);
    recipe_sample_reads(frame, seed, false);
    write_recipe(frame);
    char *text = tw_format(test_arena(), "%s", recipe_yaml(test_arena(), frame));
    char *value = strstr(text, "scene: [0.75]") + strlen("scene: [");
    value[0] = '1';
    value[2] = value[3] = '0';
    return test_write("frame.yaml", text);
}

static void any_frame_may_count_on_its_scale(void **state) {
    (void)state;
    const char *const platforms[] = {"mali-g76", "desktop", "android"};
    compare("at the full scale", at_full_scale, 12, platforms);
}

static void crowded_frames_share_slots(void **state) {
    (void)state;
    const char *const platforms[] = {"mali-g71", "android", "mali-g76"};
    assert_true(compare("crowded", crowded, 9, platforms).having[TW_SHARED_SLOT]);
}

static void effects_are_fused(void **state) {
    (void)state;
    const char *const platforms[] = {"desktop", "desktop", "android"};
    assert_true(compare("effects", of_effects, 9, platforms).having[TW_FUSED]);
}

static void frames_with_many_options_lose_little(void **state) {
    (void)state;
    const char *const platforms[] = {"android", "desktop", "adreno-640"};
    compare("many options", wide, 3, platforms);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_may_count_on_its_scale),
        cmocka_unit_test(crowded_frames_share_slots),
        cmocka_unit_test(effects_are_fused),
        cmocka_unit_test(frames_with_many_options_lose_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
