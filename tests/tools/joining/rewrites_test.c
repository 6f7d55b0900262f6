// Frames that a hand tuner would rewrite, each with a dozen switches. Any setting must be nearly as
// cheap as it is alone, and must draw the naive plan's picture, with or without what it counts on.
#include "pack/reader.h"
#include "support/text.h"
#include "tests/rewrites/against_naive.h"
#include "tests/tools/joining/against_alone.h"

#include <stdlib.h>
#include <string.h>

#define SWITCHES 12
#define SETTINGS 40
#define OUT "layout(location = 0) out vec4 color;\n"

static void write_shaders(void) {
    test_write("paint.frag", HEADER OUT "void main() {\n"
                                        "    if (int(gl_FragCoord.x) % 5 == N % 5) discard;\n"
                                        "    color = vec4(uv, float(N) / 12, 0.3);\n"
                                        "}\n");
    test_write("scene.frag",
               HEADER OUT "void main() {\n"
                          "    color = vec4(0.2 + uv * 0.6, texture(TW_TEXTURE(e0), uv).r,\n"
                          "                 texture(TW_TEXTURE(e1), uv).g);\n"
                          "}\n");
    test_write("effect.frag", HEADER OUT
               "void main() {\n"
               "    color = texture(TW_TEXTURE(source), uv).gbra * 0.9 + float(N) / 160;\n"
               "}\n");
    test_write("gbuffer.frag",
               HEADER OUT "layout(location = 1) out vec4 normal;\n"
                          "layout(location = 2) out vec4 rough;\n"
                          "void main() {\n"
                          "    if (uv.x > 0.9) discard;\n"
                          "    color = vec4(uv, texture(TW_TEXTURE(e0), uv).r, 1);\n"
                          "#ifndef TW_COLOR0_R8G8B8A8_SRGB\n"
                          "    color = vec4(0);\n"
                          "#endif\n"
                          "    normal = vec4(uv.yx, 0.5, 1);\n"
                          "    rough = texture(TW_TEXTURE(e1), uv);\n"
                          "}\n");
    test_write("light.frag",
               HEADER OUT "void main() {\n"
                          "    color = TW_READ(albedo) * 0.6 + TW_READ(normal) * 0.2 +\n"
                          "            TW_READ(rough) * 0.2;\n"
                          "}\n");
}

// Switches `first` up to `end` each have one such pass, in which N is the switch's number.
static const char *switched(uint32_t first, uint32_t end, const char *pass) {
    tw_text text = {test_arena()};
    for (uint32_t i = first; i < end; i++)
        tw_append(&text, "  - {name: p%u, when: s%u, defines: {N: %u}, %s}\n", i, i, i, pass);
    return tw_text_string(&text);
}

#define OVER(image) "color: " image ", blend: alpha, fullscreen: paint.frag"
#define FROM(image) "sample: [{resource: " image ", as: source}], fullscreen: effect.frag"
#define SCENE \
    "  - {name: scene, sample: [e0, e1], color: hdr, depth: depth, fullscreen: scene.frag}\n"
#define TONEMAP "  - {name: tonemap, defines: {N: 1}, color: screen, " FROM("hdr") "}\n"

// The first two switches draw the images `e0` and `e1`, and the last two draw over the screen.
static void write_frame(const char *resources, const char *first, const char *optional,
                        const char *last) {
    tw_text options = {test_arena()};
    for (uint32_t i = 0; i < SWITCHES; i++)
        tw_append(&options, "  s%u: [%s]\n", i, i % 3 ? "true, false" : "false, true");
    write_shaders();
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\noptions:\n%sscales: {scene: [1.0]}\nresources:\n"
                         "  screen: {import: present}\n"
                         "  e$i: {repeat: {i: 2}, size: 0.25, fallback: 0.5}\n%s"
                         "passes:\n%s%s%s%s%s%s",
                         options.data, resources, switched(0, 1, OVER("e0")),
                         switched(1, 2, OVER("e1")), first, switched(2, SWITCHES - 2, optional),
                         last, switched(SWITCHES - 2, SWITCHES, OVER("screen"))));
}

static comparison compare(const char *name, const char *platform) {
    comparison sum = {0};
    compare_with_alone(test_path("frame.yaml"), platform, SETTINGS, &sum);
    print_comparison(tw_format(test_arena(), "%s on %s", name, platform), &sum);
    assert_int_equal(sum.unfollowed, 0);
    return sum;
}

static void assert_as_alone(const char *name, const char *platform, tw_rewrite_kind kind) {
    const comparison sum = compare(name, platform);
    assert_int_equal(sum.over, 0);
    assert_true(sum.having[kind] > SETTINGS / 2);
}

#define SWITCHING "--frames 4 --set s3=true@1 --set s4=false@2 --set s11=false@3 "
#define DOWN "--frames 3 --scale scene=0.5@1"
#define DOWN_AND_UP "--frames 4 --scale scene=0.5@1 --scale scene=1@3"

static void a_resolve_stays_on_the_tile(void **state) {
    (void)state;
    write_frame("  hdr: {samples: 4}\n  depth: {depth: 24, samples: 4}\n", SCENE, OVER("hdr"),
                TONEMAP);
    assert_as_alone("resolve", "mali-g76", TW_RESOLVE_ON_TILE);
    assert_as_alone("resolve", "adreno-640", TW_RESOLVE_ON_TILE);
    compile_both("frame.yaml", "mali-g76", "'tonemap', 'p10' and 'p11' stay in the multisampled");
    compare_both(SWITCHING "--rotate 90");
    compare_both("--format B8G8R8A8_UNORM");
}

// The tonemap is a callback, which joins only under the application's flag.
static void a_budget_counts_on_no_flag(void **state) {
    (void)state;
    static const char *const hdr = "  hdr: {samples: 4}\n  depth: {depth: 24, samples: 4}\n";
    static const char *const tonemap =
        "  - {name: tonemap, read: hdr, color: screen, covers: true}\n";
    write_frame(hdr, SCENE, OVER("hdr"), tonemap);
    assert_as_alone("resolve in a callback", "mali-g76", TW_RESOLVE_ON_TILE);
    assert_contains(test_run_ok("tilewright explain frame.yaml -p mali-g76").output,
                    "only if the application sets TW_GRAPH_RESOLVING_CALLBACKS");
    const test_result result = test_run("echo 'budget: {traffic: 20 MiB}' >> frame.yaml && "
                                        "tilewright compile frame.yaml -p mali-g76 -o frame.pack");
    assert_contains(result.errors, "[over-budget]");
}

// One channel of `rough` lives in four. `albedo` lives in the screen, and its shader still sees its
// own format.
static void images_share_slots(void **state) {
    (void)state;
    write_frame(
        "  albedo: {encoding: srgb, clear: [0.2, 0.4, 0.6, 1]}\n  normal: {}\n"
        "  rough: {channels: 1, clear: 0.3}\n  hdr: {channels: 3, bits: 10}\n"
        "  graded: {}\n  depth: {depth: 24}\n",
        "  - {name: gbuffer, sample: [e0, e1], color: [albedo, normal, rough], depth: depth,\n"
        "     fullscreen: gbuffer.frag}\n"
        "  - {name: light, read: [albedo, normal, rough], color: hdr, fullscreen: light.frag}\n",
        OVER("hdr"),
        "  - {name: grade, defines: {N: 2}, color: graded, " FROM(
            "hdr") "}\n"
                   "  - {name: tonemap, defines: {N: 1}, color: screen, " FROM("graded") "}\n");
    assert_as_alone("slots", "android", TW_SHARED_SLOT);
    compile_both("frame.yaml", "android", "'albedo' lives in the attachment of 'screen'");
    compare_both(SWITCHING "--rotate 270 --format B8G8R8A8_SRGB");
    compare_both("--format R8G8B8A8_UNORM");
}

// An older runtime then asks for a newer one, and doesn't call the pack damaged.
static void a_read_that_hides_channels_is_a_feature_of_the_pack(void **state) {
    (void)state;
    write_frame("  rough: {channels: 1}\n", "  - {name: draw, sample: [e0, e1], color: rough}\n",
                "color: rough", "  - {name: light, read: rough, color: screen}\n");
    test_run_ok("tilewright compile frame.yaml -p android -o frame.pack");
    size_t size = 0;
    const void *bytes = test_read(test_path("frame.pack"), &size);
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed pack;
    assert_int_equal(tw_packed_open(&pack, bytes, size, NULL, message), TW_PACKED_OK);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < pack.use_traits.count; i++)
        flags |= pack.use_traits.items[i].flags;
    tw_packed_close(&pack);
    assert_true(flags & TW_PACKED_HIDES_CHANNELS);
    assert_true(((const tw_packed_header *)bytes)->features & TW_PACKED_REWRITTEN);
}

static long statistic(const char *flags, const char *name) {
    const char *line =
        test_run_ok("tilewright run best.pack --extent 64x36 --statistics %s", flags).output;
    return strtol(strchr(strstr(line, name), ':') + 1, NULL, 10);
}

static void a_copy_runs_only_while_its_scale_is_lowered(void **state) {
    (void)state;
    write_frame("  hdr: {encoding: srgb, size: scene}\n  depth: {depth: 24}\n", SCENE, OVER("hdr"),
                "  - {name: show, copy: {from: hdr, to: screen}}\n");
    assert_as_alone("copy", "android", TW_NO_COPY);
    assert_as_alone("copy", "desktop", TW_NO_COPY);
    compile_both("frame.yaml", "android", "'show' copies only while the scale 'scene' is lowered");
    compare_both(DOWN " --set s3=true@2 --rotate 90");
    compare_both(DOWN_AND_UP " --format B8G8R8A8_SRGB");
    compare_both("--format R8G8B8A8_UNORM");
    assert_int_equal(statistic(DOWN, "compiled_after_first_frame"), 0);
    test_run_ok("tilewright run best.pack --extent 64x36 --dump full && ! ls full/*-show-* && "
                "tilewright run best.pack --extent 64x36 --dump lowered --scale scene=0.5 && "
                "ls lowered/*-show-*");
}

// Drawn straight into the screen, `grade` samples. At a lowered scale it is fused, by its uv.
static void an_area_is_refused_if_a_lowered_scale_would_drop_it(void **state) {
    (void)state;
    write_frame("  hdr: {size: scene}\n  depth: {depth: 24}\n"
                "  shown: {encoding: srgb, size: scene}\n",
                SCENE, OVER("e0") ", keep: true",
                "  - {name: fade, defines: {N: 1}, color: hdr, fullscreen: effect.frag,\n"
                "     sample: [{resource: hdr, as: source}]}\n"
                "  - {name: grade, defines: {N: 2}, color: shown, fullscreen: effect.frag,\n"
                "     sample: [{resource: hdr, as: source}]}\n"
                "  - {name: show, copy: {from: shown, to: screen}}\n");
    test_run_ok("tilewright compile frame.yaml -p desktop -o best.pack");
    static const char *const settings[] = {"", "@1 --frames 2 --set s3=true@1"};
    for (size_t i = 0; i < TW_COUNT(settings); i++)
        assert_contains(
            test_run("tilewright run best.pack --extent 64x36 -o best.png --area grade=3,2,20,10%s",
                     settings[i])
                .errors,
            "pass 'grade' takes no area");
}

static void a_switch_is_refused_if_it_would_drop_an_area(void **state) {
    (void)state;
    write_frame("  hdr: {}\n  depth: {depth: 24}\n", SCENE, OVER("hdr"),
                "  - {name: fade, when: s3, defines: {N: 1}, color: hdr, fullscreen: effect.frag,\n"
                "     sample: [{resource: hdr, as: source}]}\n" TONEMAP);
    test_run_ok("tilewright compile frame.yaml -p desktop -o best.pack");
    const char *run = "tilewright run best.pack --extent 64x36 -o best.png --frames 2 "
                      "--set s3=false --area fade=3,2,20,10";
    test_run_ok("%s --set s4=true@1 --set s5=false@1", run);
    assert_contains(test_run("%s --set s3=true@1", run).errors,
                    "pass 'fade' takes no area under that setting");
}

static void a_sample_across_a_scale_is_read_on_the_tile(void **state) {
    (void)state;
    write_frame("  hdr: {size: scene, samples: 4}\n  depth: {depth: 24, samples: 4}\n", SCENE,
                OVER("hdr"), TONEMAP);
    assert_as_alone("resolve and upscale", "mali-g76", TW_RESOLVE_ON_TILE);
    write_frame("  hdr: {size: scene}\n  depth: {depth: 24}\n", SCENE, OVER("hdr"), TONEMAP);
    assert_as_alone("upscale", "mali-g76", TW_OWN_PIXEL);
    compile_both("frame.yaml", "mali-g76", "so that is now a `read` while the scale");
    compare_both(DOWN);
    compare_both(DOWN_AND_UP " --set s3=true@2");
}

// A `read` of it would have it resampled first.
static void a_cache_that_is_sampled_keeps_its_size_while_it_is_skipped(void **state) {
    (void)state;
    write_frame("  cache: {size: scene, persistent: true}\n  hdr: {size: scene}\n",
                "  - {name: refresh, skippable: true, defines: {N: 0}, sample: [e0, e1],\n"
                "     color: cache, fullscreen: paint.frag}\n"
                "  - {name: grade, defines: {N: 2}, color: hdr, " FROM("cache") "}\n",
                OVER("hdr"), TONEMAP);
    compile_both("frame.yaml", "android", NULL);
    compare_both("--frames 2 --scale scene=0.5@1 --skip refresh@1");
}

static void effects_in_place_stay_on_the_tile(void **state) {
    (void)state;
    write_frame("  hdr: {}\n  depth: {depth: 24}\n", SCENE, "color: hdr, " FROM("hdr"), TONEMAP);
    assert_as_alone("effects", "android", TW_SHARED_SLOT);
    assert_as_alone("effects", "adreno-640", TW_OWN_PIXEL);
    compile_both("frame.yaml", "android", "[shared-slot]");
    compare_both(SWITCHING);
}

// There are more chains than a pack holds, so only the defaults' are sure to be whole.
static void effects_are_fused(void **state) {
    (void)state;
    write_frame("  hdr: {}\n  depth: {depth: 24}\n", SCENE, "color: hdr, " FROM("hdr"), TONEMAP);
    const comparison sum = compare("effects", "desktop");
    assert_true(sum.of_defaults <= 1.05 && sum.sum / sum.settings < 1.8);
    compile_both("frame.yaml", "desktop", "'p2' and 'p4' are one shader");
    compare_both("");
    compare_both(SWITCHING "--rotate 90");
}

static void a_menu_of_twenty_options_loses_little(void **state) {
    (void)state;
    static const char *const platforms[] = {"android", "mali-g76", "adreno-640", "desktop"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        comparison sum = {0};
        compare_with_alone(TW_SOURCE_DIR "/tests/frames/engines/filament_menu.yaml", platforms[i],
                           SETTINGS, &sum);
        print_comparison(tw_format(test_arena(), "filament_menu on %s", platforms[i]), &sum);
        assert_true(sum.sum / sum.settings <= 1.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resolve_stays_on_the_tile),
        cmocka_unit_test(a_budget_counts_on_no_flag),
        cmocka_unit_test(images_share_slots),
        cmocka_unit_test(a_read_that_hides_channels_is_a_feature_of_the_pack),
        cmocka_unit_test(a_copy_runs_only_while_its_scale_is_lowered),
        cmocka_unit_test(an_area_is_refused_if_a_lowered_scale_would_drop_it),
        cmocka_unit_test(a_switch_is_refused_if_it_would_drop_an_area),
        cmocka_unit_test(a_sample_across_a_scale_is_read_on_the_tile),
        cmocka_unit_test(a_cache_that_is_sampled_keeps_its_size_while_it_is_skipped),
        cmocka_unit_test(effects_in_place_stay_on_the_tile),
        cmocka_unit_test(effects_are_fused),
        cmocka_unit_test(a_menu_of_twenty_options_loses_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
