#include "tests/variants/drawing.h"

#include <math.h>

static test_result compile(const char *description, const char *flags) {
    test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", description));
    return test_run("tilewright compile frame.yaml -q -o frame.pack %s", flags);
}

test_image draw_frame(const char *description, const char *compile_flags, const char *run_flags) {
    const test_result result = compile(description, compile_flags);
    if (result.status || *result.errors)
        fail_msg("%s: %s", compile_flags, result.errors);
    test_run_ok("tilewright run frame.pack -o frame.png --extent %dx%d --validate %s", DRAWN_WIDTH,
                DRAWN_HEIGHT, run_flags);
    return test_read_png("frame.png");
}

const char *compile_errors(const char *description, const char *flags) {
    const test_result result = compile(description, flags);
    if (result.status != 1)
        fail_msg("it exits with %d:\n%s%s", result.status, description, result.errors);
    return result.errors;
}

void assert_pixels(test_image image, expected_pixel *expected) {
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const uint32_t x = i % image.width, y = i / image.width;
        int color[3];
        expected(x, y, color);
        for (int c = 0; c < 3; c++)
            if (lroundf(test_texel(image, x, y)[c] * 255) != color[c])
                fail_msg("channel %d at %u,%u is %g, not %d", c, x, y,
                         test_texel(image, x, y)[c] * 255, color[c]);
    }
}
