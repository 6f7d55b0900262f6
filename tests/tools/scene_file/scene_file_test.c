// Scene files, seen through a shader that shows colour times how squarely a face looks at +z.
#include "tests/images.h"

#include <math.h>
#include <string.h>

#define MODELS "/usr/share/assimp/models/glTF2/"

// It shows x and y from -4 to 4, at eight pixels a metre.
#define HEAD                                              \
    "scene: 1\n"                                          \
    "cameras: {main: {position: [0, 0, 9], height: 8}}\n" \
    "materials: {white: {}}\n"

static int compile_frame(void **state) {
    (void)state;
    test_write("show.vert",
               "#version 450\n#include <tw/scene_vertex.glsl>\n"
               "layout(location = 0) out vec4 color;\n"
               "layout(location = 1) out vec2 uv;\n"
               "void main() {\n"
               "    TwVertex vertex = tw_skinned_vertex();\n"
               "    color = vertex.color * tw_material.base_color * vertex.normal.z;\n"
               "    uv = vertex.uv;\n"
               "    gl_Position = tw_view.view_projection * vec4(vertex.position, 1);\n"
               "}\n");
    test_write(
        "show.frag",
        "#version 450\n#include <tw/scene_draw.glsl>\n"
        "layout(location = 0) in vec4 color;\n"
        "layout(location = 1) in vec2 uv;\n"
        "layout(location = 0) out vec4 result;\n"
        "void main() {\n"
        "    result = color * texture(tw_color_textures, vec3(uv, tw_material.color_texture));\n"
        "}\n");
    test_write(
        "frame.yaml",
        "tilewright: 1\n"
        "resources: {screen: {import: present, format: R8G8B8A8_UNORM}, depth: {depth: 24}}\n"
        "shaders: {show: {vertex: show.vert, fragment: show.frag}}\n"
        "passes: [{name: show, color: [screen], depth: depth, state: {cull: back},\n"
        "          draw: {shader: show}}]\n");
    test_run_ok("tilewright compile frame.yaml -p desktop -o frame.pack");
    return 0;
}

static test_result run_scene(const char *scene, uint32_t frames) {
    test_write("scene.yaml", scene);
    return test_run("tilewright run frame.pack --scene scene.yaml --extent 64x64 --frames %u "
                    "--validate -o out.png",
                    frames);
}

static test_image draw(const char *scene, uint32_t frames) {
    test_result result = run_scene(scene, frames);
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
    return test_read_png("out.png");
}

static const float *at(test_image image, float x, float y) {
    return test_texel(image, (uint32_t)((4 + x) * 8), (uint32_t)((4 - y) * 8));
}

static void shapes_face_outward(void **state) {
    (void)state;
    test_image image =
        draw(HEAD "meshes:\n"
                  "  all:\n"
                  "    parts:\n"
                  "      - {shape: box, position: [-3, 2, 0]}\n"
                  "      - {shape: sphere, position: [-1, 2, 0], size: 1.8}\n"
                  "      - {shape: cylinder, position: [1, 2, 0], flat: true}\n"
                  "      - {shape: cone, position: [3, 2, 0], size: [1, 3, 1]}\n"
                  "      - {shape: card, position: [-3, -2, 0]}\n"
                  "      - {shape: plane, position: [-1, -2, 0], rotation: [90, 0, 0]}\n"
                  "      - {shape: torus, position: [1, -2, 0], size: [2, 4, 2]}\n"
                  "      - {shape: rock, position: [3, -2, 0], noise: {amount: 0.05}}\n"
                  "objects: [{mesh: all, material: white}]\n",
             1);
    for (int x = -3; x <= 3; x += 2) {
        assert_between(at(image, (float)x, 2)[0], 0.9, 1);
        assert_between(at(image, (float)x, -2)[0], 0.9, 1);
        assert_between(at(image, (float)x, 0)[0], 0, 0);
    }
}

static void a_lone_number_stands_for_a_vector(void **state) {
    (void)state;
    const char *format = "scene: 1\ncameras: {main: {position: %s, target: %s, height: 8}}\n"
                         "materials: {white: {}}\nmeshes: {box: {shape: box, size: %s}}\n"
                         "objects: [{mesh: box, material: white}]\n";
    test_image lone = draw(tw_format(test_arena(), format, "9", "1", "2"), 1);
    test_image whole =
        draw(tw_format(test_arena(), format, "[9, 9, 9]", "[1, 1, 1]", "[2, 2, 2]"), 1);
    assert_between(test_mean_luminance(whole), 0.01, 0.1);
    assert_between(test_greatest_difference(lone, whole), 0, 0);
}

static void lofts_and_terrain_follow_their_profiles(void **state) {
    (void)state;
    test_image image =
        draw(HEAD "meshes:\n"
                  "  all:\n"
                  "    parts:\n"
                  "      - {shape: loft, position: [0, 2, 0], rotation: [90, 0, 0],\n"
                  "         profile: [[-1, 0], [1, 0]],\n"
                  "         sections: [[0, 0, -1, 3, 1], [0, 0, 0, 2, 1], [0, 0, 1, 1, 1]]}\n"
                  "      - {shape: terrain, position: [0, -4, 0], size: [8, 4, 8], island: true,\n"
                  "         profile: [[0, 0], [0.01, 0.5], [1, 0.5]]}\n"
                  "objects: [{mesh: all, material: white}]\n",
             1);
    assert_between(at(image, 2.3f, 2.8f)[0], 0.9, 1);
    assert_between(at(image, 0.8f, 1.2f)[0], 0.9, 1);
    assert_between(at(image, 2.3f, 1.2f)[0], 0, 0);
    assert_between(at(image, 0, -2.6f)[0], 0.3, 1);
    assert_between(at(image, 0, -1.8f)[0], 0, 0);
    assert_contains(
        run_scene(HEAD "meshes: {a: {shape: loft, profile: [[0, 0], [1, 0]]}}", 1).errors,
        "`sections`");
}

static void copies_are_placed_tinted_and_moved(void **state) {
    (void)state;
    test_image image =
        draw(HEAD "meshes:\n"
                  "  box: {shape: box, size: 0.5}\n"
                  "  step: {shape: box, size: [2, 2, 1], position: [3, -3, 0]}\n"
                  "objects:\n"
                  "  - {mesh: box, material: white, position: [0, 3, 0], tint: '#ff0000',\n"
                  "     grid: {count: [3, 1, 1], spacing: 2}}\n"
                  "  - {mesh: box, material: white, on: step, positions: [[3, 0, 0], [1, 0, 0]]}\n"
                  "  - position: [-3, -3, 0]\n"
                  "    motion: {velocity: [0, 60, 0]}\n"
                  "    objects: [{mesh: box, material: white, position: [1, 0, 0]}]\n",
             3);
    for (int x = -2; x <= 2; x += 2)
        assert_memory_equal(at(image, (float)x, 3), ((float[]){1, 0, 0}), 3 * sizeof(float));
    assert_between(at(image, 3, -2)[0], 1, 1);
    assert_between(at(image, 1, 0)[0], 0, 0);
    assert_between(at(image, -2, -1)[0], 1, 1);
    assert_between(at(image, -2, -3)[0], 0, 0);
}

static void joints_move_their_parts(void **state) {
    (void)state;
    const char *scene =
        HEAD "meshes:\n"
             "  arm:\n"
             "    period: 0.1\n"
             "    parts: [{shape: box, position: [-2, 0, 0]},\n"
             "            {shape: box, position: [2, 0, 0], joint: {slide: [0, 3, 0]}}]\n"
             "objects: [{mesh: arm, material: white}]\n";
    test_image first = draw(scene, 1), later = draw(scene, 4);
    assert_between(at(first, -2, 0)[0] + at(later, -2, 0)[0], 2, 2);
    assert_between(test_share_brighter(later, first, 0.5f), 0.005, 64.0 / 4096);
}

static void textures_come_from_patterns_and_files(void **state) {
    (void)state;
    const char *format = "scene: 1\ncameras: {main: {position: [0, 0, 9], height: 8}}\n"
                         "textures: {image: %s}\n"
                         "materials: {painted: {color_texture: image}}\n"
                         "meshes: {card: {shape: card, size: 8}}\n"
                         "objects: [{mesh: card, material: painted}]\n";
    const char *checker = "{pattern: checker, repeat: 2, colors: [[1, 0, 0], [0, 0, 1]]}";
    for (int i = 0; i < 2; i++) {
        test_image image =
            draw(tw_format(test_arena(), format, i ? "{file: copy.png}" : checker), 1);
        assert_between(at(image, -2, 2)[0], 1, 1);
        assert_between(at(image, 2, 2)[2], 1, 1);
        test_run_ok("cp out.png copy.png");
    }
}

static void zero_is_not_taken_for_a_default(void **state) {
    (void)state;
    test_image image = draw("scene: 1\ncameras: {main: {position: [0, 0, 9], height: 8}}\n"
                            "materials: {white: {}, none: {color: [0, 0, 0, 0]}}\n"
                            "meshes: {box: {shape: box}}\n"
                            "objects: [{mesh: box, material: none},\n"
                            "          {mesh: box, material: white, position: [2, 0, 0],\n"
                            "           tint: '#00000000'}]\n",
                            1);
    assert_between(test_mean_luminance(image), 0, 0);
}

static void a_file_as_windows_saves_it_gives_the_same_picture(void **state) {
    (void)state;
    test_image clean =
        draw(HEAD "meshes: {box: {shape: box}}\nobjects: [{mesh: box, material: white}]\n", 1);
    test_run_ok("printf '\\357\\273\\277' >saved.yaml && sed 's/$/\\r/' scene.yaml >>saved.yaml");
    test_image saved = draw(test_read(test_path("saved.yaml"), NULL), 1);
    assert_between(at(saved, 0, 0)[0], 1, 1);
    assert_between(test_greatest_difference(clean, saved), 0, 0);
}

static void a_file_extends_another_in_its_own_folder(void **state) {
    (void)state;
    test_write("base/meshes.yaml", HEAD "meshes: {box: {shape: box}}\n");
    test_write("base/day.yaml",
               "scene: 1\nextends: meshes.yaml\nobjects: [{mesh: box, material: white}]\n");
    test_image image =
        draw("scene: 1\nextends: base/day.yaml\nmaterials: {white: {color: [0, 1, 0]}}\n", 1);
    assert_memory_equal(at(image, 0, 0), ((float[]){0, 1, 0}), 3 * sizeof(float));
}

static void assert_refused(const char *scene, const char *place, const char *message) {
    test_result result = run_scene(scene, 1);
    assert_contains(result.errors, place);
    assert_contains(result.errors, message);
    assert_int_equal(result.status, 1);
}

static void faults_are_located(void **state) {
    (void)state;
    assert_refused("", "scene.yaml", "[not-a-scene]");
    assert_refused("scene: 1\nextends: scene.yaml\n", "scene.yaml:2:10", "extend itself");
    assert_refused(HEAD "meshes: {box: {shape: bocks}}\n", "scene.yaml:4:23", "bocks");
    assert_refused(HEAD "meshes: {box: }\n", "scene.yaml:4:", "[scene-needs]");
    assert_refused(HEAD "meshes: {box: {shape: box}}\nobjects: [{mesh: box, material: whiet}]\n",
                   "scene.yaml:5:33", "did you mean 'white'");
    assert_refused(HEAD "objects: [{model: none.gltf}]\n", "scene.yaml:4:19", "[bad-model]");
    assert_refused(HEAD "textures: {a: {file: scene.yaml}}\n", "scene.yaml:4:22", "[bad-image]");
    assert_refused(HEAD "lights: [{grid: {count: [9, 9, 9]}}]\n", "scene.yaml:4:10",
                   "[scene-too-large]");
    assert_refused(HEAD "lights: [{grid: {count: [999999, 999999, 999999]}}]\n", "scene.yaml:4:10",
                   "[scene-too-large]");
    assert_refused("scene: 1\ncameras: {main: {near: 5, far: 2}}\n", "scene.yaml:2:11",
                   "far distance");
    assert_refused("scene: 1\ncameras: {main: {near: 0}}\n", "scene.yaml:2:24", "above 0");
    assert_refused(HEAD "lights: [{position: [0,5, 0.2, 1]}]\n", "scene.yaml:4:22", "0.5");
    assert_refused(HEAD "lights: [{color: [0,5, 0.2, 1]}]\n", "scene.yaml:4:19", "0.5");
}

#ifdef TW_HAS_ASSIMP
static void gltf_models_are_drawn_with_their_textures(void **state) {
    (void)state;
    const char *format = HEAD "objects: [{model: " MODELS "%s, fit: 4, position: [0, -2, 0]}]\n";
    test_image plain =
        draw(tw_format(test_arena(), format, "BoxTextured-glTF/BoxTextured.gltf"), 1);
    assert_between(test_mean_luminance(plain), 0.05, 0.24); // a white box would give 0.25
    test_image binary =
        draw(tw_format(test_arena(), format, "BoxTextured-glTF-Binary/BoxTextured.glb"), 1);
    assert_between(test_greatest_difference(plain, binary), 0, 0.01);
}

// Those that are broken on purpose, or are empty.
static bool is_unusable(const char *path) {
    static const char *const marks[] = {
        "/BoxWithInfinites", "/AllIndicesOutOfRange", "/MissingBin/", "/RecursiveNodes/",
        "/SchemaFailures/",  "/TestNoRootNode/",      "/issue_3269/", "/wrongTypes/"};
    for (size_t i = 0; i < TW_COUNT(marks); i++)
        if (strstr(path, marks[i]))
            return true;
    return false;
}

// One scene names all the good models, and another all the rest, one a line.
static void every_gltf_test_model_loads_or_is_refused_at_its_line(void **state) {
    (void)state;
    char *paths = tw_format(test_arena(), "%s",
                            test_run_ok("find " MODELS " -name '*.gltf' -o -name '*.glb'").output);
    const char *scenes[2] = {HEAD "objects:\n", HEAD "objects:\n"};
    uint32_t counts[2] = {0};
    for (const char *path = strtok(paths, "\n"); path; path = strtok(NULL, "\n")) {
        bool bad = is_unusable(path);
        scenes[bad] = tw_format(test_arena(), "%s  - {model: '%s', fit: 4}\n", scenes[bad], path);
        counts[bad]++;
    }
    assert_true(counts[0] >= 30 && counts[1] >= 10);
    assert_between(test_mean_luminance(draw(scenes[0], 1)), 0.02, 1);
    test_result result = run_scene(scenes[1], 1);
    assert_int_equal(result.status, 1);
    for (uint32_t i = 0; i < counts[1]; i++)
        assert_contains(result.errors, tw_format(test_arena(), "scene.yaml:%u:14: error", 5 + i));
}

// Each of the eight has the same outline, with points or with some kind of lines.
static void models_of_points_and_lines_are_drawn(void **state) {
    (void)state;
    const int modes[] = {0, 1, 2, 3, 7, 8, 9, 10};
    for (size_t i = 0; i < TW_COUNT(modes); i++) {
        // Its lower left corner is in the middle, and its lines are four pixels wide.
        test_image image = draw(
            tw_format(test_arena(),
                      HEAD
                      "objects: [{material: white, position: [25, 25, 0], scale: 50, model: " MODELS
                      "glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_%02d.gltf}]\n",
                      modes[i]),
            1);
        assert_between(at(image, 2, 0)[0], 0.3, 1);
        assert_between(at(image, 0, 2)[0], 0.3, 1);
        assert_between(at(image, 2, 2)[0] + at(image, -2, 0)[0], 0, 0);
    }
}

// The glTF 1 box has lost the 33 carriage returns of its shaders.
static void a_binary_model_that_is_cut_short_says_so(void **state) {
    (void)state;
    assert_refused(HEAD "objects: [{model: " MODELS
                        "../glTF/BoxTextured-glTF-Binary/BoxTextured.glb}]\n",
                   "scene.yaml:4:19", "shorter than its header says");
}

// A strip, 1 wide and 2 high, whose upper half bends at its middle. Its skin centres it.
static void a_model_plays_its_animation(void **state) {
    (void)state;
    const char *format = HEAD "objects: [{model: " MODELS "simple_skin/simple_skin.gltf,\n"
                              "           material: white, %s}]\n";
    test_image rest = draw(tw_format(test_arena(), format, "position: [-0.5, 0, 0]"), 1);
    float most_moved = 0;
    for (uint32_t frames = 1; frames <= 3; frames++) {
        test_image posed = draw(tw_format(test_arena(), format, "animation: 0, pace: 50"), frames);
        assert_between(at(posed, 0, 0.2f)[0], 0.9, 1);
        most_moved = fmaxf(most_moved, test_share_brighter(rest, posed, 0.5f));
    }
    assert_between(most_moved * 64, 0.3, 1); // in square metres
    assert_refused(tw_format(test_arena(), format, "animation: walk"), "scene.yaml:4:19",
                   "no animation 'walk', only 0");
}
#endif

#ifdef TW_HAS_TURBOJPEG
static void a_jpeg_is_a_texture_too(void **state) {
    (void)state;
    test_image image =
        draw("scene: 1\ncameras: {main: {position: [0, 0, 9], height: 8}}\n"
             "textures: {image: {file: " MODELS "ClearCoat-glTF/PlasticWrap_normals.jpg}}\n"
             "materials: {painted: {color_texture: image}}\n"
             "meshes: {card: {shape: card, size: 8}}\n"
             "objects: [{mesh: card, material: painted}]\n",
             1);
    assert_between(at(image, 0, 0)[0], 0.1, 0.4); // a normal map is mostly blue
    assert_between(at(image, 0, 0)[2], 0.8, 1);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_face_outward),
        cmocka_unit_test(a_lone_number_stands_for_a_vector),
        cmocka_unit_test(lofts_and_terrain_follow_their_profiles),
        cmocka_unit_test(copies_are_placed_tinted_and_moved),
        cmocka_unit_test(joints_move_their_parts),
        cmocka_unit_test(textures_come_from_patterns_and_files),
        cmocka_unit_test(zero_is_not_taken_for_a_default),
        cmocka_unit_test(a_file_as_windows_saves_it_gives_the_same_picture),
        cmocka_unit_test(a_file_extends_another_in_its_own_folder),
        cmocka_unit_test(faults_are_located),
#ifdef TW_HAS_ASSIMP
        cmocka_unit_test(gltf_models_are_drawn_with_their_textures),
        cmocka_unit_test(every_gltf_test_model_loads_or_is_refused_at_its_line),
        cmocka_unit_test(models_of_points_and_lines_are_drawn),
        cmocka_unit_test(a_binary_model_that_is_cut_short_says_so),
        cmocka_unit_test(a_model_plays_its_animation),
#endif
#ifdef TW_HAS_TURBOJPEG
        cmocka_unit_test(a_jpeg_is_a_texture_too),
#endif
    };
    return cmocka_run_group_tests(tests, compile_frame, NULL);
}
