// Asking for variants: misses and their causes, usage files, warm-up, and what a reload keeps.
#include "tests/runtime/dry_run.h"

#include <string.h>

static tw_pipeline_id id;
static char usage[1024];

static tw_result add(const char *pass, const char *keywords) {
    const tw_pipeline_desc desc = paint_desc(pass, keywords);
    return tw_graph_add_pipeline(dry.graph, &desc, &id);
}

static uint32_t compiled(void) {
    return statistics_of(dry.graph).compiled_pipelines;
}

static void start(void) {
    dry_open("engine", "mali-g76");
    assert_ok(dry_create());
}

static tw_pack *open_stripped(const char *lines) {
    static uint32_t count;
    const char *file = test_write(tw_format(test_arena(), "%u.usage", count++), lines);
    tw_pack *pack;
    assert_ok(
        try_open_pack(compile_pack(tw_format(
                          test_arena(), "\"$DATA/engine.yaml\" -p mali-g76 --usage '%s'", file)),
                      &pack));
    return pack;
}

static void move_to(tw_pack *pack) {
    assert_int_equal(tw_graph_reload(dry.graph, pack), TW_RESULT_OK);
    tw_pack_close(dry.pack);
    dry.pack = pack;
}

static void an_equal_request_gives_the_same_id(void **state) {
    (void)state;
    start();
    assert_ok(add("scene", "INVERT BLUE=51"));
    const uint32_t first = id, before = compiled();
    assert_ok(add("scene", "BLUE=51,INVERT=1"));
    assert_int_equal(id, first);
    assert_int_equal(compiled(), before);
    assert_ok(add("scene", "INVERT BLUE=51 SWAP"));
    assert_int_not_equal(id, first);
    assert_int_equal(compiled(), before + 2); // merged, and not
}

static void a_miss_names_its_cause(void **state) {
    (void)state;
    start();
    assert_fails(add("scene", "MODE=BLACK"), TW_RESULT_MISSING_VARIANT, "the override 'mobile'");
    assert_int_equal(id, 0);
    assert_fails(add("scene", "INVERT BLUE=102"), TW_RESULT_OK,
                 "the rule 'INVERT implies BLUE < 102' removed this variant of 'paint'; its "
                 "declared fallback is used [fallback-variant]");
    const tw_pipeline_info *fallback = tw_graph_pipeline(dry.graph, id);
    assert_ok(add("scene", "INVERT BLUE=51"));
    assert_ptr_equal(tw_graph_pipeline(dry.graph, id)->pipeline, fallback->pipeline);
    assert_int_equal(statistics_of(dry.graph).missed_variants, 2);

    assert_fails(add("scene", "INVRT"), TW_RESULT_UNKNOWN_NAME, "has no keyword 'INVRT'");
    assert_fails(add("scene", "BLUE=3"), TW_RESULT_UNKNOWN_NAME, "has no value '3'");
    assert_fails(add("scene", "BLUE="), TW_RESULT_INVALID_ARGUMENT, "'BLUE='");
    assert_fails(add("show", NULL), TW_RESULT_UNKNOWN_NAME, "does not list the shader 'paint'");
    assert_fails(add("sceen", NULL), TW_RESULT_UNKNOWN_NAME, "scene");
}

static void recorded_usage_keeps_what_was_asked_for(void **state) {
    (void)state;
    start();
    assert_ok(add("scene", "INVERT MODE=DIM"));
    const size_t length = tw_graph_write_usage(dry.graph, usage, sizeof usage);
    assert_int_equal(length, strlen(usage));
    assert_contains(usage, "\npaint scene INVERT=1");
    char cut[30];
    assert_int_equal(tw_graph_write_usage(dry.graph, NULL, 0), length);
    assert_int_equal(tw_graph_write_usage(dry.graph, cut, sizeof cut), length);
    assert_int_equal(strlen(cut), sizeof cut - 1);

    move_to(open_stripped(usage));
    assert_ok(add("scene", "INVERT MODE=DIM"));
    assert_ok(dry_frame());
    assert_fails(add("scene", "MODE=DIM"), TW_RESULT_MISSING_VARIANT, "the usage file");

    // The miss is recorded, so the next build has it.
    tw_graph_write_usage(dry.graph, usage, sizeof usage);
    move_to(open_stripped(usage));
    assert_ok(add("scene", "MODE=DIM"));
}

static tw_result give_vertex_input(void *user, const tw_pack *pack, tw_shader_id shader,
                                   tw_shader_setup *setup) {
    (void)user, (void)pack, (void)shader;
    setup->vertex_input = &paint_input;
    return TW_RESULT_OK;
}

static void ask_for_materials(void) {
    assert_ok(add("scene", "INVERT SWAP"));
    assert_ok(add("shadow", "MODE=DIM"));
    assert_ok(tw_graph_set_keywords(dry.graph, tw_id("grade"), "NO_RED"));
}

static void after_warm_up_nothing_is_compiled(void **state) {
    (void)state;
    start();
    const uint32_t cold = compiled();
    ask_for_materials();
    const uint32_t warm = compiled();
    assert_true(warm >= cold + 5);
    tw_graph_write_usage(dry.graph, usage, sizeof usage);

    // As an editor would save it, and with lines from an older pack.
    const char *file =
        tw_format(test_arena(), "\xEF\xBB\xBF%sgone scene\r\npaint scene OLD=1", usage);
    dry.desc.on_shader = give_vertex_input;
    assert_ok(dry_create());
    assert_ok(tw_graph_warm_up(dry.graph, file, strlen(file)));
    assert_int_equal(compiled(), warm);
    ask_for_materials();
    assert_int_equal(compiled(), warm);
    assert_fails(tw_graph_warm_up(dry.graph, "paint scene", 11), TW_RESULT_INVALID_ARGUMENT,
                 "usage file, line 1");
}

static tw_result bind(void *user, const tw_pass_context *context) {
    (void)user;
    return tw_pass_bind_pipeline(context, id, NULL);
}

static void a_variant_that_a_reload_loses_can_come_back(void **state) {
    (void)state;
    start();
    assert_ok(add("scene", "MODE=DIM"));
    assert_ok(tw_graph_set_callback(dry.graph, tw_id("scene"), bind, NULL));
    assert_ok(dry_frame());
    move_to(open_stripped("tilewright-usage 1\npaint scene INVERT=1\ngrade grade\n"));
    assert_contains(take_messages(), "[missing-variant]");
    assert_null(tw_graph_pipeline(dry.graph, id));
    assert_fails(dry_frame(), TW_RESULT_MISSING_VARIANT, "the usage file");
    move_to(open_pack("engine", "desktop"));
    assert_ok(dry_frame());
}

static void a_reload_may_hand_a_fullscreen_pass_to_the_engine(void **state) {
    (void)state;
    start();
    test_run_ok("mkdir edited && cp \"$SOURCE\"/tests/runtime/data/* edited && "
                "sed -i 's/fullscreen: show.frag/shaders: [paint]/' edited/engine.yaml");
    tw_pack *edited;
    assert_ok(try_open_pack(compile_pack("edited/engine.yaml -p mali-g76"), &edited));
    move_to(edited);
    assert_ok(dry_frame());
    assert_int_equal(tw_graph_pass(dry.graph, tw_id("show"))->action, TW_PASS_ACTION_CALLBACK);
    move_to(open_pack("engine", "mali-g76"));
    assert_ok(dry_frame());
}

static void a_pack_describes_its_shaders(void **state) {
    (void)state;
    dry_open("engine", "desktop");
    const tw_shader_id paint = tw_pack_find(dry.pack, TW_ID_SHADER, "paint");
    const tw_shader_info *shader = tw_pack_shader(dry.pack, paint);
    assert_int_equal(shader->stages, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
    assert_int_equal(shader->push_constant_bytes, 20);
    assert_string_equal(tw_pack_keyword(dry.pack, paint, 2)->values[1], "DIM");
    assert_null(tw_pack_keyword(dry.pack, paint, shader->keyword_count));
    assert_string_equal(tw_pack_input(dry.pack, paint, 1)->name, "tint");
    assert_int_equal(tw_pack_input(dry.pack, paint, 1)->format, VK_FORMAT_R32G32B32A32_SFLOAT);
    assert_int_equal(tw_pack_binding(dry.pack, paint, 0)->block_bytes, 16);
    assert_string_equal(tw_pack_option(dry.pack, tw_id("halo"))->values[0], "false");
    assert_int_equal(tw_pack_find(dry.pack, TW_ID_PASS, "paint"), TW_NO_ID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(an_equal_request_gives_the_same_id),
        DRY_TEST(a_miss_names_its_cause),
        DRY_TEST(recorded_usage_keeps_what_was_asked_for),
        DRY_TEST(after_warm_up_nothing_is_compiled),
        DRY_TEST(a_variant_that_a_reload_loses_can_come_back),
        DRY_TEST(a_reload_may_hand_a_fullscreen_pass_to_the_engine),
        DRY_TEST(a_pack_describes_its_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
