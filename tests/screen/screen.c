#include "tests/screen/screen.h"

#include <math.h>

void screen_compile(const char *resources, const char *passes, const char *rest,
                    const char *flags) {
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\nscales: {scene: [1.0]}\n"
                         "resources: {screen: {import: present, format: R8G8B8A8_UNORM}, %s}\n"
                         "passes: [%s]\n%s\n",
                         resources, passes, rest));
    test_run_ok(
        "cp \"$SOURCE\"/tests/screen/data/* . && tilewright compile frame.yaml %s -o f.pack",
        flags);
}

test_image screen_draw(const char *flags) {
    test_run_ok("tilewright run f.pack --extent %dx%d --validate --poison %s -o f.png",
                SCREEN_WIDTH, SCREEN_HEIGHT, flags);
    test_image picture = test_read_png("f.png");
    assert_int_equal(picture.width, SCREEN_WIDTH);
    assert_int_equal(picture.height, SCREEN_HEIGHT);
    return picture;
}

void screen_expect(const char *flags, screen_function *wanted, float steps) {
    test_image picture = screen_draw(flags);
    for (uint32_t i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        uint32_t x = i % SCREEN_WIDTH, y = i / SCREEN_WIDTH;
        float color[3];
        wanted(((float)x + 0.5F) / SCREEN_WIDTH, ((float)y + 0.5F) / SCREEN_HEIGHT, color);
        for (int channel = 0; channel < 3; channel++) {
            float found = test_texel(picture, x, y)[channel];
            if (!(fabsf(found - color[channel]) * 255 <= steps))
                fail_msg("with '%s', channel %d at (%u, %u) is %.3f, and should be %.3f", flags,
                         channel, x, y, found, color[channel]);
        }
    }
}

void screen_ramp(float u, float v, float color[3]) {
    color[0] = u;
    color[1] = v;
    color[2] = 0.25F;
}
