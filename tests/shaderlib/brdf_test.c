// The BRDF, in 32 and 16 bits, against the textbook formulas in double precision.
#include "tests/shaderlib/render.h"

#include <math.h>

// Each pixel is a random case, and writes what it chose beside the result.
static const char shader[] =
    "#version 450\n"
    "#include <tw/brdf.glsl>\n"
    "#include <tw/noise.glsl>\n"
    "layout(location = 0) out vec4 result;\n"
    "layout(location = 1) out vec4 chosen;\n"
    "float random(int i) { return tw_hash(ivec2(gl_FragCoord.xy) + ivec2(1000 * i, 0)); }\n"
    "vec3 direction(int i) {\n"
    "    return normalize(vec3(2 * random(i) - 1, 2 * random(i + 1) - 1, random(i + 2) + 0.03));\n"
    "}\n"
    "void main() {\n"
    "    vec3 v = direction(0);\n"
    "    vec3 l = normalize(mix(v * vec3(-1, -1, 1), direction(3), pow(random(6), 3.0)));\n"
    "    TwSurface surface = tw_surface(vec3(0), vec3(0, 0, 1));\n"
    "    surface.base_color = vec3(0.9, 0.5, 0.1);\n"
    "    surface.roughness = mix(0.09, 1.0, random(7));\n"
    "    surface.metallic = round(random(8));\n"
    "    result = vec4(tw_reflectance(tw_shading(surface, v), l.z, dot(v, l)), surface.metallic);\n"
    "    chosen = vec4(v.z, l.z, dot(v, l), surface.roughness);\n"
    "}\n";

static double reference(const float *chosen, double color, double metallic) {
    double n_dot_v = chosen[0], n_dot_l = chosen[1], alpha = (double)chosen[3] * chosen[3];
    double sum_length = sqrt(2 + 2.0 * chosen[2]), squared = alpha * alpha;
    double n_dot_h = fmin((n_dot_v + n_dot_l) / sum_length, 1);
    double distribution = squared / (M_PI * pow(n_dot_h * n_dot_h * (squared - 1) + 1, 2));
    double visibility = 0.5 / (n_dot_l * (n_dot_v * (1 - alpha) + alpha) +
                               n_dot_v * (n_dot_l * (1 - alpha) + alpha));
    double head_on = 0.04 + (color - 0.04) * metallic;
    double fresnel = head_on + (1 - head_on) * pow(1 - sum_length / 2, 5);
    return (color * (1 - metallic) / M_PI + distribution * visibility * fresnel) * n_dot_l;
}

static double worst_relative_error(const char *platform) {
    static const double color[3] = {0.9, 0.5, 0.1};
    test_write("brdf.frag", shader);
    const test_image *images = render(
        (render_job){.resources = "  result: {format: R32G32B32A32_SFLOAT}\n"
                                  "  chosen: {format: R32G32B32A32_SFLOAT}\n",
                     .passes = "  - {name: brdf, color: [result, chosen], fullscreen: brdf.frag}\n",
                     .captures = {"result", "chosen"},
                     .platform = platform});
    double worst = 0;
    for (uint32_t i = 0; i < RENDER_WIDTH * RENDER_HEIGHT * 4; i += 4) {
        const float *result = &images[0].texels[i];
        for (uint32_t channel = 0; channel < 3; channel++) {
            double expected = reference(&images[1].texels[i], color[channel], result[3]);
            assert_true(isfinite(result[channel]));
            // Past 1000, at the peak of a grazing highlight, the BRDF is limited on purpose.
            if (expected < 1000)
                worst = fmax(worst, fabs(result[channel] - expected) / (expected + 1e-3));
        }
    }
    print_message("%s: worst relative error %g\n", platform, worst);
    return worst;
}

static void matches_in_32_bits(void **state) {
    (void)state;
    assert_between(worst_relative_error("desktop"), 0, 0.02);
}

static void matches_in_16_bits(void **state) {
    (void)state;
    assert_between(worst_relative_error("mali-g76"), 0, 0.03);
    test_run_ok("tilewright extract frame.pack --shader brdf.frag --stage fragment --as msl "
                "-o brdf.metal && grep -q half brdf.metal");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_in_32_bits),
                                       cmocka_unit_test(matches_in_16_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
