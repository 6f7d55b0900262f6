// Which frames draw straight into a pre-rotated screen, and what their callbacks are told.
#include "tests/runtime/dry_run.h"

static const float identity[] = {1, 0, 0, 1}, quarter[] = {0, 1, -1, 0};

static struct {
    tw_pass_context context;
    tw_pass_info info;
    tw_resource_info target;
} told;

static tw_result listen(void *user, const tw_pass_context *context) {
    (void)user;
    told.context = *context;
    told.info = *context->pass;
    told.target = (tw_resource_info){sizeof told.target};
    return tw_pass_use(context, 0, &told.target);
}

// Gives the render passes of a frame.
static uint32_t draw_turned(uint32_t turns) {
    const tw_output_desc output = {sizeof output,
                                   {turns % 2 ? 32 : 64, turns % 2 ? 64 : 32},
                                   .transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << turns};
    assert_ok(tw_graph_resize(dry.graph, &output));
    assert_ok(dry_import());
    fake.log[0] = '\0';
    assert_ok(dry_frame());
    assert_int_equal(dry.frame->extent.width, 64);
    return fake_logged("begin render pass");
}

static void start(const char *frame, uint32_t flags, const char *watched) {
    dry_open(frame, "mali-g76");
    dry.desc.flags = flags;
    assert_ok(dry_create());
    assert_ok(tw_graph_set_callback(dry.graph, tw_id(watched), listen, NULL));
}

static void a_fullscreen_pass_turns_without_knowing(void **state) {
    (void)state;
    start("scaled", 0, "show");
    const uint32_t upright = draw_turned(0);
    assert_int_equal(draw_turned(1), upright);
    assert_false(dry.frame->has_intermediate);
    assert_memory_equal(told.context.rotation, identity, sizeof identity);
    assert_int_equal(told.info.quarter_turns, 0);
    assert_int_equal(told.info.extent.width, 64);
    assert_int_equal(told.context.area.extent.width, 64);
    assert_int_equal(told.target.extent.width, 64);
}

static void a_callback_draws_an_upright_intermediate(void **state) {
    (void)state;
    start("engine", 0, "badge");
    const uint32_t upright = draw_turned(0), form = told.info.form;
    assert_int_equal(draw_turned(1), upright + 1);
    assert_true(dry.frame->has_intermediate);
    assert_int_equal(dry.frame->first_present_step, dry.frame->step_count - 1);
    assert_memory_equal(told.context.rotation, identity, sizeof identity);
    assert_int_equal(told.info.form, form);
    assert_true(told.target.image != dry.screen);
    assert_ok(tw_graph_begin_frame(dry.graph, NULL));
    assert_fails(tw_graph_record(dry.graph, dry.commands), TW_RESULT_UNBOUND_IMPORT,
                 "bind_present");
}

static size_t vertex_bytes(void) {
    const tw_pipeline_desc desc = paint_desc("badge", "");
    tw_shader_code code = {sizeof code, VK_SHADER_STAGE_VERTEX_BIT};
    assert_ok(tw_graph_load_code(dry.graph, &desc, &code));
    tw_graph_free_code(dry.graph, &code);
    return code.bytes;
}

static void a_callback_that_is_ready_for_it_turns(void **state) {
    (void)state;
    start("engine", TW_GRAPH_TURN_CALLBACKS, "badge");
    const uint32_t upright = draw_turned(0), form = told.info.form;
    const size_t plain_bytes = vertex_bytes();
    assert_int_equal(draw_turned(1), upright);
    assert_memory_equal(told.context.rotation, quarter, sizeof quarter);
    assert_memory_equal(&told.context.area, (&(VkRect2D){{30, 0}, {2, 4}}), sizeof(VkRect2D));
    assert_int_not_equal(told.info.form, form);
    assert_true(told.target.image == dry.screen);
    assert_true(vertex_bytes() > plain_bytes);
}

static void turning_compiles_only_the_screens_passes_and_only_once(void **state) {
    (void)state;
    start("engine", TW_GRAPH_TURN_CALLBACKS, "badge");
    const tw_pipeline_desc desc = paint_desc("scene", "");
    tw_pipeline_id id;
    assert_ok(tw_graph_add_pipeline(dry.graph, &desc, &id));
    VkPipeline scene = tw_graph_pipeline(dry.graph, id)->pipeline;
    const uint32_t compiled = statistics_of(dry.graph).compiled_pipelines;
    for (uint32_t turns = 0; turns < 8; turns++)
        draw_turned(turns % 4);
    assert_int_equal(statistics_of(dry.graph).compiled_pipelines, compiled + 3); // of `show`
    assert_true(tw_graph_pipeline(dry.graph, id)->pipeline == scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_fullscreen_pass_turns_without_knowing),
        DRY_TEST(a_callback_draws_an_upright_intermediate),
        DRY_TEST(a_callback_that_is_ready_for_it_turns),
        DRY_TEST(turning_compiles_only_the_screens_passes_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
