// Random frames that are short of room on the tile, drawn and compared with the CPU to the bit,
// while their screens, scales, areas, clear values, options and gates change.
#include "tests/pixels/changes.h"
#include "tests/pixels/gates.h"
#include "tests/rewrites/crowded.h"
#include "tests/testing.h"

static uint32_t with_guests, with_stand_ins;

static void count_rewrites(const tw_program *program) {
    bool shares = false;
    TW_EACH (const tw_rewrite, rewrite, program->plans->rewrites)
        shares |= rewrite->kind == TW_SHARED_SLOT;
    with_guests += shares;
    with_stand_ins += program->plans->stand_in != 0;
}

static void assert_guest_is_found(const tw_graph *graph, const tw_plan_use *use) {
    tw_resource_info info = {sizeof info};
    assert_int_equal(tw_graph_resource(graph, tw_id(use->declared->name), &info), TW_RESULT_OK);
    assert_string_equal(info.name, use->declared->name);
    assert_int_equal(info.id, tw_id(info.name));
    assert_int_equal(info.origin, TW_ORIGIN_TEMPORARY);
}

// Before any option is set.
static void assert_guests_are_found(const rig *device) {
    TW_EACH (const tw_step, step, rig_program(device)->plans->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            TW_EACH (const tw_plan_use, use, pass->uses)
                if (use->guest_format)
                    assert_guest_is_found(rig_graph(device), use);
}

static rig_screen random_screen(uint64_t *seed) {
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                       VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R16G16B16A16_UNORM};
    const uint32_t turns = test_random(seed, 4);
    return (rig_screen){turns, formats[test_random(seed, TW_COUNT(formats))]};
}

static void a_crowded_frame_draws_what_the_cpu_does(void **state) {
    static const char *const platforms[] = {"mali-g71", "android", "mali-g71", "android",
                                            "mali-g76"};
    uint64_t seed = *(const uint32_t *)*state;
    rig_options options = {platforms[seed % TW_COUNT(platforms)], TW_SCHEDULE_BEST,
                           .poison = seed % 2, .in_pieces = seed % 7 >= 5};
    recipe *frame = recipe_generate_crowded(test_arena(), seed);
    if (options.in_pieces)
        recipe_add_switches(frame, seed);
    if (seed % 4 == 1)
        recipe_sample_reads(frame, seed, seed % 8 == 1);
    if (seed % 3 == 0)
        frame = recipe_with_areas(frame, seed);
    options.screen = random_screen(&seed);
    trial both = trial_start(frame, &options);
    count_rewrites(rig_program(both.device));
    assert_guests_are_found(both.device);
    for (int round = 0; round < 4; round++) {
        if (round == 2)
            trial_resize(&both, TRIAL_SCALING_EXTENT, random_screen(&seed));
        if (round >= 2)
            trial_rescale(&both, test_random(&seed, 2));
        const uint64_t setting = recipe_random_setting(frame, &seed);
        trial_frame(&both, setting, round ? test_random(&seed, 16) : 0);
        trial_compare(&both);
        trial_change_values(&both, frame, &seed);
    }
    rig_stop(both.device);
}

static void many_of_them_share_slots(void **state) {
    const uint32_t count = *(const uint32_t *)*state;
    print_message("of %u frames, %u share a slot, %u the screen\n", count, with_guests,
                  with_stand_ins);
    assert_true(count < 20 || (4 * with_guests >= count && with_stand_ins));
}

int main(void) {
    const test_seeds seeds = test_seed_range(30);
    uint32_t count = seeds.end - seeds.first;
    struct CMUnitTest *tests = TW_NEW(test_arena(), struct CMUnitTest, count + 1);
    uint32_t *numbers = TW_NEW(test_arena(), uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = seeds.first + i;
        tests[i] = (struct CMUnitTest){tw_format(test_arena(), "seed %u", numbers[i]),
                                       a_crowded_frame_draws_what_the_cpu_does,
                                       .initial_state = &numbers[i]};
    }
    tests[count] = (struct CMUnitTest)cmocka_unit_test_prestate(many_of_them_share_slots, &count);
    return _cmocka_run_group_tests("crowded frames", tests, count + 1, rig_open_device,
                                   rig_close_device);
}
