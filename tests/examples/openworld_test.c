// examples/openworld: every plan draws the same, and each effect does its job.
#include "tests/examples/example.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Small maps, a small portrait and fewer triangles keep the software driver quick.
#define QUICK_FRAME \
    "s/\\[(2048, 2048|1024, 1024)\\]/[256, 256]/; s/(portrait.*size: )\\[[^]]*\\]/\\1[32, 32]/;"
#define QUICK_SCENE                                                         \
    "s/^scene: 1/&\\ntexture_size: 16/; s/distance: [0-9]+/distance: 25/; " \
    "s/(lamplight), shadows: true/\\1/; /(tenement|mansion)_trim|mesh: crown/d;"

// Reflections of a changed picture would spread the change about.
#define NO_REFLECTIONS "--set reflections=false"

static const char *const phones[] = {"mali-g71", "mali-g76"};

// Two frames, so that history is read.
static example edited(const char *script) {
    return (example){"openworld", .extent = "192x80", .frames = 2,
                     .edit_frame = tw_format(test_arena(), QUICK_FRAME "%s", script),
                     .edit_scene = QUICK_SCENE};
}

static example on(const char *platform, example shown) {
    shown.platform = platform;
    return shown;
}

// One frame, which has no history.
static test_image draw(const char *script) {
    example shown = edited(script);
    shown.frames = 1;
    return example_draw(shown, NO_REFLECTIONS);
}

static test_image unedited(void) {
    return draw("");
}

// That `brighter` is so on a share of the pixels, and nowhere darker by more than its dither.
static void assert_brighter(test_image brighter, test_image darker, double least, double greatest) {
    assert_between(test_share_brighter(brighter, darker, 0.015F), least, greatest);
    assert_between(test_share_brighter(darker, brighter, 0.03F), 0, 0.002);
}

static bool runs(example shown, const char *pass) {
    json_t *plan = example_plan(shown, "");
    bool found = example_merges(plan, pass, pass);
    json_decref(plan);
    return found;
}

static void every_desktop_plan_draws_the_same(void **state) {
    (void)state;
    const char *const settings[] = {"", "--set ssao=false", NO_REFLECTIONS,
                                    "--set ssao=false " NO_REFLECTIONS};
    for (size_t i = 0; i < TW_COUNT(settings); i++)
        example_check_plan(edited(""), settings[i]);
}

static void every_phone_plan_draws_the_same(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(phones); i++) {
        example phone = on(phones[i], edited(""));
        test_result compiled =
            test_run_ok("tilewright compile \"$SOURCE\"/examples/openworld/frame.yaml -p %s -o "
                        "whole.pack 2>&1 " EXAMPLE_CACHE,
                        phones[i]);
        assert_contains(compiled.output, " 64 plans,"); // `ssao` changes nothing
        example_check_plan(phone, "");
        example_check_plan(phone, "--set ssao=false " NO_REFLECTIONS);
    }
}

static void the_built_in_scene_draws_the_same(void **state) {
    (void)state;
    example shown = edited("");
    shown.built_in_scene = true;
    example_check_every_plan(shown, (const char *[]){"", NULL});
}

static void phones_light_the_gbuffer_on_chip(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(phones); i++) {
        json_t *plan = example_plan((example){"openworld", .platform = phones[i]}, "");
        assert_true(example_merges(plan, "gbuffer", "lighting"));
        json_t *albedo = json_object_get(json_object_get(plan, "resources"), "albedo");
        assert_true(json_is_true(json_object_get(albedo, "transient")));
        json_decref(plan);
    }
}

// The objects in a saved buffer's indirect draws, which end where its list of objects starts.
static uint32_t count_instances(const char *name) {
    size_t size = 0;
    const char *bytes = test_read(test_path(name), &size);
    struct {
        uint32_t indices, instances, first_index, vertex_offset, first_instance;
    } command;
    uint32_t count = 0;
    for (size_t at = 0; at + sizeof command <= size; at += sizeof command) {
        memcpy(&command, bytes + at, sizeof command);
        if (command.indices == 0 || command.indices % 3 != 0 || command.first_instance != 0)
            break;
        count += command.instances;
    }
    return count;
}

static void culling_removes_hidden_objects(void **state) {
    (void)state;
    example shown = edited("s/^overrides:/&\\n  desktop: {resources: {early_visible: {export: "
                           "true}, visible: {export: true}}}/");
    shown.edit_scene = QUICK_SCENE "s/, occluder: true//"; // or the CPU would cull them first
    example_draw(shown, "--save early_visible=early.bin");
    // The first frame has no earlier pyramid, so its prepass draws all that is in the frustum.
    shown.frames = 1;
    example_draw(shown, "--save early_visible=all.bin --save visible=late.bin");
    double all = count_instances("all.bin");
    assert_between(all, 200, 2000);
    assert_between(count_instances("late.bin") / all, 0.3, 0.95);
    assert_between(count_instances("early.bin") / all, 0.3, 0.95);
}

static void culling_changes_no_pixel(void **state) {
    (void)state;
    example culled = edited(""), whole = edited("/(indirect|vertices): \\[.*visible\\]/d");
    assert_true(runs(culled, "cull") && runs(culled, "depth_prepass"));
    assert_false(runs(whole, "cull"));
    // Six metres a frame along the cross street, so that last frame's pyramid is wrong.
    culled.edit_scene = whole.edit_scene = QUICK_SCENE "s/jitter: true/&, velocity: [360, 0, 0]/";
    culled.frames = whole.frames = 3;
    assert_between(test_greatest_difference(example_draw(culled, ""), example_draw(whole, "")), 0,
                   0);
}

static void eighty_lights_are_on_screen(void **state) {
    (void)state;
    // Column i is white if light i is in the picture.
    test_write("count.frag", "#version 450\n"
                             "#include <tw/view.glsl>\n"
                             "layout(location = 0) out vec4 color;\n"
                             "void main() {\n"
                             "    uint i = uint(gl_FragCoord.x);\n"
                             "    vec3 at = tw_punctual.lights[i % 128u].position;\n"
                             "    vec4 clip = tw_view.view_projection * vec4(at, 1);\n"
                             "    bool inside = max(abs(clip.x), abs(clip.y)) < clip.w;\n"
                             "    color = vec4(vec3(i < tw_frame.light_count && inside), 1);\n"
                             "}\n");
    test_image columns = draw("s|shaders/ui.frag|../count.frag|");
    assert_between(test_mean_luminance(columns) * (float)columns.width, 80, 128);
}

static void clusters_light_as_a_loop_over_all_lights_does(void **state) {
    (void)state;
    test_image looped = draw("/name: lighting/,/fullscreen/{/clusters/d}");
    assert_between(test_greatest_difference(unedited(), looped), 0, 0);
    assert_brighter(unedited(), draw("s/TW_SKY: 0/&, LIGHTS: 0/"), 0.3, 0.95);
}

static void the_moon_casts_cascaded_shadows(void **state) {
    (void)state;
    assert_brighter(draw("s/\\[cascades, shadow_atlas/[shadow_atlas/"), unedited(), 0.005, 0.3);
}

static bool same_lighting_shader(example shown, example other) {
    const char *extract = "tilewright extract --shader '<tw/deferred.frag>' --stage fragment";
    test_run_ok("%s %s -o one.spv", extract, example_pack(shown));
    test_run_ok("%s %s -o other.spv", extract, example_pack(other));
    return test_run("cmp one.spv other.spv").status == 0;
}

static void pcss_is_for_desktops(void **state) {
    (void)state;
    example soft = edited(""), hard = edited("s/SHADOWS_PCSS: 1, //");
    assert_false(same_lighting_shader(soft, hard));
    assert_true(same_lighting_shader(on("mali-g76", soft), on("mali-g76", hard)));
}

static void ssao_darkens_corners_on_desktops(void **state) {
    (void)state;
    // The built-in scene has daylight, and so more ambient light to occlude.
    example shown = edited("");
    shown.built_in_scene = true;
    shown.frames = 1;
    assert_brighter(example_draw(shown, "--set ssao=false " NO_REFLECTIONS),
                    example_draw(shown, NO_REFLECTIONS), 0.005, 0.3);
    assert_true(runs(shown, "ssao"));
    assert_false(runs(on("mali-g76", shown), "ssao"));
}

// The mean difference in luminance over rows, given as shares of the height.
static double mean_difference(test_image image, test_image other, double top, double bottom) {
    double sum = 0, count = 0;
    for (uint32_t y = (uint32_t)(top * image.height); y < (uint32_t)(bottom * image.height); y++)
        for (uint32_t x = 0; x < image.width; x++, count++)
            sum += fabsf(test_luminance(test_texel(image, x, y)) -
                         test_luminance(test_texel(other, x, y)));
    return sum / count;
}

static void the_wet_street_reflects(void **state) {
    (void)state;
    const example both[] = {edited(""), on("mali-g76", edited(""))};
    for (size_t i = 0; i < TW_COUNT(both); i++) {
        test_image wet = example_draw(both[i], ""), dry = example_draw(both[i], NO_REFLECTIONS);
        assert_between(mean_difference(wet, dry, 0.75, 1), 0.015, 0.3);
        assert_between(mean_difference(wet, dry, 0, 0.3), 0, 0.005);
    }
}

// Two frames, since rays gather the last frame's light.
static void each_form_of_gi_changes_the_light(void **state) {
    (void)state;
    const example both[] = {edited(""), on("mali-g76", edited(""))};
    for (size_t i = 0; i < TW_COUNT(both); i++) {
        test_image plain = example_draw(both[i], "--set probe_gi=false --set ssgi=false");
        test_image probes = example_draw(both[i], "--set ssgi=false --validate --poison");
        test_image screen = example_draw(both[i], "--set probe_gi=false --validate --poison");
        assert_between(mean_difference(plain, probes, 0, 1), 0.001, 0.05);
        assert_between(mean_difference(plain, screen, 0, 1), 0.0001, 0.05);
    }
}

static void history_brings_the_picture_nearer_a_supersampled_one(void **state) {
    (void)state;
    example blended = edited(""), newest = edited("s/taa.yaml.*motion: motion/&, weight: 1/");
    test_image reference = example_draw(newest, NO_REFLECTIONS " --supersample 3");
    blended.frames = 8;
    double with = mean_difference(example_draw(blended, NO_REFLECTIONS), reference, 0, 1);
    double without = mean_difference(example_draw(newest, NO_REFLECTIONS), reference, 0, 1);
    assert_between(with / without, 0.1, 0.9);
}

static void bloom_and_haze_add_light(void **state) {
    (void)state;
    assert_brighter(unedited(), draw("/bloom: bloom.mip0/d"), 0.02, 0.9);
    assert_brighter(unedited(), draw("/haze.yaml/d"), 0.02, 0.9);
}

static double blueness(test_image image) {
    double red = 0, blue = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        red += image.texels[4 * i];
        blue += image.texels[4 * i + 2];
    }
    return blue / red;
}

static void the_grade_cools_the_night(void **state) {
    (void)state;
    assert_between(blueness(unedited()) / blueness(draw("/shadow_tint/d")), 1.02, 1.5);
}

static void exposure_brightens_all_but_the_portrait(void **state) {
    (void)state;
    test_image brighter = draw("s/^( +exposure:).*/\\1 1/");
    assert_brighter(brighter, unedited(), 0.8, 1);
    // The middle of the portrait's dial.
    const float *face = test_texel(unedited(), 10, 69);
    assert_between(test_luminance(face), 0.05, 0.95);
    assert_memory_equal(face, test_texel(brighter, 10, 69), 3 * sizeof *face);
}

static void the_portrait_has_its_own_camera_and_passes(void **state) {
    (void)state;
    example turned = edited("");
    turned.frames = 1;
    turned.edit_scene = QUICK_SCENE "s/(portrait: .*fov:) [0-9]+/\\1 90/";
    test_image wide = example_draw(turned, NO_REFLECTIONS);
    assert_between(mean_difference(wide, unedited(), 0, 0.77), 0, 0);
    assert_between(mean_difference(wide, unedited(), 0.77, 1), 0.001, 0.05);

    json_t *plan = example_plan(on("mali-g76", turned), "");
    assert_true(example_merges(plan, "portrait_forward", "portrait_forward"));
    assert_false(example_merges(plan, "portrait_forward", "gbuffer"));
    json_decref(plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_desktop_plan_draws_the_same),
        cmocka_unit_test(every_phone_plan_draws_the_same),
        cmocka_unit_test(the_built_in_scene_draws_the_same),
        cmocka_unit_test(phones_light_the_gbuffer_on_chip),
        cmocka_unit_test(culling_removes_hidden_objects),
        cmocka_unit_test(culling_changes_no_pixel),
        cmocka_unit_test(eighty_lights_are_on_screen),
        cmocka_unit_test(clusters_light_as_a_loop_over_all_lights_does),
        cmocka_unit_test(the_moon_casts_cascaded_shadows),
        cmocka_unit_test(pcss_is_for_desktops),
        cmocka_unit_test(ssao_darkens_corners_on_desktops),
        cmocka_unit_test(the_wet_street_reflects),
        cmocka_unit_test(each_form_of_gi_changes_the_light),
        cmocka_unit_test(history_brings_the_picture_nearer_a_supersampled_one),
        cmocka_unit_test(bloom_and_haze_add_light),
        cmocka_unit_test(the_grade_cools_the_night),
        cmocka_unit_test(exposure_brightens_all_but_the_portrait),
        cmocka_unit_test(the_portrait_has_its_own_camera_and_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
