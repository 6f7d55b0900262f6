// The engines' frames on a driver that draws nothing: what each frame sets must cost no allocation.
#include "tests/runtime/dry_run.h"

static void set_filament(uint32_t frame) {
    assert_ok(tw_graph_set_turns(dry.graph, tw_id("spots"), frame % 9));
    assert_ok(tw_graph_set_turns(dry.graph, tw_id("bloom_levels"), frame % 6));
    assert_ok(tw_graph_set_area(dry.graph, tw_id("spot1"),
                                &(VkRect2D){{(int32_t)frame, 7}, {100 + frame, 50}}));
    assert_ok(tw_graph_set_clear(dry.graph, tw_id("color"), &(double){frame / 20.0}, 1));
}

static void set_godot(uint32_t frame) {
    assert_ok(tw_graph_skip_pass(dry.graph, tw_id("reflection_probe"), frame % 3));
    assert_ok(tw_graph_set_turns(dry.graph, tw_id("lights"), frame % 5));
    assert_ok(tw_graph_set_area_fraction(dry.graph, tw_id("inset"),
                                         (float[]){(float)frame / 40, 0, 0.5F, 0.5F}));
    assert_ok(tw_graph_set_dispatch(dry.graph, tw_id("skeletons"), (uint32_t[]){frame, 1, 1}));
}

static void set_niagara(uint32_t frame) {
    assert_ok(tw_graph_set_dispatch(dry.graph, tw_id("late_cull"), (uint32_t[]){frame, 1, 1}));
    assert_ok(tw_graph_set_clear(dry.graph, tw_id("count"), &(double){frame}, 1));
}

static void bind(const char *resource) {
    const tw_import_desc desc = {sizeof desc,
                                 fake_handle(VK_OBJECT_TYPE_IMAGE),
                                 VK_IMAGE_LAYOUT_GENERAL,
                                 .buffer = fake_handle(VK_OBJECT_TYPE_BUFFER),
                                 .extent = {64, 32},
                                 .bytes = 4096};
    assert_ok(tw_graph_import(dry.graph, tw_id(resource), &desc));
}

static void play(const char *name, const char *options, const char *import, void (*set)(uint32_t)) {
    dry_open(tw_format(test_arena(), "../../frames/engines/%s", name), "desktop");
    dry.desc.options = options;
    dry.desc.flags = TW_GRAPH_ONE_PLAN;
    assert_ok(dry_create());
    if (import)
        bind(import);
    for (uint32_t frame = 0; frame < 4; frame++)
        assert_ok(dry_frame());
    const long allocations = heap.allocations, creations = fake.creations;
    for (uint32_t frame = 0; frame < 20; frame++) {
        set(frame);
        assert_ok(dry_frame());
    }
    assert_int_equal(heap.allocations, allocations);
    assert_int_equal(fake.creations, creations);
}

static void changing_values_allocate_and_create_nothing(void **state) {
    (void)state;
    fake.extensions[0] = "VK_EXT_sampler_filter_minmax";
    play("filament", NULL, "video", set_filament);
    play("godot_mobile", NULL, NULL, set_godot);
    play("niagara", "traced_shadows=false", "geometry", set_niagara);
}

int main(void) {
    const struct CMUnitTest tests[] = {DRY_TEST(changing_values_allocate_and_create_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
