// Calls from where they can't run, and calls without a graph.
#include "tests/runtime/dry_run.h"

#define BAD TW_RESULT_INVALID_ARGUMENT

static uint32_t meddlings;

static void meddle(void) {
    const tw_output_desc output = {sizeof output, {8, 8}, VK_FORMAT_B8G8R8A8_UNORM};
    assert_fails(tw_graph_resize(dry.graph, &output), TW_RESULT_OUT_OF_ORDER, "tw_graph_resize");
    assert_fails(tw_graph_reload(dry.graph, dry.pack), TW_RESULT_OUT_OF_ORDER, "tw_graph_reload");
    assert_fails(tw_graph_begin_frame(dry.graph, NULL), TW_RESULT_OUT_OF_ORDER,
                 "inside a callback");
    tw_graph_idle(dry.graph);
    tw_graph_forget_image(dry.graph, dry.screen);
    tw_graph_destroy(dry.graph);
    const char *said = take_messages();
    assert_contains(said, "tw_graph_idle");
    assert_contains(said, "tw_graph_forget_image");
    assert_contains(said, "tw_graph_destroy");
    meddlings++;
}

static tw_result in_pass(void *user, const tw_pass_context *context) {
    (void)user, (void)context;
    meddle();
    return TW_RESULT_OK;
}

static tw_result after_step(void *user, const tw_step_context *context) {
    (void)user, (void)context;
    meddle();
    return TW_RESULT_OK;
}

static void a_callback_cannot_change_what_is_being_recorded(void **state) {
    (void)state;
    dry_open("engine", "desktop");
    dry.desc.on_pass = in_pass;
    dry.desc.after_step = after_step;
    assert_ok(dry_create());
    meddlings = 0;
    assert_ok(dry_frame());
    assert_true(meddlings > dry.frame->step_count);
    assert_ok(dry_frame());
    assert_false(dry.frame->last_abandoned);
}

static tw_result on_shader(void *user, const tw_pack *pack, tw_shader_id shader,
                           tw_shader_setup *setup) {
    (void)user, (void)pack, (void)shader, (void)setup;
    if (dry.graph) {
        meddle();
        assert_fails(tw_graph_record(dry.graph, dry.commands), TW_RESULT_OUT_OF_ORDER, "recording");
    }
    return TW_RESULT_OK;
}

static void a_callback_cannot_change_what_is_being_built(void **state) {
    (void)state;
    dry_open("engine", "desktop");
    dry.desc.on_shader = on_shader;
    assert_ok(dry_create());
    meddlings = 0;
    assert_ok(tw_graph_reload(dry.graph, dry.pack));
    assert_true(meddlings > 0);
    assert_ok(dry_frame());
}

static void reload_on_a_miss(void *user, tw_result result, const char *text) {
    (void)text;
    if (result != TW_RESULT_OUT_OF_ORDER)
        *(tw_result *)user = tw_graph_reload(dry.graph, dry.pack);
}

static void a_message_cannot_reload_under_a_pipeline_that_is_being_added(void **state) {
    (void)state;
    tw_result reloaded = TW_RESULT_OK;
    const tw_text file = compile_pack("\"$DATA/engine.yaml\" -p mali-g76");
    const tw_pack_desc desc = {sizeof desc, file.data,        file.size,
                               NULL,        reload_on_a_miss, &reloaded};
    assert_ok(tw_pack_open(&desc, &dry.pack));
    dry.desc = fake_graph_desc(dry.pack);
    assert_ok(dry_create());
    const tw_pipeline_desc stripped = paint_desc("scene", "MODE=BLACK");
    tw_pipeline_id id;
    assert_int_equal(tw_graph_add_pipeline(dry.graph, &stripped, &id), TW_RESULT_MISSING_VARIANT);
    assert_int_equal(reloaded, TW_RESULT_OUT_OF_ORDER);
}

static void no_call_needs_a_graph_to_fail(void **state) {
    (void)state;
    const tw_id_kind any = TW_ID_PASS;
    const tw_pipeline_desc pipeline = {sizeof pipeline};
    tw_resource_info resource = {sizeof resource};
    tw_shader_code code = {sizeof code};
    const tw_result results[] = {
        tw_graph_resize(NULL, &(tw_output_desc){sizeof(tw_output_desc), {8, 8}}),
        tw_graph_reload(NULL, NULL),
        tw_graph_set_option(NULL, 1, 1),
        tw_graph_set_options(NULL, "a=1"),
        tw_graph_set_scale(NULL, 1, 1),
        tw_graph_set_callback(NULL, 1, NULL, NULL),
        tw_graph_skip_pass(NULL, 1, true),
        tw_graph_import(NULL, 1, &(tw_import_desc){sizeof(tw_import_desc)}),
        tw_graph_resource(NULL, 1, &resource),
        tw_graph_get_statistics(NULL, &(tw_graph_statistics){sizeof(tw_graph_statistics)}),
        tw_graph_begin_frame(NULL, NULL),
        tw_graph_bind_present(NULL, dry.screen),
        tw_graph_record(NULL, dry.commands),
        tw_graph_record_steps(NULL, dry.commands, 0, 1),
        tw_graph_allocate_constants(NULL, 4, &(tw_constants){0}),
        tw_graph_read_back(NULL, 1, &(tw_read_back_info){sizeof(tw_read_back_info)}),
        tw_graph_step_time(NULL, 0, &(double){0}),
        tw_graph_add_pipeline(NULL, &pipeline, &(tw_pipeline_id){0}),
        tw_graph_set_keywords(NULL, 1, ""),
        tw_graph_load_code(NULL, &pipeline, &code),
        tw_graph_warm_up(NULL, "", 0),
        tw_pass_use(NULL, 0, &resource),
        tw_pass_find_use(NULL, "a", &resource),
        tw_pass_bind_pipeline(NULL, 1, NULL),
        tw_step_output(NULL, 0, &resource, NULL),
        tw_pack_check_device(NULL, &(tw_adapter_desc){sizeof(tw_adapter_desc)}),
        tw_pack_prepare_device(NULL, &(tw_adapter_desc){sizeof(tw_adapter_desc)}, NULL, NULL),
        tw_pack_choose((tw_pack *[]){NULL}, 1, &(tw_adapter_desc){sizeof(tw_adapter_desc)},
                       &(uint32_t){0}),
    };
    for (size_t i = 0; i < TW_COUNT(results); i++)
        assert_int_equal(results[i], BAD);
    const void *const nothings[] = {
        tw_graph_pack(NULL),
        tw_graph_pass(NULL, 1),
        tw_graph_pass_form(NULL, 1, 0),
        tw_graph_step(NULL, 0),
        tw_graph_pipeline(NULL, 1),
        tw_graph_set_layout(NULL, 1, 0),
        tw_pack_requirements(NULL),
        tw_pack_name(NULL, any, 1),
        tw_pack_option(NULL, 1),
        tw_pack_scale(NULL, 1),
        tw_pack_shader(NULL, 1),
        tw_pack_keyword(NULL, 1, 0),
        tw_pack_binding(NULL, 1, 0),
        tw_pack_input(NULL, 1, 0),
        tw_pack_feature(NULL, 0),
        tw_pack_format(NULL, 0),
        tw_graph_constant_buffer(NULL),
    };
    for (size_t i = 0; i < TW_COUNT(nothings); i++)
        assert_null(nothings[i]);
    assert_int_equal(tw_pack_count(NULL, any), 0);
    assert_int_equal(tw_pack_id(NULL, any, 0), TW_NO_ID);
    assert_int_equal(tw_pack_find(NULL, any, "a"), TW_NO_ID);
    assert_int_equal(tw_graph_write_usage(NULL, NULL, 0), 0);
    tw_graph_idle(NULL);
    tw_graph_forget_image(NULL, dry.screen);
    tw_graph_free_code(NULL, &code);
    tw_pass_feedback_barrier(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_callback_cannot_change_what_is_being_recorded),
        DRY_TEST(a_callback_cannot_change_what_is_being_built),
        DRY_TEST(a_message_cannot_reload_under_a_pipeline_that_is_being_added),
        DRY_TEST(no_call_needs_a_graph_to_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
