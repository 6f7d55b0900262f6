// At a lowered scale, and as it changes, shaders that know nothing of scales draw the right
// picture.
#include "tests/device/modest.h"
#include "tests/screen/screen.h"

#include <math.h>

#define HALF "--scale scene=0.5"
#define SHOW "{name: show, sample: image, color: screen, fullscreen: show.frag"
// Where the ramp has half the texels, the screen's outermost pixels lie beyond their centres.
#define EDGE (255.0F / SCREEN_HEIGHT / 2 + 1.5F)

static void flat(float u, float v, float color[3]) {
    (void)u, (void)v;
    color[0] = 0.25F;
    color[1] = 0.5F;
    color[2] = 0.75F;
}

static void no_undrawn_texel_is_read(void **state) {
    (void)state;
    screen_compile("image: {encoding: float, size: scene}",
                   "{name: a, color: image, fullscreen: flat.frag}, "
                   "{name: b, copy: {from: image, to: screen}}",
                   "", "-p mali-g76");
    screen_expect(HALF, flat, 1);
    screen_expect(HALF " --rotate 90", flat, 1);
    screen_compile("image: {size: scene, mips: 4}",
                   "{name: a, color: image.mip3, fullscreen: flat.frag}, " SHOW
                   ", defines: {MIP: 3}}",
                   "", "-p desktop");
    screen_expect(HALF, flat, 1);
    screen_expect("--scale scene=0.01", flat, 1);
}

static void plain_uv_covers_the_picture(void **state) {
    (void)state;
    static const char *const images[] = {
        "image: {size: scene}", "image: {size: scene, import: keep}",
        "image: {size: scene, export: host}", "image: {size: scene, samples: 4}"};
    for (size_t i = 0; i < TW_COUNT(images); i++) {
        screen_compile(images[i], "{name: a, color: image, fullscreen: ramp.frag}, " SHOW "}", "",
                       i % 2 ? "-p desktop" : "-p mali-g76");
        screen_expect("--frames 3 --scale scene=0.25@1 " HALF "@2", screen_ramp, EDGE);
    }
    screen_compile(
        "image: {size: scene}",
        "{name: a, compute: ramp.comp, storage_write: image, defines: {TARGET: image}}, " SHOW "}",
        "", "-p desktop");
    screen_expect(HALF, screen_ramp, EDGE);
}

static void half_size(float u, float v, float color[3]) {
    (void)u, (void)v;
    color[0] = SCREEN_WIDTH / 128.0F;
    color[1] = SCREEN_HEIGHT / 128.0F;
    color[2] = 0;
}

static void an_image_has_the_size_that_was_drawn(void **state) {
    (void)state;
    screen_compile("image: {size: scene}",
                   "{name: a, color: image, fullscreen: flat.frag}, "
                   "{name: b, sample: image, color: screen, fullscreen: size.frag}",
                   "", "-p desktop");
    screen_expect(HALF, half_size, 1);
}

static void two_ramps(float u, float v, float color[3]) {
    screen_ramp(fmodf(2 * u, 1), fmodf(2 * v, 1), color);
}

static void repeating_repeats(void **state) {
    (void)state;
    screen_compile("image: {size: scene, sampler: {wrap: repeat}}",
                   "{name: a, color: image, fullscreen: ramp.frag}, " SHOW
                   ", defines: {AT: uv * 2}}",
                   "", "-p mali-g76");
    screen_expect(HALF, two_ramps, 1);
}

static void history_is_read_in_its_place(void **state) {
    (void)state;
    static const char *const reads[][2] = {
        {"read", "TW_READ(image_previous)"},
        {"sample", "texture(TW_TEXTURE(image_previous), uv)"},
        {"sample", "texelFetch(TW_TEXTURE(image_previous), ivec2(gl_FragCoord.xy), 0)"}};
    for (size_t i = 0; i < TW_COUNT(reads); i++) {
        screen_compile(
            "image: {size: scene}",
            tw_format(test_arena(),
                      "{name: a, color: image, %s: image.previous, fullscreen: keep.frag, "
                      "defines: {LAST: '%s'}}, " SHOW "}",
                      reads[i][0], reads[i][1]),
            "", "-p mali-g76");
        screen_expect("--frames 3 " HALF "@1", screen_ramp, EDGE);
        screen_expect("--frames 3 " HALF " --scale scene=1@2 --rotate 270", screen_ramp, EDGE);
    }
}

static void checks(float u, float v, float color[3]) {
    color[0] = (float)((int)(u * SCREEN_WIDTH) % 2);
    color[1] = (float)((int)(v * SCREEN_HEIGHT) % 2);
    color[2] = 0;
}

static void a_skipped_pass_keeps_its_detail(void **state) {
    (void)state;
    screen_compile("image: {size: scene, persistent: true}",
                   "{name: a, color: image, skippable: true, fullscreen: checks.frag}, " SHOW "}",
                   "", "-p mali-g76");
    screen_expect("--frames 2 --skip a@1 " HALF "@1", checks, 0);
    screen_expect("--frames 3 --skip a@1 --skip a@2 " HALF "@1 --scale scene=1@2", checks, 0);
    test_image drawn_low = screen_draw(HALF);
    assert_between(
        test_greatest_difference(screen_draw("--frames 3 --skip a@1 " HALF "@1"), drawn_low), 0, 0);
}

// Android's baseline has no blit for depth, and no draw reaches it.
static void depth_outlives_a_change_of_scale(void **state) {
    (void)state;
    test_use_device("android");
    screen_compile(
        "kept: {depth: 16, size: scene, persistent: true}, image: {depth: 16, size: scene}",
        "{name: a, depth: kept, skippable: true, fullscreen: slant.frag}, "
        "{name: b, copy: {from: kept, to: image}}, "
        "{name: c, sample: image, color: screen, fullscreen: depth.frag}",
        "", "-p android");
    screen_expect("--frames 2 --skip a@1 " HALF "@1", screen_ramp, EDGE);
    screen_expect("--frames 2 --skip a@1 " HALF " --scale scene=1@1", screen_ramp, EDGE);
    test_use_device(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_undrawn_texel_is_read),
        cmocka_unit_test(plain_uv_covers_the_picture),
        cmocka_unit_test(an_image_has_the_size_that_was_drawn),
        cmocka_unit_test(repeating_repeats),
        cmocka_unit_test(history_is_read_in_its_place),
        cmocka_unit_test(a_skipped_pass_keeps_its_detail),
        cmocka_unit_test(depth_outlives_a_change_of_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
