// What the scene does when the driver can't give it a pipeline or memory.
#include "tests/scene/rig.h"

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("overrides.yaml");
}

// The pipelines that the driver is asked for in frames that all fail.
static uint32_t tries_in(rig *state, int frames) {
    uint32_t tries = 0;
    for (int i = 0; i < frames; i++) {
        assert_null(rig_draw(state));
        tries += spy_take_counts().compiled_pipelines;
    }
    return tries;
}

static void a_pipeline_that_fails_is_tried_once_for_each_graph(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "own", NULL));
    rig_add_cube(&state, rig_place(0, 0, 0, 2), RED, NULL);
    spy_fault.compiling = VK_ERROR_UNKNOWN;
    assert_int_equal(tries_in(&state, 300), 1);
    spy_fault = (spy_faults){0};
    rig_replace_graph(&state, "own");
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    rig_close(&state);
}

static void frames_go_on_once_no_material_needs_that_pipeline(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "own", NULL));
    rig_add_cube(&state, rig_place(0, 0, 0, 2), RED, NULL);
    assert_non_null(rig_draw(&state));
    tw_material_desc material = {sizeof material, .keywords = "SWOLLEN"};
    OK(tw_scene_set_material(state.scene, state.material, &material));
    spy_fault.compiling = VK_ERROR_UNKNOWN;
    assert_int_equal(tries_in(&state, 3), 1);
    material.keywords = NULL;
    OK(tw_scene_set_material(state.scene, state.material, &material));
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    spy_fault = (spy_faults){0};
    rig_close(&state);
}

static void a_device_that_was_out_of_memory_is_asked_again_later(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "own", NULL));
    rig_add_cube(&state, rig_place(0, 0, 0, 2), RED, NULL);
    spy_fault.compiling = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    assert_int_equal(tries_in(&state, 256), 1);
    spy_fault = (spy_faults){0};
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    rig_close(&state);
}

static void memory_without_a_fitting_type_is_an_error(void **unused) {
    (void)unused;
    const VkMemoryPropertyFlags lacks[] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    const char *const said[] = {"no device-local memory type", "no host-visible, coherent memory"};
    for (size_t i = 0; i < TW_COUNT(lacks); i++) {
        rig state = {.next = {sizeof state.next}};
        // Only the scene hears of the lack.
        tw_scene_desc desc = rig_scene_desc();
        spy_fault.lacking_memory = lacks[i];
        OK(tw_scene_create(&desc, &state.scene));
        spy_fault = (spy_faults){0};
        OK(tw_scene_set_view(state.scene, "main",
                             &(tw_view_desc){sizeof(tw_view_desc), {0, 0, 1}}));
        rig_replace_graph(&state, "own");
        assert_null(rig_draw(&state));
        assert_contains(rig_message(), said[i]);
        rig_close(&state);
    }
}

static void a_null_scene_is_an_invalid_argument(void **unused) {
    (void)unused;
    const tw_pass_context context = {0};
    const tw_result results[] = {
        tw_scene_add_clip(NULL, &(tw_clip_desc){0}, NULL),
        tw_scene_add_material(NULL, &(tw_material_desc){0}, NULL),
        tw_scene_set_material(NULL, 1, &(tw_material_desc){0}),
        tw_scene_add_object(NULL, &(tw_object_desc){0}, NULL),
        tw_scene_remove_object(NULL, 1),
        tw_scene_bake(NULL),
        tw_scene_add_mesh(NULL, &(tw_mesh_desc){0}, NULL),
        tw_scene_add_texture(NULL, &(tw_texture_desc){0}, NULL),
        tw_scene_begin_frame(NULL, &(tw_scene_frame_desc){0}),
        tw_scene_bind(NULL, &context, &(tw_pipeline_info){0}),
        tw_scene_get_statistics(NULL, &(tw_scene_statistics){0}),
        tw_scene_record(NULL, &context),
        tw_scene_set_lighting(NULL, &(tw_lighting_desc){0}),
        tw_scene_set_lights(NULL, NULL, 0),
        tw_scene_set_pass_view(NULL, 1, "main"),
        tw_scene_set_up_shader(NULL, NULL, 1, &(tw_shader_setup){0}),
        tw_scene_set_view(NULL, "main", &(tw_view_desc){0}),
    };
    for (size_t i = 0; i < TW_COUNT(results); i++)
        assert_int_equal(results[i], TW_RESULT_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pipeline_that_fails_is_tried_once_for_each_graph),
        cmocka_unit_test(frames_go_on_once_no_material_needs_that_pipeline),
        cmocka_unit_test(a_device_that_was_out_of_memory_is_asked_again_later),
        cmocka_unit_test(memory_without_a_fitting_type_is_an_error),
        cmocka_unit_test(a_null_scene_is_an_invalid_argument),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
