// A parameter that a volume sets draws what the same value draws in the description.
#include "support/text.h"
#include "tests/shaderlib/render.h"

#include <ctype.h>
#include <string.h>
#include <tilewright/volumes.h>

static bool is_of_an_effect(const char *name) {
    return strncmp(name, "lighting.", 9) != 0 && strncmp(name, "parameters.", 11) != 0;
}

static void shaders_and_the_manual_have_the_scenes_parameters(void **state) {
    (void)state;
    const char *glsl = test_read(TW_SOURCE_DIR "/shaderlib/tw/adjustments.glsl", NULL);
    uint32_t count = 0;
    for (; is_of_an_effect(tw_scene_parameter(count)->name); count++) {
        const char *name = tw_scene_parameter(count)->name, *key = strchr(name, '.') + 1;
        char *macro = tw_copy(test_arena(), name, strlen(name) + 1);
        for (char *c = macro; *c; c++)
            *c = (char)(*c == '.' ? '_' : toupper(*c));
        assert_contains(glsl, tw_format(test_arena(), "#define TW_%s %u\n", macro, count));
        const int length = (int)(key - 1 - name);
        test_run_ok(
            "cd \"$SOURCE\"/shaderlib/tw && grep -q 'tw_adjusted(TW_%s,' * && "
            "grep -q '^  %s:' %.*s.yaml && grep -q '^| `%.*s` .*`%s`' ../../docs/volumes.md",
            macro, key, length, name, length, name, key);
    }
    assert_contains(test_read(TW_SOURCE_DIR "/shaderlib/tw/scene.glsl", NULL),
                    tw_format(test_arena(), "adjustments[%u];", count));
}

typedef struct setting {
    const char *effect, *key;
    double from, to;
} setting;

static const setting settings[] = {
    {"ssao", "radius", 0.5, 2.5},           {"ssao", "strength", 1, 3},
    {"sky", "clouds", 0.25, 0.75},          {"haze", "density", 0.0625, 0.25},
    {"depth_of_field", "focus", 30, 2},     {"depth_of_field", "f_number", 0.0625, 0.03125},
    {"motion_blur", "shutter", 0.25, 1},    {"bloom", "threshold", 2, 0.25},
    {"bloom", "spread", 0.25, 1},           {"tonemap", "exposure", -1, 1},
    {"tonemap", "temperature", -0.5, 1},    {"tonemap", "contrast", 1, 1.5},
    {"tonemap", "saturation", 1, 0.25},     {"tonemap", "shadow_tint", 1, 0.5},
    {"tonemap", "highlight_tint", 1, 0.25}, {"tonemap", "vignette", 0, 1},
    {"tonemap", "bloom_strength", 0.25, 1}};

static const char *with(const char *effect, double share) {
    tw_text text = {test_arena()};
    for (const setting *each = settings; each < settings + TW_COUNT(settings); each++)
        if (strcmp(each->effect, effect) == 0)
            tw_append(&text, "%s: %.9g, ", each->key, each->from + (each->to - each->from) * share);
    return text.data;
}

#define SCENE                                                                                    \
    "scene: 1\n"                                                                                 \
    "cameras: {main: {position: [0, 2, 9], target: [0, 2, 0], velocity: [60, 0, 0], near: 1}}\n" \
    "materials: {plain: {color: [0.8, 0.5, 0.3]}}\n"                                             \
    "meshes: {ground: {shape: plane, size: [60, 1, 60]}, ball: {shape: sphere, size: 4}}\n"      \
    "objects: [{mesh: ground, material: plain}, {mesh: ball, material: plain, position: 1}]\n"   \
    "lights: [{position: [-2, 2, 3], intensity: 30}]\n"

// The description and the lighting are `share` of the way from the first values to the second.
static test_image draw(double share, bool adjustable, const char *volumes) {
    return *render((render_job){
        "  hdr: {encoding: float}\n  shown: {encoding: float}\n  depth: {depth: 24}\n",
        tw_format(test_arena(),
                  "  - {name: prepass, depth: depth, draw: {shader: lit}}\n"
                  "  - {use: <tw/ssao.yaml>, with: {%s}}\n"
                  "  - use: <tw/clusters.yaml>\n"
                  "  - {name: draw, sample: [occlusion], color: [hdr], depth_test: depth,\n"
                  "     draw: {shader: lit}, keywords: {LIGHTS: 4, SHADOWS: NONE}}\n"
                  "  - {use: <tw/sky.yaml>, with: {%s}}\n"
                  "  - {use: <tw/haze.yaml>, with: {%s}}\n"
                  "  - {use: <tw/depth_of_field.yaml>, with: {%s widest: 0.2}}\n"
                  "  - {use: <tw/motion_blur.yaml>, with: {%s longest: 0.3}}\n"
                  "  - {use: <tw/bloom.yaml>, with: {%s levels: 2, adjustable: %d}}\n"
                  "  - {use: <tw/tonemap.yaml>,\n"
                  "     with: {%s backbuffer: shown, bloom: bloom.mip0, adjustable: %d}}\n",
                  with("ssao", share), with("sky", share), with("haze", share),
                  with("depth_of_field", share), with("motion_blur", share), with("bloom", share),
                  adjustable, with("tonemap", share), adjustable),
        .captures = {"shown"}, .frames = 2,
        .scene = tw_format(test_arena(),
                           SCENE "lighting: {exposure: %g, fog: {density: %g, color: 0.5},\n"
                                 "           sky: {zenith: [%g, 0, 0.5]}}\nvolumes: [%s]\n",
                           1 + share, 0.125 * share, share, volumes)});
}

static void a_volume_draws_what_the_description_would(void **state) {
    (void)state;
    tw_text set = {test_arena()};
    for (const setting *each = settings; each < settings + TW_COUNT(settings); each++)
        tw_append(&set, "%s.%s: %.9g, ", each->effect, each->key, each->to);
    // By the second frame the camera is 3 of the fade's 4 metres from the sphere.
    const char *volume = tw_format(test_arena(),
                                   "{radius: 2, position: [6, 2, 9], fade: 4, set: {%s "
                                   "lighting.exposure: 2, lighting.fog_density: 0.125, "
                                   "lighting.sky_zenith: [1, 0, 0.5]}}",
                                   set.data);
    test_image blended = draw(0, true, volume), described = draw(0.25, false, "");
    assert_between(test_greatest_difference(blended, described), 0, 0.002);
    test_image untouched = draw(0, true, "");
    assert_between(test_greatest_difference(untouched, draw(0, false, "")), 0, 0.002);
    assert_between(test_greatest_difference(untouched, blended), 0.1, 1);
}

static test_result run_with(const char *volumes) {
    test_write("volumes.yaml", tw_format(test_arena(), "scene: 1\nvolumes: %s\n", volumes));
    return test_run("tilewright run fixed.pack --scene volumes.yaml --extent 8x8 --frames 2 "
                    "-o fixed.png 2>&1");
}

static void a_scene_file_says_what_is_wrong_with_a_volume(void **state) {
    (void)state;
    test_write("fixed.yaml", "tilewright: 1\n"
                             "resources: {backbuffer: {import: present}, hdr: {encoding: float}}\n"
                             "passes: [{name: draw, color: [hdr]}, {use: <tw/tonemap.yaml>}]\n");
    test_run_ok("tilewright compile fixed.yaml -p desktop -o fixed.pack");
    test_result fixed = run_with("[{set: {tonemap.contrast: 2, bloom.spread: 1}}]");
    assert_int_equal(fixed.status, 0);
    assert_contains(fixed.output, "<tw/tonemap.yaml> lacks `adjustable: true` [not-adjustable]");
    assert_null(strstr(strstr(fixed.output, "[not-adjustable]") + 1, "[not-adjustable]"));

    static const char *const cases[][2] = {
        {"[{set: {bloom.treshold: 1}}]", "did you mean 'bloom.threshold'?"},
        {"[{set: {bloom.spread: 2}}]", "a value from 0 to 1"},
        {"[{set: {lighting.sun_direction: [1, 2]}}]", "3 numbers"},
        {"[{set: 3}]", "expected"},
        {"[{size: 1, radius: 1}]", "`size` or `radius`, and not both"},
        {"[{position: [1, 2, 3]}]", "a volume with `position` needs `size` or `radius`"},
        {"[{size: [1, 0, 1]}]", "a size above 0"},
        {"[{radius: 1, scale: [1, 2, 1]}]", "an even scale"},
        {"[{radius: 1, fade: -1}]", "not negative"},
        {"[{weight: 2}]", "a weight from 0 to 1"},
        {"[{priority: 0.5}]", "a whole number"},
        {"[{radius: 1, grid: {count: [101, 1, 100]}}]", "at most 10000 volumes"},
        {"[3]", "expected"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        test_result result = run_with(cases[i][0]);
        assert_int_equal(result.status, 1);
        assert_contains(result.output, "volumes.yaml:2:");
        assert_contains(result.output, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shaders_and_the_manual_have_the_scenes_parameters),
        cmocka_unit_test(a_volume_draws_what_the_description_would),
        cmocka_unit_test(a_scene_file_says_what_is_wrong_with_a_volume)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
