#include "tests/rewrites/against_naive.h"

void compile_both(const char *path, const char *platform, const char *words) {
    test_run_ok("tilewright compile %s -p %s -o best.pack && "
                "tilewright compile %s -p %s -o naive.pack --schedule naive",
                path, platform, path, platform);
    if (words)
        assert_contains(test_run_ok("tilewright explain %s -p %s", path, platform).output, words);
}

void draw_both(const char *flags) {
    test_run_ok("for plan in best naive; do tilewright run $plan.pack --extent 64x36 --validate "
                "--poison %s -o $plan.png || exit; done",
                flags);
}

void compare_both(const char *flags) {
    draw_both(flags);
    const test_image best = test_read_png("best.png");
    const float difference = test_greatest_difference(best, test_read_png("naive.png"));
    if (difference * 255 > 1.01F)
        fail_msg("with '%s', the pictures are %.0f steps apart", flags, difference * 255);
    assert_true(test_mean_luminance(best) > 0.05F);
}
