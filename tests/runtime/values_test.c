// Areas, clear values and dispatch counts that are set between frames, as the driver gets them.
#include "tests/runtime/dry_run.h"

#include <math.h>

static void start(tw_backend backend) {
    dry_open("values", "desktop");
    dry.desc.backend = backend;
    assert_ok(dry_create());
    assert_ok(dry_import());
}

static tw_result set_area(const char *pass, VkRect2D area) {
    return tw_graph_set_area(dry.graph, tw_id(pass), &area);
}

// A tile is cleared by its load operation, or else loaded and cleared inside the render pass.
static void expect_render_area(VkRect2D wanted, bool loads) {
    fake.inner_clears = 0;
    assert_ok(dry_frame());
    assert_memory_equal(&fake.render_area, &wanted, sizeof wanted);
    assert_int_equal(fake.loads, loads);
    assert_int_equal(fake.inner_clears, loads);
}

static void the_render_area_follows_the_passes(void **state) {
    (void)state;
    for (tw_backend backend = TW_BACKEND_RENDER_PASS; backend <= TW_BACKEND_DYNAMIC; backend++) {
        start(backend);
        expect_render_area((VkRect2D){{512, 0}, {256, 256}}, false);
        const long allocations = heap.allocations, creations = fake.creations;

        assert_ok(set_area("tile", (VkRect2D){{0, 128}, {64, 256}}));
        expect_render_area((VkRect2D){{0, 0}, {768, 384}}, true);
        assert_ok(tw_graph_set_area_fraction(dry.graph, tw_id("leaves"),
                                             (float[]){0, 0.125F, 0.0625F, 0.25F}));
        expect_render_area((VkRect2D){{0, 128}, {64, 256}}, false);
        assert_int_equal(tw_graph_pass(dry.graph, tw_id("leaves"))->upright_extent.width, 64);
        assert_ok(tw_graph_set_area(dry.graph, tw_id("tile"), NULL));
        assert_ok(tw_graph_set_area_fraction(dry.graph, tw_id("leaves"), NULL));
        assert_ok(tw_graph_set_clear(dry.graph, tw_id("atlas"), (double[]){0.25, 7}, 2));
        assert_ok(tw_graph_set_dispatch(dry.graph, tw_id("count"), (uint32_t[]){5, 6, 7}));
        expect_render_area((VkRect2D){{512, 0}, {256, 256}}, false);
        assert_true(fake.clear.depthStencil.depth == 0.25F && fake.clear.depthStencil.stencil == 7);
        assert_int_equal(heap.allocations, allocations);
        assert_int_equal(fake.creations, creations);
    }
}

static void set_one_of_each(void) {
    assert_ok(set_area("tile", (VkRect2D){{8, 16}, {32, 64}}));
    assert_ok(set_area("leaves", (VkRect2D){{8, 16}, {32, 64}}));
    assert_ok(tw_graph_set_clear(dry.graph, tw_id("atlas"), (double[]){0.5}, 1));
    assert_ok(tw_graph_set_dispatch(dry.graph, tw_id("count"), (uint32_t[]){9, 0, 1}));
}

static void expect_those(void) {
    expect_render_area((VkRect2D){{8, 16}, {32, 64}}, false);
    assert_true(fake.clear.depthStencil.depth == 0.5F);
    assert_memory_equal(fake.groups, ((uint32_t[]){9, 0, 1}), sizeof fake.groups);
}

static void values_survive_a_resize_a_switch_and_a_reload(void **state) {
    (void)state;
    start(TW_BACKEND_RENDER_PASS);
    set_one_of_each();
    assert_ok(tw_graph_resize(dry.graph, &(tw_output_desc){sizeof(tw_output_desc), {33, 17}}));
    expect_those();
    assert_ok(tw_graph_set_options(dry.graph, "large=false"));
    expect_those();
    assert_ok(tw_graph_reload(dry.graph, dry.pack));
    expect_those();

    assert_ok(tw_graph_set_clear(dry.graph, tw_id("atlas"), NULL, 0));
    assert_ok(tw_graph_set_dispatch(dry.graph, tw_id("count"), NULL));
    assert_ok(dry_frame());
    assert_true(fake.clear.depthStencil.depth == 1);
    assert_int_equal(fake.groups[0], 2);
}

static void an_area_is_clipped_when_its_image_shrinks(void **state) {
    (void)state;
    start(TW_BACKEND_RENDER_PASS);
    assert_ok(set_area("tile", (VkRect2D){{800, 0}, {224, 8}}));
    assert_ok(set_area("leaves", (VkRect2D){{760, 0}, {64, 8}}));
    assert_ok(tw_graph_set_options(dry.graph, "large=false"));
    assert_fails(set_area("leaves", (VkRect2D){{800, 0}, {224, 8}}), TW_RESULT_INVALID_ARGUMENT,
                 "768x768");
    assert_ok(dry_frame());
    assert_memory_equal(&fake.render_area, (&(VkRect2D){{760, 0}, {8, 8}}), sizeof(VkRect2D));
    assert_ok(tw_graph_set_area_fraction(dry.graph, tw_id("leaves"), (float[]){0, 0, 1e-9F, 1}));
    assert_ok(dry_frame());
    assert_int_equal(fake.render_area.extent.width * fake.render_area.extent.height, 1);
    assert_true(fake.loads);
}

#define REFUSED(call, text) assert_fails(call, TW_RESULT_INVALID_ARGUMENT, text)

static void a_value_out_of_range_changes_nothing(void **state) {
    (void)state;
    start(TW_BACKEND_RENDER_PASS);
    set_one_of_each();
    tw_graph *graph = dry.graph;
    const uint32_t tile = tw_id("tile"), atlas = tw_id("atlas"), ids = tw_id("ids");
    REFUSED(set_area("tile", (VkRect2D){{1000, 0}, {25, 1}}), "outside its 1024x1024");
    REFUSED(set_area("tile", (VkRect2D){{0, -1}, {1, 2}}), "[0, -1, 1, 2]");
    REFUSED(set_area("tile", (VkRect2D){{2, 0}, {UINT32_MAX, 1}}), "outside");
    REFUSED(set_area("tile", (VkRect2D){{0, 0}, {0, 1}}), "empty");
    REFUSED(tw_graph_set_area_fraction(graph, tile, (float[]){0.5F, 0, 0.6F, 1}), "from 0 to 1");
    REFUSED(tw_graph_set_area_fraction(graph, tile, (float[]){0, NAN, 1, 1}), "from 0 to 1");
    REFUSED(set_area("count", (VkRect2D){{0, 0}, {1, 1}}), "no attachments");
    REFUSED(set_area("sky", (VkRect2D){{0, 0}, {1, 1}}), "`area: full`");

    REFUSED(tw_graph_set_clear(graph, atlas, (double[]){1.5}, 1), "number from 0 to 1");
    REFUSED(tw_graph_set_clear(graph, atlas, (double[]){0, 256}, 2), "from 0 to 255 in channel 1");
    REFUSED(tw_graph_set_clear(graph, ids, (double[]){0, 0, 256}, 3), "from 0 to 255 in channel 2");
    REFUSED(tw_graph_set_clear(graph, tw_id("counts"), (double[]){0.5}, 1), "whole number");
    REFUSED(tw_graph_set_clear(graph, tw_id("screen"), (double[]){NAN}, 1), "nan");
    REFUSED(tw_graph_set_clear(graph, atlas, (double[5]){0}, 5), "from 1 to 4");

    assert_fails(tw_graph_set_dispatch(graph, tw_id("count"), (uint32_t[]){1, 65536, 1}),
                 TW_RESULT_OVER_DEVICE_LIMIT, "65535");
    REFUSED(tw_graph_set_dispatch(graph, tw_id("follow"), (uint32_t[]){1, 1, 1}), "indirect");
    REFUSED(tw_graph_set_dispatch(graph, tw_id("cover"), (uint32_t[]){0, 1, 1}), "`covers`");
    REFUSED(tw_graph_set_dispatch(graph, tile, (uint32_t[]){1, 1, 1}), "no `compute` shader");
    assert_fails(set_area("nothing", (VkRect2D){{0, 0}, {1, 1}}), TW_RESULT_UNKNOWN_NAME, "pass");
    expect_those();
}

static tw_result move_own_area(void *user, const tw_pass_context *context) {
    (void)user;
    assert_fails(tw_graph_set_area(context->graph, context->pass->id, NULL), TW_RESULT_OUT_OF_ORDER,
                 "inside a callback");
    return TW_RESULT_OK;
}

static void a_value_may_be_set_in_a_frame_but_not_in_a_callback(void **state) {
    (void)state;
    start(TW_BACKEND_RENDER_PASS);
    assert_ok(tw_graph_set_callback(dry.graph, tw_id("tile"), move_own_area, NULL));
    assert_ok(tw_graph_begin_frame(dry.graph, NULL));
    set_one_of_each();
    assert_ok(tw_graph_bind_present(dry.graph, dry.screen));
    assert_ok(tw_graph_record(dry.graph, dry.commands));
    assert_int_equal(fake.render_area.offset.y, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(the_render_area_follows_the_passes),
        DRY_TEST(values_survive_a_resize_a_switch_and_a_reload),
        DRY_TEST(an_area_is_clipped_when_its_image_shrinks),
        DRY_TEST(a_value_out_of_range_changes_nothing),
        DRY_TEST(a_value_may_be_set_in_a_frame_but_not_in_a_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
