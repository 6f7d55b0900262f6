// tilewright bake, and how `run` finds, checks and caches a bake.
#include "tests/images.h"

#include <math.h>
#include <string.h>

#define SCENE                                                                                  \
    "scene: 1\ntexture_size: 8\ncameras: {main: {position: [3, 3, 6], target: [0, 1, 0]}}\n"   \
    "lighting: {sun: {lux: 3}}\n"                                                              \
    "textures: {check: {pattern: checker, colors: [0.2, 0.9]}}\n"                              \
    "materials: {paint: {color: 0.6, color_texture: check}}\nmeshes: {box: {shape: box}}\n"    \
    "lights: [{position: [2, 2, 2], intensity: 4}]\n"                                          \
    "objects:\n  - {mesh: box, material: paint, position: [0, -0.5, 0], scale: [20, 1, 20]}\n" \
    "  - {mesh: box, material: paint, position: [0, 1, 0], scale: 2, tint: [1, 0.2, 0.2]}\n"   \
    "  - {mesh: box, material: paint, position: [3, 1, 0], motion: {spin: 10}}\n"              \
    "probes: {from: [-4, 0, -3], to: [4, 3, 3], spacing: 1, rays: 32, file: yard.probes}\n"

#define RUN "tilewright run frame.pack --extent 32x24 -o frame.png --scene "

// The layout that docs/global-illumination.md gives.
enum { HEADER_BYTES = 64, BRICK_BYTES = 83472, TRANSFER_AT = 8200, SOURCE_BYTES = 1536 };

static int set_up(void **state) {
    (void)state;
    test_write("yard.yaml", SCENE);
    test_write(
        "frame.yaml",
        "tilewright: 1\nuse: [<tw/lit.yaml>]\n"
        "resources: {backbuffer: {import: present}, depth: {depth: 24}}\n"
        "passes: [{name: all, color: [backbuffer], depth: depth, draw: {shader: lit},\n"
        "          defines: {TW_PROBE_GI: 1}}]\n"
        "shaders: {lit: {keywords: {LIGHTS: null, SHADOWS: null, SKINNED: null,\n"
        "                           NORMAL_MAP: null, EMISSION: null, ALPHA_TEST: null}}}\n");
    test_run_ok("tilewright compile frame.yaml -p desktop -o frame.pack");
    test_run_ok("tilewright bake yard.yaml -j 1 && cp yard.probes good.probes");
    return 0;
}

static void assert_fails(const char *command, const char *words) {
    test_result result = test_run("%s", command);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, words);
}

static void threads_change_no_byte_and_no_device_is_needed(void **state) {
    (void)state;
    test_result result = test_run_ok(
        "VK_ICD_FILENAMES=none VK_DRIVER_FILES=none tilewright bake yard.yaml -j 5 -o five.probes");
    assert_contains(result.errors, "Baking 144 probes: 50%\n");
    assert_contains(result.errors, "100%\nWrote five.probes: 144 probes");
    test_run_ok("cmp five.probes good.probes");
    assert_string_equal(test_run_ok("tilewright bake yard.yaml -q -o five.probes").errors, "");
}

// The red of a face of the first probe, under a source.
static double transfer(const unsigned char *file, size_t source, size_t face) {
    const unsigned char *bytes =
        file + HEADER_BYTES + TRANSFER_AT + source * SOURCE_BYTES + face * 4;
    return ldexp(bytes[0] / 255.0, bytes[3] - 127);
}

// Over endless ground of albedo 0.5, what a surface that faces down shows has a closed form.
static void the_file_is_as_documented(void **state) {
    (void)state;
    test_write("plain.yaml", "scene: 1\nmaterials: {grey: {color: 0.5}}\ncompact_vertices: true\n"
                             "meshes: {ground: {shape: plane, size: 5000}}\n"
                             "objects: [{mesh: ground, material: grey, scale: [2, 1, 1]}]\n"
                             "probes: {from: [0, 0, 0], to: [2, 2, 2], rays: 8192}\n");
    test_run_ok("tilewright bake plain.yaml -o plain.probes");
    size_t size = 0;
    const unsigned char *file = (unsigned char *)test_read(test_path("plain.probes"), &size);
    assert_int_equal(size, HEADER_BYTES + BRICK_BYTES);
    assert_memory_equal(file, "TWPROBES\1\0\0\0", 12);
    assert_memory_equal(file + 24, ((float[]){1, 1, 1, 2}), 16);
    assert_memory_equal(file + HEADER_BYTES, "\1\0\0\0\0\0\0\0", 8);
    assert_between(transfer(file, 0, 1), 0.79,
                   0.81); // the zenith's weight is the root of the height
    assert_between(transfer(file, 1, 1), 0.19, 0.21);
    assert_between(transfer(file, 0, 4), 0.39, 0.41);
    assert_between(transfer(file, 4 + 44, 4) * 3.14159265, 0.49, 0.51);
    assert_between(transfer(file, 4 + 24, 4) * 3.14159265 / sqrt(0.5), 0.49, 0.51);
    assert_between(transfer(file, 4 + 44, 1), 0, 0);
}

static void an_alpha_test_lets_light_through(void **state) {
    (void)state;
    test_write(
        "roof.yaml",
        "scene: 1\ntextures: {net: {pattern: checker, colors: [[0, 0, 0, 0], [0, 0, 0, 1]]}}\n"
        "materials: {net: {color_texture: net, alpha_cutoff: 0.5, two_sided: true}}\n"
        "meshes: {roof: {shape: plane, size: 500, uv: metres}}\n"
        "objects: [{mesh: roof, material: net, position: [0, 9, 0]}]\n"
        "probes: {from: [0, 0, 0], to: [2, 2, 2], rays: 8192}\n");
    test_run_ok("tilewright bake roof.yaml -o roof.probes");
    assert_between(transfer((unsigned char *)test_read(test_path("roof.probes"), NULL), 0, 1), 0.37,
                   0.43);
}

static void a_damaged_bake_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"head -c 100000 good.probes > yard.probes", "is cut short [bad-bake]"},
        {"head -c 20 good.probes > yard.probes", "is cut short"},
        {"echo >> yard.probes", "has bytes past its end"},
        {": > yard.probes", "is not a bake of probes"},
        {"cp frame.pack yard.probes", "is not a bake of probes"},
        {"printf 9 | dd of=yard.probes bs=1 seek=8 conv=notrunc", "is from a later release"},
        {"printf 9 | dd of=yard.probes bs=1 seek=40 conv=notrunc", "has a damaged header"},
        {"printf 99 | dd of=yard.probes bs=1 seek=200000 conv=notrunc", "is damaged in brick 2"},
        {"rm yard.probes", "cannot read"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        test_run_ok("cp good.probes yard.probes && %s", cases[i][0]);
        test_result result = test_run(RUN "yard.yaml");
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, cases[i][1]);
        assert_contains(result.errors, "yard.yaml:13:");
        assert_contains(result.errors, "run: tilewright bake yard.yaml");
    }
    test_run_ok("cp good.probes yard.probes");
}

static void a_bake_of_another_scene_is_refused(void **state) {
    (void)state;
    static const char *const stale[] = {
        "s/scale: 2,/scale: 2.1,/",    "s/color: 0.6/color: 0.5/",     "s/0.2, 0.9/0.2, 0.8/",
        "s/shape: box/shape: sphere/", "s/intensity: 4/intensity: 5/", "s/from: .-4/from: [-3.9/",
        "s/, motion: {spin: 10}//"};
    for (size_t i = 0; i < TW_COUNT(stale); i++) {
        test_run_ok("sed '%s' yard.yaml > other.yaml", stale[i]);
        assert_fails(RUN "other.yaml", "[stale-bake]");
    }
    // The sun, the camera, what moves and the bake's quality are no part of it.
    test_run_ok("sed 's/lux: 3/lux: 5/; s/3, 3, 6/4, 3, 6/; s/.3, 1, 0./[2, 1, 3]/; s/32/64/' "
                "yard.yaml > other.yaml && " RUN "other.yaml --validate");
}

static void without_a_file_run_bakes_into_the_cache(void **state) {
    (void)state;
    const char *run = "XDG_CACHE_HOME=$PWD/kept " RUN "cached.yaml";
    test_run_ok(RUN "yard.yaml && sed 's/, file: yard.probes//' yard.yaml > cached.yaml");
    test_image from_file = test_read_png("frame.png");
    test_run_ok("%s && cmp kept/tilewright/probes/* good.probes", run);
    assert_between(test_greatest_difference(from_file, test_read_png("frame.png")), 0, 0);
    test_run_ok("ls -i kept/*/probes > before && %s && ls -i kept/*/probes | cmp - before", run);
    test_run_ok("truncate -s 999 kept/*/probes/* && %s && cmp kept/*/probes/* good.probes", run);
    test_run_ok("sed -i 's/rays: 32/rays: 16/' cached.yaml && %s", run);
    assert_int_equal(test_run("cmp kept/*/probes/* good.probes").status, 1);
    // A cache that cannot be written is only slower.
    assert_string_equal(test_run_ok("XDG_CACHE_HOME=$PWD/before " RUN "cached.yaml").errors, "");
}

static void bad_settings_are_refused_and_the_old_bake_stays(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/^probes/d", "a scene with `probes`"},
        {"s/, file: yard.probes//", "or --output"},
        {"s/to: .4, 3, 3./to: [4, 0, 3]/", "greater on every axis"},
        {"s/from: .-4, 0, -3., //", "a corner `from`"},
        {"s/spacing: 1/spacing: 0.01/", "[scene-too-large]"},
        {"s/to: .4, 3, 3./to: [1e30, 1e30, 1e30]/", "error"},
        {"s/rays: 32/rays: 3/", "16"},
        {"s/rays:/ray:/", "did you mean 'rays'"},
        {"s/yard.probes/other.yaml/", "other.yaml"},
        {"s/yard.probes/nowhere\\/yard.probes/", "cannot write"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        test_run_ok("sed '%s' yard.yaml > other.yaml", cases[i][0]);
        assert_fails("tilewright bake other.yaml -q", cases[i][1]);
    }
    test_run_ok("cmp yard.probes good.probes");
    // The output is a new file, so whoever has the old one open keeps all of it.
    test_run_ok("ln yard.probes old.probes && sed 's/32/16/' yard.yaml > other.yaml && "
                "tilewright bake other.yaml && cmp old.probes good.probes && "
                "! cmp yard.probes good.probes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_no_byte_and_no_device_is_needed),
        cmocka_unit_test(the_file_is_as_documented),
        cmocka_unit_test(an_alpha_test_lets_light_through),
        cmocka_unit_test(a_damaged_bake_is_refused),
        cmocka_unit_test(a_bake_of_another_scene_is_refused),
        cmocka_unit_test(without_a_file_run_bakes_into_the_cache),
        cmocka_unit_test(bad_settings_are_refused_and_the_old_bake_stays)};
    return cmocka_run_group_tests(tests, set_up, NULL);
}
