// The light loops against one another, 16 bits against 32, and shadows against geometry.
#include "tests/shaderlib/render.h"

#include <math.h>

static const char surface_shader[] = "#version 450\n"
                                     "#include <tw/material.glsl>\n"
                                     "void main() { tw_write_surface(tw_material_surface()); }\n";

// Draws the scene after the job's own passes, once for each entry of `keys`, which ends in NULL.
static const test_image *draw_each(render_job job, const char *const *keys) {
    tw_arena *arena = test_arena();
    test_write("surface.frag", surface_shader);
    for (uint32_t i = 0; keys[i]; i++) {
        job.captures[i] = tw_format(arena, "image%u", i);
        job.resources = tw_format(arena, "%s  image%u: {channels: 4, encoding: float}\n",
                                  job.resources ? job.resources : "", i);
        job.passes = tw_format(arena,
                               "%s  - {name: draw%u, color: [image%u], depth: depth,\n"
                               "     clear: [depth], draw: {shader: plain}, %s}\n",
                               job.passes ? job.passes : "", i, i, keys[i]);
    }
    job.resources = tw_format(arena, "%s  depth: {depth: 16}\n", job.resources);
    job.shaders = "  plain: {vertex: <tw/lit.vert>, fragment: surface.frag}\n";
    return render(job);
}

static const char *court(const char *lighting, const char *lights) {
    return tw_format(test_arena(),
                     "scene: 1\n"
                     "cameras: {main: {position: [0, 9, 16], target: [0, 0, 0], near: 1}}\n"
                     "materials: {plain: {color: 0.7, roughness: 0.3}}\n"
                     "meshes: {ground: {shape: plane, size: [40, 1, 40]},\n"
                     "         ball: {shape: sphere, size: 5}}\n"
                     "objects: [{mesh: ground, material: plain},\n"
                     "          {mesh: ball, material: plain, position: [0, 2.5, 0]}]\n"
                     "lighting: {%s}\nlights: [%s]\n",
                     lighting, lights);
}

static double worst_relative_difference(test_image image, test_image reference) {
    double worst = 0;
    for (uint32_t i = 0; i < image.width * image.height * 4; i++) {
        assert_true(isfinite(image.texels[i]));
        worst = fmax(worst,
                     fabsf(image.texels[i] - reference.texels[i]) / (reference.texels[i] + 0.01));
    }
    return worst;
}

static void clusters_match_every_light(void **state) {
    (void)state;
    // The first has subgroup operations, and the second has none.
    const char *const platforms[] = {"desktop", "android"};
    const char *scene =
        court("clustered: true, sun: {lux: 0}",
              "{position: [0, 1, 0], scatter: {count: 70, radius: 16}, range: 3, intensity: 4},"
              "{position: [0, 3, 0], scatter: {count: 50, radius: 16}, range: 6, intensity: 20,"
              " angles: [15, 30], direction: [0.5, -1, 0.2]}");
    for (uint32_t i = 0; i < TW_COUNT(platforms); i++) {
        const test_image *images = draw_each(
            (render_job){.passes = "  - {use: <tw/clusters.yaml>}\n",
                         .scene = scene,
                         .platform = platforms[i]},
            (const char *[]){"defines: {TW_HALF: 0}, storage_read: [clusters]",
                             "defines: {TW_HALF: 0}", "defines: {TW_HALF: 0, LIGHTS: 0}", NULL});
        assert_between(worst_relative_difference(images[0], images[1]), 0, 0.002);
        assert_between(test_share_brighter(images[0], images[2], 0.05F), 0.1, 1);
    }
}

static void a_draws_lights_match_every_light(void **state) {
    (void)state;
    const char *lights = "{position: [0, 2, 0], ring: {count: 7, radius: 5}, intensity: 9, "
                         "range: 30, colors: [[1, 0, 0], [0, 1, 0.5], [0.2, 0.2, 1]]}";
    const test_image *images = draw_each(
        (render_job){.scene = court("lights_per_draw: 8", lights)},
        (const char *[]){"defines: {LIGHTS: 8}", "defines: {}", "defines: {LIGHTS: 4}", NULL});
    assert_between(worst_relative_difference(images[0], images[1]), 0, 0.002);
    assert_between(test_share_brighter(images[0], images[2], 0.01F), 0.05, 1);
}

// A sun of 100,000 lux, and a light 400 metres away: both overflow plain 16-bit arithmetic.
static void sixteen_bits_survive_daylight(void **state) {
    (void)state;
    const char *far_light = "{position: [0, 400, 0], intensity: 8e9, range: 2000}";
    const char *const keys[] = {"defines: {LIGHTS: 4}", "defines: {LIGHTS: 4, TW_HALF: 0}",
                                "defines: {LIGHTS: 0}", NULL};
    const char *sun = "sun: {lux: 100000, direction: [0, 0.5, -1]}";
    const char *exposed = tw_format(test_arena(), "%s, exposure: 0.00003", sun);
    const test_image *images =
        draw_each((render_job){.scene = court(exposed, far_light), .platform = "mali-g76"}, keys);
    assert_between(worst_relative_difference(images[0], images[1]), 1e-6, 0.02);
    assert_between(test_share_brighter(images[0], images[2], 0.1F), 0.4, 1);

    // With no exposure at all, light is limited rather than infinite.
    images = draw_each((render_job){.scene = court(sun, far_light), .platform = "mali-g76"}, keys);
    assert_between(worst_relative_difference(images[0], images[1]), 0, 0.5);
}

// Red is the shadow as the library finds it. Green is 1 where the ground sees the light past the
// ball with room to spare, and blue where the ball surely hides it.
static const char shadow_shader[] =
    "#version 450\n"
    "#include <tw/shadows.glsl>\n"
    "layout(location = 0) in vec2 uv;\n"
    "layout(location = 0) out vec4 color;\n"
    "void main() {\n"
    "    vec3 point = vec3(uv.x * 16 - 8, 0, uv.y * 16 - 8), up = vec3(0, 1, 0);\n"
    "#ifdef LIGHT\n"
    "    vec3 ray = normalize(tw_punctual.lights[LIGHT].position - point);\n"
    "    float lit = tw_light_shadow(LIGHT, point, up);\n"
    "#else\n"
    "    vec3 ray = tw_frame.sun.direction;\n"
    "    float lit = tw_sun_shadow(point, up);\n"
    "#endif\n"
    "    float miss = length(cross(vec3(0, 2.5, 0) - point, ray));\n"
    "    color = vec4(lit, miss > 2.9, miss < 2.1, 1);\n"
    "}\n";

static void assert_shadow_of_ball(test_image image) {
    uint32_t hidden = 0;
    for (uint32_t i = 0; i < image.width * image.height * 4; i += 4) {
        const float *texel = &image.texels[i];
        assert_between(texel[0], 0.98 * texel[1], 1.001 - 0.98 * texel[2]);
        hidden += texel[2] > 0;
    }
    assert_between(hidden, 300, 6000);
}

static void shadows_fall_behind_the_ball(void **state) {
    (void)state;
    static const char *const keys[] = {
        "sample: [shadow]",
        "sample: [shadow], defines: {SHADOWS_PCSS: 1}",
        "sample: [{resource: shadow, sampler: {compare: less_or_equal}}]",
        "sample: [cascades]",
        "sample: [shadow_atlas], defines: {LIGHT: 0}",
        "sample: [shadow_atlas], defines: {LIGHT: 1}"};
    tw_arena *arena = test_arena();
    render_job job = {
        .resources = "  shadow: {depth: 16, size: [512, 512]}\n"
                     "  cascades: {depth: 16, size: [1024, 1024]}\n"
                     "  shadow_atlas: {depth: 16, size: [1024, 1024]}\n",
        .passes = "  - {name: sun, depth: shadow, draw: {shader: lit, view: sun}}\n"
                  "  - {name: cascades, depth: cascades, draw: {shader: lit, view: cascades}}\n"
                  "  - {name: atlas, depth: shadow_atlas, draw: {shader: lit, view: lights}}\n",
        .scene = court("sun: {direction: [0.6, 1, 0.3]}, shadows: {distance: 40}",
                       "{position: [3, 9, 1], range: 25, shadows: true},"
                       "{position: [1, 14, 0], range: 25, shadows: true, angles: [40, 45]}")};
    test_write("shadow.frag", shadow_shader);
    for (uint32_t i = 0; i < TW_COUNT(keys); i++) {
        job.captures[i] = tw_format(arena, "seen%u", i);
        job.resources = tw_format(arena, "%s  seen%u: {channels: 4}\n", job.resources, i);
        job.passes =
            tw_format(arena, "%s  - {name: see%u, color: [seen%u], fullscreen: shadow.frag, %s}\n",
                      job.passes, i, i, keys[i]);
    }
    const test_image *images = render(job);
    for (uint32_t i = 0; i < TW_COUNT(keys); i++)
        assert_shadow_of_ball(images[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(clusters_match_every_light),
                                       cmocka_unit_test(a_draws_lights_match_every_light),
                                       cmocka_unit_test(sixteen_bits_survive_daylight),
                                       cmocka_unit_test(shadows_fall_behind_the_ball)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
