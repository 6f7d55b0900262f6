// Objects whose transform mirrors.
#include "tests/scene/rig.h"

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("mirrored.yaml");
}

// The triangle faces the camera, so its normal shows as blue. It fills a corner of x > 0 and y > 0.
static void a_mirrored_object_keeps_its_front_and_its_normals(void **unused) {
    (void)unused;
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const uint32_t indices[] = {0, 1, 2};
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    tw_mesh_desc triangle = {sizeof triangle, 3, 3, indices, corners, .normals = normals};
    OK(tw_scene_add_mesh(state.scene, &triangle, &state.mesh));
    tw_transform plain = rig_place(0, 0, 0, 8), across_x = plain, across_y = plain;
    across_x.rows[0][0] = across_y.rows[1][1] = -8;
    tw_object_id first = rig_add_cube(&state, plain, WHITE, "opaque");
    tw_object_id second = rig_add_cube(&state, across_x, WHITE, "opaque");
    OK(tw_scene_bake(state.scene));
    const rig_picture *picture = rig_draw(&state);
    assert_int_equal(rig_pixel(picture, 2, 2), BLUE);
    assert_int_equal(rig_pixel(picture, -2, 2), BLUE);

    OK(tw_scene_move_object(state.scene, first, &across_y));
    OK(tw_scene_move_object(state.scene, second, &plain));
    picture = rig_draw(&state);
    assert_int_equal(rig_pixel(picture, 2, -2), BLUE);
    assert_int_equal(rig_pixel(picture, 2, 2), BLUE);
    assert_int_equal(rig_pixel(picture, -2, 2), 0);
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_object_keeps_its_front_and_its_normals),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
