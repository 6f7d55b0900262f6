// HLOD, occluders and chunks in scene files, each against the same scene without it.
#include "tests/images.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEAD                                              \
    "scene: 1\n"                                          \
    "texture_size: 16\n"                                  \
    "cameras: {main: {position: [0, 0, 9], height: 8}}\n" \
    "materials: {white: {}}\n"                            \
    "meshes: {box: {shape: box}, ball: {shape: sphere}, wedge: {shape: box, taper: 0.5}}\n"

typedef struct outcome {
    test_image image;
    double objects, draws, drawn_objects, triangles, late_pipelines;
} outcome;

static int compile_frame(void **state) {
    (void)state;
    test_run_ok("tilewright compile \"$SOURCE\"/bench/world/frame.yaml -p desktop -o frame.pack");
    return 0;
}

static double figure(const char *json, const char *name) {
    const char *key = tw_format(test_arena(), "\"%s\": ", name);
    assert_contains(json, key);
    return strtod(strstr(json, key) + strlen(key), NULL);
}

static outcome draw(const char *scene, uint32_t frames) {
    test_write("scene.yaml", scene);
    test_result result =
        test_run_ok("tilewright run frame.pack --scene scene.yaml --extent 240x136 "
                    "--frames %u --validate --statistics -o out.png",
                    frames);
    assert_string_equal(result.errors, "");
    return (outcome){
        test_read_png("out.png"),           figure(result.output, "objects"),
        figure(result.output, "draws"),     figure(result.output, "drawn_objects"),
        figure(result.output, "triangles"), figure(result.output, "compiled_after_first_frame")};
}

static double mean_error(test_image image, test_image other) {
    double sum = 0;
    size_t count = (size_t)image.width * image.height * 4;
    for (size_t i = 0; i < count; i++)
        sum += i % 4 < 3 ? fabsf(image.texels[i] - other.texels[i]) : 0;
    return sum / (double)count * 4 / 3;
}

// The benchmark's town, with 4 by 4 blocks.
static outcome draw_town(const char *camera, const char *script) {
    test_run_ok("sed -E 's/16, 1, 16/4, 1, 4/; %s' \"$SOURCE\"/bench/world/town.yaml >town.yaml",
                script);
    return draw(
        tw_format(test_arena(), "{scene: 1, extends: town.yaml, cameras: {main: %s}}", camera), 1);
}

static void a_far_town_takes_fewer_draws_and_triangles(void **state) {
    (void)state;
    const char *camera = "{position: [40, 150, 130], target: [0, 0, 0]}";
    outcome plain = draw_town(camera, "s/hlod: [{][^}]*[}], //"), merged = draw_town(camera, "");
    assert_true(plain.drawn_objects > 500 && plain.draws >= 10);
    assert_between(merged.draws, 3, 5); // the ground, and one for each group
    assert_between(merged.drawn_objects, merged.draws, merged.draws);
    assert_between(merged.triangles / plain.triangles, 0.1, 0.5);
    assert_between(mean_error(merged.image, plain.image), 0.0001, 0.006);
    // The same measure tells a coarser town apart.
    outcome coarse = draw_town(camera, "s/levels: 3/error: 2/");
    assert_between(mean_error(coarse.image, plain.image), 0.01, 0.05);
    assert_true(coarse.triangles < merged.triangles / 2);
}

static void further_levels_join_groups(void **state) {
    (void)state;
    const char *camera = "{position: [0, 400, 300], target: [0, 0, 0]}";
    outcome one = draw_town(camera, "s/levels: 3/levels: 1/"), three = draw_town(camera, "");
    assert_between(one.draws, 5, 5);
    assert_between(three.draws, 2, 2);
    assert_true(three.triangles < one.triangles);
}

// Boxes can't be simplified, so any difference comes from merging.
static void stand_ins_keep_colours_and_leave_out_what_they_must(void **state) {
    (void)state;
    const char *format =
        "scene: 1\n"
        "cameras: {main: {position: [2, 3, 9], height: 8}}\n"
        "lighting: {sun: {direction: [1, 2, 3], lux: 1}}\n"
        "textures: {half: {pattern: checker, colors: [[0.5, 0.2, 1], [0.5, 0.2, 1]]}}\n"
        "materials:\n"
        "  {red: {color: [1, 0.2, 0.2]}, papered: {color_texture: half}, lamp: {emission: [0, 1, "
        "0]},\n"
        "   glass: {color: [1, 1, 1, 0.5], layers: [opaque]}}\n"
        "meshes: {box: {shape: box, color: 0.8}, swaying: {shape: box, margin: 1}}\n"
        "objects:\n"
        "  - hlod: %s\n"
        "    objects:\n"
        "      - {mesh: box, material: red, position: [-4, 2, 0], rotation: 30, scale: [2, 1, 1]}\n"
        "      - {mesh: box, material: red, position: [-1, 2, 0], tint: [2, 1, 3]}\n"
        "      - {mesh: box, material: papered, position: [2, 2, 0]}\n"
        "      - {mesh: box, material: lamp, positions: [[-4, 0, 0], [-2, 0, 0]]}\n"
        "      - {mesh: box, material: lamp, position: [0, 0, 0], user: 7}\n"
        "      - {mesh: box, material: glass, positions: [[2, 0, 0], [4, 0, 0]]}\n"
        "      - {mesh: swaying, material: red, position: [-4, -2, 0]}\n"
        "      - {mesh: box, material: red, position: [-2, -2, 0], motion: {spin: 900}}\n"
        "      - {mesh: box, material: red, position: [0, -2, 0], hlod: false}\n";
    outcome plain = draw(tw_format(test_arena(), format, "false"), 2);
    outcome merged = draw(tw_format(test_arena(), format, "{distance: 5, size: 50}"), 2);
    assert_between(plain.drawn_objects, 11, 11);
    assert_between(merged.drawn_objects, 8, 8);
    assert_between(test_greatest_difference(merged.image, plain.image), 0, 0.01);
    outcome near = draw(tw_format(test_arena(), format, "{distance: 8, size: 50}"), 2);
    assert_between(near.drawn_objects, 11, 11);
}

static void a_street_hides_most_of_the_town(void **state) {
    (void)state;
    const char *camera = "{position: [0, 1.7, 80], target: [12, 2, -20]}";
    outcome plain = draw_town(camera, "s/hlod: [{][^}]*[}], //; s/, occluder: true//");
    outcome culled = draw_town(camera, "s/hlod: [{][^}]*[}], //");
    assert_between(culled.drawn_objects / plain.drawn_objects, 0.02, 0.3);
    assert_between(test_greatest_difference(culled.image, plain.image), 0, 0);
}

static void occluders_are_found_in_a_mesh_or_listed(void **state) {
    (void)state;
    const char *format = HEAD "objects:\n"
                              "  - {mesh: ball, material: white, position: [0, 0, -9]}\n"
                              "  - {material: white, scale: 6, rotation: [10, 20, 30], %s}\n";
    const char *const walls[] = {"mesh: box", "mesh: box, occluder: true",
                                 "mesh: ball, occluder: [{size: 0.55, rotation: 45}]"};
    for (size_t i = 0; i < TW_COUNT(walls); i++)
        assert_int_equal(draw(tw_format(test_arena(), format, walls[i]), 1).drawn_objects,
                         i ? 1 : 2);
}

// The same road as chunks, and as plain objects. Frames overlap on the device, and synchronization
// validation watches chunks take each other's memory.
static void a_drive_through_chunks_shows_the_whole_road(void **state) {
    (void)state;
    const char *head = "scene: 1\n"
                       "texture_size: 16\n"
                       "lighting: {sun: {direction: [1, 2, 3]}}\n"
                       "cameras: {main: {position: [0, 3, 9], far: 30, velocity: [0, 0, -400]}}\n";
    const char *own = "textures: {soil: {pattern: checker}}\n"
                      "materials: {soil: {color_texture: soil, emission: 0.1}}\n"
                      "meshes: {land: {shape: terrain, size: [10, 2, 10], segments: 8}}\n";
    const char *objects = "[{mesh: land, material: soil}, {mesh: box, material: white, "
                          "position: [3, 2, 0], occluder: true}]";
    const char *road =
        "position: [0, 0, -245], grid: {count: [1, 1, 40], spacing: 10}, rotation: 10";
    test_write("parts/shared.yaml",
               "{scene: 1, materials: {white: {}}, meshes: {box: {shape: box}}}");
    test_write("parts/land.yaml",
               tw_format(test_arena(), "scene: 1\n%sobjects: %s\n", own, objects));
    outcome whole = draw(tw_format(test_arena(),
                                   "%sextends: parts/shared.yaml\n%sobjects: [{%s, objects: %s}]\n",
                                   head, own, road, objects),
                         40);
    outcome streamed =
        draw(tw_format(test_arena(),
                       "%sextends: parts/shared.yaml\n"
                       "chunks: [{%s, file: parts/land.yaml, size: 10, distance: [35, 36]}]\n",
                       head, road),
             40);
    assert_between(test_mean_luminance(whole.image), 0.02, 0.9);
    assert_between(test_greatest_difference(streamed.image, whole.image), 0, 0);
    assert_between(whole.objects, 80, 80);
    assert_between(streamed.objects, 14, 18);
    assert_between(streamed.late_pipelines, 0, 0); // though the first frame has no chunk
}

static void faults_are_reported_where_they_are(void **state) {
    (void)state;
    test_write("far.yaml", "scene: 1\nobjects: [{mesh: boxx, material: white}]\n");
    test_write("lit.yaml", "scene: 1\nlighting: {}\n");
    const char *const cases[][3] = {
        {"objects: [{mesh: wedge, material: white, occluder: true}]", "scene.yaml:6:52",
         "has a box among its parts"},
        {"objects: [{mesh: ball, material: white, occluder: [{size: 2}]}]", "scene.yaml:6:52",
         "inside its object"},
        {"objects: [{mesh: ball, material: white, hlod: true}]", "scene.yaml:6:47",
         "a map with a `distance`"},
        {"objects: [{mesh: boxx, material: white, hlod: {distance: 9}, occluder: true}]",
         "scene.yaml:6:18", "did you mean 'box'"},
        {"chunks: [{objects: []}]", "scene.yaml:6:10", "a `distance`"},
        {"chunks: [{distance: [9, 5]}]", "scene.yaml:6:10", "no smaller one to unload"},
        {"chunks: [{distance: 9, position: 999, file: far.yaml}]", "far.yaml:2:18",
         "did you mean 'box'"},
        {"chunks: [{distance: 9, file: lit.yaml}]", "lit.yaml:2:1", "a chunk's file"},
        {"chunks: [{distance: 9, file: none.yaml}]", "scene.yaml:6:30", "none.yaml"},
        {"chunks: [{distance: 9, objects: [{lights: [{}]}]}]", "scene.yaml:6:10", "no `lights`"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        test_write("scene.yaml", tw_format(test_arena(), HEAD "%s\n", cases[i][0]));
        test_result result =
            test_run("tilewright run frame.pack --scene scene.yaml --extent 8x8 -o out.png");
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, cases[i][1]);
        assert_contains(result.errors, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_far_town_takes_fewer_draws_and_triangles),
        cmocka_unit_test(further_levels_join_groups),
        cmocka_unit_test(stand_ins_keep_colours_and_leave_out_what_they_must),
        cmocka_unit_test(a_street_hides_most_of_the_town),
        cmocka_unit_test(occluders_are_found_in_a_mesh_or_listed),
        cmocka_unit_test(a_drive_through_chunks_shows_the_whole_road),
        cmocka_unit_test(faults_are_reported_where_they_are),
    };
    return cmocka_run_group_tests(tests, compile_frame, NULL);
}
