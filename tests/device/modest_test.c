// The examples and other frames, on devices that can do less than lavapipe.
#include "graph/platform.h"
#include "graph/platform_keys.h"
#include "tests/device/modest.h"
#include "tests/examples/example.h"

#include <string.h>

static const char *const examples[] = {"deferred", "dungeon", "harbor", "openworld"};

static int use_usual_device(void **state) {
    (void)state;
    test_use_device(NULL);
    return 0;
}

// What the profile promises of formats and limits, the baseline has.
static void the_android_profile_is_within_the_baseline(void **state) {
    (void)state;
    test_use_device("android");
    test_run_ok("tilewright probe -o probed.yaml");
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_platform profile = *tw_platform_load(test_arena(), &diagnostics, "android");
    tw_platform device = *tw_platform_load(test_arena(), &diagnostics, test_path("probed.yaml"));
    for (uint32_t i = 0; tw_limit_keys[i]; i++)
        assert_int_equal(*tw_platform_limit(&profile, i), *tw_platform_limit(&device, i));
    for (uint32_t i = 0; i < tw_format_count; i++)
        if (profile.format_features[i] & ~device.format_features[i])
            fail_msg("the baseline has less of %s", tw_formats[i].name);
    tw_diagnostics_free(&diagnostics);
}

// A pack for a phone has its own formats and filters, so full lavapipe draws the same from it.
static void the_examples_draw_the_same_on_the_baseline(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(examples); i++) {
        example phone = {examples[i], .platform = "android", .extent = "120x54", .frames = 2};
        test_use_device(NULL);
        test_image reference = example_draw(phone, "");
        assert_between(test_mean_luminance(reference), 0.02, 0.98);
        test_use_device("android");
        assert_between(
            test_greatest_difference(reference, example_draw(phone, "--validate --poison")), 0, 0);
    }
}

// Like the baseline, an Adreno 640 has no subgroup operations in fragment shaders.
static void lit_surfaces_run_on_an_adreno_640(void **state) {
    (void)state;
    test_write("lit.yaml", "tilewright: 1\nuse: [<tw/lit.yaml>]\n"
                           "resources: {backbuffer: {import: present}, depth: {depth: 24}}\n"
                           "passes:\n  - use: <tw/clusters.yaml>\n"
                           "  - {name: forward, storage_read: [clusters], color: [backbuffer], "
                           "depth: depth, draw: {shader: lit}}\n"
                           "shaders: {lit: {keywords: {LIGHTS: null, SHADOWS: null}}}\n");
    test_write("phone.yaml", "extends: adreno-640\nfloat16: false # as on the baseline\n");
    test_use_device("android");
    test_run_ok("tilewright compile lit.yaml -p phone.yaml -o lit.pack && "
                "tilewright run lit.pack --validate --extent 64x64 -o lit.png");
    assert_between(test_mean_luminance(test_read_png("lit.png")), 0.02, 0.98);
}

static void compile_for_apple(const char *resources, const char *passes, const char *code) {
    test_write("a.frag", tw_format(test_arena(),
                                   "#version 450\n#include <tw/pass.glsl>\n"
                                   "layout(location = 0) in vec2 uv;\n"
                                   "layout(location = 0) out vec4 c;\nvoid main() { c = %s; }\n",
                                   code));
    test_write("a.yaml", tw_format(test_arena(),
                                   "tilewright: 1\nresources: {back: {import: present}, %s}\n"
                                   "passes: [%s, {name: show, fullscreen: a.frag, sample: [a], "
                                   "color: [back]}]\n",
                                   resources, passes));
    test_run_ok("tilewright compile a.yaml -p apple-m1 -o a.pack");
}

// Each frame is white.
static void assert_portable(const char *feature) {
    const char *command = "tilewright run a.pack --validate --extent 8x8 -o a.png";
    test_use_device("portable");
    test_run_ok("%s", command);
    assert_between(test_mean_luminance(test_read_png("a.png")), 0.99, 1.01);
    test_use_device("old-ios");
    test_result refused = test_run("%s", command);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.errors, tw_format(test_arena(), "lacks the feature %s", feature));
}

static void a_portability_subset_is_switched_on_or_named(void **state) {
    (void)state;
    compile_for_apple("a: {depth: 16, size: [8, 8], sampler: {compare: true}}",
                      "{name: shadow, depth: a}", "vec4(texture(TW_TEXTURE(a), vec3(0.5)))");
    assert_portable("mutableComparisonSamplers");
    compile_for_apple("a: {size: [8, 8], layers: 2, samples: 4, clear: 1}",
                      "{name: views, color: [a]}", "texture(TW_TEXTURE(a), vec3(uv, 0))");
    assert_portable("multisampleArrayImage");
    compile_for_apple("a: {size: [8, 8], clear: 1}", "{name: fill, color: [a]}",
                      "texture(TW_TEXTURE(a), interpolateAtOffset(uv, vec2(0.25)))");
    assert_portable("shaderSampleRateInterpolationFunctions");
}

#define TEST(name) cmocka_unit_test_teardown(name, use_usual_device)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_android_profile_is_within_the_baseline),
        TEST(the_examples_draw_the_same_on_the_baseline),
        TEST(lit_surfaces_run_on_an_adreno_640),
        TEST(a_portability_subset_is_switched_on_or_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
