// Settings of random frames with many options, none of which the compiler has tried: the plan
// checker must prove each joined plan, and that must be nearly as cheap as the setting compiled
// alone.
#include "graph/read/read.h"
#include "tests/pixels/recipe.h"
#include "tests/testing.h"
#include "tools/joining/prove.h"

#define SETTINGS 12

static const char *const platforms[] = {"mali-g76", "desktop",  "adreno-640", "android",
                                        "mali-g71", "apple-m1", "adreno-750"};

static tw_diagnostics diagnostics;

static const tw_description *describe(tw_arena *arena, const recipe *frame, uint32_t seed) {
    const tw_platform *platform =
        tw_platform_load(arena, &diagnostics, platforms[seed % TW_COUNT(platforms)]);
    const char *path = test_write("frame.yaml", recipe_yaml(arena, frame));
    const tw_description *description = tw_description_load(arena, &diagnostics, path, platform);
    assert_no_errors(&diagnostics);
    return description;
}

static uint64_t traffic_alone(tw_arena *arena, recipe frame, uint32_t seed, uint64_t setting) {
    frame.only_setting = &setting;
    const tw_program *program = tw_compile(arena, &diagnostics, describe(arena, &frame, seed),
                                           &(tw_compile_options){.price_only = true});
    assert_no_errors(&diagnostics);
    return program->plans->traffic_bytes;
}

static void compare(const tw_pieces_view *view, const recipe *frame, uint32_t seed,
                    uint64_t setting) {
    tw_arena scratch = {0};
    tw_setting chosen = {0};
    for (uint32_t i = 0; i < frame->option_count; i++)
        chosen.values[i] = setting >> i & 1;
    const tw_program *proved = tw_prove_setting(&scratch, view, chosen.values, false);
    assert_no_errors(&diagnostics);
    uint64_t joined = proved->plans->traffic_bytes;
    uint64_t alone = traffic_alone(&scratch, *frame, seed, setting);
    if (joined * 100 > alone * 105)
        fail_msg("%s moves %.3f times as much as alone", proved->plans->written->setting,
                 (double)joined / (double)alone);
    tw_arena_free(&scratch);
}

static void any_setting_is_sound_and_cheap(void **state) {
    const uint32_t seed = *(const uint32_t *)*state;
    tw_arena arena = {0};
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    const recipe *frame = recipe_generate_wide(&arena, seed);
    for (uint32_t i = 0; i < frame->passes.count; i++)
        test_write(recipe_shader_name(&arena, frame, i), "");
    const tw_description *description = describe(&arena, frame, seed);
    tw_pieces *pieces = tw_find_pieces(&arena, &diagnostics, description, NULL, NULL, NULL, true);
    assert_no_errors(&diagnostics);
    const tw_pieces_view view = tw_view_pieces(
        &arena, pieces, tw_start_program(&arena, description, &(tw_compile_options){0}));
    uint64_t random = seed;
    for (int i = 0; i < SETTINGS; i++)
        compare(&view, frame, seed, recipe_random_setting(frame, &random));
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
}

int main(void) {
    test_seeds seeds = test_seed_range(28);
    uint32_t count = seeds.end - seeds.first;
    struct CMUnitTest *tests = TW_NEW(test_arena(), struct CMUnitTest, count);
    uint32_t *numbers = TW_NEW(test_arena(), uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = seeds.first + i;
        tests[i] =
            (struct CMUnitTest){tw_format(test_arena(), "seed %u", numbers[i]),
                                any_setting_is_sound_and_cheap, .initial_state = &numbers[i]};
    }
    return _cmocka_run_group_tests("joining", tests, count, NULL, NULL);
}
