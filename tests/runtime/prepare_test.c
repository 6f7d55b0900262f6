// Preparing and releasing settings, with packs of whole plans and of pieces.
#include "pack/settings.h"
#include "tests/runtime/dry_run.h"

static bool has_pieces;
static tw_pipeline_id material;

static void start(uint32_t flags) {
    static const tw_output_desc output = {sizeof output, {32, 16}};
    dry_open(has_pieces ? "pieces" : "prepared", "mali-g76");
    dry.desc.output = &output;
    dry.desc.flags = flags;
    assert_ok(dry_create());
    const tw_pipeline_desc desc = paint_desc("scene", "INVERT");
    assert_ok(tw_graph_add_pipeline(dry.graph, &desc, &material));
    assert_ok(dry_frame());
}

static void switch_to(const char *settings) {
    assert_ok(tw_graph_set_options(dry.graph, settings));
    assert_ok(dry_frame());
    assert_non_null(tw_graph_pipeline(dry.graph, material));
}

// It makes no plan, pipeline or memory.
static void switch_freely(const char *settings) {
    const uint32_t made = statistics_of(dry.graph).made_plans;
    fake.log[0] = '\0';
    switch_to(settings);
    assert_int_equal(fake_logged("pipeline") + fake_logged("memory"), 0);
    assert_int_equal(statistics_of(dry.graph).made_plans, made);
}

static VkDeviceSize shared_bytes_alone(const char *settings) {
    tw_graph_desc desc = dry.desc;
    desc.options = settings;
    tw_graph *graph;
    assert_ok(tw_graph_create(&desc, &graph));
    const VkDeviceSize bytes = statistics_of(graph).shared_bytes;
    tw_graph_destroy(graph);
    return bytes;
}

static uint32_t count_forms(const char *pass) {
    uint32_t count = 0;
    while (tw_graph_pass_form(dry.graph, tw_id(pass), count))
        count++;
    return count;
}

static void the_pack_is_of_the_kind_under_test(void **state) {
    (void)state;
    const tw_text file = compile_pack(has_pieces ? "\"$DATA/pieces.yaml\" -p mali-g76"
                                                 : "\"$DATA/prepared.yaml\" -p mali-g76");
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed pack;
    assert_int_equal(tw_packed_open(&pack, file.data, file.size, NULL, message), TW_PACKED_OK);
    assert_int_equal(tw_packed_has_pieces(&pack), has_pieces);
    tw_packed_close(&pack);
}

static void a_switch_to_a_prepared_setting_makes_nothing_costly(void **state) {
    (void)state;
    start(TW_GRAPH_TIMESTAMPS);
    assert_int_equal(statistics_of(dry.graph).held_plans, 1);
    assert_ok(tw_graph_prepare_options(dry.graph, "size=256 halo=true cache=true depth=true"));
    assert_ok(tw_graph_prepare_options(dry.graph, "size=256 halo=true cache=true depth=true"));
    assert_int_equal(statistics_of(dry.graph).held_plans, 2);
    assert_string_equal(tw_graph_option(dry.graph, tw_id("size")), "16");
    // An id that comes later serves the prepared setting too.
    const tw_pipeline_desc desc = paint_desc("cache", NULL);
    tw_pipeline_id later;
    assert_ok(tw_graph_add_pipeline(dry.graph, &desc, &later));
    for (int round = 0; round < 3; round++) {
        const long allocations = heap.allocations;
        assert_null(tw_graph_pipeline(dry.graph, later));
        switch_freely("size=256 halo=true cache=true depth=true");
        assert_non_null(tw_graph_pipeline(dry.graph, later));
        switch_freely("size=16 halo=false cache=false depth=false");
        assert_true(round == 0 || heap.allocations == allocations);
    }
}

static void a_lowered_scale_is_kept_for_each_plan(void **state) {
    (void)state;
    start(0);
    assert_ok(tw_graph_prepare_options(dry.graph, "halo=true"));
    assert_ok(tw_graph_set_scale(dry.graph, tw_id("scene"), 0.5f));
    for (int round = 0; round < 5; round++) {
        const long creations = fake.creations;
        switch_to("halo=true");
        assert_int_equal(tw_graph_pass(dry.graph, tw_id("halo"))->extent.width, 16);
        switch_to("halo=false");
        assert_true(round < 3 || fake.creations == creations);
    }
}

static void the_heap_is_that_of_the_largest_held_plan(void **state) {
    (void)state;
    start(0);
    const VkDeviceSize small = shared_bytes_alone(NULL), middling = shared_bytes_alone("size=64"),
                       large = shared_bytes_alone("size=256");
    assert_true(small < middling && middling < large);
    assert_int_equal(statistics_of(dry.graph).shared_bytes, small);
    assert_ok(tw_graph_prepare_options(dry.graph, "size=256"));
    assert_ok(tw_graph_prepare_options(dry.graph, "size=64"));
    assert_int_equal(statistics_of(dry.graph).shared_bytes, large);

    // The running plan moves into the new heap, and loses nothing.
    const uint32_t generation = dry.frame->generation;
    assert_ok(dry_frame());
    assert_true(dry.frame->generation != generation && !dry.frame->restarted);
    switch_freely("size=256");
    switch_freely("size=64");
    assert_ok(tw_graph_release_options(dry.graph, "size=256"));
    assert_int_equal(statistics_of(dry.graph).shared_bytes, middling);
    switch_freely("size=16");
    assert_ok(tw_graph_release_options(dry.graph, "size=64"));
    assert_ok(tw_graph_release_options(dry.graph, "size=64"));
    assert_int_equal(statistics_of(dry.graph).shared_bytes, small);
    assert_int_equal(statistics_of(dry.graph).held_plans, 1);
}

static void the_running_setting_goes_once_it_is_left(void **state) {
    (void)state;
    start(0);
    assert_ok(tw_graph_prepare_options(dry.graph, "halo=true"));
    assert_ok(tw_graph_release_options(dry.graph, NULL));
    assert_ok(dry_frame());
    assert_int_equal(statistics_of(dry.graph).held_plans, 2);
    switch_freely("halo=true");
    assert_int_equal(statistics_of(dry.graph).held_plans, 1);
}

static void preparing_and_releasing_with_no_frames_piles_nothing_up(void **state) {
    (void)state;
    start(0);
    long live = 0;
    for (int round = 0; round < 4; round++) {
        assert_ok(tw_graph_prepare_options(dry.graph, "size=256"));
        assert_ok(tw_graph_release_options(dry.graph, "size=256"));
        assert_true(round == 0 || fake.live_objects == live);
        live = fake.live_objects;
    }
}

static void visit_every_setting(uint32_t most_held) {
    for (uint32_t i = 0; i < 24; i++) {
        switch_to(tw_format(test_arena(), "size=%u halo=%u cache=%u depth=%u", 16u << i % 3 * 2,
                            i / 3 % 2, i / 6 % 2, i / 12));
        assert_in_range(statistics_of(dry.graph).held_plans, 1, most_held);
    }
}

static void unprepared_settings_do_not_pile_up(void **state) {
    (void)state;
    for (uint32_t one_plan = 0; one_plan < 2; one_plan++) {
        start(one_plan ? TW_GRAPH_ONE_PLAN : 0);
        visit_every_setting(one_plan ? 1 : 5);
        visit_every_setting(one_plan ? 1 : 5);
        const long objects = fake.live_objects, bytes = heap.live_bytes;
        const uint32_t compiled = statistics_of(dry.graph).compiled_pipelines;
        visit_every_setting(one_plan ? 1 : 5);
        assert_int_equal(fake.live_objects, objects);
        assert_int_equal(heap.live_bytes, bytes);
        assert_int_equal(statistics_of(dry.graph).compiled_pipelines, compiled);
        if (!one_plan)
            switch_freely("size=64"); // it ran just before
    }
}

static void contents_outlast_their_plan(void **state) {
    (void)state;
    start(TW_GRAPH_ONE_PLAN);
    const VkDeviceSize without = statistics_of(dry.graph).lasting_bytes;
    assert_ok(tw_graph_prepare_options(dry.graph, "cache=true"));
    assert_true(statistics_of(dry.graph).lasting_bytes > without);
    assert_ok(tw_graph_release_options(dry.graph, "cache=true"));
    assert_ok(dry_frame());
    assert_int_equal(statistics_of(dry.graph).lasting_bytes, without);

    switch_to("cache=true");
    assert_true(dry.frame->restarted);
    switch_to("cache=false");
    assert_false(dry.frame->restarted);
    switch_to("cache=true");
    assert_false(dry.frame->restarted);
}

static void prepared_settings_survive_resizes_and_reloads(void **state) {
    (void)state;
    const tw_output_desc outputs[] = {
        {sizeof *outputs, {48, 48}},
        {sizeof *outputs, {32, 48}, .transform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR},
        {sizeof *outputs, {32, 48}, VK_FORMAT_B8G8R8A8_UNORM}};
    start(TW_GRAPH_TURN_CALLBACKS);
    assert_ok(tw_graph_prepare_options(dry.graph, "halo=true depth=true"));
    for (size_t i = 0; i <= TW_COUNT(outputs); i++) {
        assert_ok(i < TW_COUNT(outputs) ? tw_graph_resize(dry.graph, &outputs[i])
                                        : tw_graph_reload(dry.graph, dry.pack));
        switch_freely("halo=true depth=true");
        switch_freely("halo=false depth=false");
    }
}

static void forms_keep_their_numbers(void **state) {
    (void)state;
    start(TW_GRAPH_ONE_PLAN);
    const tw_pass_info *first = tw_graph_pass_form(dry.graph, tw_id("scene"), 0);
    const uint32_t number = first->form;
    assert_int_equal(count_forms("halo"), 0);
    switch_to("depth=true halo=true");
    assert_int_equal(count_forms("halo"), 1);
    assert_int_equal(count_forms("scene"), 1);
    assert_int_not_equal(tw_graph_pass(dry.graph, tw_id("scene"))->form, number);
    assert_string_equal(first->name, "scene");
    assert_int_equal(first->shaders[0], tw_id("paint"));
    assert_ok(tw_graph_prepare_options(dry.graph, "depth=false"));
    assert_int_equal(count_forms("scene"), 2);
    switch_freely("depth=false");
    assert_int_equal(tw_graph_pass(dry.graph, tw_id("scene"))->form, number);
}

static void only_whole_plans_are_all_compiled_at_the_start(void **state) {
    (void)state;
    start(0);
    const uint32_t compiled = statistics_of(dry.graph).compiled_pipelines;
    assert_int_equal(count_forms("scene"), has_pieces ? 1 : 4);
    visit_every_setting(5);
    assert_int_equal(statistics_of(dry.graph).compiled_pipelines > compiled, has_pieces);
}

static void a_variant_that_a_new_form_lacks_is_reported(void **state) {
    (void)state;
    start(TW_GRAPH_ONE_PLAN);
    const tw_pipeline_desc desc = paint_desc("cache", "BLUE=7");
    tw_pipeline_id id;
    assert_ok(tw_graph_add_pipeline(dry.graph, &desc, &id));
    assert_int_equal(tw_graph_prepare_options(dry.graph, "cache=true"), TW_RESULT_OK);
    assert_contains(take_messages(), "keyword 'BLUE'");
    switch_freely("cache=true");
    assert_null(tw_graph_pipeline(dry.graph, id));
}

static void mistakes_change_nothing(void **state) {
    (void)state;
    fake.properties.limits.maxImageDimension2D = 64;
    start(0);
    assert_int_equal(tw_graph_prepare_options(NULL, NULL), TW_RESULT_INVALID_ARGUMENT);
    assert_int_equal(tw_graph_release_options(NULL, NULL), TW_RESULT_INVALID_ARGUMENT);
    assert_fails(tw_graph_prepare_options(dry.graph, "hallo=true"), TW_RESULT_UNKNOWN_NAME,
                 "hallo");
    assert_fails(tw_graph_release_options(dry.graph, "size=3"), TW_RESULT_UNKNOWN_NAME, "'3'");
    assert_fails(tw_graph_prepare_options(dry.graph, "halo=true size=256"),
                 TW_RESULT_OVER_DEVICE_LIMIT, "the setting size=256 can't");
    assert_int_equal(statistics_of(dry.graph).made_plans, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(the_pack_is_of_the_kind_under_test),
        DRY_TEST(a_switch_to_a_prepared_setting_makes_nothing_costly),
        DRY_TEST(a_lowered_scale_is_kept_for_each_plan),
        DRY_TEST(the_heap_is_that_of_the_largest_held_plan),
        DRY_TEST(the_running_setting_goes_once_it_is_left),
        DRY_TEST(preparing_and_releasing_with_no_frames_piles_nothing_up),
        DRY_TEST(unprepared_settings_do_not_pile_up),
        DRY_TEST(contents_outlast_their_plan),
        DRY_TEST(prepared_settings_survive_resizes_and_reloads),
        DRY_TEST(forms_keep_their_numbers),
        DRY_TEST(only_whole_plans_are_all_compiled_at_the_start),
        DRY_TEST(a_variant_that_a_new_form_lacks_is_reported),
        DRY_TEST(mistakes_change_nothing),
    };
    const int failed = cmocka_run_group_tests_name("whole plans", tests, NULL, NULL);
    has_pieces = true;
    return failed + cmocka_run_group_tests_name("pieces", tests, NULL, NULL);
}
