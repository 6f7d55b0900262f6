// examples/dungeon: every plan draws the same, and each effect does its job.
#include "tests/examples/example.h"

#include <math.h>
#include <stdlib.h>

#define MAP "--set map=true"

// One step of an 8-bit channel.
static const float least_step = 1.0F / 255;

// Small textures, a small shadow map and few trees keep the software driver quick.
static example edited(const char *frame, const char *scene) {
    return (example){"dungeon", .extent = "160x72",
                     .edit_frame = tw_format(
                         test_arena(), "s/\\[(2048, 2048|1024, 1024)\\]/[128, 128]/; %s", frame),
                     .edit_scene = tw_format(
                         test_arena(), "s/^(texture_size:).*/\\1 32/; /mesh: pine/d; %s", scene)};
}

// Draws the naive plan, and gives the folder that holds each pass's images.
static const char *dump(example shown, const char *flags) {
    static uint32_t count;
    const char *folder = tw_format(test_arena(), "dump%u", count++);
    shown.schedule = "naive";
    shown.extent = "320x144";
    example_draw(shown, tw_format(test_arena(), "--dump %s %s", folder, flags));
    return folder;
}

static test_image after(const char *folder, const char *pass, const char *image) {
    test_run_ok("cp %s/[0-9][0-9]-%s-%s.png wanted.png", folder, pass, image);
    return test_read_png("wanted.png");
}

static const char *fight(void) {
    static const char *folder;
    return folder ? folder : (folder = dump(edited("", ""), ""));
}

static const char *map(void) {
    static const char *folder;
    return folder ? folder : (folder = dump(edited("", ""), MAP));
}

static float change_at(test_image image, test_image before, uint32_t x, uint32_t y) {
    return test_luminance(test_texel(image, x, y)) - test_luminance(test_texel(before, x, y));
}

static float share_changed(test_image image, test_image other, float margin) {
    return test_share_brighter(image, other, margin) + test_share_brighter(other, image, margin);
}

// How far the nearest white pixel of `mask` is, along the longer axis, up to `limit`.
static int distance_to(test_image mask, uint32_t x, uint32_t y, int limit) {
    int nearest = limit;
    for (int down = -limit; down <= limit; down++)
        for (int right = -limit; right <= limit; right++) {
            uint32_t column = x + (uint32_t)right, row = y + (uint32_t)down;
            int distance = abs(right) > abs(down) ? abs(right) : abs(down);
            if (distance < nearest && column < mask.width && row < mask.height &&
                test_texel(mask, column, row)[0] > 0.5F)
                nearest = distance;
        }
    return nearest;
}

static json_int_t area(const json_t *plan, const char *resource) {
    json_int_t width = 0, height = 0;
    assert_int_equal(json_unpack(json_object_get(plan, "resources"), "{s{s[II]}}", resource,
                                 "extent", &width, &height),
                     0);
    return width * height;
}

static void every_plan_draws_the_same(void **state) {
    (void)state;
    example_check_every_plan(edited("", ""), (const char *[]){"", MAP, NULL});
}

static void the_built_in_scene_draws_the_same(void **state) {
    (void)state;
    example shown = edited("", "");
    shown.built_in_scene = true;
    example_check_every_plan(shown, (const char *[]){"", MAP, NULL});
}

static void a_phone_draws_the_scene_in_one_render_pass(void **state) {
    (void)state;
    const char *const passes[] = {"crowd",
                                  "moon_planar_shadows",
                                  "spell_planar_shadows",
                                  "ground_decals",
                                  "water",
                                  "region_outline",
                                  "effects"};
    json_t *plan = example_plan((example){"dungeon", .platform = "mali-g71"}, MAP);
    for (size_t i = 0; i < TW_COUNT(passes); i++)
        assert_true(example_merges(plan, "opaque", passes[i]));
    json_decref(plan);
}

static void the_small_scene_reaches_the_screen_with_no_blit(void **state) {
    (void)state;
    json_t *plan = example_plan((example){"dungeon", .platform = "mali-g71"}, "");
    json_int_t screen = area(plan, "backbuffer");
    assert_int_equal(area(plan, "hdr") * 16, screen * 9);
    const char *name = NULL;
    json_t *resource = NULL;
    json_int_t traffic = 0, screen_sized = 0;
    json_object_foreach(json_object_get(plan, "resources"), name, resource) {
        if (area(plan, name) == screen) {
            screen_sized++;
            traffic += json_integer_value(json_object_get(resource, "traffic_bytes"));
        }
    }
    // Only the backbuffer is that large, and it is stored once and never loaded.
    assert_int_equal(screen_sized, 1);
    assert_int_equal(traffic, screen * 4);
    assert_true(example_merges(plan, "tonemap", "ui"));
    json_decref(plan);
}

static void a_tablet_keeps_to_the_budget_with_a_smaller_scene(void **state) {
    (void)state;
    json_t *plan =
        example_plan((example){"dungeon", .platform = "mali-g76"}, MAP " --extent 2800x1752");
    assert_int_equal(area(plan, "hdr") * 4, area(plan, "backbuffer"));
    assert_in_range(json_integer_value(json_object_get(plan, "traffic_bytes")), 1, 80 << 20);
    json_decref(plan);
}

static void the_ui_stays_sharp_as_the_scene_shrinks(void **state) {
    (void)state;
    example shown = edited("", "");
    shown.extent = "320x144";
    test_image usual = example_draw(shown, ""),
               coarse = example_draw(shown, "--scale scene=0.4 --poison");
    assert_between(share_changed(usual, coarse, 0.03F), 0.1, 0.7);
    // The row of skills.
    float darkest = 1, brightest = 0;
    for (uint32_t y = 131; y < 140; y++)
        for (uint32_t x = 138; x < 182; x++) {
            assert_between(change_at(usual, coarse, x, y), 0, 0);
            darkest = fminf(darkest, test_luminance(test_texel(usual, x, y)));
            brightest = fmaxf(brightest, test_luminance(test_texel(usual, x, y)));
        }
    assert_between(brightest - darkest, 0.4, 1);
}

static void one_pass_adds_several_lights(void **state) {
    (void)state;
    test_image eight = after(fight(), "opaque", "hdr");
    test_image two = after(dump(edited("", "s/(lights_per_draw:) 8/\\1 2/"), ""), "opaque", "hdr");
    assert_between(test_share_brighter(eight, two, 0.01F), 0.02, 0.8);
    assert_between(test_share_brighter(two, eight, 0.01F), 0, 0);
}

// How much of the picture the figures' outlines change in a tenth of a second, where they stand.
static float share_moved(const char *keys) {
    example shown =
        edited("", tw_format(test_arena(),
                             "s/, motion: \\{orbit: [0-9.]+\\}//; "
                             "s/material: (monster|boss)/&%s/; s/(material: hero)$/material: prop/",
                             keys));
    test_image first = after(dump(shown, ""), "crowd", "depth");
    shown.frames = 7;
    return share_changed(first, after(dump(shown, ""), "crowd", "depth"), 0);
}

static void the_crowd_animates(void **state) {
    (void)state;
    assert_between(
        share_changed(after(fight(), "crowd", "depth"), after(fight(), "opaque", "depth"), 0.01F),
        0.02, 0.2);
    assert_between(share_moved(""), 0.005, 0.1);
    assert_between(share_moved(", pace: 0"), 0, 0);
}

static const char *with_blocks(const char *frame, int count) {
    const char *blocks =
        tw_format(test_arena(),
                  "$s/$/\\n  - {mesh: block, material: prop, layers: [crowd], "
                  "position: [2.5, 1, -1], scale: 2, grid: {count: [%d, 1, 1], spacing: 0}}/",
                  count);
    return dump(edited(frame, blocks), "");
}

// Pixels that are the same in both until the planar shadows fall, and not afterwards.
static uint32_t count_shaded_otherwise(const char *folder, const char *other) {
    test_image lit = after(folder, "crowd", "hdr"), other_lit = after(other, "crowd", "hdr");
    test_image shaded = after(folder, "spell_planar_shadows", "hdr");
    test_image other_shaded = after(other, "spell_planar_shadows", "hdr");
    uint32_t count = 0;
    for (uint32_t y = 0; y < lit.height; y++)
        for (uint32_t x = 0; x < lit.width; x++)
            count +=
                change_at(lit, other_lit, x, y) == 0 && change_at(shaded, other_shaded, x, y) != 0;
    return count;
}

static void overlapping_shadows_darken_once(void **state) {
    (void)state;
    const char *const passes[] = {"crowd", "moon_planar_shadows", "spell_planar_shadows"};
    for (size_t i = 1; i < TW_COUNT(passes); i++) {
        test_image lit = after(fight(), passes[i - 1], "hdr"),
                   shaded = after(fight(), passes[i], "hdr");
        assert_between(test_share_brighter(lit, shaded, 0.02F), 0.01, 0.3);
        assert_between(test_share_brighter(shaded, lit, 0), 0, 0);
    }

    // A second figure in the very place of the first changes nothing, unless the stencil is off.
    const char *no_stencil = "s/^overrides:/&\\n  not map: {passes: {spell_planar_shadows: "
                             "{state: {stencil: {compare: always}}}}}/";
    const char *one = with_blocks("", 1);
    assert_int_equal(count_shaded_otherwise(one, with_blocks("", 2)), 0);
    assert_between(count_shaded_otherwise(one, with_blocks(no_stencil, 2)), 200, 10000);
}

static void cracks_lie_under_the_fire(void **state) {
    (void)state;
    // Black cracks that float above the flames would hide them, if they were sorted together.
    const char *floating = "/^  cracks:/s/emission: \\[[^]]*\\]/emission: 0/; "
                           "s/(material: cracks, position: \\[0,) [0-9.]+/\\1 2.5/";
    const char *folder = dump(edited("", floating), "");
    test_image floor = after(folder, "spell_planar_shadows", "hdr");
    test_image cracked = after(folder, "ground_decals", "hdr"),
               shown = after(folder, "heat_distortion", "hdr");
    uint32_t burning = 0;
    for (uint32_t y = 0; y < floor.height; y++)
        for (uint32_t x = 0; x < floor.width; x++)
            burning +=
                change_at(cracked, floor, x, y) < -0.2F && test_texel(shown, x, y)[0] > 0.95F;
    assert_between(burning, 100, 3000);
}

static void heat_ripples_one_small_copy_of_the_fire(void **state) {
    (void)state;
    test_image still = after(fight(), "effects", "hdr");
    test_image copy = after(fight(), "heat_copy_scene", "heat_scene_copy");
    assert_int_equal(copy.width * copy.height * 4, still.width * still.height);
    // Each texel lies within the four that it stands for, flames included.
    for (uint32_t y = 0; y < copy.height; y++)
        for (uint32_t x = 0; x < copy.width; x++) {
            float least = 1, greatest = 0;
            for (uint32_t i = 0; i < 4; i++) {
                float red = test_texel(still, 2 * x + i % 2, 2 * y + i / 2)[0];
                least = fminf(least, red);
                greatest = fmaxf(greatest, red);
            }
            assert_between(test_texel(copy, x, y)[0], least - 3 * least_step,
                           greatest + least_step);
        }

    // Ripples move light both ways, and only near the fires.
    test_image rippled = after(fight(), "heat_distortion", "hdr");
    assert_between(share_changed(rippled, still, 0), 0.02, 0.25);
    const char *calm = dump(edited("s/layers: \\[heat\\]/&, strength: 0/", ""), "");
    test_image blurred = after(calm, "heat_distortion", "hdr");
    assert_between(test_share_brighter(rippled, blurred, 0.01F), 0.001, 0.1);
    assert_between(test_share_brighter(blurred, rippled, 0.01F), 0.001, 0.1);
}

static void the_outline_fades_outward_from_the_region(void **state) {
    (void)state;
    enum { beyond = 12 };
    test_image mask = after(map(), "region_outline_mask", "region_outline_mask");
    test_image plain = after(map(), "water", "hdr"),
               outlined = after(map(), "region_outline", "hdr");
    assert_between(test_mean_luminance(mask), 0.02, 0.5);
    float sums[beyond + 1] = {0}, counts[beyond + 1] = {0};
    for (uint32_t y = 0; y < mask.height; y++)
        for (uint32_t x = 0; x < mask.width; x++) {
            int distance = distance_to(mask, x, y, beyond);
            sums[distance] += fabsf(change_at(outlined, plain, x, y));
            counts[distance]++;
        }
    assert_between(sums[0], 0, 0);
    assert_between(sums[1] / counts[1], 0.1, 1);
    assert_between(sums[2] / counts[2], 0.01, 0.8 * sums[1] / counts[1]);
    assert_between(sums[beyond], 0, 0);
}

static void water_shows_on_the_map_alone_and_pales_at_the_shore(void **state) {
    (void)state;
    assert_int_not_equal(test_run("ls %s | grep -E 'water|region'", fight()).status, 0);
    test_image dry = after(map(), "ground_decals", "hdr"), wet = after(map(), "water", "hdr");
    test_image land = after(map(), "water", "hdr");
    for (uint32_t y = 0; y < land.height; y++)
        for (uint32_t x = 0; x < land.width; x++)
            land.texels[((size_t)y * land.width + x) * 4] = change_at(wet, dry, x, y) == 0;
    assert_between(share_changed(wet, dry, 0), 0.2, 0.7);
    float sums[6] = {0}, counts[6] = {0};
    for (uint32_t y = 0; y < land.height; y++)
        for (uint32_t x = 0; x < land.width; x++) {
            int distance = distance_to(land, x, y, 5);
            sums[distance] += test_luminance(test_texel(wet, x, y));
            counts[distance]++;
        }
    assert_between(sums[1] / counts[1], 1.15 * sums[5] / counts[5], 1);
}

static void bloom_only_adds_light(void **state) {
    (void)state;
    test_image glowing = example_draw(edited("", ""), "");
    test_image plain = example_draw(edited("s/(bloom_strength:) [0-9.]+/\\1 0/", ""), "");
    assert_between(test_share_brighter(glowing, plain, 0.02F), 0.01, 0.6);
    assert_between(test_share_brighter(plain, glowing, least_step), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plan_draws_the_same),
        cmocka_unit_test(the_built_in_scene_draws_the_same),
        cmocka_unit_test(a_phone_draws_the_scene_in_one_render_pass),
        cmocka_unit_test(the_small_scene_reaches_the_screen_with_no_blit),
        cmocka_unit_test(a_tablet_keeps_to_the_budget_with_a_smaller_scene),
        cmocka_unit_test(the_ui_stays_sharp_as_the_scene_shrinks),
        cmocka_unit_test(one_pass_adds_several_lights),
        cmocka_unit_test(the_crowd_animates),
        cmocka_unit_test(overlapping_shadows_darken_once),
        cmocka_unit_test(cracks_lie_under_the_fire),
        cmocka_unit_test(heat_ripples_one_small_copy_of_the_fire),
        cmocka_unit_test(the_outline_fades_outward_from_the_region),
        cmocka_unit_test(water_shows_on_the_map_alone_and_pales_at_the_shore),
        cmocka_unit_test(bloom_only_adds_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
