// Motion blur, against the distance moved while the shutter is open.
#include "tests/shaderlib/cards.h"

#include <math.h>

// A metre is a pixel, and frames are 1/60 s apart.
#define CAMERA "position: [0, 0, 10], target: 0, height: 96, near: 1, far: 50"
#define BACKGROUND "{mesh: card, material: dark, scale: 2000, position: [0, 0, -5]},"

static const char *const platforms[] = {"desktop", "mali-g76"};

enum { SHARP, WITH_MOTION, CAMERA_ONLY, FULL_SHUTTER };

static const test_image *draw(size_t platform, const char *camera, const char *objects) {
    tw_arena *arena = test_arena();
    static const char *const uses[] = {"motion: motion", "motion: null",
                                       "motion: motion, shutter: 1"};
    render_job job = {"  sharp: {encoding: float}\n  depth: {format: D32_SFLOAT}\n"
                      "  motion: {channels: 2, encoding: float}\n",
                      tw_format(arena,
                                "  - {name: draw, color: [sharp, motion], depth: depth,\n"
                                "     state: {depth: %s}, defines: {TW_MOTION: 1},\n"
                                "     draw: {shader: lit, keywords: {LIGHTS: 0, SHADOWS: NONE}}}\n",
                                platform ? "greater" : "less"),
                      .captures = {"sharp"},
                      .platform = platforms[platform],
                      .scene = cards(camera, objects),
                      .frames = 2};
    for (uint32_t i = 0; i < TW_COUNT(uses); i++) {
        job.captures[i + 1] = tw_format(arena, "hdr%u", i);
        job.resources = tw_format(arena, "%s  hdr%u: {encoding: float}\n", job.resources, i);
        job.passes = tw_format(arena,
                               "%s  - {name: copy%u, copy: {from: sharp, to: hdr%u}}\n"
                               "  - {use: <tw/motion_blur.yaml>, name: blur%u,\n"
                               "     with: {hdr: hdr%u, longest: 0.5, %s}}\n",
                               job.passes, i, i, i, i, uses[i]);
    }
    return render(job);
}

// A streak's deviation is its length over the root of 12.
static void assert_streak(const test_image *images, int which, bool across, double length) {
    edge found = measure_edge(images[which], across), sharp = measure_edge(images[SHARP], across);
    print_message("length %.2f, measured %.2f, moved by %.2f\n", length, sqrt(12) * found.deviation,
                  found.position - sharp.position);
    assert_between(sqrt(12) * found.deviation, 0.95 * length - 0.5, 1.05 * length + 0.5);
    assert_between(found.position - sharp.position, -0.3, 0.3);
}

static const char *moving(const char *place, int x, int y) {
    return tw_format(test_arena(),
                     "{mesh: card, material: bright, scale: 1000, position: [%s],"
                     " motion: {velocity: [%d, %d, 0]}}," BACKGROUND,
                     place, 60 * x, 60 * y);
}

static void an_object_streaks_by_its_own_motion(void **state) {
    (void)state;
    for (size_t p = 0; p < TW_COUNT(platforms); p++) {
        const test_image *images = draw(p, CAMERA, moving("-537, 0, 0", 40, 0));
        assert_streak(images, WITH_MOTION, true, 20);
        assert_streak(images, FULL_SHUTTER, true, 40);
        assert_true(test_greatest_difference(images[CAMERA_ONLY], images[SHARP]) == 0);

        images = draw(p, CAMERA, moving("0, 510, 0", 24, -12));
        assert_streak(images, WITH_MOTION, false, 6);
        assert_streak(images, FULL_SHUTTER, false, 12);

        images = draw(p, CAMERA, moving("-700, 0, 0", 200, 0));
        assert_streak(images, WITH_MOTION, true, 0.5 * RENDER_HEIGHT);
    }
}

static void the_camera_streaks_with_or_without_motion_vectors(void **state) {
    (void)state;
    for (size_t p = 0; p < TW_COUNT(platforms); p++) {
        const test_image *images =
            draw(p, CAMERA ", velocity: [1800, 0, 0]", moving("-470, 0, 0", 0, 0));
        assert_streak(images, WITH_MOTION, true, 15);
        assert_streak(images, CAMERA_ONLY, true, 15);
    }
}

// The faster card is drawn below the rows that are measured, and fills the tiles' vectors.
static void a_slow_object_beside_a_fast_one_keeps_its_own_streak(void **state) {
    (void)state;
    const test_image *images =
        draw(0, CAMERA,
             tw_format(test_arena(),
                       "{mesh: card, material: dark, scale: [1000, 20, 1], position: [0, -27, 1],"
                       " motion: {velocity: [2400, 0, 0]}}, %s",
                       moving("-516, 0, 0", 16, 0)));
    assert_streak(images, WITH_MOTION, true, 8);
}

#define TURNED(material, keys) \
    "{mesh: card, material: " #material ", scale: 40, rotation: [0, 0, 25], " keys "},"
#define WALL(material, keys) \
    "{mesh: card, material: " #material ", scale: 2000, position: [0, 0, -5], " keys "},"
#define FAST "motion: {velocity: [2400, 0, 0]}"

static void sharp_objects_have_no_halo(void **state) {
    (void)state;
    // In front of a moving wall; and followed by the camera, in front of a still one.
    static const char *const scenes[][2] = {
        {CAMERA, TURNED(bright, "") WALL(dark, FAST)},
        {CAMERA, TURNED(dark, "") WALL(bright, FAST)},
        {CAMERA ", velocity: [2400, 0, 0]", TURNED(bright, FAST) WALL(dark, "")}};
    for (size_t p = 0; p < TW_COUNT(platforms); p++) {
        for (size_t i = 0; i < TW_COUNT(scenes); i++) {
            const test_image *images = draw(p, scenes[i][0], scenes[i][1]);
            assert_between(worst_change(images[FULL_SHUTTER], images[SHARP], DARK), 0, 0.002);
            assert_between(worst_change(images[FULL_SHUTTER], images[SHARP], BRIGHT), 0, 0.02);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_streaks_by_its_own_motion),
        cmocka_unit_test(the_camera_streaks_with_or_without_motion_vectors),
        cmocka_unit_test(a_slow_object_beside_a_fast_one_keeps_its_own_streak),
        cmocka_unit_test(sharp_objects_have_no_halo)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
