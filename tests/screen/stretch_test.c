// Copies that change size or format, into formats that the device has no blit for.
#include "tests/screen/screen.h"

#define SHRINK                                                                                \
    "{name: a, color: big, fullscreen: ramp.frag}, {name: b, copy: {from: big, to: image}}, " \
    "{name: c, sample: image, color: screen, fullscreen: show.frag}"

static void a_copy_is_drawn_where_it_cannot_be_blitted(void **state) {
    (void)state;
    static const char *const needs[] = {"format: B10G11R11_UFLOAT_PACK32",
                                        "format: A2B10G10R10_UNORM_PACK32",
                                        "channels: 3, encoding: ufloat, bits: 9"};
    for (size_t i = 0; i < TW_COUNT(needs); i++) {
        screen_compile(
            tw_format(test_arena(), "big: {%s, size: 2}, image: {%s, size: 1}", needs[i], needs[i]),
            SHRINK, "", i % 2 ? "-p desktop" : "-p mali-g76");
        screen_expect("--frames 3", screen_ramp, 5); // five bits of mantissa
    }
}

static void a_copy_reaches_any_screen(void **state) {
    (void)state;
    screen_compile("image: {encoding: float, size: 2}",
                   "{name: a, color: image, fullscreen: ramp.frag}, "
                   "{name: b, copy: {from: image, to: screen}}",
                   "", "-p desktop");
    screen_expect("--format A2B10G10R10_UNORM_PACK32", screen_ramp, 1);
    screen_expect("--format A2B10G10R10_UNORM_PACK32 --rotate 180", screen_ramp, 1);
    screen_expect("--rotate 90 --frames 5 --resize 7x9@1 --resize 32x16@4", screen_ramp, 1);
    test_run_ok(
        "tilewright run f.pack --extent 4x4 --frames 2 --resize 7x9@1 --resize 5x5@2 -o f.png");
    assert_int_equal(test_read_png("f.png").height, 9);
}

static void the_screen_may_be_the_source_of_a_drawn_copy(void **state) {
    (void)state;
    screen_compile("image: {format: B10G11R11_UFLOAT_PACK32}",
                   "{name: a, color: screen, fullscreen: ramp.frag}, "
                   "{name: b, copy: {from: screen, to: image}}, "
                   "{name: c, sample: image, color: screen, fullscreen: show.frag}",
                   "", "-p mali-g76");
    screen_expect("", screen_ramp, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_is_drawn_where_it_cannot_be_blitted),
        cmocka_unit_test(a_copy_reaches_any_screen),
        cmocka_unit_test(the_screen_may_be_the_source_of_a_drawn_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
