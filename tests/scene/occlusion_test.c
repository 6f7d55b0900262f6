// Occluders never change a picture, whatever the passes do, and they cull most of a town.
#include "tests/scene/rig.h"

#include <math.h>
#include <tilewright/world.h>

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("occlusion.yaml");
}

static float between(uint64_t *seed, float least, float most) {
    return least + (most - least) * (float)test_random(seed, 10001) / 10000;
}

static tw_object_id add_wall(rig *state, tw_transform place, uint32_t color, const char *layers,
                             float inner_size) {
    tw_occluder_desc occluder = {sizeof occluder, rig_add_cube(state, place, color, layers),
                                 rig_place(0, 0, 0, inner_size), inner_size == 1};
    OK(tw_scene_add_occluder(state->scene, &occluder));
    return occluder.object;
}

// How many objects the occluders leave out. The picture must be the same without them.
static uint64_t count_culled(rig *state) {
    state->next.flags = TW_SCENE_NO_OCCLUSION;
    const rig_picture *whole = rig_draw(state);
    uint64_t all = state->statistics.drawn_objects;
    state->next.flags = 0;
    assert_memory_equal(rig_draw(state), whole, sizeof *whole);
    return all - state->statistics.drawn_objects;
}

static tw_transform random_place(uint64_t *seed, float reach, float least, float most) {
    float angle = test_random(seed, 2) ? between(seed, 0, 6) : 0, size[3];
    tw_transform place = {0};
    for (int i = 0; i < 3; i++) {
        size[i] = between(seed, least, most) * (test_random(seed, 8) ? 1.0f : -1.0f);
        place.rows[i][3] = between(seed, -reach, reach);
    }
    place.rows[0][0] = cosf(angle) * size[0];
    place.rows[2][0] = -sinf(angle) * size[0];
    place.rows[1][1] = size[1];
    place.rows[0][2] = sinf(angle) * size[2];
    place.rows[2][2] = cosf(angle) * size[2];
    return place;
}

// The near plane is far out, so that it often cuts into walls.
static void aim_at_random(rig *state, uint64_t *seed) {
    tw_view_desc view = {sizeof view, .near_distance = test_random(seed, 2) ? 0.05f : 2,
                         .far_distance = 100};
    for (int i = 0; i < 3; i++)
        view.position[i] = between(seed, -16, 16);
    view.orthographic_height = test_random(seed, 4) ? 0 : 30;
    OK(tw_scene_set_view(state->scene, "main", &view));
    view.mirror_plane[1] = view.position[1] > -6 ? 1 : -1;
    view.mirror_plane[3] = 6 * view.mirror_plane[1];
    OK(tw_scene_set_view(state->scene, "mirror", &view));
}

static void random_scenes_look_the_same(void **unused) {
    (void)unused;
    const char *const ways[] = {"plain",  "prepass", "reversed", "coarse", "samples",   "mirror",
                                "shadow", "xray",    "overlay",  "sweeps", "own_depth", "backs"};
    test_seeds seeds = test_seed_range(TW_COUNT(ways));
    for (uint32_t first = seeds.first; first < seeds.end; first++) {
        uint64_t seed = first, culled = 0;
        rig state;
        assert_true(rig_open(&state, ways[first % TW_COUNT(ways)], NULL));
        tw_object_id walls[14];
        for (size_t i = 0; i < TW_COUNT(walls); i++)
            walls[i] =
                add_wall(&state, random_place(&seed, 12, 2, 14), BLUE | test_random(&seed, 1 << 16),
                         i % 7 ? "opaque" : "glass", i % 2 ? 1 : 0.6f);
        for (uint32_t i = 0; i < 500; i++) {
            rig_add_cube(&state, random_place(&seed, 20, 0.1f, 2),
                         GREEN | test_random(&seed, 1 << 24), i % 4 ? "opaque" : "glass");
            if (i == 400)
                OK(tw_scene_bake(state.scene));
        }
        for (size_t i = 0; i < 12; i++) {
            tw_transform moved = random_place(&seed, 12, 2, 14);
            OK(i % 4 ? tw_scene_move_object(state.scene, walls[i], &moved)
                     : tw_scene_remove_object(state.scene, walls[i]));
            aim_at_random(&state, &seed);
            culled += count_culled(&state);
        }
        assert_int_equal(culled > 0, first % TW_COUNT(ways) != TW_COUNT(ways) - 1);
        rig_close(&state);
    }
}

static void glass_is_culled_only_if_it_is_tested_against_the_walls(void **unused) {
    (void)unused;
    const char *const ways[] = {"plain", "prepass", "xray", "overlay", "sweeps", "own_depth"};
    for (size_t i = 0; i < TW_COUNT(ways); i++) {
        rig state;
        assert_true(rig_open(&state, ways[i], NULL));
        add_wall(&state, rig_place(0, 0, 0, 8), RED, "opaque", 1);
        rig_add_cube(&state, rig_place(0, 0, -9, 2), GREEN, "glass");
        assert_int_equal(count_culled(&state), i < 2);
        rig_add_cube(&state, rig_place(1, 0, -20, 2), BLUE, "opaque");
        assert_int_equal(count_culled(&state), i == 0 ? 2 : i == 1 ? 3 : 1);
        rig_close(&state);
    }
}

static void a_hidden_object_still_casts_its_shadow(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "shadow", NULL));
    tw_lighting_desc lighting = {sizeof lighting, .sun_direction = {-1, 0, 1},
                                 .shadow_distance = 40};
    OK(tw_scene_set_lighting(state.scene, &lighting));
    add_wall(&state, (tw_transform){{{6, 0, 0, -4}, {0, 6, 0, 0}, {0, 0, 0.2f, 3}}}, RED, "opaque",
             1);
    // A backdrop at z = -10, on which the wall's shadow ends at x = 12.
    rig_add_cube(&state, (tw_transform){{{60, 0, 0, 0}, {0, 9, 0, 0}, {0, 0, 0.1f, -10}}}, GREEN,
                 NULL);
    const rig_picture *before = rig_draw(&state);
    rig_add_cube(&state, rig_place(-7, 0, -5, 2), WHITE, NULL);
    assert_int_equal(count_culled(&state), 1);
    const rig_picture *after = rig_draw(&state);
    assert_memory_not_equal(before, after, sizeof *after);
    assert_int_equal(rig_pixel(after, -0.8f, 0), BLUE);
    rig_close(&state);
}

static void walls_hide_nothing_unless_they_are_drawn_solid(void **unused) {
    (void)unused;
    for (int way = 0; way < 6; way++) {
        rig state;
        assert_true(rig_open(&state, "plain", NULL));
        rig_add_cube(&state, rig_place(0, 0, -20, 2), GREEN, NULL);
        tw_mesh_desc mesh = rig_cube();
        mesh.least_size = way == 1 ? 5 : 0;
        OK(tw_scene_add_mesh(state.scene, &mesh, &state.mesh));
        tw_material_desc material = {sizeof material, .alpha_cutoff = way == 2 ? 0.5f : 0};
        OK(tw_scene_add_material(state.scene, &material, &state.material));
        // In the last, the near plane cuts the wall's front off, but not that of its box.
        tw_object_id wall = add_wall(&state, rig_place(0, 0, way == 5 ? 5.95f : 0, 8), RED,
                                     way == 3 ? "unseen" : "opaque", 0.9f);
        tw_hlod_desc hlod = {sizeof hlod, 1, 1, .objects = &wall};
        if (way == 4)
            OK(tw_scene_add_hlod(state.scene, &hlod, NULL));
        assert_int_equal(count_culled(&state), way == 0);
        rig_close(&state);
    }
}

// Blocks of 20 metres and streets of 8, with things on the pavements.
static void most_of_a_town_is_culled_from_its_street(void **unused) {
    (void)unused;
    uint64_t seed = 5;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    for (int i = 0; i < 256; i++) {
        int column = i % 16, row = i / 16;
        float x = (float)column * 28 - 210, z = (float)row * -28, height = between(&seed, 10, 25);
        add_wall(&state, (tw_transform){{{20, 0, 0, x}, {0, height, 0, height / 2}, {0, 0, 20, z}}},
                 BLUE | test_random(&seed, 1 << 16), "opaque", 1);
        for (int j = 0; j < 8; j++)
            rig_add_cube(
                &state,
                rig_place(x + (j % 2 ? 11.0f : -11.0f), 0.5f, z + between(&seed, -10, 10), 1),
                GREEN | test_random(&seed, 256), NULL);
    }
    OK(tw_scene_bake(state.scene));
    tw_view_desc view = {sizeof view, {0, 1.7f, 0}, {5, 2, -50}};
    OK(tw_scene_set_view(state.scene, "main", &view));
    uint64_t culled = count_culled(&state), in_view = culled + state.statistics.drawn_objects;
    assert_true(in_view > 1000 && culled >= in_view * 7 / 10);
    rig_close(&state);
}

static void bad_occluders_are_refused(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    tw_object_id cube = rig_add_cube(&state, rig_place(0, 0, 0, 9), RED, NULL);
    const tw_occluder_desc bad[] = {{sizeof *bad, cube + 1, rig_place(0, 0, 0, 1)},
                                    {sizeof *bad, cube},
                                    {sizeof *bad, cube, rig_place(0.1f, 0, 0, 1)},
                                    {sizeof *bad, cube, rig_place(NAN, 0, 0, 1)}};
    const char *const said[] = {"no object", "no volume", "reaches outside", "reaches outside"};
    for (size_t i = 0; i < TW_COUNT(bad); i++) {
        assert_int_equal(tw_scene_add_occluder(state.scene, &bad[i]), TW_RESULT_INVALID_ARGUMENT);
        assert_contains(rig_message(), said[i]);
    }
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_look_the_same),
        cmocka_unit_test(glass_is_culled_only_if_it_is_tested_against_the_walls),
        cmocka_unit_test(a_hidden_object_still_casts_its_shadow),
        cmocka_unit_test(walls_hide_nothing_unless_they_are_drawn_solid),
        cmocka_unit_test(most_of_a_town_is_culled_from_its_street),
        cmocka_unit_test(bad_occluders_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
