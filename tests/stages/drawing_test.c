// Draws data/boxes.yaml with each kind of graphics pipeline.
#include "tests/pixels/rig.h"
#include "tests/testing.h"

#include <stdlib.h>

enum { WIDTH = 16, HEIGHT = 8 };

typedef struct kind {
    const char *name;
    uint32_t count; // of vertices; 0 for one workgroup
    uint32_t blue;  // that its stages make of the 10 in the buffer
    uint32_t local_size;
} kind;

static const kind vertex_kinds[] = {
    {"geometry", 1, 10}, {"tessellation", 4, 10 + 11 + 12 + 13}, {"both", 4, 146}};
static const kind mesh_kinds[] = {{"mesh", 0, 10, 4}, {"task", 0, 10 + 11, 2}};

typedef struct drawing {
    const kind *kind;
    tw_pipeline_id pipeline;
} drawing;

static tw_result draw(void *user, const tw_pass_context *context) {
    const drawing *box = user;
    const tw_pipeline_info *info;
    assert_int_equal(tw_pass_bind_pipeline(context, box->pipeline, &info), TW_RESULT_OK);
    assert_int_equal(info->local_size[0], box->kind->local_size);
    if (box->kind->count)
        vkCmdDraw(context->commands, box->kind->count, 1, 0, 0);
    else
        ((PFN_vkCmdDrawMeshTasksEXT)vkGetDeviceProcAddr(
            rig_gpu()->device, "vkCmdDrawMeshTasksEXT"))(context->commands, 1, 1, 1);
    return TW_RESULT_OK;
}

static void expect_box(rig *playing, const kind *drawn) {
    const uint32_t *picture = rig_look(playing, "out");
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            const bool inside = x >= 2 && x < 10 && y >= 1 && y < 5;
            const uint32_t wanted = inside ? (x - 2) | (y - 1) << 8 | drawn->blue << 16 : 0;
            if ((picture[y * WIDTH + x] & 0xFFFFFF) != wanted)
                fail_msg("%s: (%u, %u) is %08x, not %06x", drawn->name, x, y,
                         picture[y * WIDTH + x], wanted);
        }
    }
}

static const char *const boxes = TW_SOURCE_DIR "/tests/stages/data/boxes.yaml";

static const char *tiler(void) {
    return test_write("tiler.yaml",
                      "extends: mali-g610\nstages: [tessellation, geometry, task, mesh]\n");
}

// One id serves every kind, as the options change the shader's stages under it.
static void play(const kind *kinds, size_t count, rig_options options, uint32_t samples) {
    options.turns_callbacks = true;
    rig *playing = rig_start(boxes, &options, (VkExtent2D){WIDTH, HEIGHT});
    tw_graph *graph = rig_graph(playing);
    drawing box = {0};
    const VkPipelineTessellationStateCreateInfo quads = {.patchControlPoints = 4};
    const tw_pipeline_desc desc = {sizeof desc, tw_id("box"), tw_id("box"), .tessellation = &quads};
    assert_int_equal(tw_graph_set_callback(graph, desc.pass, draw, &box), TW_RESULT_OK);
    for (box.kind = kinds; box.kind < kinds + count; box.kind++) {
        const char *setting =
            tw_format(test_arena(), "kind=%s samples=%u", box.kind->name, samples);
        assert_int_equal(tw_graph_set_options(graph, setting), TW_RESULT_OK);
        assert_int_equal(tw_graph_add_pipeline(graph, &desc, &box.pipeline), TW_RESULT_OK);
        rig_record(playing);
        rig_record(playing);
        rig_finish(playing);
        expect_box(playing, box.kind);
        const bool merged =
            tw_graph_pass(graph, desc.pass)->step == tw_graph_pass(graph, tw_id("show"))->step;
        assert_true(samples > 1 || merged == (options.platform[0] == '/'));
    }
    rig_stop(playing);
}

static void play_every_way(const kind *kinds, size_t count) {
    play(kinds, count, (rig_options){"desktop", .backend = TW_BACKEND_DYNAMIC}, 1);
    play(kinds, count, (rig_options){tiler(), .screen = {1}, .in_pieces = true}, 1);
    play(kinds, count, (rig_options){tiler(), .screen = {2}}, 4);
    play(kinds, count, (rig_options){tiler(), .screen = {3}, .debug = true}, 1);
}

static void tessellation_and_geometry_stages_draw(void **state) {
    (void)state;
    play_every_way(vertex_kinds, TW_COUNT(vertex_kinds));
}

static void task_and_mesh_stages_draw(void **state) {
    (void)state;
    play_every_way(mesh_kinds, TW_COUNT(mesh_kinds));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tessellation_and_geometry_stages_draw)};
    const struct CMUnitTest mesh_tests[] = {cmocka_unit_test(task_and_mesh_stages_draw)};
    int failures = cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
    // scripts/test-sdk sets this. Debian 12's lavapipe has no mesh stages.
    if (getenv("TILEWRIGHT_TEST_MESHES"))
        failures += cmocka_run_group_tests(mesh_tests, rig_open_device, rig_close_device);
    return failures;
}
