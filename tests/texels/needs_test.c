// An image behaves as its need says, whatever format a platform or a device gives it.
#include "tests/device/modest.h"
#include "tests/screen/screen.h"

#include <math.h>

#define FORMAT(...) tw_format(test_arena(), __VA_ARGS__)
#define UFLOAT "channels: 3, encoding: ufloat, bits: 5"
#define FLOAT32 "channels: 1, encoding: float, bits: 23"

#define DRAW "{name: a, color: image, fullscreen: a.frag}, "
#define STORE "{name: a, storage_write: image, compute: a.comp, covers: true}, "
#define READ "{name: z, read: image, color: screen, fullscreen: z.frag}"
#define SAMPLE "{name: z, sample: image, color: screen, fullscreen: z.frag}"
#define TEXEL "texture(TW_TEXTURE(image), uv)"

static void write_fragment(const char *name, const char *functions, const char *color) {
    test_write(name, FORMAT("#version 450\n#include <tw/pass.glsl>\n"
                            "layout(location = 0) in vec2 uv;\n"
                            "layout(location = 0) out vec4 color;\n"
                            "%s\nvoid main() { color = %s; }\n",
                            functions, color));
}

static void write_shaders(const char *written, const char *shown) {
    write_fragment("a.frag", "", written);
    write_fragment("z.frag", "", shown);
    test_write("a.comp",
               FORMAT("#version 450\n#include <tw/pass.glsl>\nlayout(local_size_x = 1) in;\n"
                      "void main() {\n"
                      "    imageStore(TW_IMAGE(image), ivec2(gl_GlobalInvocationID), %s);\n}\n",
                      written));
}

static float flat_color[3];

static void flat(float u, float v, float color[3]) {
    (void)u;
    (void)v;
    for (int i = 0; i < 3; i++)
        color[i] = flat_color[i];
}

static void expect_flat(const char *resources, const char *passes, const char *flags, float red,
                        float green, float blue) {
    flat_color[0] = red;
    flat_color[1] = green;
    flat_color[2] = blue;
    screen_compile(resources, passes, "", flags);
    screen_expect("", flat, 1.5F);
}

static int use_usual_device(void **state) {
    (void)state;
    test_use_device(NULL);
    return 0;
}

static void what_is_written_is_clamped(void **state) {
    (void)state;
    static const struct {
        const char *need;
        float red, green;
    } needs[] = {{"encoding: snorm", 0.25F, 0.75F}, {"bits: 10", 0.5F, 0.75F}, {UFLOAT, 0.5F, 1}};
    write_shaders("vec4(-2, 2, 0, 1)", TEXEL " * 0.25 + 0.5");
    for (size_t i = 0; i < TW_COUNT(needs); i++) {
        const char *image = FORMAT("image: {%s}", needs[i].need);
        float red = needs[i].red, green = needs[i].green;
        expect_flat(image, DRAW SAMPLE, "-p desktop", red, green, 0.5F);
        expect_flat(image, DRAW SAMPLE, "-p android", red, green, 0.5F);
        expect_flat(image, STORE SAMPLE, "-p android", red, green, 0.5F);
        expect_flat(FORMAT("image: {%s}, wide: {encoding: float}", needs[i].need),
                    "{name: a, color: wide, fullscreen: a.frag}, "
                    "{name: b, copy: {from: wide, to: image}}, " SAMPLE,
                    "-p android", red, green, 0.5F);
        expect_flat(FORMAT("image: {%s, clear: [-2, 2, 0]}", needs[i].need),
                    "{name: a, color: image, fullscreen: a.frag, area: [0, 0, 1, 1]}, " SAMPLE,
                    "-p android", red, green, 0.5F);
    }
}

static void a_device_s_own_substitute_is_clamped(void **state) {
    (void)state;
    write_shaders("vec4(-2, 2, 0, 0.25)", "TW_READ(image).rga.rgbb * 0.25 + 0.5");
    test_use_device("android");
    expect_flat("image: {" UFLOAT "}", DRAW READ, "-p mali-g71", 0.5F, 1, 0.75F);
}

// Were the samples clamped after the resolve, this would be 1.
static void samples_are_clamped_before_they_are_resolved(void **state) {
    (void)state;
    write_shaders("vec4(gl_SampleID == 0 ? 8 : 0)", TEXEL);
    expect_flat("image: {bits: 10, samples: 4}", DRAW SAMPLE, "-p android", 0.25F, 0.25F, 0.25F);
}

static void every_form_of_output_is_clamped(void **state) {
    (void)state;
    static const char *const shaders[] = {
        "layout(location = 0) out vec4 c[2];\n"
        "void main() { c[0] = vec4(2); c[1] = vec4(4); c[1].g -= 3.5; c[1].b = -3; }",
        "layout(location = 0) out vec4 c;\nlayout(location = 1) out float r;\n"
        "layout(location = 1, component = 1) out vec3 gba;\n"
        "void main() { c = vec4(2); r = 4; gba = vec3(0.5, -3, 0); if (r > 1) return; r = 0; }"};
    write_shaders("vec4(0)", "TW_READ(image) * TW_READ(wide) * 0.125 + 0.5");
    for (size_t i = 0; i < TW_COUNT(shaders); i++) {
        test_write("a.frag", FORMAT("#version 450\n%s\n", shaders[i]));
        expect_flat("wide: {encoding: float}, image: {encoding: snorm}",
                    "{name: a, color: [wide, image], fullscreen: a.frag}, "
                    "{name: z, read: [wide, image], color: screen, fullscreen: z.frag}",
                    i ? "-p android --debug" : "-p android", 0.75F, 0.625F, 0.25F);
    }
}

static void a_negative_colour_darkens_a_ufloat_down_to_zero(void **state) {
    (void)state;
    const char *passes = "{name: a, color: image, fullscreen: a.frag, blend: add}, " SAMPLE;
    write_shaders("vec4(-0.5, -2, 0, 0)", "vec4(0)");
    write_fragment("z.frag", "vec4 tap(sampler2D from) { return texture(from, uv); }",
                   "tap(TW_TEXTURE(image)) * 0.5 + 0.5");
    const char *const builds[] = {"-p desktop", "-p android", "-p android --debug"};
    for (size_t i = 0; i < TW_COUNT(builds); i++)
        expect_flat("image: {" UFLOAT ", clear: 1}", passes, builds[i], 0.75F, 0.5F, 1);
}

static void a_sum_that_nothing_would_clamp_is_refused(void **state) {
    (void)state;
    write_shaders("vec4(0.75)", "TW_READ(image) * 0.5");
    expect_flat("image: {bits: 10, clear: 0.75}",
                "{name: a, color: image, fullscreen: a.frag, blend: add}, " READ, "-p desktop",
                0.5F, 0.5F, 0.5F);
    test_result refused = test_run("tilewright compile frame.yaml -p android -o f.pack");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, "[unclamped-sum]");
    assert_contains(refused.errors, "encoding: float");
}

static void channels_beyond_the_need_are_0_and_alpha_is_1(void **state) {
    (void)state;
    write_shaders("vec4(0.5, 0.5, 0.5, 0.25)", "TW_READ(image).rgaa");
    expect_flat("image: {" UFLOAT "}", DRAW READ, "-p android", 0.5F, 0.5F, 1);
    expect_flat("image: {channels: 1}", STORE READ, "-p android", 0.5F, 0, 1);
    expect_flat("image: {" UFLOAT ", fallback: 0.5}",
                "{name: a, color: image, when: desktop}, " READ, "-p android", 0.5F, 0.5F, 1);
    write_fragment("z.frag", "",
                   "vec4(textureGather(TW_TEXTURE(image), uv, 0).w, "
                   "textureGather(TW_TEXTURE(image), uv, 1).x, "
                   "textureGather(TW_TEXTURE(image), uv, 3).y, 1)");
    expect_flat("image: {channels: 1}", STORE SAMPLE, "-p android", 0.5F, 0, 1);
}

// What a linear, clamping sampler makes of 4 by 2 texels that hold (u + v) / 2 at their centres.
static void slope(float u, float v, float color[3]) {
    color[0] = (fminf(fmaxf(u, 0.125F), 0.875F) + fminf(fmaxf(v, 0.25F), 0.75F)) / 2;
    color[1] = color[2] = color[0];
}

static void a_linear_sampler_is_linear_on_any_format(void **state) {
    (void)state;
    static const char *const taps[] = {
        TEXEL, "textureLod(TW_TEXTURE(image), uv, 0)",
        "textureProj(TW_TEXTURE(image), vec3(uv, 1) * 3)",
        "textureOffset(TW_TEXTURE(image), uv - vec2(0.25, 0), ivec2(1, 0))"};
    test_use_device("android");
    for (size_t i = 0; i < TW_COUNT(taps); i++) {
        write_shaders("vec4(uv.x + uv.y) / 2", FORMAT("%s.rrrr", taps[i]));
        screen_compile("image: {" FLOAT32 ", size: [4, 2]}", DRAW SAMPLE, "", "-p android");
        screen_expect("", slope, 1);
    }
    write_shaders("vec4(uv.x + uv.y) / 2", "texture(TW_TEXTURE(image), vec3(uv, 1)).rrrr");
    screen_compile("image: {" FLOAT32 ", size: [4, 2], layers: 2}",
                   "{name: a, color: image.layer1, fullscreen: a.frag}, " SAMPLE, "", "-p android");
    screen_expect("", slope, 1);

    // One function takes it and an image that needs no help, with and without the optimiser.
    write_fragment("z.frag",
                   "vec4 tap(sampler2D given) { if (uv.x > 2) return vec4(1); return "
                   "texture(given, uv).rrrr; }",
                   "tap(TW_TEXTURE(image)) + tap(TW_TEXTURE(black))");
    for (int debug = 0; debug < 2; debug++) {
        screen_compile("image: {" FLOAT32 ", size: [4, 2]}, black: {persistent: true}",
                       DRAW "{name: z, sample: [image, black], color: screen, fullscreen: z.frag}",
                       "", debug ? "-p android --debug" : "-p android");
        screen_expect("", slope, 1);
    }

    write_shaders("vec4(0)", TEXEL ".rrrr");
    test_write("a.frag", "#version 450\nlayout(location = 0) in vec2 uv;\n"
                         "void main() { gl_FragDepth = (uv.x + uv.y) / 2; }\n");
    screen_compile("image: {depth: 16, size: [4, 2], sampler: {filter: linear}}",
                   "{name: a, depth: image, fullscreen: a.frag}, " SAMPLE, "", "-p mali-g76");
    screen_expect("", slope, 1);
}

static void a_device_that_cannot_filter_mips_is_refused(void **state) {
    (void)state;
    const char *image = "image: {" FLOAT32 ", size: [4, 2], mips: 2}";
    test_use_device("android");
    write_shaders("vec4(0.5)", "texelFetch(TW_TEXTURE(image), ivec2(0), 0).rrrr");
    expect_flat(image, DRAW SAMPLE, "-p android", 0.5F, 0.5F, 0.5F);
    write_shaders("vec4(0.5)", TEXEL);
    screen_compile(image, DRAW SAMPLE, "", "-p android");
    test_result refused = test_run("tilewright run f.pack -o f.png");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, "filter: nearest");
}

#define TEST(name) cmocka_unit_test_teardown(name, use_usual_device)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(what_is_written_is_clamped),
        TEST(a_device_s_own_substitute_is_clamped),
        TEST(samples_are_clamped_before_they_are_resolved),
        TEST(every_form_of_output_is_clamped),
        TEST(a_negative_colour_darkens_a_ufloat_down_to_zero),
        TEST(a_sum_that_nothing_would_clamp_is_refused),
        TEST(channels_beyond_the_need_are_0_and_alpha_is_1),
        TEST(a_linear_sampler_is_linear_on_any_format),
        TEST(a_device_that_cannot_filter_mips_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
