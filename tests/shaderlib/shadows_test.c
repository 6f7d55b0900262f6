// Every kind of shadow map and filter, against the geometry of a ball.
#include "tests/shaderlib/court.h"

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

// Draws every kind of map, and looks at the ground once for each entry of `keys`.
static const test_image *look(const char *lighting, const char *const *keys, uint32_t count) {
    tw_arena *arena = test_arena();
    render_job job = {
        .resources = "  shadow: {depth: 16, size: [512, 512]}\n"
                     "  cascades: {depth: 16, size: [1024, 1024]}\n"
                     "  layered: {depth: 16, size: [512, 512], layers: 4}\n"
                     "  shadow_atlas: {depth: 16, size: [1024, 1024]}\n",
        .passes = "  - {name: sun, depth: shadow, draw: {shader: lit, view: sun}}\n"
                  "  - {name: cascades, depth: cascades, draw: {shader: lit, view: cascades}}\n"
                  "  - {name: atlas, depth: shadow_atlas, draw: {shader: lit, view: lights}}\n",
        .scene =
            court(lighting, "{position: [3, 9, 1], range: 25, shadows: true},"
                            "{position: [1, 14, 0], range: 25, shadows: true, angles: [40, 45]}")};
    // Not by multiview, under which older lavapipe draws clipped triangles into the wrong layer.
    for (uint32_t i = 0; i < 4; i++)
        job.passes = tw_format(arena,
                               "%s  - {name: layer%u, depth: layered.layer%u,\n"
                               "     draw: {shader: lit, view: cascade%u}}\n",
                               job.passes, i, i, i);
    test_write("shadow.frag", shadow_shader);
    for (uint32_t i = 0; i < count; i++) {
        job.captures[i] = tw_format(arena, "seen%u", i);
        job.resources = tw_format(arena, "%s  seen%u: {channels: 4}\n", job.resources, i);
        job.passes =
            tw_format(arena, "%s  - {name: see%u, color: [seen%u], fullscreen: shadow.frag, %s}\n",
                      job.passes, i, i, keys[i]);
    }
    return render(job);
}

static void shadows_fall_behind_the_ball(void **state) {
    (void)state;
    static const char *const keys[] = {
        "sample: [shadow]",
        "sample: [shadow], defines: {SHADOWS_PCSS: 1}",
        "sample: [{resource: shadow, sampler: {compare: less_or_equal}}]",
        "sample: [cascades]",
        "sample: [cascades], defines: {SHADOWS_PCSS: 1}",
        "sample: [{resource: layered, as: cascades}]",
        "sample: [shadow_atlas], defines: {LIGHT: 0}",
        "sample: [shadow_atlas], defines: {LIGHT: 1}"};
    const test_image *images =
        look("sun: {direction: [0.6, 1, 0.3]}, shadows: {distance: 40}", keys, TW_COUNT(keys));
    for (uint32_t i = 0; i < TW_COUNT(keys); i++) {
        print_message("%s\n", keys[i]);
        assert_shadow_of_ball(images[i]);
    }
}

static void two_layers_of_cascades_span_the_shadow_distance(void **state) {
    (void)state;
    test_write("shadow.frag", shadow_shader);
    assert_shadow_of_ball(*render((render_job){
        .resources = "  cascades: {depth: 16, size: [512, 512], layers: 2}\n"
                     "  seen: {channels: 4}\n",
        .passes = "  - {repeat: {i: 2}, name: layer$i, depth: cascades.layer$i,\n"
                  "     draw: {shader: lit, view: cascade$i}}\n"
                  "  - {name: see, color: [seen], sample: [cascades], fullscreen: shadow.frag}\n",
        .scene = court("sun: {direction: [0.6, 1, 0.3]}, shadows: {distance: 40}", ""),
        .captures = {"seen"}}));
}

// Pixels that are partly lit, in the columns from `first` up to `end`.
static uint32_t penumbra(test_image image, uint32_t first, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = first; x < end; x++)
            count += test_texel(image, x, y)[0] > 0.1F && test_texel(image, x, y)[0] < 0.9F;
    return count;
}

// The shadow runs from the ball's foot, in the middle of the picture, toward the left.
static void pcss_softens_with_distance(void **state) {
    (void)state;
    static const char *const keys[] = {"sample: [shadow]",
                                       "sample: [shadow], defines: {SHADOWS_PCSS: 1}"};
    const test_image *images =
        look("sun: {direction: [1, 1, 0], size: 10}, shadows: {center: [0, 0, 0], radius: 14}",
             keys, TW_COUNT(keys));
    const uint32_t middle = RENDER_WIDTH / 2, far = RENDER_WIDTH / 4;
    double at_tip = (double)penumbra(images[1], 0, far) / penumbra(images[0], 0, far);
    double at_foot = (double)penumbra(images[1], middle, RENDER_WIDTH) /
                     penumbra(images[0], middle, RENDER_WIDTH);
    assert_between(at_tip, 3, 20);
    assert_between(at_foot, 0.5, at_tip / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_fall_behind_the_ball),
        cmocka_unit_test(two_layers_of_cascades_span_the_shadow_distance),
        cmocka_unit_test(pcss_softens_with_distance)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
