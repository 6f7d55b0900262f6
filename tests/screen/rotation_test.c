// A pre-rotated frame is the upright one, whatever its shaders ask about their place.
#include "tests/screen/screen.h"

#define RAMP "{name: ramp, color: image, fullscreen: ramp.frag}, "

static void expect_at_each_rotation(screen_function *wanted, const char *flags) {
    for (int degrees = 90; degrees < 360; degrees += 90)
        screen_expect(tw_format(test_arena(), "--rotate %d %s", degrees, flags), wanted, 1.1F);
}

static void fragments_get_their_upright_place(void **state) {
    (void)state;
    const char *passes = "{name: a, color: screen, fullscreen: pixel.frag}";
    screen_compile("", passes, "", "-p mali-g76");
    expect_at_each_rotation(screen_ramp, "");
    screen_compile("", passes, "", "-p desktop --debug");
    expect_at_each_rotation(screen_ramp, "--format B8G8R8A8_UNORM");
}

static void slopes(float u, float v, float color[3]) {
    (void)u, (void)v;
    color[0] = 3 * 0.1F;
    color[1] = 3 * 0.2F;
    color[2] = 0.25F + 0.375F / 2;
}

static void derivatives_and_offsets_keep_their_axes(void **state) {
    (void)state;
    screen_compile("", "{name: a, color: screen, fullscreen: slopes.frag}", "", "-p desktop");
    expect_at_each_rotation(slopes, "");
}

static void black(float u, float v, float color[3]) {
    (void)u, (void)v;
    color[0] = color[1] = color[2] = 0;
}

static void samples_get_their_upright_place(void **state) {
    (void)state;
    screen_compile("image: {samples: 4}",
                   "{name: a, color: image, fullscreen: samples.frag}, "
                   "{name: b, copy: {from: image, to: screen}}",
                   "", "-p desktop");
    expect_at_each_rotation(black, "");
}

static void a_vertex_stage_is_turned_wherever_it_returns(void **state) {
    (void)state;
    screen_compile("", "{name: a, color: screen, fullscreen: own}",
                   "shaders: {own: {vertex: corner.vert, fragment: ramp.frag}}",
                   "-p android --debug");
    expect_at_each_rotation(screen_ramp, "");
}

static void ramp_in_area(float u, float v, float color[3]) {
    float x = (u * SCREEN_WIDTH - 3) / 8, y = (v * SCREEN_HEIGHT - 2) / 5;
    if (x > 0 && x < 1 && y > 0 && y < 1)
        screen_ramp(x, y, color);
    else
        black(u, v, color);
}

static void an_area_turns(void **state) {
    (void)state;
    screen_compile("", "{name: a, color: screen, area: [3, 2, 8, 5], fullscreen: ramp.frag}", "",
                   "-p mali-g76");
    expect_at_each_rotation(ramp_in_area, "");
}

// Each frame is a way for the ramp to reach the screen.
static void every_way_to_the_screen_is_upright(void **state) {
    (void)state;
    static const char *const frames[][3] = {
        {"image: {}", RAMP "{name: b, read: image, color: screen, fullscreen: read.frag}",
         "mali-g76"},
        {"image: {}", RAMP "{name: b, read: image, color: screen, fullscreen: read.frag}",
         "desktop"},
        {"image: {size: [32, 16]}", RAMP "{name: b, copy: {from: image, to: screen}}", "android"},
        {"image: {import: keep}", RAMP "{name: b, copy: {from: image, to: screen}, keep: true}",
         "android"},
        {"", "{name: a, compute: ramp.comp, storage_write: screen, defines: {TARGET: screen}}",
         "mali-g76"},
        {"image: {depth: 16}",
         "{name: a, depth: image, fullscreen: slant.frag}, "
         "{name: b, depth_test: image, sample: image, color: screen, fullscreen: depth.frag, "
         "state: {depth_compare: always}}",
         "desktop"},
        {"image: {}",
         "{name: a, color: [image], read: image.previous, fullscreen: keep.frag, "
         "defines: {LAST: TW_READ(image_previous)}}, "
         "{name: b, read: image, color: screen, fullscreen: read.frag}",
         "mali-g76"},
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        screen_compile(frames[i][0], frames[i][1], "",
                       tw_format(test_arena(), "-p %s", frames[i][2]));
        expect_at_each_rotation(screen_ramp, "--frames 3");
    }
}

static void saved_and_dumped_images_are_upright(void **state) {
    (void)state;
    screen_compile("image: {}, kept: {export: true}",
                   RAMP "{name: b, read: image, color: screen, fullscreen: read.frag}, "
                        "{name: c, color: kept, fullscreen: checks.frag}",
                   "", "-p mali-g76");
    for (int degrees = 0; degrees < 360; degrees += 270)
        screen_draw(tw_format(test_arena(),
                              "--rotate %d --dump at%d --save kept=k%d --save screen=s%d", degrees,
                              degrees, degrees, degrees));
    test_run_ok("diff -r at0 at270 && cmp k0 k270 && cmp s0 s270 && test -s at0/*ramp-image.png");
}

static void a_stored_screen_has_its_colours_in_any_format(void **state) {
    (void)state;
    static const char *const formats[] = {"B8G8R8A8_UNORM", "A2B10G10R10_UNORM_PACK32",
                                          "B8G8R8A8_SRGB --rotate 90", "R16G16B16A16_SFLOAT"};
    screen_compile(
        "", "{name: a, compute: ramp.comp, storage_write: screen, defines: {TARGET: screen}}", "",
        "-p mali-g76");
    for (size_t i = 0; i < TW_COUNT(formats); i++)
        screen_expect(tw_format(test_arena(), "--frames 3 --format %s", formats[i]), screen_ramp,
                      1.1F);
}

static void a_rotation_or_format_that_no_screen_has_is_refused(void **state) {
    (void)state;
    screen_compile("", "{name: a, color: screen, fullscreen: ramp.frag}", "", "-p desktop");
    static const char *const flags[][2] = {{"--rotate 45", "0|90|180|270"},
                                           {"--format D16_UNORM", "colour format"},
                                           {"--format RGBA9", "colour format"},
                                           {"--format E5B9G9R9_UFLOAT_PACK32", "no-screen-format"}};
    for (size_t i = 0; i < TW_COUNT(flags); i++) {
        test_result result = test_run("tilewright run f.pack %s -o refused.png", flags[i][0]);
        assert_int_not_equal(result.status, 0);
        assert_contains(result.errors, flags[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fragments_get_their_upright_place),
        cmocka_unit_test(derivatives_and_offsets_keep_their_axes),
        cmocka_unit_test(samples_get_their_upright_place),
        cmocka_unit_test(a_vertex_stage_is_turned_wherever_it_returns),
        cmocka_unit_test(an_area_turns),
        cmocka_unit_test(every_way_to_the_screen_is_upright),
        cmocka_unit_test(saved_and_dumped_images_are_upright),
        cmocka_unit_test(a_stored_screen_has_its_colours_in_any_format),
        cmocka_unit_test(a_rotation_or_format_that_no_screen_has_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
