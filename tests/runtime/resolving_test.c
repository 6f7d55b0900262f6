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

// At an odd width, the quad covers half the samples of the middle column.
static void draw_with(uint32_t flags, uint32_t samples) {
    draw_scene = engine.desc.on_pass;
    engine.desc.on_pass = on_pass;
    engine.desc.flags = flags;
    engine.output.extent.width = 15;
    engine_start("resolving");
    const tw_pipeline_desc desc = {sizeof desc, tw_id("tonemap"), tw_id("tonemap")};
    assert_ok(tw_graph_add_pipeline(engine.graph, &desc, &tonemap));
    engine_frame();
    assert_int_equal(tw_graph_pass(engine.graph, tw_id("tonemap"))->samples, samples);
    assert_int_equal(engine_pixel(5, 3), RED);
    assert_in_range(engine_pixel(7, 3) >> 16, 63, 65);
    assert_int_equal(engine_pixel(8, 3), BLACK);
}

static void by_default_it_has_one_sample(void **state) {
    (void)state;
    draw_with(0, 1);
}

static void with_the_flag_it_resolves_on_a_tiler(void **state) {
    const engine_setting *setting = *state;
    draw_with(TW_GRAPH_RESOLVING_CALLBACKS, *setting->platform == 'm' ? 4 : 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_BACK_END(by_default_it_has_one_sample),
        ON_EACH_BACK_END(with_the_flag_it_resolves_on_a_tiler),
    };
    return cmocka_run_group_tests(tests, engine_open, engine_close);
}
