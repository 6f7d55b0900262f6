// Small frames whose colours can be worked out by hand, for what the random frames leave out:
// filtering, borders, sRGB, substitute formats and imports that nothing uses.
#include "tests/images.h"
#include "tests/testing.h"

#include <math.h>

#define SIDE 8

static void write_shader(const char *name, const char *color) {
    test_write(name, tw_format(test_arena(),
                               "#version 450\n"
                               "#include <tw/pass.glsl>\n"
                               "layout(location = 0) in vec2 uv;\n"
                               "layout(location = 0) out vec4 color;\n"
                               "void main() { color = %s; }\n",
                               color));
}

static test_image draw(const char *platform, const char *text) {
    test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", text));
    test_run_ok("tilewright compile frame.yaml -p %s -o frame.pack && "
                "tilewright run frame.pack --extent %dx%d --validate --poison -o frame.png",
                platform, SIDE, SIDE);
    return test_read_png("frame.png");
}

// Drivers may round a conversion either way.
static void expect_bytes(test_image picture, size_t x, size_t y, long red, long green, long blue) {
    const long wanted[] = {red, green, blue};
    for (size_t channel = 0; channel < 3; channel++) {
        long byte = lroundf(picture.texels[4 * (y * SIDE + x) + channel] * 255);
        if (byte < wanted[channel] - 1 || byte > wanted[channel] + 1)
            fail_msg("channel %zu at %zu, %zu is %ld, not %ld", channel, x, y, byte,
                     wanted[channel]);
    }
}

static void a_fallback_is_constant_under_a_border_sampler(void **state) {
    (void)state;
    write_shader("show.frag", "texture(TW_TEXTURE(fog), uv)");
    test_image picture =
        draw("mali-g76", "resources:\n"
                         "  out: {import: present, format: R8G8B8A8_UNORM}\n"
                         "  fog: {fallback: [0.2, 0.4, 0.6], sampler: {wrap: border}}\n"
                         "passes:\n"
                         "  - {name: fog, color: fog, when: desktop}\n"
                         "  - {name: show, sample: fog, color: out, fullscreen: show.frag}\n");
    expect_bytes(picture, 0, 0, 51, 102, 153);
}

// Red is a shadow test beyond the edge, and green the depth there. Blue and alpha are that depth in
// the image's history, and in what a multisampled image resolves to.
static void a_depth_images_border_is_its_far_plane(void **state) {
    (void)state;
    write_shader("show.frag", "vec4(texture(TW_TEXTURE(shadow), vec3(uv + 2, 0.5)),"
                              " texture(TW_TEXTURE(plain), uv + 2).r,"
                              " texture(TW_TEXTURE(plain_previous), uv + 2).r,"
                              " texture(TW_TEXTURE(samples), uv + 2).r)");
    for (int far = 0; far < 2; far++) {
        const char *text = tw_format(
            test_arena(),
            "parameters: {nearer: %s}\n"
            "resources:\n"
            "  out: {import: present, format: R8G8B8A8_UNORM}\n"
            "  shadow: {depth: 16, sampler: {wrap: border, compare: $nearer}}\n"
            "  plain: {depth: 16, sampler: {wrap: border}}\n"
            "  samples: {depth: 16, samples: 4, sampler: {wrap: border}}\n"
            "passes:\n"
            "  - {repeat: {i: [shadow, plain, samples]}, name: $i, depth: $i,\n"
            "     state: {depth_compare: $nearer}}\n"
            "  - {name: show, sample: [shadow, plain, plain.previous, samples], color: out,\n"
            "     fullscreen: show.frag}\n",
            far ? "less_or_equal" : "greater_or_equal");
        const test_image picture = draw("desktop", text);
        expect_bytes(picture, 0, 0, 255, 255 * far, 255 * far);
        assert_between(test_texel(picture, 0, 0)[3], far, far);
    }
}

static void uv_spans_the_area(void **state) {
    (void)state;
    write_shader("show.frag", "vec4(uv, 1, 1)");
    test_image picture =
        draw("desktop",
             "resources: {out: {import: present, format: B8G8R8A8_UNORM}}\n"
             "passes: [{name: show, color: out, area: [2, 4, 2, 4], fullscreen: show.frag}]\n");
    expect_bytes(picture, 2, 7, 64, 223, 255);
    expect_bytes(picture, 4, 7, 0, 0, 0);
}

static void a_resolve_into_a_bgra_swapchain_keeps_its_colours(void **state) {
    (void)state;
    write_shader("scene.frag", "vec4(1, 0.5, 0, 1)");
    test_image picture =
        draw("desktop", "resources: {out: {import: present}, scene: {encoding: srgb, samples: 4}}\n"
                        "passes:\n"
                        "  - {name: scene, color: scene, fullscreen: scene.frag}\n"
                        "  - {name: blit, copy: {from: scene, to: out}}\n");
    expect_bytes(picture, 3, 3, 255, 188, 0);
}

static void a_float_holds_what_snorm_would(void **state) {
    (void)state;
    write_shader("motion.frag", "vec4(-0.2, -1, 0, 0)");
    write_shader("show.frag", "-TW_READ(motion)");
    test_image picture =
        draw("android", "resources:\n"
                        "  out: {import: present, format: R8G8B8A8_UNORM}\n"
                        "  motion: {channels: 2, encoding: snorm}\n"
                        "passes:\n"
                        "  - {name: motion, color: motion, fullscreen: motion.frag}\n"
                        "  - {name: show, read: motion, color: out, fullscreen: show.frag}\n");
    expect_bytes(picture, 3, 3, 51, 255, 0);
}

static void imports_may_go_unused(void **state) {
    (void)state;
    test_image picture =
        draw("mali-g76",
             "resources:\n"
             "  out: {import: present, clear: [1, 0, 1]}\n"
             "  video: {import: keep}\n"
             "  lights: {import: keep, bytes: 64}\n"
             "passes:\n"
             "  - {name: video, sample: video, uniforms: lights, color: out, when: desktop}\n"
             "  - {name: ui, color: out}\n");
    expect_bytes(picture, 3, 3, 255, 0, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fallback_is_constant_under_a_border_sampler),
        cmocka_unit_test(a_depth_images_border_is_its_far_plane),
        cmocka_unit_test(uv_spans_the_area),
        cmocka_unit_test(a_resolve_into_a_bgra_swapchain_keeps_its_colours),
        cmocka_unit_test(a_float_holds_what_snorm_would),
        cmocka_unit_test(imports_may_go_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
