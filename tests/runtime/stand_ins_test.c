// When a plan's stand-in runs, and that the two are held and let go together.
#include "tests/runtime/dry_run.h"

static void start(uint32_t flags) {
    static const tw_output_desc output = {sizeof output, {64, 32}};
    dry_open("copied", "mali-g76");
    dry.desc.output = &output;
    dry.desc.flags = flags;
    assert_ok(dry_create());
    assert_ok(dry_frame());
}

static bool copies(void) {
    return tw_graph_pass(dry.graph, tw_id("show")) != NULL;
}

// It makes no pipeline or memory.
static void draw_at(float scale) {
    fake.log[0] = '\0';
    assert_ok(tw_graph_set_scale(dry.graph, tw_id("scene"), scale));
    assert_ok(dry_frame());
    assert_int_equal(fake_logged("pipeline") + fake_logged("memory"), 0);
    tw_resource_info color = {sizeof color};
    assert_ok(tw_graph_resource(dry.graph, tw_id("color"), &color));
    assert_int_equal(color.origin, TW_ORIGIN_TEMPORARY);
    assert_int_equal(color.extent.width, (uint32_t)(64 * scale));
}

static void lower_and_raise(void) {
    draw_at(0.5F);
    assert_true(copies());
    draw_at(1);
    assert_false(copies());
}

static void switch_to(uint32_t size) {
    assert_ok(tw_graph_set_options(dry.graph, tw_format(test_arena(), "size=%u", size)));
    assert_ok(dry_frame());
}

static void a_scale_changes_freely_in_any_setting(void **state) {
    (void)state;
    const uint32_t flags[] = {0, TW_GRAPH_ONE_PLAN};
    for (size_t i = 0; i < TW_COUNT(flags); i++) {
        start(flags[i]);
        for (uint32_t size = 16; size <= 96; size += 16) {
            switch_to(size);
            lower_and_raise();
        }
        assert_int_equal(statistics_of(dry.graph).held_plans, flags[i] ? 1 : 5);
    }
}

static void a_released_setting_runs_on_while_lowered(void **state) {
    (void)state;
    start(0);
    assert_ok(tw_graph_prepare_options(dry.graph, "size=96"));
    draw_at(0.5F);
    assert_ok(tw_graph_release_options(dry.graph, "size=16"));
    assert_ok(dry_frame());
    lower_and_raise();
    draw_at(0.5F);
    switch_to(96);
    assert_true(copies());
    assert_int_equal(statistics_of(dry.graph).held_plans, 1);
    assert_ok(tw_graph_reload(dry.graph, dry.pack));
    assert_ok(dry_frame());
    assert_true(copies());
    lower_and_raise();
}

static void the_screens_format_chooses_the_plan(void **state) {
    (void)state;
    static const VkFormat formats[] = {VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM};
    start(0);
    for (size_t i = 0; i < TW_COUNT(formats); i++) {
        const tw_output_desc output = {sizeof output, {64, 32}, formats[i]};
        assert_ok(tw_graph_resize(dry.graph, &output));
        assert_ok(dry_frame());
        draw_at(0.5F);
        draw_at(1);
        assert_int_equal(copies(), formats[i] == VK_FORMAT_B8G8R8A8_SRGB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_scale_changes_freely_in_any_setting),
        DRY_TEST(a_released_setting_runs_on_while_lowered),
        DRY_TEST(the_screens_format_chooses_the_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
