// Each effect does its job.
#include "tests/shaderlib/render.h"

#include <math.h>

#define HDR "  hdr: {channels: 4, encoding: float}\n"
#define DEPTH "  depth: {format: D32_SFLOAT}\n"
#define PAINT "  - {name: paint, color: [hdr], fullscreen: paint.frag}\n"
#define PREPASS "  - {name: prepass, depth: depth, draw: {shader: lit}}\n"

// A wall 4 wide and 4 high, whose face is 10 in front of the camera, on open ground.
static const char wall[] =
    "scene: 1\n"
    "cameras: {main: {position: [0, 2, 10], target: [0, 2, 0], fov: 50, near: 1, jitter: true}}\n"
    "materials: {plain: {}}\n"
    "meshes: {ground: {shape: plane, size: [60, 1, 60]}, wall: {shape: box, size: [4, 4, 1]}}\n"
    "objects: [{mesh: ground, material: plain},\n"
    "          {mesh: wall, material: plain, position: [0, 2, -0.5]}]\n";

static void write_painter(const char *include, const char *color) {
    test_write("paint.frag", tw_format(test_arena(),
                                       "#version 450\n#include <tw/pass.glsl>\n#include <tw/%s>\n"
                                       "layout(location = 0) in vec2 uv;\n"
                                       "layout(location = 0) out vec4 color;\n"
                                       "void main() { color = vec4(vec3(%s), 1); }\n",
                                       include, color));
}

static float red(test_image image, uint32_t x, uint32_t y) {
    return test_texel(image, x, y)[0];
}

static void bloom_spreads_only_bright_light(void **state) {
    (void)state;
    write_painter("pass.glsl", "distance(gl_FragCoord.xy, vec2(32, 48)) < 4 ? 21.0 : 0.4");
    const test_image *images = render((render_job){
        HDR, PAINT "  - {use: <tw/bloom.yaml>, with: {levels: 3}}\n", .captures = {"bloom.mip0"}});
    assert_between(red(images[0], 48, 48), 0.01, red(images[0], 40, 48));
    assert_between(red(images[0], 126, 48), 0, 1e-4);
    // The spot's 52 pixels are each 20 over the threshold.
    assert_between(test_mean_luminance(images[0]) * RENDER_WIDTH * RENDER_HEIGHT, 850, 1150);
}

static void tonemapping_exposes_and_grades(void **state) {
    (void)state;
    // Eight pixels a stop, with middle grey at x = 48.
    write_painter("pass.glsl", "0.18 * exp2((floor(gl_FragCoord.x) - 48) / 8)");
    const test_image *images = render((render_job){
        HDR "  plain: {encoding: float}\n  exposed: {encoding: float}\n"
            "  warm: {encoding: float, size: 0.5}\n",
        PAINT "  - {use: <tw/tonemap.yaml>, name: a, with: {backbuffer: plain}}\n"
              "  - {use: <tw/tonemap.yaml>, name: b, with: {backbuffer: exposed, exposure: 1}}\n"
              "  - {use: <tw/tonemap.yaml>, name: c,\n"
              "     with: {backbuffer: warm, scaled: true, temperature: 1}}\n",
        .captures = {"plain", "exposed", "warm"}});
    assert_between(red(images[0], 48, 0), 0.178, 0.182);
    assert_between(red(images[0], 127, 0), 0.99, 1);
    for (uint32_t x = 0; x + 8 < RENDER_WIDTH; x++) {
        assert_true(red(images[0], x, 0) <= red(images[0], x + 1, 0));
        assert_between(red(images[1], x, 0) / red(images[0], x + 8, 0), 0.99, 1.01);
    }
    assert_true(red(images[2], 48, 0) > 1.5F * test_texel(images[2], 48, 0)[2]);
}

static void the_sky_stays_behind(void **state) {
    (void)state;
    const test_image *images = render((render_job){HDR DEPTH, PREPASS "  - {use: <tw/sky.yaml>}\n",
                                                   .captures = {"hdr", "depth"}, .scene = wall});
    for (uint32_t i = 0; i < RENDER_WIDTH * RENDER_HEIGHT * 4; i += 4)
        assert_int_equal(images[0].texels[i + 2] > 0, images[1].texels[i] == 1);
    assert_true(red(images[0], 0, 0) > 0 && red(images[0], 64, 48) == 0);
}

static void taa_finds_an_edges_coverage(void **state) {
    (void)state;
    // A slanted edge that follows the jitter as geometry would.
    write_painter("scene.glsl", "dot(gl_FragCoord.xy - 0.5 * tw_view.jitter.xy * vec2(128, 96), "
                                "vec2(1, -1.0 / 96)) > 64 ? 0.2 : 0.1");
    const test_image *images =
        render((render_job){HDR, PAINT "  - {use: <tw/taa.yaml>, with: {depth: null}}\n",
                            .captures = {"taa", "hdr"}, .scene = wall, .frames = 32});
    double errors[2] = {0};
    for (uint32_t i = 0; i < 2; i++)
        for (uint32_t y = 0; y < RENDER_HEIGHT; y++)
            errors[i] += fabs(red(images[i], 64, y) - (0.2 - 0.1 * (y + 0.5) / RENDER_HEIGHT));
    assert_between(errors[0], 0, 0.4 * errors[1]);
}

// TAA of a turned card, with its motion vectors and with zeros. Speeds are in pixels a second.
static const test_image *draw_card(const char *platform, int camera_speed, int card_speed) {
    return render((render_job){
        HDR DEPTH "  motion: {channels: 2, encoding: float}\n"
                  "  unwritten: {channels: 2, encoding: float}\n",
        "  - {name: draw, color: [hdr, motion], depth: depth, defines: {TW_MOTION: 1},\n"
        "     draw: {shader: lit, keywords: {LIGHTS: 0, SHADOWS: NONE}}}\n"
        "  - {name: paint, color: [unwritten], fullscreen: paint.frag}\n"
        "  - {use: <tw/taa.yaml>, name: a, with: {motion: motion}}\n"
        "  - {use: <tw/taa.yaml>, name: b, with: {motion: unwritten}}\n",
        .captures = {"a_taa", "b_taa"}, .platform = platform, .frames = 8,
        .scene = tw_format(
            test_arena(),
            "scene: 1\ncameras: {main: {position: [0, 0, 10], target: 0, height: 96, near: 1,\n"
            "                 far: 50, jitter: true, velocity: [%d, 0, 0]}}\n"
            "lighting: {sun: {lux: 0}, sky: {intensity: 0}}\n"
            "materials: {bright: {emission: 1}, dark: {emission: 0.2}}\n"
            "meshes: {card: {shape: card}}\n"
            "objects:\n"
            "  - motion: {velocity: [%d, 0, 0]}\n"
            "    objects: [{mesh: card, material: bright, scale: 40, rotation: [0, 0, 25]},\n"
            "              {mesh: card, material: dark, scale: 256, position: [0, 0, -5]}]\n",
            camera_speed, card_speed)});
}

static void taa_keeps_the_history_of_what_the_camera_follows(void **state) {
    (void)state;
    write_painter("pass.glsl", "0");
    for (int phone = 0; phone < 2; phone++) {
        const char *platform = phone ? "mali-g76" : "desktop";
        test_image still = draw_card(platform, 0, 0)[0];
        assert_between(test_greatest_difference(draw_card(platform, 240, 240)[0], still), 0, 0.05);
    }
    // Where nothing wrote a vector, the camera's motion still counts.
    const test_image *passed = draw_card("desktop", 240, 0);
    assert_between(test_greatest_difference(passed[0], passed[1]), 0, 0.05);
}

static void ssao_darkens_only_corners(void **state) {
    (void)state;
    const test_image *images =
        render((render_job){DEPTH, PREPASS "  - {use: <tw/ssao.yaml>, with: {radius: 1.5}}\n",
                            .captures = {"occlusion"}, .scene = wall});
    assert_between(red(images[0], 64, 67), 0.2, 0.9); // the wall's foot
    assert_between(red(images[0], 64, 40), 0.98, 1);  // its face
    assert_between(red(images[0], 10, 85), 0.98, 1);  // open ground
    assert_between(red(images[0], 10, 10), 0.98, 1);  // the sky
}

static void hiz_hides_only_what_is_behind(void **state) {
    (void)state;
#define HIDES(sphere) "tw_hiz_hides(TW_TEXTURE(hiz), tw_view.view_projection, " sphere ")"
    write_painter("hiz.glsl>\n#include <tw/scene.glsl",
                  HIDES("vec3(0, 2, -5), 1") ", " HIDES("vec3(0, 2, 2), 0.5") ", " HIDES(
                      "vec3(3, 2, -5), 1"));
    const test_image *images = render((render_job){
        HDR DEPTH,
        PREPASS "  - {use: <tw/hiz.yaml>, with: {levels: 4}}\n"
                "  - {name: paint, sample: [hiz], color: [hdr], fullscreen: paint.frag}\n",
        .captures = {"hdr", "hiz.mip0", "hiz.mip3"}, .scene = wall});
    const float *hidden = test_texel(images[0], 0, 0);
    assert_true(hidden[0] == 1 && hidden[1] == 0 && hidden[2] == 0);
    assert_between(red(images[1], 64, 48), 10, 10.05);
    for (uint32_t i = 0; i < RENDER_WIDTH * RENDER_HEIGHT * 4; i += 4)
        assert_true(images[2].texels[i] >= images[1].texels[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bloom_spreads_only_bright_light),
        cmocka_unit_test(tonemapping_exposes_and_grades),
        cmocka_unit_test(the_sky_stays_behind),
        cmocka_unit_test(taa_finds_an_edges_coverage),
        cmocka_unit_test(taa_keeps_the_history_of_what_the_camera_follows),
        cmocka_unit_test(ssao_darkens_only_corners),
        cmocka_unit_test(hiz_hides_only_what_is_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
