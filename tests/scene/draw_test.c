// What the scene draws, and how little it does to draw it.
#include "tests/scene/rig.h"

#include <stdlib.h>
#include <string.h>

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("frame.yaml");
}

static float between(uint64_t *seed, float least, float most) {
    return least + (most - least) * (float)test_random(seed, 100000) / 100000;
}

// Cubes of six materials, in and around the view; every fifth is glass.
static void scatter(rig *state, uint32_t count) {
    uint64_t seed = 3;
    tw_material_id materials[6];
    for (int i = 0; i < 6; i++) {
        tw_material_desc desc = {sizeof desc, .two_sided = i % 2,
                                 .base_color = {0.5f, 0.1f * (float)i, 0.3f, 1}};
        OK(tw_scene_add_material(state->scene, &desc, &materials[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        float x = between(&seed, -40, 40), y = between(&seed, -20, 20), z = between(&seed, -20, 6);
        tw_object_desc desc = {sizeof desc,
                               state->mesh,
                               materials[i % 6],
                               i % 5 ? "opaque" : "glass",
                               rig_place(x, y, z, 1.5f),
                               {between(&seed, 0, 1), 1, 1, i % 5 ? 1 : 0.5f}};
        OK(tw_scene_add_object(state->scene, &desc, NULL));
    }
    OK(tw_scene_bake(state->scene));
}

static void assert_same(const rig_picture *a, const rig_picture *b) {
    uint32_t drawn = 0, different = 0;
    for (int i = 0; i < RIG_SIZE * RIG_SIZE; i++) {
        drawn += a->pixels[i / RIG_SIZE][i % RIG_SIZE] != 0;
        different += a->pixels[i / RIG_SIZE][i % RIG_SIZE] != b->pixels[i / RIG_SIZE][i % RIG_SIZE];
    }
    assert_true(drawn > 200);
    assert_int_equal(different, 0);
}

static const rig_picture *draw_scattered(const char *way, uint32_t flags, rig *state) {
    tw_scene_desc desc = rig_scene_desc();
    desc.flags = flags;
    assert_true(rig_open(state, way, &desc));
    scatter(state, 1500);
    const rig_picture *picture = rig_draw(state);
    rig_close(state);
    return picture;
}

static void batches_look_like_a_draw_for_each_object(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    scatter(&state, 1500);
    const rig_picture *batched = rig_draw(&state);
    tw_scene_statistics few = state.statistics;
    state.next.flags = TW_SCENE_NO_BATCHING | TW_SCENE_NO_CULLING;
    assert_same(batched, rig_draw(&state));
    assert_int_equal(state.statistics.draws, 1500);
    assert_int_equal(state.recorded.draws, 1500);
    assert_in_range(few.drawn_objects, 300, 1000);
    assert_in_range(few.draws, 6, 6 + few.drawn_objects / 4);
    rig_close(&state);
}

static void batches_split_to_give_objects_their_own_lights(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "prepass", NULL));
    scatter(&state, 1500);
    const rig_picture *unlit = rig_draw(&state);
    assert_int_equal(state.statistics.draws, 12);
    tw_light_desc lights[40];
    uint64_t seed = 5;
    for (int i = 0; i < 40; i++) {
        float x = between(&seed, -12, 12), y = between(&seed, -12, 12);
        lights[i] = (tw_light_desc){sizeof *lights, {x, y, 0}, {0, 0, 0.125f}, 3};
    }
    OK(tw_scene_set_lights(state.scene, lights, 40));
    const rig_picture *batched = rig_draw(&state);
    assert_in_range(state.statistics.draws, 13, 150);
    assert_memory_not_equal(batched, unlit, sizeof *unlit);
    state.next.flags = TW_SCENE_NO_BATCHING;
    assert_same(batched, rig_draw(&state));
    rig_close(&state);
}

// Three kinds of keywords, of which the shader drops one, on sixty materials and two meshes.
static void add_assorted(rig *state, const char *layers) {
    static const char *const keywords[] = {"", "SKINNED", "UNKNOWN"};
    tw_mesh_desc cube = rig_cube();
    tw_mesh_id meshes[2] = {state->mesh};
    OK(tw_scene_add_mesh(state->scene, &cube, &meshes[1]));
    for (int i = 0; i < 60; i++) {
        tw_material_desc desc = {sizeof desc, .keywords = keywords[i % 3]};
        OK(tw_scene_add_material(state->scene, &desc, &state->material));
        for (int copy = 0; copy < 4; copy++) {
            state->mesh = meshes[copy % 2];
            rig_add_cube(state, rig_place((float)copy, 0, (float)-i / 2, 1), RED, layers);
        }
    }
}

static void no_state_is_bound_twice(void **unused) {
    (void)unused;
    static const char *const ways[] = {"plain", "prepass", "sweeps", "shadow"};
    for (size_t i = 0; i < TW_COUNT(ways); i++) {
        rig state;
        assert_true(rig_open(&state, ways[i], NULL));
        add_assorted(&state, "opaque casters");
        assert_non_null(rig_draw(&state));
        assert_int_equal(state.recorded.draws, state.statistics.draws);
        assert_int_equal(state.recorded.repeats, 0);
        if (i == 0) {
            assert_int_equal(state.recorded.draws, 120);
            assert_int_equal(state.recorded.pushes, 60);
            assert_int_equal(state.recorded.pipeline_binds, 2);
            assert_int_equal(state.recorded.set_binds, 1);
            assert_int_equal(state.recorded.buffer_binds, 2);
        }
        rig_close(&state);
    }
}

static void turning_the_camera_compiles_nothing(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    add_assorted(&state, NULL);
    tw_view_desc view = {sizeof view, {0, 0, 10}, {0, 0, 20}};
    OK(tw_scene_set_view(state.scene, "main", &view));
    rig_draw(&state);
    assert_int_equal(state.recorded.draws, 0);
    assert_int_equal(state.recorded.compiled_pipelines, 2);
    view.target[2] = 0;
    OK(tw_scene_set_view(state.scene, "main", &view));
    rig_draw(&state);
    assert_int_equal(state.recorded.draws, 120);
    assert_int_equal(state.recorded.compiled_pipelines, 0);
    rig_close(&state);
}

static void other_ways_of_drawing_agree(void **unused) {
    (void)unused;
    rig state;
    const rig_picture *reference = draw_scattered("prepass", 0, &state);
    assert_int_equal(state.statistics.culled_views, 1); // for two passes
    assert_same(reference, draw_scattered("prepass", TW_SCENE_COMPACT_VERTICES, &state));
    assert_same(reference, draw_scattered("reversed", 0, &state));
    assert_same(reference, draw_scattered("gpu", 0, &state));
    assert_same(reference, draw_scattered("gpu_overflow", 0, &state));
}

static void the_gpu_drops_objects(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "gpu", NULL));
    for (int i = 0; i < 81; i++) {
        int column = i % 9 - 4, row = i / 9 - 4;
        rig_add_cube(&state, rig_place(2 * (float)column, 2 * (float)row, 0, 1), RED, NULL);
    }
    state.next.parameters[0][0] = 1;
    const rig_picture *picture = rig_draw(&state);
    for (int i = 0; i < 81; i++) {
        int column = i % 9 - 4, row = i / 9 - 4;
        assert_int_equal(rig_pixel(picture, 2 * (float)column, 2 * (float)row),
                         column < 0 ? 0 : RED);
    }
    rig_close(&state);
}

static void glass_is_blended_from_the_back(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    rig_add_cube(&state, rig_place(0, 0, 3, 1), RED, "glass");
    rig_add_cube(&state, rig_place(0, 0, -3, 2), GREEN, "glass");
    rig_add_cube(&state, rig_place(0, 0, 0, 2), BLUE, "glass");
    assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), RED);
    assert_int_equal(state.statistics.draws, 1);
    rig_close(&state);
}

static void a_sweep_draws_every_object_before_the_next(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "sweeps", NULL));
    rig_add_cube(&state, rig_place(-1, 0, -1, 2), RED, NULL);
    rig_add_cube(&state, rig_place(1, 0, -1, 2), GREEN, NULL);
    state.next.flags = TW_SCENE_NO_BATCHING;
    const rig_picture *picture = rig_draw(&state);
    assert_int_equal(rig_pixel(picture, -0.2f, 0), RED);
    assert_int_equal(rig_pixel(picture, 0.2f, 0), GREEN);
    assert_int_equal(rig_pixel(picture, 1, 1.4f), BLUE);
    rig_close(&state);
}

static void a_change_uploads_only_its_object(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    for (int i = 0; i < 2000; i++)
        rig_add_cube(&state, rig_place((float)i, 50, 0, 1), WHITE, NULL);
    tw_object_id cube = rig_add_cube(&state, rig_place(-5, 0, 0, 1), RED, NULL);
    assert_int_equal(rig_pixel(rig_draw(&state), -5, 0), RED);
    rig_draw(&state);
    assert_int_equal(state.statistics.uploaded_bytes, 0);

    OK(tw_scene_tint_object(state.scene, cube, (float[]){0, 1, 0, 1}));
    assert_int_equal(rig_pixel(rig_draw(&state), -5, 0), GREEN);
    assert_int_equal(state.statistics.uploaded_bytes, 128);

    // With this parameter, the colour is the movement since the last frame.
    state.next.parameters[1][0] = 1;
    tw_transform moved = rig_place(5, 0, 0, 1);
    OK(tw_scene_move_object(state.scene, cube, &moved));
    const rig_picture *picture = rig_draw(&state);
    assert_int_equal(rig_pixel(picture, -5, 0), 0);
    assert_int_equal(rig_pixel(picture, 5, 0), RED);
    assert_int_equal(state.statistics.uploaded_bytes, 128);
    assert_int_equal(rig_pixel(rig_draw(&state), 5, 0), 0xff000000u);

    rig_add_cube(&state, rig_place(0, 5, 0, 1), RED, NULL);
    rig_draw(&state);
    assert_int_equal(state.statistics.uploaded_bytes, 128);

    OK(tw_scene_remove_object(state.scene, cube));
    assert_int_equal(rig_pixel(rig_draw(&state), 5, 0), 0);
    assert_int_equal(tw_scene_move_object(state.scene, cube, &moved), TW_RESULT_INVALID_ARGUMENT);
    rig_close(&state);
}

static void an_abandoned_frame_loses_no_upload(void **unused) {
    (void)unused;
    for (int recorded = 0; recorded < 2; recorded++) {
        rig state;
        assert_true(rig_open(&state, "plain", NULL));
        tw_object_id cube = rig_add_cube(&state, rig_place(-5, 0, 0, 1), RED, NULL);
        rig_abandon_frame(&state, recorded);
        rig_abandon_frame(&state, recorded);
        assert_int_equal(rig_pixel(rig_draw(&state), -5, 0), RED);
        OK(tw_scene_tint_object(state.scene, cube, (float[]){0, 1, 0, 1}));
        rig_abandon_frame(&state, recorded);
        assert_int_equal(rig_pixel(rig_draw(&state), -5, 0), GREEN);
        assert_int_equal(state.statistics.uploaded_bytes, 128);
        rig_close(&state);
    }
}

// With two frames in flight, frame 0 may be running until frame 2 begins.
static void an_outgrown_buffer_outlives_the_frames_that_read_it(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    rig_add_cube(&state, rig_place(-5, 0, 0, 1), RED, NULL);
    rig_draw(&state);
    for (int i = 0; i < 100; i++)
        rig_add_cube(&state, rig_place(5, 0, 0, 1), BLUE, NULL);
    rig_abandon_frame(&state, false);
    rig_abandon_frame(&state, false);
    assert_int_equal(spy_take_counts().destroyed_buffers, 0);
    assert_int_equal(rig_pixel(rig_draw(&state), 5, 0), BLUE);
    rig_draw(&state);
    rig_draw(&state);
    assert_int_equal(state.recorded.destroyed_buffers, 1);
    rig_close(&state);
}

static void a_scene_moves_on_to_a_new_graph(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    rig_add_cube(&state, rig_place(-5, 0, 0, 1), RED, NULL);
    for (int i = 0; i < 8; i++) { // so that an address comes round again
        assert_int_equal(rig_pixel(rig_draw(&state), -5, 0), RED);
        assert_int_equal(state.recorded.compiled_pipelines, 1);
        rig_replace_graph(&state, "plain");
    }
    rig_close(&state);
}

static void detail_falls_with_size(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    tw_mesh_desc coarse = rig_cube(), fine = rig_cube();
    coarse.index_count = 12;
    coarse.least_size = 0.02f;
    fine.least_size = 0.05f;
    OK(tw_scene_add_mesh(state.scene, &coarse, &fine.coarser));
    OK(tw_scene_add_mesh(state.scene, &fine, &state.mesh));
    rig_add_cube(&state, rig_place(0, 0, 0, 1), RED, NULL);
    rig_add_cube(&state, rig_place(0, 0, -20, 1), RED, NULL);
    rig_add_cube(&state, rig_place(0, 0, -60, 1), RED, NULL);
    rig_draw(&state);
    assert_int_equal(state.statistics.triangles, 12 + 4);
    rig_close(&state);
}

static void a_thousand_characters_of_three_kinds_take_three_draws(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    tw_transform poses[2] = {rig_place(0, 0, 0, 1), rig_place(0, 4, 0, 1)};
    tw_object_desc desc = {sizeof desc};
    OK(tw_scene_add_clip(state.scene, &(tw_clip_desc){sizeof(tw_clip_desc), 2, 1, poses, 2},
                         &desc.clip));
    OK(tw_scene_add_material(
        state.scene, &(tw_material_desc){sizeof(tw_material_desc), .keywords = "SKINNED UNKNOWN"},
        &desc.material));
    tw_mesh_id kinds[3];
    tw_mesh_desc mesh = rig_cube();
    mesh.margin = 4;
    for (int i = 0; i < 3; i++)
        OK(tw_scene_add_mesh(state.scene, &mesh, &kinds[i]));
    for (int i = 0; i < 1000; i++) {
        desc.mesh = kinds[i % 3];
        desc.transform = rig_place(i % 2 ? 5 : -5, 0, 0, 1);
        desc.clip_phase = i % 2 ? 0.25f : 0;
        OK(tw_scene_add_object(state.scene, &desc, NULL));
    }
    state.next.time = 0.5;
    const rig_picture *picture = rig_draw(&state);
    assert_int_equal(state.recorded.draws, 3);
    assert_int_equal(state.statistics.drawn_objects, 1000);
    assert_int_equal(rig_pixel(picture, -5, 0), 0);
    assert_int_equal(rig_pixel(picture, -5, 2), WHITE); // between the poses
    assert_int_equal(rig_pixel(picture, 5, 4), WHITE);
    rig_close(&state);
}

static void a_mirror_shows_its_own_side_flipped(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "mirror", NULL));
    rig_add_cube(&state, rig_place(4, 1, 0, 1), RED, NULL);
    rig_add_cube(&state, rig_place(0, -2.6f, 0, 1), GREEN, NULL);
    assert_null(rig_draw(&state));
    assert_contains(rig_message(), "the view 'mirror'");

    tw_view_desc view = {
        sizeof view, {0, 0, 10}, .field_of_view = 1.5707963f, .mirror_plane = {0, 1, 0, 2}};
    OK(tw_scene_set_view(state.scene, "mirror", &view));
    const rig_picture *picture = rig_draw(&state);
    assert_int_equal(rig_pixel(picture, -4, -5), RED);
    assert_int_equal(rig_pixel(picture, 0, -1.4f), 0);
    rig_close(&state);
}

static void cascades_shadow_near_and_far(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "shadow", NULL));
    tw_lighting_desc lighting = {sizeof lighting, .sun_direction = {0, 1, 0},
                                 .shadow_distance = 40};
    OK(tw_scene_set_lighting(state.scene, &lighting));
    // Each cube has its face at a distance, and shows where it would at z = 0.
    const float distances[] = {1.5f, 4, 10, 30};
    for (int i = 0; i < 4; i++) {
        float scale = distances[i] / 10, x = (float)(i * 4 - 6) * scale, z = 10 - distances[i];
        rig_add_cube(&state, rig_place(x, 0, z - scale, 2 * scale), RED, NULL);
        rig_add_cube(&state, rig_place(x, 35, z, 3 * scale), RED, i % 2 ? "casters" : "none");
    }
    const rig_picture *picture = rig_draw(&state);
    for (int i = 0; i < 4; i++)
        assert_int_equal(rig_pixel(picture, (float)(i * 4 - 6), 0), i % 2 ? BLUE : RED);
    assert_int_equal(state.statistics.culled_views, 5);
    rig_close(&state);
}

static void bad_input_is_refused(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    uint32_t id = 0;
    tw_mesh_desc mesh = rig_cube();
    mesh.vertex_count = 7;
    assert_int_equal(tw_scene_add_mesh(state.scene, &mesh, &id), TW_RESULT_INVALID_ARGUMENT);
    assert_contains(rig_message(), "index past");
    tw_object_desc object = {sizeof object, state.mesh, state.material + 1};
    assert_int_equal(tw_scene_add_object(state.scene, &object, &id), TW_RESULT_INVALID_ARGUMENT);
    object = (tw_object_desc){sizeof object, state.mesh, state.material, NULL,
                              rig_place(1e38f, 0, 0, 1e38f)};
    assert_int_equal(tw_scene_add_object(state.scene, &object, &id), TW_RESULT_INVALID_ARGUMENT);
    tw_material_desc material = {sizeof material, .color_texture = 99};
    assert_int_equal(tw_scene_add_material(state.scene, &material, &id),
                     TW_RESULT_INVALID_ARGUMENT);
    assert_int_equal(tw_scene_set_view(state.scene, "main", &(tw_view_desc){0}),
                     TW_RESULT_INVALID_ARGUMENT);
    state.next.flags = 1u << 20;
    assert_null(rig_draw(&state));
    assert_contains(rig_message(), "not a tw_scene_frame_flag");
    state.next.flags = 0;
    assert_non_null(rig_draw(&state));
    assert_int_equal(state.statistics.objects, 0);
    rig_close(&state);
}

// Counts the scene's own allocations, which ask for an alignment of 16, and fails one of them.
typedef struct ledger {
    int made, live, failing;
} ledger;

static VKAPI_ATTR void *VKAPI_CALL allocate(void *user, size_t size, size_t alignment,
                                            VkSystemAllocationScope scope) {
    (void)scope;
    ledger *book = user;
    if (alignment == 16 && ++book->made == book->failing)
        return NULL;
    book->live++;
    return aligned_alloc(64, (size + 63) / 64 * 64);
}

static VKAPI_ATTR void VKAPI_CALL release(void *user, void *memory) {
    ((ledger *)user)->live -= memory != NULL;
    free(memory);
}

static VKAPI_ATTR void *VKAPI_CALL reallocate(void *user, void *memory, size_t size,
                                              size_t alignment, VkSystemAllocationScope scope) {
    return memory ? realloc(memory, size) : allocate(user, size, alignment, scope);
}

static void any_allocation_may_fail_and_a_steady_frame_makes_none(void **unused) {
    (void)unused;
    for (int failing = 1;; failing++) {
        ledger book = {.failing = failing};
        VkAllocationCallbacks allocator = {&book, allocate, reallocate, release};
        tw_scene_desc desc = rig_scene_desc();
        desc.allocator = &allocator;
        rig state;
        if (rig_open(&state, "plain", &desc)) {
            tw_object_desc object = {sizeof object, state.mesh, state.material};
            if (tw_scene_add_object(state.scene, &object, NULL) != TW_RESULT_OK)
                OK(tw_scene_add_object(state.scene, &object, NULL));
            for (int frame = 0; frame < 3; frame++)
                rig_draw(&state);
            int made = book.made;
            assert_int_equal(rig_pixel(rig_draw(&state), 0, 0), WHITE);
            assert_int_equal(book.made, made);
            rig_close(&state);
        }
        assert_int_equal(book.live, 0);
        if (book.made < failing)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_look_like_a_draw_for_each_object),
        cmocka_unit_test(batches_split_to_give_objects_their_own_lights),
        cmocka_unit_test(no_state_is_bound_twice),
        cmocka_unit_test(turning_the_camera_compiles_nothing),
        cmocka_unit_test(other_ways_of_drawing_agree),
        cmocka_unit_test(the_gpu_drops_objects),
        cmocka_unit_test(glass_is_blended_from_the_back),
        cmocka_unit_test(a_sweep_draws_every_object_before_the_next),
        cmocka_unit_test(a_change_uploads_only_its_object),
        cmocka_unit_test(an_abandoned_frame_loses_no_upload),
        cmocka_unit_test(an_outgrown_buffer_outlives_the_frames_that_read_it),
        cmocka_unit_test(a_scene_moves_on_to_a_new_graph),
        cmocka_unit_test(detail_falls_with_size),
        cmocka_unit_test(a_thousand_characters_of_three_kinds_take_three_draws),
        cmocka_unit_test(a_mirror_shows_its_own_side_flipped),
        cmocka_unit_test(cascades_shadow_near_and_far),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(any_allocation_may_fail_and_a_steady_frame_makes_none),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
