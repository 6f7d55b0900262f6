// Each view draws a group's objects or one level of its stand-ins, and never both.
#include "tests/scene/rig.h"

#include <math.h>
#include <tilewright/world.h>

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("frame.yaml");
}

// Two red cubes, a green stand-in for both, and a blue one above that. All end at z = 0.
typedef struct family {
    tw_object_id cubes[2], green, blue;
    tw_hlod_id child, parent;
} family;

static family add_family(rig *state, float parent_distance) {
    family made = {{rig_add_cube(state, rig_place(-2, 0, -4, 8), RED, NULL),
                    rig_add_cube(state, rig_place(2, 0, -4, 8), RED, NULL)}};
    made.green = rig_add_cube(state, rig_place(0, 0, -4, 8), GREEN, NULL);
    made.blue = rig_add_cube(state, rig_place(0, 0, -4, 8), BLUE, NULL);
    tw_hlod_desc child = {sizeof child, 20, 2, 1, .objects = made.cubes, .stand_ins = &made.green};
    OK(tw_scene_add_hlod(state->scene, &child, &made.child));
    tw_hlod_desc parent = {sizeof parent, parent_distance, 0, 1, 1, NULL, &made.blue, &made.child};
    OK(tw_scene_add_hlod(state->scene, &parent, &made.parent));
    return made;
}

static uint32_t color_from(rig *state, tw_view_desc view) {
    view.struct_size = sizeof view;
    OK(tw_scene_set_view(state->scene, "main", &view));
    uint32_t color = rig_pixel(rig_draw(state), 0, 0);
    assert_int_equal(state->statistics.drawn_objects, color == RED ? 2 : 1);
    return color;
}

static void the_level_follows_the_distance_and_the_lens(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    add_family(&state, 40);
    OK(tw_scene_bake(state.scene));
    const float distances[] = {19.9f, 20.1f, 39.9f, 40.1f, 5};
    const uint32_t colors[] = {RED, GREEN, GREEN, BLUE, RED};
    for (size_t i = 0; i < TW_COUNT(colors); i++) {
        float height = 2 * distances[i] * tanf(0.5235988f);
        assert_int_equal(color_from(&state, (tw_view_desc){.position = {0, 0, distances[i]}}),
                         colors[i]);
        assert_int_equal(state.statistics.uploaded_bytes == 0, i > 0);
        tw_view_desc lens = {.position = {0, 0, 90}, .field_of_view = 2 * atanf(height / 180)};
        assert_int_equal(color_from(&state, lens), colors[i]);
        tw_view_desc map = {.position = {0, 0, 90}, .orthographic_height = height};
        assert_int_equal(color_from(&state, map), colors[i]);
    }
    state.next.flags = TW_SCENE_NO_HLOD;
    assert_int_equal(color_from(&state, (tw_view_desc){.position = {0, 0, 50}}), RED);
    rig_close(&state);
}

static void a_far_parent_replaces_a_near_child(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    add_family(&state, 10);
    assert_int_equal(color_from(&state, (tw_view_desc){.position = {0, 0, 15}}), BLUE);
    rig_close(&state);
}

static void each_view_chooses_for_itself(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "mirror", NULL));
    add_family(&state, 40);
    OK(tw_scene_set_view(state.scene, "mirror", &(tw_view_desc){sizeof(tw_view_desc), {0, 0, 9}}));
    assert_int_equal(color_from(&state, (tw_view_desc){.position = {0, 0, 50}}), RED);
    rig_close(&state);
}

// The sun's camera is far from the group, and the main view near.
static void shadows_follow_the_main_view(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "shadow", NULL));
    rig_add_cube(&state, rig_place(0, 0, -1, 2), RED, NULL);
    tw_object_id caster = rig_add_cube(&state, rig_place(0, 5, 0, 3), RED, "casters");
    tw_hlod_desc hlod = {sizeof hlod, 20, 1, .objects = &caster};
    OK(tw_scene_add_hlod(state.scene, &hlod, NULL));
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), BLUE);
    OK(tw_scene_set_view(state.scene, "main", &(tw_view_desc){sizeof(tw_view_desc), {0, 0, 25}}));
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    rig_close(&state);
}

static void a_group_goes_with_its_objects(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    family first = add_family(&state, 40);
    const tw_object_id twice[] = {rig_add_cube(&state, rig_place(99, 0, 0, 1), RED, NULL), 5};
    const tw_hlod_desc bad[] = {{sizeof *bad, 9, 1, .objects = first.cubes},
                                {sizeof *bad, 9, 2, .objects = twice},
                                {sizeof *bad, 9, .child_count = 1, .children = &first.child},
                                {sizeof *bad, 0, 1, .objects = twice},
                                {sizeof *bad, 9, 1},
                                {sizeof *bad, 9}};
    for (size_t i = 0; i < TW_COUNT(bad); i++)
        assert_int_equal(tw_scene_add_hlod(state.scene, &bad[i], NULL), TW_RESULT_INVALID_ARGUMENT);
    for (tw_object_id id = 1; id <= 5; id++)
        OK(tw_scene_remove_object(state.scene, id));
    family second = add_family(&state, 40);
    assert_int_equal(second.parent, first.parent);
    assert_int_equal(color_from(&state, (tw_view_desc){.position = {0, 0, 30}}), GREEN);
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_follows_the_distance_and_the_lens),
        cmocka_unit_test(a_far_parent_replaces_a_near_child),
        cmocka_unit_test(each_view_chooses_for_itself),
        cmocka_unit_test(shadows_follow_the_main_view),
        cmocka_unit_test(a_group_goes_with_its_objects),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
