// The stages through `run`, `report`, `extract` and shards.
#include "tests/images.h"

#define DATA "$SOURCE/tests/stages/data/"

static test_image draw(const char *pack, const char *flags) {
    test_run_ok("tilewright run %s --validate --extent 64x48 %s -o out.png", pack, flags);
    return test_read_png("out.png");
}

static void the_scene_is_drawn_through_tessellation(void **state) {
    (void)state;
    const char *warnings =
        test_run_ok("tilewright compile " DATA "world.yaml -p adreno-640 -o world.pack").errors;
    assert_contains(warnings, "pass 'world' tessellates, so Adreno draws it in main memory");
    const test_image plain = draw("world.pack", "--scale render=0.5");
    const test_image tessellated =
        draw("world.pack", "--scale render=0.5 --set tessellated=true --rotate 90");
    assert_between(test_mean_luminance(plain), 0.1, 0.9);
    // A few pixels at edges may fall to the other triangle.
    assert_between(test_share_brighter(plain, tessellated, 0.01f) +
                       test_share_brighter(tessellated, plain, 0.01f),
                   0, 0.02);
}

static void a_fullscreen_pass_runs_a_geometry_stage(void **state) {
    (void)state;
    test_write("mirror.yaml",
               "tilewright: 1\nresources:\n  out: {import: present, format: R8G8B8A8_UNORM}\n"
               "  eyes: {layers: 2, export: true}\n"
               "shaders: {mirror: {geometry: " TW_SOURCE_DIR "/tests/stages/data/mirror.geom,\n"
               "                   fragment: " TW_SOURCE_DIR "/tests/stages/data/uv.frag}}\n"
               "passes: [{name: eyes, fullscreen: mirror, color: eyes},\n"
               "         {name: show, fullscreen: mirror, color: out}]\n");
    test_run_ok("tilewright compile mirror.yaml -p desktop -o mirror.pack");
    const test_image image = draw("mirror.pack", "--rotate 270");
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            assert_between(test_texel(image, x, y)[0] - (1 - (x + 0.5) / 64), -0.004, 0.004);
            assert_between(test_texel(image, x, y)[1] - (y + 0.5) / 48, -0.004, 0.004);
        }
    }
}

static void a_report_has_columns_for_the_stages_of_its_pack(void **state) {
    (void)state;
    test_run_ok("tilewright compile " DATA "boxes.yaml -p desktop -o boxes.pack");
    assert_contains(
        test_run_ok("tilewright report boxes.pack --format csv --table variants").output,
        ",vertex_bytes,tess_control_bytes,tess_evaluation_bytes,geometry_bytes,"
        "task_bytes,mesh_bytes,fragment_bytes,compute_bytes,bytes");
    assert_contains(test_run_ok("tilewright report boxes.pack --format csv --table files").output,
                    "box,task,box.task");
    test_run_ok(
        "tilewright extract boxes.pack --shader box --set kind=task --stage task -o task.spv");
    assert_contains(test_run_ok("spirv-dis task.spv").output, "OpEntryPoint TaskEXT");
    assert_contains(
        test_run("tilewright extract boxes.pack --shader box --stage geometry --as msl -o x")
            .errors,
        "[cannot-translate]");
}

static void shards_give_the_pack_of_one_build(void **state) {
    (void)state;
    test_run_ok(
        "for frame in boxes rays; do\n"
        "  build() { tilewright compile " DATA "$frame.yaml -p desktop \"$@\"; }\n"
        "  build -o whole.pack --no-cache && build --shard 1/2 --cache one &&\n"
        "  build --shard 2/2 --cache two &&\n"
        "  build -o joined.pack --cache own --cache one --cache two 2>&1 | grep ' 0 compiled' &&\n"
        "  cmp whole.pack joined.pack || exit 1\n"
        "done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_is_drawn_through_tessellation),
        cmocka_unit_test(a_fullscreen_pass_runs_a_geometry_stage),
        cmocka_unit_test(a_report_has_columns_for_the_stages_of_its_pack),
        cmocka_unit_test(shards_give_the_pack_of_one_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
