// examples/harbor: every plan draws the same, and each effect does its job.
//
// An effect is shown a few objects of its own, so that the test knows where on the screen to look
// and a new composition doesn't disturb it.
#include "tests/examples/example.h"

#include <math.h>
#include <stdlib.h>

// Small shadow maps and a thinner scene keep the software driver quick.
#define SMALL_SHADOWS "s/\\[(4096, 4096|2048, 2048)\\]/[256, 256]/;"
#define THIN_SCENE "s/(texture_size|count|segments): [0-9]{3,}/\\1: 32/g"

// Both cameras see 20 by 20 metres at the origin. x runs to the right, and y or -z up the screen.
#define FRONT "{position: [0, 0.01, 100], target: [0, 0, 0], fov: 11.42}"
#define ABOVE "{position: [0, 100, 0], target: [0, 0, 0], up: [0, 0, -1], fov: 11.42}"
#define SEA "{mesh: sea, material: sea}, "
#define DARK(sun) "sky: {intensity: 0}, sun: {lux: 0, direction: " sun "}"
#define SUNLIT(sun) "sky: {horizon: [0.2, 0.3, 0.45]}, sun: {color: 1, direction: " sun "}"
#define NOON SUNLIT("[0.3, 1, 0.4]")

enum { RED, GREEN, BLUE };

typedef struct stage {
    const char *camera, *lighting, *objects;
    const char *edit_frame, *flags;
    uint32_t frames;
} stage;

// In metres from the middle of the screen, with y up.
typedef struct region {
    float left, bottom, right, top;
} region;

static const region everywhere = {-10, -10, 10, 10};
static const region left_half = {-10, -10, -0.5F, 10}, right_half = {0.5F, -10, 10, 10};

static const char stage_format[] =
    "scene: 1\n"
    "texture_size: 32\n"
    "cameras: {main: %s, reflection: {like: main, mirror: [0, 1, 0, 0]}}\n"
    "lighting: {shadows: {distance: 150}, %s}\n"
    "textures:\n"
    "  masks:\n"
    "    channels:\n"
    "      - {pattern: stripes, repeat: 1, width: 0.125}\n"
    "      - {pattern: stripes, repeat: 2, width: 0.5}\n"
    "      - {pattern: checker}\n"
    "      - {pattern: stripes, repeat: 2, width: 0.25}\n"
    "materials:\n"
    "  matte: {color: 0.5, roughness: 1}\n"
    "  lamp: {color: 0, reflectance: 0, emission: [1, 0, 0], glow: 1}\n"
    "  green_lamp: {color: 0, reflectance: 0, emission: [0, 1, 0], glow: 1}\n"
    "  sea: {layers: [water], keywords: [OPEN_SEA]}\n"
    "  flat_wake: {layers: [wakes], parameters: [[16, 10, 1, 0]]}\n"
    "  high_wake: {layers: [wakes], parameters: [[16, 10, 1, 2]]}\n"
    "  spray: {layers: [spray], parameters: [[4, 9, 0, 1.8], [0.3, 0.3, 0.3, 2]]}\n"
    "  cloud: {layers: [clouds]}\n"
    "  leaf: {shader: foliage, color: 0.5, roughness: 1}\n"
    "  cliff: {shader: cliff, color: 0.3}\n"
    "  window: {shader: window, color: 0, emission: 1, glow: 2}\n"
    "  red: &team {shader: livery, surface_texture: masks, color: 0,\n"
    "              parameters: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}\n"
    "  blue: {<<: *team, parameters: [[0, 0, 1], [1, 0, 0], [0, 1, 0]]}\n"
    "meshes:\n"
    "  sea: {shape: plane, size: 2000, segments: 80}\n"
    "  slab: {shape: plane}\n"
    "  block: {shape: box}\n"
    "  card: {shape: card}\n"
    "  loose_card: {shape: card, color: [1, 1, 1, 0]}\n"
    "  strip: {shape: loft, profile: [[-5, 0], [5, 0]],\n"
    "          sections: [[0, 0, -16, 1, 1], [0, 0, 0, 1, 1]]}\n"
    "objects: [%s]\n";

// A phone's frame has no bloom, which would spread a change about.
static test_image draw(stage set) {
    static uint32_t count;
    const char *scene = tw_format(test_arena(), "stage%u.yaml", count++);
    test_write(scene, tw_format(test_arena(), stage_format, set.camera, set.lighting, set.objects));
    example shown = {"harbor", .platform = "mali-g76", .extent = "120x120", .frames = set.frames,
                     .built_in_scene = true};
    shown.edit_frame =
        tw_format(test_arena(), SMALL_SHADOWS "%s", set.edit_frame ? set.edit_frame : "");
    return example_draw(
        shown, tw_format(test_arena(), "--scene %s %s", scene, set.flags ? set.flags : ""));
}

static test_image draw_with(stage set, const char *more_objects) {
    set.objects = tw_format(test_arena(), "%s%s", set.objects, more_objects);
    return draw(set);
}

// An image of the last draw, which had the flag `--dump dump`.
static test_image dumped(const char *image) {
    test_run_ok("cp dump/*-%s.png dumped.png", image);
    return test_read_png("dumped.png");
}

static test_image crop(test_image image, region part) {
    float scale = (float)image.width / 20;
    uint32_t left = (uint32_t)((10 + part.left) * scale), top = (uint32_t)((10 - part.top) * scale);
    test_image cropped = {.width = (uint32_t)((part.right - part.left) * scale),
                          .height = (uint32_t)((part.top - part.bottom) * scale)};
    cropped.texels = TW_NEW(test_arena(), float, (size_t)4 * cropped.width * cropped.height);
    for (uint32_t i = 0; i < 4 * cropped.width * cropped.height; i++)
        cropped.texels[i] =
            test_texel(image, left + i / 4 % cropped.width, top + i / 4 / cropped.width)[i % 4];
    return cropped;
}

static float difference(test_image image, test_image other, region part) {
    return test_greatest_difference(crop(image, part), crop(other, part));
}

static float share_brighter(test_image image, test_image other, region part) {
    return test_share_brighter(crop(image, part), crop(other, part), 0.04F);
}

static float luminance(test_image image, region part) {
    return test_mean_luminance(crop(image, part));
}

// The share of a region's pixels in which one channel is clearly over both others.
static float share_of(int channel, test_image image, region part) {
    test_image cropped = crop(image, part);
    uint32_t total = cropped.width * cropped.height, count = 0;
    for (size_t i = 0; i < total; i++) {
        const float *texel = cropped.texels + 4 * i;
        count += texel[channel] > 0.04F + fmaxf(texel[(channel + 1) % 3], texel[(channel + 2) % 3]);
    }
    return (float)count / (float)total;
}

static const char *const settings[] = {"", "--set msaa=4", NULL};

static void every_plan_draws_the_same(void **state) {
    (void)state;
    example_check_every_plan((example){"harbor", .extent = "120x54", .edit_frame = SMALL_SHADOWS,
                                       .edit_scene = THIN_SCENE},
                             settings);
}

static void every_plan_draws_the_built_in_scene_the_same(void **state) {
    (void)state;
    example_check_every_plan((example){"harbor", .extent = "120x54", .edit_frame = SMALL_SHADOWS,
                                       .built_in_scene = true},
                             settings);
}

static void a_phone_draws_the_frame_in_few_render_passes(void **state) {
    (void)state;
    json_t *plan = example_plan((example){"harbor", .platform = "mali-g71"}, "");
    assert_true(example_merges(plan, "reflection_opaque", "reflection_clouds"));
    assert_true(example_merges(plan, "opaque", "caustics"));
    assert_true(example_merges(plan, "water", "ui"));
    json_decref(plan);
}

static void the_water_mirrors_what_stands_over_it(void **state) {
    (void)state;
    stage set = {"{position: [0, 6, 100], target: [0, 0, 0], fov: 11.42}", DARK("[0, 1, 0]"),
                 SEA "{mesh: card, material: lamp, position: [5, 5, 0], scale: 4}"};
    test_image picture = draw(set);
    assert_between(share_of(RED, picture, (region){4, -6, 6, -4}), 0.7, 1);
    assert_between(share_of(RED, picture, (region){4, -1, 6, 2}), 0, 0.1);
    assert_between(share_of(RED, picture, left_half), 0, 0);
}

static void the_reflection_has_no_shadows(void **state) {
    (void)state;
    stage set = {FRONT, SUNLIT("[0, 1, 1]"),
                 "{mesh: card, material: matte, position: [0, 5, 0], scale: [16, 8, 1]}",
                 .flags = "--dump dump"};
    test_image open = draw(set), open_mirror = dumped("reflection_hdr");
    // This roof is out of sight, and its shadow falls on the wall.
    test_image shaded =
        draw_with(set, ", {mesh: block, material: matte, position: [0, 20, 15], scale: [8, 1, 4]}");
    assert_between(share_brighter(open, shaded, (region){-3, 4, 3, 6}), 0.95, 1);
    assert_between(test_greatest_difference(open_mirror, dumped("reflection_hdr")), 0, 0);

    set.objects = "";
    draw(set);
    assert_between(test_greatest_difference(open_mirror, dumped("reflection_hdr")), 0.1, 1);
}

static void a_wake_is_foam_behind_its_boat(void **state) {
    (void)state;
    stage set = {ABOVE, NOON, SEA, .flags = "--dump dump"};
    test_image calm = draw(set);
    // The bow is 6 metres below the middle of the screen, and heads down it.
    test_image foamy = draw_with(set, "{mesh: strip, material: flat_wake, position: [0, 0, 6]}");
    assert_between(share_brighter(foamy, calm, (region){-0.4F, -3, 0.4F, 3}), 0.9, 1);
    assert_between(difference(foamy, calm, (region){-10, -10, 10, -6.5F}), 0, 0);
    assert_between(difference(foamy, calm, (region){5.5F, -10, 10, 10}), 0, 0);
    assert_int_equal(dumped("wakes").width, calm.width / 2);
    assert_int_equal(dumped("wakes").height, calm.height / 2);
}

static void a_wake_tilts_and_raises_the_water(void **state) {
    (void)state;
    stage set = {ABOVE, NOON,
                 SEA "{mesh: slab, material: lamp, position: [5, 0.3, 0], scale: [10, 1, 20]}, ",
                 .flags = "--dump dump"};
    test_image flat = draw_with(set, "{mesh: strip, material: flat_wake, position: [0, 0, 6]}");
    assert_between(share_of(GREEN, dumped("wakes"), everywhere), 0, 0);
    test_image high = draw_with(set, "{mesh: strip, material: high_wake, position: [0, 0, 6]}");
    assert_between(share_of(GREEN, dumped("wakes"), everywhere), 0.01, 0.3);
    // Crests wash over the red raft.
    assert_between(share_of(RED, flat, right_half), 1, 1);
    assert_between(share_of(RED, high, right_half), 0.7, 0.99);
}

static void spray_flies_in_an_arc(void **state) {
    (void)state;
    stage set = {FRONT, NOON, ""};
    test_image clear = draw(set);
    test_image wet =
        draw_with(set, "{mesh: card, material: spray, scatter: {count: 80, radius: 0.1}}");
    // Thrown at 9 metres a second, it peaks 4.1 metres up and 3.7 to the right.
    assert_between(share_brighter(wet, clear, (region){3.2F, 3.8F, 4.2F, 4.4F}), 0.5, 1);
    assert_between(difference(wet, clear, (region){3, 0, 4, 2}), 0, 0);
    assert_between(difference(wet, clear, (region){-10, 6, 10, 10}), 0, 0);
    assert_between(difference(wet, clear, (region){-10, -10, 10, 0}), 0, 0);
}

static void caustics_lie_only_under_water(void **state) {
    (void)state;
    // A beach that is dry on the right.
    stage set = {ABOVE, NOON, "{mesh: slab, material: matte, rotation: [0, 0, 12], scale: 30}"};
    test_image with = draw(set);
    set.edit_frame = "/caustics.yaml/d";
    test_image without = draw(set);
    assert_between(share_brighter(with, without, left_half), 0.05, 0.5);
    assert_between(difference(with, without, right_half), 0, 0);
}

// How far, in metres, the right edge of something green wanders from row to row.
static float edge_wander(test_image image) {
    float least = 1, greatest = 0;
    for (int row = -9; row < 9; row++) {
        float share = share_of(GREEN, image, (region){-2, (float)row, 2, (float)row + 0.2F});
        least = fminf(least, share);
        greatest = fmaxf(greatest, share);
    }
    assert_between(least, 0.2, 0.8);
    return 4 * (greatest - least);
}

static void water_bends_and_dims_what_lies_under_it(void **state) {
    (void)state;
    stage set = {ABOVE, DARK("[0, 1, 0]"),
                 "{mesh: slab, material: green_lamp, position: [-10, -3, 0], scale: [20, 1, 30]}, ",
                 .edit_frame = "s/wakes: wakes/&, wave_height: 0.5/"};
    test_image dry = draw(set), wet = draw_with(set, SEA);
    assert_between(edge_wander(dry), 0, 0);
    assert_between(edge_wander(wet), 0.3, 2);
    assert_between(luminance(wet, left_half) / luminance(dry, left_half), 0.3, 0.9);
}

static void plants_sway_where_their_vertex_colour_lets_them(void **state) {
    (void)state;
    stage set = {
        FRONT, NOON,
        "{mesh: card, material: leaf, position: [-5, 5, 0], rotation: [0, 0, 20], scale: 6}, "
        "{mesh: loose_card, material: leaf, position: [5, 5, 0], rotation: [0, 0, 20], scale: 6}"};
    test_image before = draw(set);
    set.frames = 30;
    test_image after = draw(set);
    assert_between(difference(before, after, left_half), 0, 0);
    assert_between(difference(before, after, right_half), 0.05, 1);
}

static void leaves_let_sunlight_through(void **state) {
    (void)state;
    const region leaf = {-7, 3, -3, 7}, board = {3, 3, 7, 7};
    stage set = {FRONT, SUNLIT("[0, 0.3, -1]"),
                 "{mesh: card, material: leaf, position: [-5, 5, 0], scale: 6}, "
                 "{mesh: card, material: matte, position: [5, 5, 0], scale: 6}"};
    test_image backlit = draw(set);
    assert_between(luminance(backlit, leaf) - luminance(backlit, board), 0.1, 1);
    set.lighting = SUNLIT("[0, 0.3, 1]");
    test_image frontlit = draw(set);
    assert_between(luminance(frontlit, leaf) - luminance(frontlit, board), -0.02, 0.02);
}

static void grass_grows_where_a_cliff_is_level_and_high(void **state) {
    (void)state;
    const region level_and_high = {-7, 3, -3, 7}, steep = {4.5F, 3, 5.5F, 7},
                 low = {-7, -7, -3, -3};
    test_image picture = draw((stage){
        ABOVE, NOON,
        "{mesh: slab, material: cliff, positions: [[-5, 8, -5], [-5, 0.4, 5]], scale: 7}, "
        "{mesh: slab, material: cliff, position: [5, 9, -5], rotation: [0, 0, -72], scale: 7}"});
    assert_between(share_of(GREEN, picture, level_and_high), 0.9, 1);
    assert_between(share_of(GREEN, picture, steep), 0, 0.02);
    assert_between(share_of(GREEN, picture, low), 0, 0);
    // Sand is paler than either.
    assert_between(luminance(picture, low) - luminance(picture, steep), 0.1, 1);
}

static void teams_paint_the_same_masks_in_their_own_colours(void **state) {
    (void)state;
    const char *const hull = "{mesh: card, material: %s, position: [0, 5, 0], scale: [20, 9, 1]}";
    stage set = {FRONT, "sky: {intensity: 0}, sun: {color: 1, direction: [1, 0, 1]}", ""};
    test_image first = draw_with(set, tw_format(test_arena(), hull, "red"));
    // The second team has the same three colours, each in the next one's place.
    test_image second = draw_with(set, tw_format(test_arena(), hull, "blue"));
    const double masked[] = {0.125, 0.375, 0.125};
    const region hull_area = {-10, 1, 10, 9};
    for (int channel = RED; channel <= BLUE; channel++) {
        assert_between(share_of(channel, first, hull_area) - masked[channel], -0.03, 0.03);
        assert_between(share_of((channel + 2) % 3, second, hull_area) - masked[channel], -0.03,
                       0.03);
    }
}

static void a_card_becomes_a_cloud_that_faces_the_eye(void **state) {
    (void)state;
    const char *const cloud =
        "{mesh: card, material: cloud, scale: [18, 12, 1], rotation: %d, user: 0.3}";
    const region post = {2.2F, -10, 3.8F, 10}, corner = {-9, 5, -8, 6};
    stage set = {FRONT, NOON,
                 "{mesh: card, material: lamp, position: [3, 0, 1], scale: [2, 30, 1]}, "};
    test_image clear = draw(set), cloudy = draw_with(set, tw_format(test_arena(), cloud, 0));
    assert_between(share_brighter(cloudy, clear, (region){-3, -2, 1, 1}), 0.6, 1);
    assert_between(difference(cloudy, clear, corner), 0, 0);
    assert_between(difference(cloudy, clear, post), 0, 0);
    test_image turned = draw_with(set, tw_format(test_arena(), cloud, 90));
    assert_between(test_greatest_difference(cloudy, turned), 0, 0.03);
}

static void windows_light_up_at_dusk(void **state) {
    (void)state;
    stage set = {
        FRONT, DARK("[0, 0.6, 1]"),
        "{mesh: card, material: window, position: [-5, 0, 0], scale: 8}, "
        "{mesh: card, material: window, position: [5, 0, 0], scale: 8, tint: [1, 1, 1, 0]}"};
    assert_between(luminance(draw(set), everywhere), 0, 0.01);
    set.lighting = DARK("[0, 0.05, 1]");
    test_image dusk = draw(set);
    assert_between(luminance(dusk, left_half), 0.2, 0.5);
    assert_between(luminance(dusk, right_half), 0, 0.01); // nobody is at home
}

static void the_dusk_scene_is_darker_but_for_its_lamps(void **state) {
    (void)state;
    example shown = {"harbor", .edit_frame = SMALL_SHADOWS, .built_in_scene = true};
    test_image day = example_draw(shown, "--scene \"$SOURCE\"/examples/harbor/scene.yaml");
    test_image dusk =
        example_draw(shown, "--scene \"$SOURCE\"/examples/harbor/dusk.yaml --validate");
    assert_between(test_mean_luminance(dusk) / test_mean_luminance(day), 0.3, 0.85);
    assert_between(test_share_brighter(dusk, day, 0.2F), 0.002, 0.15);
}

static void msaa_smooths_edges(void **state) {
    (void)state;
    stage set = {FRONT, DARK("[0, 1, 0]"),
                 "{mesh: card, material: green_lamp, rotation: [0, 0, 17], scale: 12}"};
    test_image jagged = draw(set);
    set.flags = "--set msaa=4";
    test_image smooth = draw(set);
    const region inside = {-4, -4, 4, 4};
    assert_between(difference(smooth, jagged, inside), 0, 0.01);
    // The edge is 288 pixels long, in 14,400. Along it some pixels gain, and others lose.
    assert_between(test_share_brighter(smooth, jagged, 0.1F), 0.003, 0.02);
    assert_between(test_share_brighter(jagged, smooth, 0.02F), 0.003, 0.02);
    // None loses all, as it would if the edge had only moved.
    assert_between(test_share_brighter(jagged, smooth, 0.5F), 0, 0);
}

static const char plain_frame[] =
    "tilewright: 1\n"
    "parameters: {compare: %s, far: %d}\n"
    "use: [<tw/lit.yaml>]\n"
    "resources:\n"
    "  backbuffer: {import: present}\n"
    "  hdr: {channels: 3, encoding: ufloat, bits: 5}\n"
    "  depth: {depth: 32, clear: $far}\n"
    "passes:\n"
    "  - {name: opaque, color: [hdr], depth: depth, state: {depth_compare: $compare},\n"
    "     keywords: {LIGHTS: 0, SHADOWS: NONE}, draw: {layers: [opaque], shader: lit}}\n"
    "  - {use: <tw/cloud_cards.yaml>, with: {compare: $compare}}\n"
    "  - {use: <tw/caustics.yaml>}\n"
    "  - {use: <tw/water.yaml>, with: {compare: $compare, lights: 0}}\n"
    "  - {use: <tw/spray.yaml>, with: {compare: $compare}}\n"
    "  - {use: <tw/tonemap.yaml>}\n";

static test_image draw_plain_frame(const char *compare, int far_depth) {
    test_write("plain.yaml", tw_format(test_arena(), plain_frame, compare, far_depth));
    test_run_ok("tilewright compile plain.yaml -p desktop -o plain.pack && tilewright run "
                "plain.pack --scene bay.yaml --extent 60x60 --validate -o plain.png");
    return test_read_png("plain.png");
}

static void the_effects_serve_a_plain_frame_with_either_depth(void **state) {
    (void)state;
    test_write("bay.yaml",
               tw_format(test_arena(), stage_format,
                         "{position: [0, 6, 14], target: [0, 0, 0], near: 1}", NOON,
                         SEA "{mesh: slab, material: matte, rotation: [0, 0, 12], scale: 14}, "
                             "{mesh: card, material: cloud, position: [0, 5, -9], scale: 9}, "
                             "{mesh: card, material: spray, scatter: {count: 80, radius: 0.1}}"));
    test_image usual = draw_plain_frame("less_or_equal", 1);
    assert_between(share_of(BLUE, usual, everywhere), 0.2, 0.9);
    assert_between(test_greatest_difference(usual, draw_plain_frame("greater_or_equal", 0)), 0,
                   0.05);
}

static void the_materials_serve_a_g_buffer(void **state) {
    (void)state;
    test_write("deferred.yaml",
               "tilewright: 1\n"
               "use: [<tw/foliage.yaml>, <tw/cliff.yaml>, <tw/livery.yaml>, <tw/window.yaml>]\n"
               "resources: {albedo: {export: true}, normal: {export: true}, depth: {depth: 24}}\n"
               "passes:\n"
               "  - {name: gbuffer, color: [albedo, normal], depth: depth,\n"
               "     shaders: [foliage, cliff, livery, window]}\n");
    assert_string_equal(
        test_run_ok("tilewright compile deferred.yaml -p mali-g76 -o deferred.pack").errors, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plan_draws_the_same),
        cmocka_unit_test(every_plan_draws_the_built_in_scene_the_same),
        cmocka_unit_test(a_phone_draws_the_frame_in_few_render_passes),
        cmocka_unit_test(the_water_mirrors_what_stands_over_it),
        cmocka_unit_test(the_reflection_has_no_shadows),
        cmocka_unit_test(a_wake_is_foam_behind_its_boat),
        cmocka_unit_test(a_wake_tilts_and_raises_the_water),
        cmocka_unit_test(spray_flies_in_an_arc),
        cmocka_unit_test(caustics_lie_only_under_water),
        cmocka_unit_test(water_bends_and_dims_what_lies_under_it),
        cmocka_unit_test(plants_sway_where_their_vertex_colour_lets_them),
        cmocka_unit_test(leaves_let_sunlight_through),
        cmocka_unit_test(grass_grows_where_a_cliff_is_level_and_high),
        cmocka_unit_test(teams_paint_the_same_masks_in_their_own_colours),
        cmocka_unit_test(a_card_becomes_a_cloud_that_faces_the_eye),
        cmocka_unit_test(windows_light_up_at_dusk),
        cmocka_unit_test(the_dusk_scene_is_darker_but_for_its_lamps),
        cmocka_unit_test(msaa_smooths_edges),
        cmocka_unit_test(the_effects_serve_a_plain_frame_with_either_depth),
        cmocka_unit_test(the_materials_serve_a_g_buffer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
