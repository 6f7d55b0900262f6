// A request for a pipeline that fails leaves nothing behind, however often it is made.
#include "tests/runtime/dry_run.h"

static void start(void) {
    dry_open("engine", "mali-g76");
    assert_ok(dry_create());
}

// The first failure may add what others share, such as a layout or a line of the usage file.
static void expect_no_growth(tw_pipeline_desc desc, tw_result wanted, bool driver_fails) {
    long bytes = 0, objects = 0;
    for (uint32_t i = 0; i < 8; i++) {
        VkPipelineRasterizationStateCreateInfo distinct = {
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .depthBiasEnable = VK_TRUE,
            .depthBiasConstantFactor = (float)i + 1, .lineWidth = 1};
        desc.rasterization = &distinct;
        // Two shader modules come before the pipeline.
        fake.failing = driver_fails ? fake.creations + 3 : 0;
        tw_pipeline_id id;
        assert_fails(tw_graph_add_pipeline(dry.graph, &desc, &id), wanted, "");
        bytes = i ? bytes : heap.live_bytes;
        objects = i ? objects : fake.live_objects;
    }
    assert_int_equal(heap.live_bytes, bytes);
    assert_int_equal(fake.live_objects, objects);
}

static void a_pipeline_that_the_driver_refuses_leaves_nothing(void **unused) {
    (void)unused;
    start();
    tw_pipeline_desc desc = paint_desc("scene", NULL);
    tw_pipeline_id id;
    assert_ok(tw_graph_add_pipeline(dry.graph, &desc, &id));
    expect_no_growth(desc, TW_RESULT_OUT_OF_DEVICE_MEMORY, true);
}

static void a_request_that_the_pack_cannot_serve_leaves_nothing(void **unused) {
    (void)unused;
    start();
    expect_no_growth(paint_desc("scene", "MODE=BLACK"), TW_RESULT_MISSING_VARIANT, false);
    expect_no_growth(paint_desc("scene", "INVRET"), TW_RESULT_UNKNOWN_NAME, false);
    tw_pipeline_desc no_vertices = paint_desc("scene", NULL);
    no_vertices.vertex_input = NULL;
    expect_no_growth(no_vertices, TW_RESULT_LAYOUT_MISMATCH, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_pipeline_that_the_driver_refuses_leaves_nothing),
        DRY_TEST(a_request_that_the_pack_cannot_serve_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
