// Random frames of fullscreen passes, from YAML to a PNG through the command, against the CPU.
#include "tests/images.h"
#include "tests/pixels/trial.h"

#include <math.h>

static void expect_picture(const char *name, const evaluation *reference, uint32_t seed) {
    test_image picture = test_read_png(name);
    assert_int_equal(picture.width, reference->output.width);
    assert_int_equal(picture.height, reference->output.height);
    for (uint32_t i = 0; i < 4 * picture.width * picture.height; i++) {
        uint32_t wanted = reference->images[0].texels[0][i / 4] >> i % 4 * 8 & 0xFF;
        if (lroundf(picture.texels[i] * 255) != wanted)
            fail_msg("plain seed %u: pixel %u of %s is wrong", seed, i / 4, name);
    }
}

static void the_command_draws_what_the_cpu_does(void **state) {
    (void)state;
    static const char *const setups[][2] = {
        {"-p mali-g76", ""},
        {"-p desktop", "--backend dynamic"},
        {"-p mali-g71 --schedule declared", ""},
        {"-p desktop", "--backend render-pass"},
        {"-p mali-g76 --schedule naive", ""},
    };
    test_seeds seeds = test_seed_range(TW_COUNT(setups));
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const recipe *frame = recipe_generate(test_arena(), seed, true);
        const char *const *setup = setups[seed % TW_COUNT(setups)];
        evaluation *reference = evaluation_start(test_arena(), frame, TRIAL_EXTENT);
        evaluate_frame(reference, 0, false);
        test_run_ok("tilewright compile '%s' %s -o frame.pack", write_recipe(frame), setup[0]);
        const char *run = tw_format(
            test_arena(), "tilewright run frame.pack --extent %ux%u --frames 2 --validate %s",
            TRIAL_EXTENT.width, TRIAL_EXTENT.height, setup[1]);
        test_run_ok("%s -o plain.png && %s --poison -o poisoned.png", run, run);
        expect_picture("plain.png", reference, seed);
        expect_picture("poisoned.png", reference, seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_command_draws_what_the_cpu_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
