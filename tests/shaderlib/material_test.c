// The `lit` shader's features and debug views, against what the scene says they must give.
#include "tests/shaderlib/court.h"

#include <math.h>

// On the court's ground, in front of the ball.
static const float *ground(test_image image) {
    return test_texel(image, RENDER_WIDTH / 2, RENDER_HEIGHT - 4);
}

static void assert_color(const float *texel, double red, double green, double blue) {
    const double expected[] = {red, green, blue};
    for (uint32_t i = 0; i < 3; i++)
        assert_between(texel[i], expected[i] * 0.97 - 0.005, expected[i] * 1.03 + 0.005);
}

#define SHOW(view) "defines: {LIGHTS: 4, TW_DEBUG_VIEW: TW_SHOW_" #view "}"

static void debug_views_show_the_surface(void **state) {
    (void)state;
    const test_image *images = draw_each(
        (render_job){.resources = "  shadow: {depth: 16, size: [256, 256]}\n",
                     .passes = "  - {name: sun, depth: shadow, draw: {shader: lit, view: sun}}\n",
                     .scene = court("sun: {direction: [0, 0.25, -1]}", "")},
        (const char *[]){SHOW(BASE_COLOR), SHOW(NORMAL), SHOW(ROUGHNESS), SHOW(METALLIC),
                         SHOW(OCCLUSION), SHOW(SHADOW) ", sample: [shadow]", NULL});
    assert_color(ground(images[0]), 0.7, 0.7, 0.7);
    assert_color(ground(images[1]), 0.5, 1, 0.5);
    assert_color(ground(images[2]), 0.3, 0.3, 0.3);
    assert_color(ground(images[3]), 0, 0, 0);
    assert_color(ground(images[4]), 1, 1, 1);
    assert_color(ground(images[5]), 0, 0, 0);
    assert_color(test_texel(images[5], 4, RENDER_HEIGHT - 4), 1, 1, 1);
}

static void debug_views_of_light_add_up(void **state) {
    (void)state;
    const test_image *images = draw_each(
        (render_job){.scene = court("fog: {density: 0}", "{position: [0, 4, 9], intensity: 9}")},
        (const char *[]){SHOW(SUN), SHOW(PUNCTUAL), SHOW(AMBIENT), "defines: {LIGHTS: 4}", NULL});
    for (uint32_t part = 0; part < 3; part++)
        assert_between(test_mean_luminance(images[part]), 0.005, 1);
    for (uint32_t i = 0; i < RENDER_WIDTH * RENDER_HEIGHT * 4; i++)
        if (i % 4 != 3)
            images[0].texels[i] += images[1].texels[i] + images[2].texels[i];
    assert_between(worst_relative_difference(images[0], images[3]), 0, 0.005);
}

// It draws one expression, for points on the ground from 0 to 8 metres along x.
static const char formula_shader[] = "#version 450\n"
                                     "#include <tw/lighting.glsl>\n"
                                     "layout(location = 0) in vec2 uv;\n"
                                     "layout(location = 0) out vec4 color;\n"
                                     "void main() {\n"
                                     "    vec3 up = vec3(0, 1, 0), point = vec3(8 * uv.x, 0, 0);\n"
                                     "    TwSurface surface = tw_surface(point, up);\n"
                                     "    TwShading shading = tw_shading(surface, up);\n"
                                     "    shading.alpha = 0.0;\n"
                                     "    color = vec4(FORMULA, 1);\n"
                                     "}\n";

static const test_image *draw_formulas(const char *scene, const char *const *formulas) {
    render_job job = {.resources = "", .passes = "", .scene = scene};
    test_write("formula.frag", formula_shader);
    for (uint32_t i = 0; formulas[i]; i++) {
        job.captures[i] = tw_format(test_arena(), "value%u", i);
        job.resources = tw_format(test_arena(), "%s  value%u: {format: R32G32B32A32_SFLOAT}\n",
                                  job.resources, i);
        job.passes =
            tw_format(test_arena(),
                      "%s  - {name: formula%u, color: [value%u], fullscreen: formula.frag,\n"
                      "     defines: {FORMULA: '%s'}}\n",
                      job.passes, i, i, formulas[i]);
    }
    return render(job);
}

// From the court's camera to a point on the ground, in small steps.
static double fog_transmittance(double x, double density, double falloff) {
    const int steps = 1000;
    double depth = 0, length = sqrt(x * x + 9 * 9 + 16 * 16);
    for (int i = 0; i < steps; i++)
        depth += density * exp(-falloff * 9 * (i + 0.5) / steps) * length / steps;
    return exp(-depth);
}

static void lights_and_fog_follow_their_formulas(void **state) {
    (void)state;
    const test_image *images = draw_formulas(
        court(
            "fog: {density: 0.1, falloff: 0.2}",
            "{position: [0, 2, 0], range: 7}, {position: [0, 4, 0], range: 99, angles: [30, 45]}"),
        (const char *[]){
            "vec3(tw_incidence(shading, 0u).strength, tw_incidence(shading, 1u).strength, "
            "tw_fog_transmittance(point))",
            "tw_shade(surface)", "tw_fog(tw_light_surface(surface, vec4(0)), point)", NULL});
    for (uint32_t column = 0; column < RENDER_WIDTH; column++) {
        double x = 8 * (column + 0.5) / RENDER_WIDTH, squared = x * x + 4;
        double window = fmax(1 - pow(squared / 49, 2), 0);
        double inner = cos(M_PI / 6), outer = cos(M_PI / 4);
        double cone = fmin(fmax((4 / hypot(x, 4) - outer) / (inner - outer), 0), 1);
        assert_color(test_texel(images[0], column, 0), window * window / squared,
                     cone * cone / (x * x + 16), fog_transmittance(x, 0.1, 0.2));
    }
    assert_between(worst_relative_difference(images[1], images[2]), 0, 1e-3);
}

static void ambient_light_and_the_probe_come_from_the_sky(void **state) {
    (void)state;
    const char *const formulas[] = {"tw_irradiance(up)", "tw_irradiance(-up)", "tw_probe(shading)",
                                    NULL};
    const test_image *even = draw_formulas(
        court("sky: {zenith: 0.5, horizon: 0.5, ground: 0.5}, sun: {lux: 0}", ""), formulas);
    for (uint32_t i = 0; formulas[i]; i++)
        assert_color(even[i].texels, 0.5, 0.5, 0.5);
    const test_image *split = draw_formulas(
        court("sky: {zenith: [0, 0, 1], horizon: [0, 0, 1], ground: [1, 0, 0]}, sun: {lux: 0}", ""),
        formulas);
    assert_between(split[0].texels[2] - split[0].texels[0], 0.9, 1.1);
    assert_between(split[1].texels[0] - split[1].texels[2], 0.8, 1.1);
    assert_color(split[2].texels, 0, 0, 1);
}

// A wall that fills the view, lit from one side.
static const char wall[] = "scene: 1\n"
                           "cameras: {main: {position: [0, 0, 3], target: [0, 0, 0], near: 1}}\n"
                           "textures:\n"
                           "  holes: {pattern: checker, colors: [[1, 1, 1, 0], [1, 1, 1, 1]]}\n"
                           "  bumps: {pattern: noise, as: normal, depth: 0.1}\n"
                           "materials: {wall: {color: 0.5, color_texture: holes, alpha_cutoff: "
                           "0.5, normal_texture: bumps,\n"
                           "                   emission: 0.25, keywords: []}}\n"
                           "meshes: {wall: {shape: card, size: 5}}\n"
                           "objects: [{mesh: wall, material: wall}]\n"
                           "lighting: {sun: {direction: [1, 0, 1]}, fog: {density: 0}}\n";

static void each_keyword_does_its_work(void **state) {
    (void)state;
    const test_image *images =
        draw_each((render_job){.scene = wall},
                  (const char *[]){"defines: {}", "defines: {EMISSION: 1}",
                                   "defines: {NORMAL_MAP: 1}", "defines: {ALPHA_TEST: 1}", NULL});
    assert_between(test_mean_luminance(images[1]) - test_mean_luminance(images[0]), 0.245, 0.255);
    assert_between(test_share_brighter(images[2], images[0], 0.02F), 0.15, 0.6);
    assert_between(test_share_brighter(images[0], images[2], 0.02F), 0.15, 0.6);
    assert_between(test_share_brighter(images[0], images[3], 0.02F), 0.45, 0.55);
}

static void forward_gbuffer_and_depth_passes_agree(void **state) {
    (void)state;
    const test_image *images = render((render_job){
        .resources =
            "  forward: {channels: 4, encoding: float}\n"
            "  deferred: {channels: 4, encoding: float}\n"
            "  albedo: {encoding: srgb}\n  normal: {channels: 4, bits: 10, alpha_bits: 2}\n"
            "  material: {}\n  depth: {depth: 24}\n  alone: {depth: 24}\n",
        .passes = "  - {name: alone, depth: alone, draw: {shader: all}}\n"
                  "  - {name: forward, color: [forward], draw: {shader: all}}\n"
                  "  - {name: gbuffer, color: [albedo, normal, material], depth: depth,\n"
                  "     draw: {shader: all}}\n"
                  "  - {name: light, read: [albedo, normal, material, depth], color: [deferred],\n"
                  "     fullscreen: <tw/deferred.frag>, defines: {TW_SKY: 0}}\n",
        .shaders = "  all: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>,\n"
                   "        defines: {NORMAL_MAP: 1, ALPHA_TEST: 1, EMISSION: 1}}\n",
        .captures = {"forward", "deferred", "depth", "alone"},
        .scene = wall});
    assert_between(test_mean_luminance(images[0]), 0.15, 1);
    assert_between(test_greatest_difference(images[0], images[1]), 0, 0.04);
    assert_between(test_greatest_difference(images[2], images[3]), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debug_views_show_the_surface),
        cmocka_unit_test(debug_views_of_light_add_up),
        cmocka_unit_test(lights_and_fog_follow_their_formulas),
        cmocka_unit_test(ambient_light_and_the_probe_come_from_the_sky),
        cmocka_unit_test(each_keyword_does_its_work),
        cmocka_unit_test(forward_gbuffer_and_depth_passes_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
