// Volumes: the values that they blend, and what a frame with them allocates.
#include "tests/images.h"
#include "tests/scene/rig.h"

#include <math.h>
#include <stdlib.h>
#include <tilewright/volumes.h>

#define CONTRAST "tonemap.contrast"

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("volumes.yaml");
}

static void move_to(rig *state, float x, float y, float z) {
    OK(tw_scene_set_view(state->scene, "main", &(tw_view_desc){sizeof(tw_view_desc), {x, y, z}}));
}

// Of a description that has a contrast of 1.
static float contrast_at(rig *state, float x, float y, float z) {
    float value = 1;
    move_to(state, x, y, z);
    rig_abandon_frame(state, false);
    OK(tw_scene_get_adjusted(state->scene, CONTRAST, &value));
    return value;
}

static tw_volume_id add(rig *state, float contrast, tw_volume_desc desc) {
    tw_volume_id id = 0;
    desc.struct_size = sizeof desc;
    desc.adjustments = &(tw_adjustment){CONTRAST, {contrast}};
    desc.adjustment_count = 1;
    OK(tw_scene_add_volume(state->scene, &desc, &id));
    return id;
}

static void shapes_fade_by_the_distance_to_their_surface(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "only", NULL));
    add(&state, 5,
        (tw_volume_desc){.shape = TW_VOLUME_SPHERE,
                         .radius = 1,
                         .fade = 4,
                         .transform = rig_place(100, 0, 0, 2)});
    assert_true(contrast_at(&state, 101, 1, 0) == 5 && contrast_at(&state, 100, 0, 2) == 5);
    assert_true(contrast_at(&state, 100, -3, 0) == 4 && contrast_at(&state, 103, 4, 0) == 2);
    assert_true(contrast_at(&state, 106, 0, 0) == 1 && contrast_at(&state, 0, 0, 0) == 1);

    // A quarter turn lays its long side along z.
    add(&state, 9,
        (tw_volume_desc){.shape = TW_VOLUME_BOX,
                         .size = {20, 2, 4},
                         .fade = 10,
                         .transform = {{{0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}}}});
    assert_true(contrast_at(&state, 2, -1, 10) == 9 && contrast_at(&state, 7, 0, 0) == 5);
    assert_true(contrast_at(&state, -5, 0, -14) == 5 && contrast_at(&state, 0, 11, 0) == 1);

    add(&state, 3,
        (tw_volume_desc){.shape = TW_VOLUME_BOX,
                         .size = {2, 2, 2},
                         .weight = 0.25F,
                         .transform = rig_place(0, 50, 0, 1)});
    assert_true(contrast_at(&state, 1, 50, 0) == 1.5F && contrast_at(&state, 1.001F, 50, 0) == 1);
    OK(tw_scene_set_volume_point(state.scene, (const float[]){100, 0, 0}));
    assert_true(contrast_at(&state, 0, 0, 0) == 5);
    OK(tw_scene_set_volume_point(state.scene, NULL));
    assert_true(contrast_at(&state, 0, 0, 0) == 9);
    rig_close(&state);
}

static void higher_priorities_blend_last(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "only", NULL));
    tw_volume_id high = add(&state, 8, (tw_volume_desc){.weight = 0.5F, .priority = 1});
    tw_volume_id low = add(&state, 2, (tw_volume_desc){.weight = 0.5F, .priority = -1});
    assert_true(contrast_at(&state, 0, 0, 0) == 4.75F);
    OK(tw_scene_adjust(state.scene, CONTRAST, &(float){6}));
    assert_true(contrast_at(&state, 0, 0, 0) == 6);
    OK(tw_scene_adjust(state.scene, CONTRAST, NULL));
    OK(tw_scene_remove_volume(state.scene, high));
    assert_true(contrast_at(&state, 0, 0, 0) == 1.5F);
    // The later of two equals is higher, though it has the lower id.
    assert_int_equal(add(&state, 3, (tw_volume_desc){.priority = -1}), high);
    assert_true(high < low && contrast_at(&state, 0, 0, 0) == 3);
    rig_close(&state);
}

// ---- Random volumes, against a blend in doubles ----

#define RANDOM_VOLUMES 12

typedef struct model {
    tw_volume_id id;
    uint32_t added;
    tw_volume_desc desc;
    tw_adjustment tint;
    double angle;
} model;

static uint32_t seed = 1;

static float random_to(float most) {
    seed = seed * 1664525 + 1013904223;
    return (float)(seed >> 8) / 16777216 * most;
}

static void invent(model *volume) {
    volume->angle = random_to(6);
    float c = (float)cos(volume->angle), s = (float)sin(volume->angle);
    volume->tint = (tw_adjustment){"tonemap.shadow_tint", {random_to(2), random_to(2), 0}};
    volume->desc = (tw_volume_desc){
        sizeof volume->desc,
        &volume->tint,
        1,
        random_to(1) < 0.5F ? TW_VOLUME_BOX : TW_VOLUME_SPHERE,
        {1 + random_to(8), 1 + random_to(8), 1 + random_to(8)},
        1 + random_to(3),
        {{{c, -s, 0, random_to(10)}, {s, c, 0, random_to(10)}, {0, 0, 1, random_to(10)}}},
        0.5F + random_to(6),
        0.1F + random_to(0.9F),
        (int32_t)random_to(3)};
}

static double share_of(const model *volume, const float *point) {
    double d[3];
    for (int i = 0; i < 3; i++)
        d[i] = point[i] - volume->desc.transform.rows[i][3];
    double c = cos(volume->angle), s = sin(volume->angle);
    double local[3] = {c * d[0] + s * d[1], c * d[1] - s * d[0], d[2]}, squared = 0;
    bool box = volume->desc.shape == TW_VOLUME_BOX;
    for (int i = 0; i < 3; i++) {
        double half = box ? volume->desc.size[i] / 2 : 0;
        squared += pow(local[i] - fmin(fmax(local[i], -half), half), 2);
    }
    double outside = sqrt(squared) - (box ? 0 : volume->desc.radius);
    return volume->desc.weight * fmin(fmax(1 - outside / volume->desc.fade, 0), 1);
}

static int by_priority(const void *a, const void *b) {
    const model *left = a, *right = b;
    return left->desc.priority != right->desc.priority ? left->desc.priority - right->desc.priority
                                                       : (int)left->added - (int)right->added;
}

static void random_volumes_blend_as_a_plain_loop_does(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "only", NULL));
    model volumes[RANDOM_VOLUMES] = {0};
    uint32_t changed = 0;
    for (uint32_t turn = 0; turn < 400; turn++) {
        model *volume = &volumes[(int)random_to(RANDOM_VOLUMES)];
        if (volume->id && random_to(1) < 0.3F) {
            OK(tw_scene_remove_volume(state.scene, volume->id));
            volume->id = 0;
        } else {
            invent(volume);
            volume->added = volume->id ? volume->added : turn;
            OK(volume->id ? tw_scene_set_volume(state.scene, volume->id, &volume->desc)
                          : tw_scene_add_volume(state.scene, &volume->desc, &volume->id));
        }
        float point[3] = {random_to(10), random_to(10), random_to(10)}, found[3] = {1, 2, 3};
        contrast_at(&state, point[0], point[1], point[2]);
        OK(tw_scene_get_adjusted(state.scene, "tonemap.shadow_tint", found));
        qsort(volumes, RANDOM_VOLUMES, sizeof *volumes, by_priority);
        for (int c = 0; c < 3; c++) {
            double wanted = c + 1;
            for (volume = volumes; volume < volumes + RANDOM_VOLUMES; volume++)
                wanted +=
                    volume->id ? (volume->tint.value[c] - wanted) * share_of(volume, point) : 0;
            assert_between(found[c], wanted - 1e-5, wanted + 1e-5);
        }
        changed += found[2] != 3;
    }
    assert_true(changed > 300);
    rig_close(&state);
}

// ---- Frames ----

static VKAPI_ATTR void *VKAPI_CALL allocate(void *count, size_t size, size_t alignment,
                                            VkSystemAllocationScope scope) {
    (void)alignment, (void)scope;
    ++*(uint32_t *)count;
    return aligned_alloc(64, (size + 63) / 64 * 64);
}

static VKAPI_ATTR void *VKAPI_CALL reallocate(void *count, void *memory, size_t size,
                                              size_t alignment, VkSystemAllocationScope scope) {
    ++*(uint32_t *)count;
    return memory ? realloc(memory, size) : allocate(count, size, alignment, scope);
}

static VKAPI_ATTR void VKAPI_CALL release(void *count, void *memory) {
    (void)count;
    free(memory);
}

static void shaders_see_the_blend_and_no_frame_allocates(void **unused) {
    (void)unused;
    uint32_t allocations = 0;
    VkAllocationCallbacks allocator = {&allocations, allocate, reallocate, release};
    tw_scene_desc desc = rig_scene_desc();
    desc.allocator = &allocator;
    rig state;
    assert_true(rig_open(&state, "only", &desc));
    const tw_lighting_desc lighting = {sizeof lighting, .fog_density = 0.4F};
    const tw_adjustment set[] = {{"bloom.spread", {1}},
                                 {"lighting.fog_density", {0}},
                                 {"parameters.7", {0, 0, 0, 0.2F}},
                                 {"lighting.sky_zenith", {0.8F}},
                                 {"lighting.sky_horizon", {0.8F}},
                                 {"lighting.sky_ground", {0.8F}}};
    tw_volume_desc volume = {sizeof volume,    set,         TW_COUNT(set),
                             TW_VOLUME_SPHERE, .radius = 1, .fade = 4};
    tw_volume_id id = 0;
    OK(tw_scene_add_volume(state.scene, &volume, &id));
    state.next.parameters[7][3] = 1;
    // In, out and in again, after two frames outside.
    static const int outside[] = {9, 9, 3, 2, 1, 0, 0, 2, 4, 4, 1};
    for (size_t i = 0; i < TW_COUNT(outside); i++) {
        assert_true(i != 2 || allocations > 0);
        allocations = i == 2 ? 0 : allocations;
        OK(tw_scene_set_lighting(state.scene, &lighting));
        OK(tw_scene_set_volume(state.scene, id, &volume));
        move_to(&state, 0, 0, (float)outside[i] + 1);
        const uint32_t pixel = rig_pixel(rig_draw(&state), 0, 0);
        const double share = fmax(1 - outside[i] / 4.0, 0);
        const double wanted[] = {0.2 + 0.8 * share, 0.4 - 0.4 * share, 1 - 0.8 * share,
                                 0.8 * share};
        for (int c = 0; c < 4; c++)
            assert_between(pixel >> 8 * c & 255, 255 * wanted[c] - 0.7, 255 * wanted[c] + 0.7);
        // Only a sky that has changed is uploaded.
        assert_int_equal(state.statistics.uploaded_bytes == 0, i && outside[i] == outside[i - 1]);
    }
    assert_int_equal(allocations, 0);
    rig_close(&state);
}

static void what_is_wrong_is_refused_and_changes_nothing(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "only", NULL));
    const tw_volume_id id = add(&state, 2, (tw_volume_desc){0});
    const size_t size = sizeof(tw_volume_desc);
    const struct {
        tw_volume_desc desc;
        const char *words;
    } cases[] = {
        {{size, NULL, 1}, "the adjustments that it counts"},
        {{size, (tw_adjustment[]){{NULL}}, 1}, "not a parameter"},
        {{size, (tw_adjustment[]){{"bloom.levels"}}, 1}, "'bloom.levels' is not a parameter"},
        {{size, (tw_adjustment[]){{"lighting.exposure"}}, 1}, "and not 0"},
        {{size, (tw_adjustment[]){{"water.color", {0, 0, NAN}}}, 1}, "'water.color' must be"},
        {{size, (tw_adjustment[]){{CONTRAST}, {CONTRAST}}, 2}, "twice"},
        {{size, .shape = (tw_volume_shape)7}, "a shape"},
        {{size, .shape = TW_VOLUME_SPHERE}, "a radius"},
        {{size, .shape = TW_VOLUME_BOX, .size = {1, NAN, 1}}, "a size"},
        {{size, .transform = {{{1, 1, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}}, "shears"},
        {{size, .transform = rig_place(INFINITY, 0, 0, 1)}, "finite transform"},
        {{size, .fade = NAN}, "fade"},
        {{size, .weight = -1}, "weight"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        assert_int_not_equal(tw_scene_add_volume(state.scene, &cases[i].desc, NULL), TW_RESULT_OK);
        assert_contains(rig_message(), cases[i].words);
        assert_int_not_equal(tw_scene_set_volume(state.scene, id, &cases[i].desc), TW_RESULT_OK);
    }
    const tw_result results[] = {tw_scene_remove_volume(state.scene, 0),
                                 tw_scene_remove_volume(state.scene, id + 1),
                                 tw_scene_adjust(state.scene, CONTRAST, &(float){-1}),
                                 tw_scene_set_volume_point(state.scene, (float[]){NAN, 0, 0}),
                                 tw_scene_get_adjusted(state.scene, CONTRAST, NULL),
                                 tw_scene_add_volume(state.scene, NULL, NULL),
                                 tw_scene_add_volume(NULL, &cases->desc, NULL),
                                 tw_scene_set_volume(NULL, id, &cases->desc),
                                 tw_scene_adjust(NULL, CONTRAST, NULL)};
    for (size_t i = 0; i < TW_COUNT(results); i++)
        assert_int_equal(results[i], TW_RESULT_INVALID_ARGUMENT);
    assert_true(contrast_at(&state, 0, 0, 0) == 2);
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_fade_by_the_distance_to_their_surface),
        cmocka_unit_test(higher_priorities_blend_last),
        cmocka_unit_test(random_volumes_blend_as_a_plain_loop_does),
        cmocka_unit_test(shaders_see_the_blend_and_no_frame_allocates),
        cmocka_unit_test(what_is_wrong_is_refused_and_changes_nothing)};
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
