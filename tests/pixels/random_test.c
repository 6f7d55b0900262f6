// Random frames with every feature of the language, drawn and compared with the CPU to the bit.
#include "tests/pixels/trial.h"
#include "tests/testing.h"

static const rig_options setups[] = {
    {"mali-g76", TW_SCHEDULE_BEST},
    {"desktop", TW_SCHEDULE_BEST, TW_BACKEND_DYNAMIC},
    {"mali-g71", TW_SCHEDULE_BEST},
    {"adreno-640", TW_SCHEDULE_DECLARED},
    {"desktop", TW_SCHEDULE_BEST, TW_BACKEND_RENDER_PASS},
    {"apple-m1", TW_SCHEDULE_BEST, TW_BACKEND_DYNAMIC},
    {"android", TW_SCHEDULE_NAIVE},
};

// Poison shows wrong discards; without it, its extra work can't hide a hazard from the layer.
static void play(const recipe *frame, rig_options options, uint64_t seed) {
    trial both = trial_start(frame, &options);
    uint32_t setting = 0;
    for (int round = 0; round < 3; round++) {
        if (round == 2)
            trial_resize(&both, (VkExtent2D){RECIPE_MIN_WIDTH + 14, RECIPE_MIN_HEIGHT + 7});
        for (uint32_t count = 1 + test_random(&seed, 3); count; count--) {
            if (frame->has_options && test_random(&seed, 2))
                setting = test_random(&seed, RECIPE_SETTINGS);
            trial_frame(&both, setting, test_random(&seed, 3) == 0);
        }
        trial_compare(&both);
    }
    rig_stop(both.device);
}

static void a_random_frame_draws_what_the_cpu_does(void **state) {
    uint32_t seed = *(const uint32_t *)*state;
    const recipe *frame = recipe_generate(test_arena(), seed, false);
    rig_options options = setups[seed % TW_COUNT(setups)];
    play(frame, options, seed);
    options.poison = true;
    play(frame, options, seed);
}

int main(void) {
    test_seeds seeds = test_seed_range(14);
    uint32_t count = seeds.end - seeds.first;
    struct CMUnitTest *tests = TW_NEW(test_arena(), struct CMUnitTest, count);
    uint32_t *numbers = TW_NEW(test_arena(), uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = seeds.first + i;
        const char *platform = setups[numbers[i] % TW_COUNT(setups)].platform;
        tests[i] = (struct CMUnitTest){
            tw_format(test_arena(), "seed %u on %s", numbers[i], platform),
            a_random_frame_draws_what_the_cpu_does, .initial_state = &numbers[i]};
    }
    return _cmocka_run_group_tests("random", tests, count, rig_open_device, rig_close_device);
}
