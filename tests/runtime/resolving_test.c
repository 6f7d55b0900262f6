// A callback joins a multisampled render pass only if the application has asked for that.
#include "tests/runtime/engine.h"

static tw_pass_callback *draw_scene;
static tw_pipeline_id tonemap;

static tw_result on_pass(void *user, const tw_pass_context *context) {
    if (context->pass->id != tw_id("tonemap"))
        return draw_scene(user, context);
    const tw_result result = tw_pass_bind_pipeline(context, tonemap, NULL);
    vkCmdDraw(context->commands, 3, 1, 0, 0);
    return result;
}

static void start(const char *frame, uint32_t flags) {
    draw_scene = engine.desc.on_pass;
    engine.desc.on_pass = on_pass;
    engine.desc.flags = flags;
    engine.output.extent.width = 15;
    engine_start(frame);
    const tw_pipeline_desc desc = {sizeof desc, tw_id("tonemap"), tw_id("tonemap")};
    assert_ok(tw_graph_add_pipeline(engine.graph, &desc, &tonemap));
}

// At an odd width, the quad covers half the samples of the middle column.
static void draw(uint32_t samples) {
    engine_frame();
    assert_int_equal(tw_graph_pass(engine.graph, tw_id("tonemap"))->samples, samples);
    assert_int_equal(engine_pixel(5, 3), RED);
    assert_in_range(engine_pixel(7, 3) >> 16, 63, 65);
    assert_int_equal(engine_pixel(8, 3), BLACK);
}

static void by_default_it_has_one_sample(void **state) {
    (void)state;
    start("resolving", 0);
    draw(1);
}

static void with_the_flag_it_resolves_on_a_tiler(void **state) {
    const engine_setting *setting = *state;
    start("resolving", TW_GRAPH_RESOLVING_CALLBACKS);
    draw(*setting->platform == 'm' ? 4 : 1);
}

static void pieces_are_joined_for_no_flag(void **state) {
    (void)state;
    start("resolving_switched", 0);
    draw(1);
}

static void pieces_are_joined_for_the_flag(void **state) {
    const engine_setting *setting = *state;
    start("resolving_switched", TW_GRAPH_RESOLVING_CALLBACKS);
    draw(*setting->platform == 'm' ? 4 : 1);
}

// The one pipeline id serves both plans. At half the scale the scene's 8x4 pixels are fetched as
// they are, so the quad ends at x = 4 and y = 2.
static void a_lowered_scale_gives_it_one_sample_again(void **state) {
    const engine_setting *setting = *state;
    start("resolving_scaled", TW_GRAPH_RESOLVING_CALLBACKS);
    for (int round = 0; round < 2; round++) {
        assert_ok(tw_graph_set_scale(engine.graph, tw_id("scene"), 1));
        draw(*setting->platform == 'm' ? 4 : 1);
        assert_ok(tw_graph_set_scale(engine.graph, tw_id("scene"), 0.5f));
        engine_frame();
        assert_int_equal(tw_graph_pass(engine.graph, tw_id("tonemap"))->samples, 1);
        assert_int_equal(engine_pixel(3, 1), RED);
        assert_int_equal(engine_pixel(5, 3), BLACK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_BACK_END(by_default_it_has_one_sample),
        ON_EACH_BACK_END(with_the_flag_it_resolves_on_a_tiler),
        ON_EACH_BACK_END(pieces_are_joined_for_no_flag),
        ON_EACH_BACK_END(pieces_are_joined_for_the_flag),
        ON_EACH_BACK_END(a_lowered_scale_gives_it_one_sample_again),
    };
    return cmocka_run_group_tests(tests, engine_open, engine_close);
}
