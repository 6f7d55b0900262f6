// The light loops against one another, and 16 bits against 32.
#include "tests/shaderlib/court.h"

#include <stdlib.h>

// Lines of a stage's disassembly that have this text, in the pack that was drawn last.
static long count_in_stage(const char *stage, const char *text) {
    return strtol(
        test_run_ok("tilewright extract frame.pack --shader plain --pass draw0 --stage %s "
                    "-o stage.spv && spirv-dis stage.spv | { grep -c '%s' || true; }",
                    stage, text)
            .output,
        NULL, 10);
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
        assert_int_equal(count_in_stage("fragment", "OpGroupNonUniformBitwiseOr"), i == 0);
    }
}

// Red is the lights in the pixel's cluster, green those that reach the pixel, and blue the scene's.
static const char census_shader[] =
    "#version 450\n"
    "#include <tw/material.glsl>\n"
    "void main() {\n"
    "    uvec4 mask = tw_cluster_lights[tw_cluster_at(tw_screen_uv(tw_position),\n"
    "                                                 tw_view_depth(tw_position))];\n"
    "    tw_out_color = vec4(dot(vec4(bitCount(mask)), vec4(1)), 0, tw_frame.light_count, 1);\n"
    "    for (uint i = 0; i < tw_frame.light_count; i++)\n"
    "        if (distance(tw_punctual.lights[i].position, tw_position) < 4.0)\n"
    "            tw_out_color.g++;\n"
    "}\n";

static void clusters_hold_a_few_of_many_lights(void **state) {
    (void)state;
    test_write("census.frag", census_shader);
    test_image census = *draw_each(
        (render_job){
            .passes = "  - {use: <tw/clusters.yaml>}\n",
            .shaders = "  plain: {vertex: <tw/lit.vert>, fragment: census.frag}\n",
            .scene = court("clustered: true",
                           "{position: [0, 1, 0], scatter: {count: 100, radius: 16}, range: 4}")},
        (const char *[]){"storage_read: [clusters]", NULL});
    double listed = 0, reaching = 0, lit_pixels = 0;
    for (uint32_t i = 0; i < census.width * census.height * 4; i += 4) {
        const float *texel = &census.texels[i];
        if (texel[1] == 0)
            continue;
        assert_between(texel[0], texel[1], 40);
        assert_between(texel[2], 80, 100);
        listed += texel[0];
        reaching += texel[1];
        lit_pixels++;
    }
    assert_between(reaching / lit_pixels, 4, 8);
    assert_between(listed / reaching, 1, 2.5);
}

static void four_storage_buffers_are_enough(void **state) {
    (void)state;
    draw_each(
        (render_job){.resources = "  cascades: {depth: 16, size: [64, 64], import: keep}\n"
                                  "  shadow_atlas: {depth: 16, size: [64, 64], import: keep}\n",
                     .passes = "  - {use: <tw/clusters.yaml>}\n",
                     .scene = court("clustered: true", ""),
                     .platform = "android"},
        (const char *[]){"storage_read: [clusters], sample: [cascades, shadow_atlas], defines: "
                         "{NORMAL_MAP: 1, EMISSION: 1, ALPHA_TEST: 1, SKINNED: 1}",
                         NULL});
    assert_in_range(count_in_stage("vertex", "OpVariable .* StorageBuffer"), 1, 4);
    assert_int_equal(count_in_stage("fragment", "OpVariable .* StorageBuffer"), 2);
}

static void a_draws_lights_match_every_light(void **state) {
    (void)state;
    const char *lights = "{position: [0, 2, 0], ring: {count: 7, radius: 5}, intensity: 9, "
                         "range: 30, colors: [[1, 0, 0], [0, 1, 0.5], [0.2, 0.2, 1]]}";
    const test_image *images =
        draw_each((render_job){.scene = court("lights_per_draw: 8", lights)},
                  (const char *[]){"defines: {LIGHTS: 8}", "defines: {}", "defines: {LIGHTS: 4}",
                                   "defines: {LIGHTS: 8, TW_LIGHT_LANES: 4}", NULL});
    assert_between(worst_relative_difference(images[0], images[1]), 0, 0.002);
    assert_between(worst_relative_difference(images[3], images[1]), 0, 0.002);
    assert_between(test_share_brighter(images[0], images[2], 0.01F), 0.05, 1);
}

// Six boxes of one batch, each with a lamp that reaches no other.
#define LAMPS                                                                                \
    "scene: 1\n"                                                                             \
    "cameras: {main: {position: [0, 8, 24], target: [0, 0, 0]}}\n"                           \
    "materials: {paint: {}}\n"                                                               \
    "meshes: {box: {shape: box}}\n"                                                          \
    "lights: [{grid: {count: [6, 1, 1], spacing: 4}, position: [0, 1.5, 1.3], range: 2.4,\n" \
    "          intensity: 8}]\n"                                                             \
    "objects:\n"                                                                             \
    "  - {mesh: box, material: paint, grid: {count: [6, 1, 1], spacing: 4}, scale: 1.5}\n"

static void draws_suit_shaders_of_four_and_of_eight_lights_by_default(void **state) {
    (void)state;
    const char *const keys[] = {"defines: {}", "defines: {LIGHTS: 8}", "defines: {LIGHTS: 4}",
                                NULL};
    const test_image *images = draw_each((render_job){.scene = LAMPS}, keys);
    assert_between(worst_relative_difference(images[1], images[0]), 0, 0.002);
    assert_between(worst_relative_difference(images[2], images[0]), 0, 0.002);

    // All six lamps reach this floor, so only a shader of eight lights shows them all on it.
    images = draw_each(
        (render_job){.scene = LAMPS "  - {mesh: box, material: paint, scale: [26, 0.1, 6]}\n"},
        keys);
    assert_between(worst_relative_difference(images[1], images[0]), 0, 0.002);
    assert_between(test_share_brighter(images[0], images[2], 0.01F), 0.0005, 0.05);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clusters_match_every_light),
        cmocka_unit_test(a_draws_lights_match_every_light),
        cmocka_unit_test(draws_suit_shaders_of_four_and_of_eight_lights_by_default),
        cmocka_unit_test(sixteen_bits_survive_daylight),
        cmocka_unit_test(clusters_hold_a_few_of_many_lights),
        cmocka_unit_test(four_storage_buffers_are_enough)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
