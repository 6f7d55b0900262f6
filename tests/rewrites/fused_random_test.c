// Random frames of fullscreen passes that blend, discard and draw over each other, as a desktop
// fuses them, compared with the CPU to the bit.
#include "tests/pixels/changes.h"
#include "tests/rewrites/fused_frames.h"
#include "tests/testing.h"

#include <string.h>

static void fused_frames_draw_what_the_cpu_does(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(12);
    uint32_t fused = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        recipe *generated = recipe_generate(test_arena(), seed, true);
        recipe_sample_reads(generated, seed, seed % 2);
        recipe *frame = recipe_with_areas(generated, seed);
        trial both = trial_start(frame, &(rig_options){"desktop", .poison = true});
        const bool is_fused = strchr(planned_passes(rig_program(both.device)->plans), '+');
        uint64_t value_seed = seed;
        for (int round = 0; is_fused && round < 3; round++) {
            trial_frame(&both, 0, 0);
            trial_compare(&both);
            trial_change_values(&both, frame, &value_seed);
        }
        rig_stop(both.device);
        fused += is_fused;
    }
    assert_true(fused >= (seeds.end - seeds.first) / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fused_frames_draw_what_the_cpu_does)};
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
