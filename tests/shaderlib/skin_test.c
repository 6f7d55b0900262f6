// Skin, against its diffusion profile integrated on the CPU.
#include "tests/shaderlib/render.h"

#include <math.h>

#define PI 3.14159265358979

// A millimetre is a pixel.
static const double distances[3] = {2, 1, 0.5};

enum { PLAIN, SKIN };

// The light that leaves at a radius, for each unit of area.
static double profile(double radius, double distance) {
    return (exp(-radius / distance) + exp(-radius / (3 * distance))) / (8 * PI * distance * radius);
}

static const test_image *draw(const char *platform, const char *with, uint32_t samples,
                              const char *scene) {
    tw_arena *arena = test_arena();
    return render((render_job){
        tw_format(arena,
                  "  hdr: {encoding: float, samples: %u}\n  depth: {depth: 24, samples: %u}\n"
                  "  plain: {encoding: float}\n  shadow: {depth: 16, size: [256, 256]}\n",
                  samples, samples),
        tw_format(arena,
                  "  - {name: shadow, depth: shadow, draw: {shader: lit, view: sun}}\n"
                  "  - {name: draw, color: [hdr], depth: depth, draw: {shader: lit},\n"
                  "     keywords: {LIGHTS: 4, SHADOWS: NONE}}\n"
                  "  - {name: keep, copy: {from: hdr, to: plain}}\n"
                  "  - {use: <tw/skin.yaml>, with: {distance: '0.002, 0.001, 0.0005', %s}}\n",
                  with),
        .captures = {"plain", "hdr"}, .platform = platform,
        .scene = tw_format(
            arena,
            "scene: 1\n"
            "cameras: {main: {position: [0, 0, 0.5], target: 0, height: 0.096, far: 1}}\n"
            "meshes: {card: {shape: card}, ball: {shape: sphere, segments: 96}}\n"
            "materials:\n"
            "  skin: &skin {layers: [opaque, skin], color: 0.5, roughness: 1, reflectance: 0}\n"
            "  black: {<<: *skin, color: 0, roughness: 0.2, reflectance: 1}\n"
            "  wax: {<<: *skin, parameters: [[0.0005, 0.001, 0.002]]}\n%s",
            scene)});
}

#define DARK "lighting: {sun: {lux: 0}, sky: {intensity: 0}}\n"
#define SPOT                                                                             \
    DARK "lights: [{position: [0, 0, 0.04], direction: [0, 0, -1], angles: [24.8, 25], " \
         "intensity: 0.01}]\n"

static double channel(test_image image, int x, int y, int c) {
    bool inside = x >= 0 && y >= 0 && x < RENDER_WIDTH && y < RENDER_HEIGHT;
    return inside ? test_texel(image, (uint32_t)x, (uint32_t)y)[c] : 0;
}

static double total(test_image image, int c) {
    double sum = 0;
    for (int i = 0; i < RENDER_WIDTH * RENDER_HEIGHT; i++)
        sum += image.texels[4 * i + c];
    return sum;
}

static double filtered(test_image image, double x, double y, int c) {
    int left = (int)floor(x), top = (int)floor(y);
    double u = x - left, v = y - top;
    return (channel(image, left, top, c) * (1 - u) + channel(image, left + 1, top, c) * u) *
               (1 - v) +
           (channel(image, left, top + 1, c) * (1 - u) + channel(image, left + 1, top + 1, c) * u) *
               v;
}

static double diffused(test_image image, int x, int y, int c, double distance) {
    const double step = distance / 8;
    double sum = 0;
    for (int ring = 0; ring < 200; ring++) {
        double radius = (ring + 0.5) * step;
        double share = profile(radius, distance) * radius * step * 2 * PI / 32;
        for (int i = 0; i < 32; i++) {
            double angle = (i + 0.38 * ring) * 2 * PI / 32;
            sum += share * filtered(image, x + radius * cos(angle), y + radius * sin(angle), c);
        }
    }
    return sum;
}

// Errors are shares of the light at the spot's edge. Each pixel turns its taps by another angle, so
// the mean round a ring is nearer than any one pixel.
static void assert_diffused(const test_image *images, int c, double distance) {
    const double lit = channel(images[PLAIN], 64 + 15, 48, c);
    assert_true(lit > 0.3 && channel(images[PLAIN], 64 + 20, 48, c) == 0);
    double worst_ring = 0, worst_pixel = 0;
    for (int radius = 10; radius < 32; radius++) {
        double mean = 0;
        for (int i = 0; i < 24; i++) {
            int x = (int)(64 + radius * cos(i * PI / 12 + 0.1));
            int y = (int)(48 + radius * sin(i * PI / 12 + 0.1));
            double error =
                (channel(images[SKIN], x, y, c) - diffused(images[PLAIN], x, y, c, distance)) / lit;
            worst_pixel = fmax(worst_pixel, fabs(error));
            mean += error / 24;
        }
        worst_ring = fmax(worst_ring, fabs(mean));
    }
    const double kept = total(images[SKIN], c) / total(images[PLAIN], c);
    print_message("distance %g: ring %.4f, pixel %.4f, light %.4f\n", distance, worst_ring,
                  worst_pixel, kept);
    assert_between(worst_ring, 0, 0.015);
    assert_between(worst_pixel, 0, 0.07);
    assert_between(kept, 0.99, 1.01);
}

static void a_lit_edge_follows_the_profile(void **state) {
    (void)state;
    const test_image *images =
        draw("desktop", "", 1, SPOT "objects: [{mesh: card, material: skin}]");
    for (int c = 0; c < 3; c++)
        assert_diffused(images, c, distances[c]);
}

static void a_material_has_its_own_distances_on_a_phone_that_asks_for_screen_space(void **state) {
    (void)state;
    const test_image *images = draw("mali-g76", "screen_space: true, samples: 4", 4,
                                    SPOT "objects: [{mesh: card, material: wax}]");
    for (int c = 0; c < 3; c++)
        assert_diffused(images, c, distances[2 - c]);
}

static void assert_unchanged(const test_image *images) {
    assert_true(test_mean_luminance(images[PLAIN]) > 0.001);
    for (int i = 0; i < RENDER_WIDTH * RENDER_HEIGHT * 4; i++)
        assert_between(images[SKIN].texels[i], images[PLAIN].texels[i] * 0.995 - 3e-3,
                       images[PLAIN].texels[i] * 1.005 + 3e-3);
}

static void highlights_stay_sharp(void **state) {
    (void)state;
    assert_unchanged(draw("desktop", "", 1, SPOT "objects: [{mesh: card, material: black}]"));
}

// The sun lights the small card evenly, and misses the wall, which is turned away from it.
static void light_neither_crosses_a_gap_nor_is_lost_at_an_outline(void **state) {
    (void)state;
    for (uint32_t samples = 1; samples <= 4; samples += 3)
        assert_unchanged(
            draw("desktop", tw_format(test_arena(), "samples: %u", samples), samples,
                 "lighting: {sun: {direction: [-1, 0, 0.4]}, sky: {intensity: 0}}\n"
                 "objects: [{mesh: card, material: skin, scale: 0.03, rotation: [0, 0, 20]},\n"
                 "          {mesh: card, material: skin, position: [0, 0, -0.1], rotation: 30}]"));
}

// The clamped cosine, gathered by the profile over a sphere, along its chords.
static double wrapped(double cosine, double radius, double distance) {
    double sum = 0, weights = 0;
    for (int i = 0; i < 2000; i++) {
        double angle = (i + 0.5) * PI / 2000;
        double weight = profile(2 * radius * sin(angle / 2), distance) * sin(angle);
        for (int j = 0; j < 32; j++) {
            double aside = sqrt(1 - cosine * cosine) * sin(angle) * cos((j + 0.5) * PI / 32);
            sum += weight * fmax(cosine * cos(angle) + aside, 0);
        }
        weights += 32 * weight;
    }
    return sum / weights;
}

// The sun is to the right, so the cosine rises evenly across the ball, and the sum along its
// equator is in proportion to all the light that leaves it.
static void check_ball(const char *platform, const char *with, int radius, double tolerance) {
    const test_image *images =
        draw(platform, with, 1,
             tw_format(test_arena(),
                       "lighting: {sun: {direction: [1, 0, 0], lux: 6.2832}, sky: {intensity: 0},\n"
                       "           shadows: {center: 0, radius: 0.2}}\n"
                       "objects: [{mesh: ball, material: skin, scale: %g}]",
                       0.002 * radius));
    for (int c = 0; c < 3; c++) {
        double worst = 0, sums[2] = {0};
        for (int x = 64 - radius; x < 64 + radius; x++) {
            double found = (channel(images[SKIN], x, 47, c) + channel(images[SKIN], x, 48, c)) / 2;
            double cosine = (x - 63.5) / radius;
            if (fabs(cosine) < 0.7)
                worst = fmax(worst, fabs(found - wrapped(cosine, radius, distances[c])));
            sums[SKIN] += found;
            sums[PLAIN] += channel(images[PLAIN], x, 48, c);
        }
        print_message("%s, radius %d: error %.4f of %.4f, light %.4f\n", platform, radius, worst,
                      wrapped(0, radius, distances[c]), sums[SKIN] / sums[PLAIN]);
        assert_between(worst, 0, tolerance * wrapped(0, radius, distances[c]) + 0.003);
        assert_between(sums[SKIN] / sums[PLAIN], 1 - tolerance / 8, 1 + tolerance / 8);
    }
}

static void the_terminator_follows_the_profile(void **state) {
    (void)state;
    check_ball("mali-g76", "", 40, 0.12);
    check_ball("mali-g76", "", 15, 0.12);
    check_ball("android", "shadow: shadow", 40, 0.12);
    check_ball("desktop", "screen_space: false", 25, 0.12);
    check_ball("desktop", "", 40, 0.25);
}

static void phones_keep_one_render_pass(void **state) {
    (void)state;
    test_write("forward.yaml",
               "tilewright: 1\nuse: [<tw/lit.yaml>]\n"
               "resources:\n  backbuffer: {import: present}\n  depth: {depth: 24}\n"
               "  hdr: {channels: 3, encoding: ufloat, bits: 5}\n"
               "passes:\n  - {name: opaque, color: [hdr], depth: depth, draw: {shader: lit}}\n"
               "  - use: <tw/skin.yaml>\n  - use: <tw/tonemap.yaml>\n");
    const char *const phones[] = {"android", "mali-g71", "adreno-640", "mali-g610"};
    for (size_t i = 0; i < TW_COUNT(phones); i++)
        assert_contains(test_run_ok("tilewright explain forward.yaml -p %s", phones[i]).output,
                        "render pass: opaque, skin, tonemap\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lit_edge_follows_the_profile),
        cmocka_unit_test(a_material_has_its_own_distances_on_a_phone_that_asks_for_screen_space),
        cmocka_unit_test(highlights_stay_sharp),
        cmocka_unit_test(light_neither_crosses_a_gap_nor_is_lost_at_an_outline),
        cmocka_unit_test(the_terminator_follows_the_profile),
        cmocka_unit_test(phones_keep_one_render_pass)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
