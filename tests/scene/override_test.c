// What a `draw` pass declares, and what reaches its shaders, each seen in the pixels.
#include "tests/scene/rig.h"

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("overrides.yaml");
}

static void use_material(rig *state, tw_material_desc desc) {
    desc.struct_size = sizeof desc;
    OK(tw_scene_add_material(state->scene, &desc, &state->material));
}

// Each has a batch to itself. The far one is added last and sorts last by state.
static void add_near_red_and_far_green(rig *state) {
    rig_add_cube(state, rig_place(0, 0, 2, 2), RED, NULL);
    use_material(state, (tw_material_desc){0});
    rig_add_cube(state, rig_place(0, 0, -2, 2), GREEN, NULL);
}

static uint32_t last_pixel(rig *state, float x, float y) {
    uint32_t pixel = rig_pixel(rig_draw(state), x, y);
    rig_close(state);
    return pixel;
}

static void a_pass_replaces_the_shader_of_a_material(void **unused) {
    (void)unused;
    for (int replaced = 0; replaced < 2; replaced++) {
        rig state;
        assert_true(rig_open(&state, replaced ? "shader" : "own", NULL));
        rig_add_cube(&state, rig_place(-4, 0, 0, 2), RED, NULL);
        use_material(&state, (tw_material_desc){.shader = "surface"});
        rig_add_cube(&state, rig_place(4, 0, 0, 2), RED, NULL);
        assert_int_equal(rig_pixel(rig_draw(&state), -4, 0), RED);
        assert_int_equal(last_pixel(&state, 4, 0), replaced ? RED : GREEN); // a normal of +y
    }
}

static void keywords_come_from_the_material_or_the_pass(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "keywords", NULL));
    rig_add_cube(&state, rig_place(0, 0, 0, 2), RED, NULL);
    assert_int_equal(last_pixel(&state, 0, 0), BLUE);

    assert_true(rig_open(&state, "shader", NULL));
    rig_add_cube(&state, rig_place(0, 0, 0, 2), RED, NULL);
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    tw_material_desc swollen = {sizeof swollen, .keywords = "SWOLLEN"};
    OK(tw_scene_set_material(state.scene, state.material, &swollen));
    assert_int_equal(last_pixel(&state, 0, 0), BLUE);
}

static void depth_and_blend_state_apply(void **unused) {
    (void)unused;
    static const struct {
        const char *way;
        uint32_t color;
    } cases[] = {{"shader", RED}, {"depth", GREEN}, {"blend", RED | GREEN}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        rig state;
        assert_true(rig_open(&state, cases[i].way, NULL));
        add_near_red_and_far_green(&state);
        assert_int_equal(last_pixel(&state, 0, 0), cases[i].color);
    }
}

// With no depth buffer, the last to be drawn shows.
static void front_to_back_follows_the_camera(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "near_first", NULL));
    add_near_red_and_far_green(&state);
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), GREEN);
    OK(tw_scene_set_view(state.scene, "main", &(tw_view_desc){sizeof(tw_view_desc), {0, 0, -10}}));
    assert_int_equal(last_pixel(&state, 0, 0), RED);
}

static void a_stencil_keeps_an_outline_outside(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "stencil", NULL));
    rig_add_cube(&state, rig_place(0, 0, -1, 2), RED, NULL);
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    assert_int_equal(last_pixel(&state, 0, 1.4f), BLUE);
}

static void faces_are_culled_unless_two_sided(void **unused) {
    (void)unused;
    for (int front = 0; front < 2; front++) {
        rig state;
        assert_true(rig_open(&state, front ? "cull" : "shader", NULL));
        tw_mesh_desc far_face = rig_cube();
        far_face.index_count = 6;
        OK(tw_scene_add_mesh(state.scene, &far_face, &state.mesh));
        rig_add_cube(&state, rig_place(-4, 0, 1, 2), RED, NULL);
        use_material(&state, (tw_material_desc){.two_sided = true});
        rig_add_cube(&state, rig_place(4, 0, 1, 2), GREEN, NULL);
        assert_int_equal(rig_pixel(rig_draw(&state), -4, 0), front ? RED : 0);
        assert_int_equal(last_pixel(&state, 4, 0), GREEN);
    }
}

static void a_pass_has_its_own_view_until_given_another(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "view", NULL));
    tw_view_desc behind = {sizeof behind, {0, 0, -10}, .orthographic_height = 20};
    OK(tw_scene_set_view(state.scene, "behind", &behind));
    rig_add_cube(&state, rig_place(5, 3, 0, 1), RED, NULL);
    assert_int_equal(rig_pixel(rig_draw(&state), -5, 3), RED);
    OK(tw_scene_set_pass_view(state.scene, tw_id("view"), "main"));
    assert_int_equal(rig_pixel(rig_draw(&state), 5, 3), RED);
    OK(tw_scene_set_pass_view(state.scene, tw_id("view"), NULL));
    assert_int_equal(last_pixel(&state, 5, 3), 0);
}

static void layers_pick_objects(void **unused) {
    (void)unused;
    static const char *const layers[] = {"props", "opaque decals", "opaque", "prop"};
    rig state;
    assert_true(rig_open(&state, "layers", NULL));
    for (int i = 0; i < 4; i++) {
        rig_add_cube(&state, rig_place(2 * (float)i, 0, 0, 1), RED, layers[i]);
        assert_int_equal(rig_pixel(rig_draw(&state), 2 * (float)i, 0), i < 2 ? RED : 0);
    }
    rig_close(&state);
}

// The area is twice as wide as high, so the view shows twice as much at half the size.
// The square insets come later in the render pass, and have no say.
static void a_view_takes_the_shape_and_rotation_of_its_pass(void **unused) {
    (void)unused;
    static const VkSurfaceTransformFlagBitsKHR clockwise[] = {
        VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
        VK_SURFACE_TRANSFORM_ROTATE_180_BIT_KHR, VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR};
    rig state;
    assert_true(rig_open(&state, "area", NULL));
    rig_add_cube(&state, rig_place(16, 6, 0, 1.5f), RED, NULL);
    float x = 8, y = 3;
    for (size_t i = 0; i < TW_COUNT(clockwise); i++) {
        tw_output_desc output = {sizeof output, {RIG_SIZE, RIG_SIZE}, .transform = clockwise[i]};
        OK(tw_graph_resize(state.graph, &output));
        assert_int_equal(rig_pixel(rig_draw(&state), x, y), RED);
        float turned = -x;
        x = y;
        y = turned;
    }
    rig_close(&state);
}

// Gives the bytes that the first frame uploaded.
static uint64_t check_attributes(uint32_t flags) {
    static const float expected[5][4] = {{0.48f, 0.6f, 0.64f, 1},
                                         {0.3f, 0.9f, 0, 1},
                                         {0.1f, 0.2f, 0.7f, 0.5f},
                                         {0.8f, 0, 0.6f, 1},
                                         {0.25f, 0.35f, 0.45f, 0.55f}};
    static const int widths[4] = {3, 2, 4, 4};
    float values[4][8 * 4];
    for (int attribute = 0; attribute < 4; attribute++)
        for (int i = 0; i < 8 * 4; i++)
            values[attribute][i] = expected[attribute][i % widths[attribute]];
    tw_scene_desc desc = rig_scene_desc();
    desc.flags = flags;
    rig state;
    assert_true(rig_open(&state, "surface", &desc));
    tw_mesh_desc mesh = rig_cube();
    mesh.normals = values[0];
    mesh.uvs = values[1];
    mesh.colors = values[2];
    mesh.tangents = values[3];
    OK(tw_scene_add_mesh(state.scene, &mesh, &state.mesh));
    tw_object_id object = rig_add_cube(&state, rig_place(0, 0, 0, 4), WHITE, NULL);
    OK(tw_scene_set_object_user(state.scene, object, expected[4]));
    uint64_t bytes = 0;
    for (int attribute = 0; attribute < 5; attribute++) {
        state.next.parameters[0][0] = (float)attribute;
        uint32_t pixel = rig_pixel(rig_draw(&state), 0, 0);
        for (int i = 0; i < 4; i++)
            assert_float_equal((float)(pixel >> 8 * i & 255), expected[attribute][i] * 255, 0.6f);
        bytes += state.statistics.uploaded_bytes;
    }
    rig_close(&state);
    return bytes;
}

// Nine components of two cubes go from 32 bits to 16, and the normal is padded to four.
static void compact_vertices_are_smaller_and_look_the_same(void **unused) {
    (void)unused;
    assert_int_equal(check_attributes(0) - check_attributes(TW_SCENE_COMPACT_VERTICES),
                     2 * 8 * (9 * 4 - 10 * 2));
}

static tw_result refuse(void *user, const tw_pass_context *context,
                        const tw_pipeline_info *pipeline) {
    (void)context;
    ++*(int *)user;
    return pipeline->shader == tw_id("surface") ? TW_RESULT_CALLBACK_FAILED : TW_RESULT_OK;
}

static void the_application_hears_of_each_shader_and_can_stop_the_frame(void **unused) {
    (void)unused;
    int calls = 0;
    tw_scene_desc desc = rig_scene_desc();
    desc.on_bind = refuse;
    desc.user = &calls;
    rig state;
    assert_true(rig_open(&state, "own", &desc));
    rig_add_cube(&state, rig_place(0, 0, 0, 1), RED, NULL);
    use_material(&state, (tw_material_desc){.keywords = "SWOLLEN"});
    rig_add_cube(&state, rig_place(0, 0, 0, 1), RED, NULL);
    assert_non_null(rig_draw(&state));
    assert_int_equal(calls, 1);
    use_material(&state, (tw_material_desc){.shader = "surface"});
    rig_add_cube(&state, rig_place(0, 0, 0, 1), RED, NULL);
    assert_null(rig_draw(&state));
    assert_int_equal(calls, 3);
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_replaces_the_shader_of_a_material),
        cmocka_unit_test(keywords_come_from_the_material_or_the_pass),
        cmocka_unit_test(depth_and_blend_state_apply),
        cmocka_unit_test(front_to_back_follows_the_camera),
        cmocka_unit_test(a_stencil_keeps_an_outline_outside),
        cmocka_unit_test(faces_are_culled_unless_two_sided),
        cmocka_unit_test(a_pass_has_its_own_view_until_given_another),
        cmocka_unit_test(layers_pick_objects),
        cmocka_unit_test(a_view_takes_the_shape_and_rotation_of_its_pass),
        cmocka_unit_test(compact_vertices_are_smaller_and_look_the_same),
        cmocka_unit_test(the_application_hears_of_each_shader_and_can_stop_the_frame),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
