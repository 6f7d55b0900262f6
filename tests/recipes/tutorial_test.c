// The tutorial's program, put together from its page and run in a window.
#include "tests/recipes/game.h"

#include <math.h>

// The file ends with its pixels, as blue, green, red and a spare byte.
static test_image read_window(uint32_t width, uint32_t height) {
    size_t size, count = (size_t)width * height * 4;
    const char *name = tw_format(test_arena(), "%ux%u.xwd", width, height);
    const uint8_t *file = (const uint8_t *)test_read(test_path(name), &size);
    assert_true(size > count);
    test_image window = {width, height, TW_NEW(test_arena(), float, count)};
    for (size_t i = 0; i < count; i++)
        window.texels[i] = (float)file[size - count + (i % 2 ? i : i ^ 2)] / 255;
    return window;
}

static test_image wanted_picture(uint32_t width, uint32_t height) {
    test_run_ok("tilewright run build/game.packs/frame.pack --extent %ux%u -o wanted.png", width,
                height);
    test_image picture = test_read_png("wanted.png");
    for (uint32_t i = 0; i < width * height * 4; i++) {
        uint32_t x = i / 4 % width, y = i / 4 / width;
        if (hypot(x + 0.5 - 0.125 * width, y + 0.5 - 0.8 * height) <= 0.1 * height)
            picture.texels[i] = 1;
    }
    return picture;
}

static void the_window_shows_the_frame_and_the_widget(void **state) {
    (void)state;
    test_run_ok("xvfb-run --auto-servernum -s '-screen 0 1280x1024x24 -noreset' "
                "\"$SOURCE/tests/recipes/tutorial.sh\" \"$SOURCE\" '%s'",
                TW_BUILD_DIR);
    save_picture(read_window(640, 360), "tutorial");
    assert_between(count_differences(read_window(640, 360), wanted_picture(640, 360), 1), 0, 8);
    assert_between(count_differences(read_window(240, 200), wanted_picture(240, 200), 1), 0, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_window_shows_the_frame_and_the_widget)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
