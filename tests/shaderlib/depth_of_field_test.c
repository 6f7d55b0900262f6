// Depth of field, against the thin lens.
#include "tests/shaderlib/cards.h"

#include <math.h>

// A 50 mm lens on a sensor 24 mm high.
#define CAMERA "position: 0, target: [0, 0, -1], fov: 26.9915, near: 0.1, far: 100"
#define FOCAL_LENGTH 0.05
#define F_NUMBER 0.2

static const char *const platforms[] = {"desktop", "mali-g76"};

// In pixels, from where the lens brings a point and the focus to their images.
static double blur_radius(double focus, double distance) {
    double sensor = 1 / (1 / FOCAL_LENGTH - 1 / focus);
    double image = 1 / (1 / FOCAL_LENGTH - 1 / distance);
    return FOCAL_LENGTH / F_NUMBER / 2 * fabs(image - sensor) / image / 0.024 * RENDER_HEIGHT;
}

// The sharp picture, and then one for each focus. The phone's has reversed Z.
static const test_image *draw(size_t platform, const char *objects, const double *foci,
                              uint32_t count) {
    tw_arena *arena = test_arena();
    render_job job = {
        "  sharp: {encoding: float}\n  depth: {format: D32_SFLOAT}\n",
        tw_format(arena,
                  "  - {name: draw, color: [sharp], depth: depth, state: {depth: %s},\n"
                  "     draw: {shader: lit, keywords: {LIGHTS: 0, SHADOWS: NONE}}}\n",
                  platform ? "greater" : "less"),
        .captures = {"sharp"}, .platform = platforms[platform], .scene = cards(CAMERA, objects)};
    for (uint32_t i = 0; i < count; i++) {
        job.captures[i + 1] = tw_format(arena, "hdr%u", i);
        job.resources = tw_format(arena, "%s  hdr%u: {encoding: float}\n", job.resources, i);
        job.passes = tw_format(arena,
                               "%s  - {name: copy%u, copy: {from: sharp, to: hdr%u}}\n"
                               "  - {use: <tw/depth_of_field.yaml>, name: lens%u,\n"
                               "     with: {hdr: hdr%u, focus: %g, f_number: %g, widest: 0.4}}\n",
                               job.passes, i, i, i, i, foci[i], F_NUMBER);
    }
    return render(job);
}

// A disc's deviation along a line is half its radius.
static void assert_blurred(test_image image, double radius, double slack, double shift) {
    edge found = measure_edge(image, true);
    print_message("radius %.2f, measured %.2f at %.2f\n", radius, 2 * found.deviation,
                  found.position);
    assert_between(2 * found.deviation, radius * (1 - slack) - 0.5, radius * (1 + slack) + 0.5);
    assert_between(found.position, 64 - shift, 64 + shift);
}

#define CARD(material, x, z) \
    "{mesh: card, material: " #material ", scale: 100, position: [" #x ", 0, " #z "]},"

static void an_edge_is_as_wide_as_the_lens_makes_it(void **state) {
    (void)state;
    const double foci[] = {2, 1.3, 1.6, 1.85, 2.4, 3.5};
    for (size_t p = 0; p < TW_COUNT(platforms); p++) {
        const test_image *images =
            draw(p, CARD(bright, -50, -2) CARD(dark, 50, -2), foci, TW_COUNT(foci));
        assert_true(test_greatest_difference(images[1], images[0]) == 0);
        for (size_t i = 1; i < TW_COUNT(foci); i++)
            assert_blurred(images[i + 1], blur_radius(foci[i], 2), 0.05, 0.3);
    }
}

static void a_blurred_outline_spreads_over_what_is_behind(void **state) {
    (void)state;
    // The background in focus; both in front of the focus; and both behind it.
    const double foci[] = {4, 6, 1.5};
    for (size_t p = 0; p < TW_COUNT(platforms); p++) {
        const test_image *images =
            draw(p, CARD(bright, -50, -2) CARD(dark, 0, -4), foci, TW_COUNT(foci));
        for (size_t i = 0; i < TW_COUNT(foci); i++)
            assert_blurred(images[i + 1], blur_radius(foci[i], 2), p ? 0.15 : 0.05, 0.4);
    }
}

// Turned, so that their edges cut the small image's texels in every way. One is a pixel wide.
#define SHARP(material)                                                                            \
    "{mesh: card, material: " #material ", scale: 0.4, rotation: [0, 0, 25], position: [-0.2, 0, " \
    "-2]}, {mesh: card, material: " #material ", scale: [0.01, 0.7, 1], rotation: [0, 0, -10], "   \
    "position: [0.4, 0, -2]},"

static void sharp_objects_have_no_halo(void **state) {
    (void)state;
    const char *const scenes[] = {SHARP(bright) CARD(dark, 0, -20),
                                  SHARP(dark) CARD(bright, 0, -20)};
    assert_true(blur_radius(2, 20) > 10);
    for (size_t i = 0; i < 4; i++) {
        const test_image *images = draw(i / 2, scenes[i % 2], (const double[]){2}, 1);
        assert_between(worst_change(images[1], images[0], DARK), 0, 0.002);
        assert_between(worst_change(images[1], images[0], BRIGHT), 0, 0.02);
    }
}

static void a_point_becomes_a_disc_of_the_same_light(void **state) {
    (void)state;
    const double foci[] = {1.5, 3};
    const test_image *images = draw(
        0,
        "{mesh: card, material: bright, scale: 0.04, position: [0, 0, -2]}," CARD(dark, 0, -2.001),
        foci, 2);
    const double light = test_mean_luminance(images[0]) - DARK;
    for (size_t i = 0; i < TW_COUNT(foci); i++) {
        const double radius = blur_radius(foci[i], 2);
        const double level = light * RENDER_WIDTH * RENDER_HEIGHT / (3.14159 * radius * radius);
        assert_between((test_mean_luminance(images[i + 1]) - DARK) / light, 0.97, 1.03);
        for (uint32_t at = 0; at < RENDER_WIDTH * RENDER_HEIGHT; at++) {
            uint32_t x = at % RENDER_WIDTH, y = at / RENDER_WIDTH;
            double out = hypot(x - 63.5, y - 47.5) - radius;
            double found = (test_texel(images[i + 1], x, y)[0] - DARK) / level;
            if (fabs(out) > 5)
                assert_between(found, out < 0 ? 0.8 : -0.02, out < 0 ? 1.25 : 0.02);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_is_as_wide_as_the_lens_makes_it),
        cmocka_unit_test(a_blurred_outline_spreads_over_what_is_behind),
        cmocka_unit_test(sharp_objects_have_no_halo),
        cmocka_unit_test(a_point_becomes_a_disc_of_the_same_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
