// `run --area`, `--clear` and `--dispatch`, in pictures that can be worked out by hand.
#include "tests/screen/screen.h"

#include <string.h>

static void paint(float color[3], float red, float green, float blue) {
    memcpy(color, (float[]){red, green, blue}, 3 * sizeof *color);
}

// A third of 32 is nearest to 11.
static void two_ramps(float u, float v, float color[3]) {
    float x = u * SCREEN_WIDTH;
    screen_ramp(x < 11 ? x / 11 : (x - 11) / 21, v, color);
}

static void fractions_meet_without_a_gap_or_an_overlap(void **state) {
    (void)state;
    screen_compile(
        "",
        "{name: a, color: screen, area: [0, 0, 1/3, 1], blend: add, fullscreen: ramp.frag},"
        "{name: b, color: screen, area: full, blend: add, fullscreen: ramp.frag}",
        "", "-p mali-g76");
    screen_expect("--area b=0.3333333,0,2/3,1 --rotate 90", two_ramps, 1);
}

static void a_trail_of_tiles(float u, float v, float color[3]) {
    paint(color, 1, 0, 0);
    if (u < 0.25F && v < 0.5F)
        paint(color, 0, 1, 0);
    if (u > 0.5F && v > 0.75F)
        paint(color, 0, 0, 1);
}

static void a_tile_that_moves_leaves_the_rest_as_it_was(void **state) {
    (void)state;
    screen_compile("image: {persistent: true, clear: [1, 0, 0]}",
                   "{name: tile, color: image, area: [0, 0, 8, 8], clear: true},"
                   "{name: show, read: image, color: screen, merge: false, fullscreen: read.frag}",
                   "", "-p desktop");
    screen_expect("--frames 3 --clear image=0,1,0,1@1 --clear image=0,0,1,1@2 "
                  "--area tile=16,12,16,4@2",
                  a_trail_of_tiles, 0);
}

static void ramp_on_green(float u, float v, float color[3]) {
    paint(color, 0, 1, 0);
    if (u > 0.5F)
        screen_ramp(2 * u - 1, v, color);
}

static void a_covering_pass_takes_an_area_if_it_is_the_first_to_draw(void **state) {
    (void)state;
    // The copy is removed, so the screen has the clear value of its source.
    screen_compile("image: {format: R8G8B8A8_UNORM}, kept: {persistent: true}",
                   "{name: a, color: image, fullscreen: ramp.frag}, {name: copy, copy: {from: "
                   "image, to: screen}},"
                   "{name: b, color: kept, fullscreen: ramp.frag}",
                   "", "-p android");
    screen_expect("--area a=16,0,16,16 --clear image=0,1,0,1 --clear screen=1,1,1,1", ramp_on_green,
                  1);
    test_result refused = test_run("tilewright run f.pack --area b=0,0,4,4 -o f.png");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, "pass 'b' takes no area");
    assert_int_equal(test_run("tilewright run f.pack --area a=0,0,4 -o f.png").status, 2);
}

static void right_half_of_a_ramp(float u, float v, float color[3]) {
    paint(color, 0, 0, 0);
    if (u > 0.5F)
        screen_ramp(2 * u - 1, v, color);
}

// The resize also destroys the placeholder for `pool`, which must not be asked for its address.
static void an_area_may_need_the_size_that_an_import_gets_with_it(void **state) {
    (void)state;
    screen_compile("image: {size: [4, 4], resizable: true, import: keep}, "
                   "pool: {bytes: 16, import: keep}",
                   "{name: a, color: image, area: full, fullscreen: ramp.frag},"
                   "{name: b, kind: compute, storage_write: {resource: pool, address: true}},"
                   "{name: show, sample: image, color: screen, fullscreen: show.frag}",
                   "", "-p desktop");
    screen_expect("--frames 3 --resize 8x8@1 --resize 32x16@2 --size image=32x16@2 "
                  "--area a=16,0,16,16@2",
                  right_half_of_a_ramp, 1);
}

static void part_of_a_ramp(float u, float v, float color[3]) {
    paint(color, 0.5F, 0.5F, 0.5F);
    if (u < 0.375F && v < 0.5F)
        screen_ramp(u, v, color);
}

static void a_smaller_dispatch_leaves_the_clear_value(void **state) {
    (void)state;
    screen_compile("image: {}",
                   "{name: a, storage_write: image, compute: ramp.comp, defines: {TARGET: image}},"
                   "{name: show, read: image, color: screen, fullscreen: read.frag}",
                   "", "-p mali-g76");
    screen_expect("--dispatch a=3,2 --clear image=0.5", part_of_a_ramp, 1);
}

// A float format stands in for the need, and a blend starts from what it really holds.
static void clamped_then_multiplied(float u, float v, float color[3]) {
    (void)u;
    (void)v;
    paint(color, 0.25F, 0.25F, 0);
}

static void a_clear_value_is_clamped_to_the_need(void **state) {
    (void)state;
    screen_compile("image: {bits: 10}",
                   "{name: a, color: image, blend: multiply, fullscreen: flat.frag},"
                   "{name: show, read: image, color: screen, fullscreen: read.frag}",
                   "", "-p android");
    screen_expect("--clear image=3,0.5,-1", clamped_then_multiplied, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fractions_meet_without_a_gap_or_an_overlap),
        cmocka_unit_test(a_tile_that_moves_leaves_the_rest_as_it_was),
        cmocka_unit_test(a_covering_pass_takes_an_area_if_it_is_the_first_to_draw),
        cmocka_unit_test(an_area_may_need_the_size_that_an_import_gets_with_it),
        cmocka_unit_test(a_smaller_dispatch_leaves_the_clear_value),
        cmocka_unit_test(a_clear_value_is_clamped_to_the_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
