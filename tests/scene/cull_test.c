// The tree against a test of every object, as objects come, move and go.
#include "scene/cull/cull.h"
#include "tests/testing.h"

#include <string.h>

#define OBJECTS 3000
#define GROUPS 3

static const tw_rt_host host = {0};
static const tw_level_limits limits[GROUPS] = {
    {{0}}, {{0.01f, 0.001f, 0, 0}}, {{0.02f, 0.005f, 0.001f, 0.0002f}}};

typedef struct world {
    uint64_t seed;
    tw_tree tree;
    tw_sphere spheres[OBJECTS];
    bool present[OBJECTS];
} world;

static float between(uint64_t *seed, float least, float most) {
    return tw_mix(least, most, (float)test_random(seed, 100000) / 100000);
}

static tw_vec3 random_point(uint64_t *seed) {
    tw_vec3 point = {between(seed, -100, 100)};
    point.y = between(seed, -10, 10);
    point.z = between(seed, -100, 100);
    return point;
}

static void change_an_object(world *state) {
    uint32_t object = test_random(&state->seed, OBJECTS);
    tw_sphere sphere = {test_random(&state->seed, 8) ? random_point(&state->seed) : (tw_vec3){0}};
    sphere.radius = between(&state->seed, 0.1f, 4);
    state->spheres[object] = sphere;
    if (!state->present[object]) {
        assert_int_equal(tw_tree_insert(&host, &state->tree, object, object % GROUPS, sphere), 0);
        state->present[object] = true;
    } else if (test_random(&state->seed, 3)) {
        assert_int_equal(tw_tree_move(&host, &state->tree, object, sphere), 0);
    } else {
        tw_tree_remove(&state->tree, object);
        state->present[object] = false;
    }
}

// How far a sphere reaches into a camera's pyramid, worked out in the camera's own space.
static double reach_into(const tw_mat4 *view, double slope, tw_sphere sphere) {
    double p[3];
    for (int row = 0; row < 3; row++)
        p[row] = view->columns[0][row] * sphere.center.x + view->columns[1][row] * sphere.center.y +
                 view->columns[2][row] * sphere.center.z + view->columns[3][row];
    double depth = -p[2], side = (depth * slope - fmax(fabs(p[0]), fabs(p[1]))) / hypot(1, slope);
    return fmin(side, fmin(depth - 1, 120 - depth)) + sphere.radius;
}

static uint32_t expected_level(const tw_cull_query *query, tw_sphere sphere, uint32_t group) {
    double size = sphere.radius * query->magnification /
                  (double)tw_length(tw_subtract(sphere.center, query->eye));
    uint32_t level = 0;
    while (level < TW_SCENE_MAX_LEVELS && size * size < limits[group].sizes[level])
        level++;
    return level;
}

// Gives each object the number of the bin that it lands in, or TW_NONE, and counts them.
static uint32_t cull(const tw_tree *tree, const tw_cull_query *query, uint32_t keys[OBJECTS]) {
    enum { BINS = GROUPS * TW_SCENE_MAX_LEVELS, ROOM = OBJECTS / GROUPS };
    static uint32_t binned[BINS * ROOM];
    uint32_t ends[BINS], count = 0;
    for (uint32_t bin = 0; bin < BINS; bin++)
        ends[bin] = bin * ROOM;
    tw_tree_cull(tree, query, (tw_cull_bins){binned, ends});
    memset(keys, 0xff, OBJECTS * sizeof *keys);
    for (uint32_t bin = 0; bin < BINS; bin++) {
        for (uint32_t i = bin * ROOM; i < ends[bin]; i++, count++) {
            assert_int_equal(keys[binned[i]], TW_NONE);
            keys[binned[i]] = bin;
        }
    }
    return count;
}

static uint32_t check_a_view(world *state) {
    tw_vec3 eye = random_point(&state->seed);
    tw_vec3 forward = tw_unit_or(random_point(&state->seed), (tw_vec3){0, 0, 1});
    float angle = between(&state->seed, 0.3f, 2.5f), slope = tanf(angle / 2);
    tw_mat4 view = tw_mat4_look(eye, forward, (tw_vec3){0, 1, 0});
    tw_mat4 both = tw_mat4_multiply(tw_mat4_perspective(angle, 1, 1, 120), view);
    tw_cull_query query = {tw_frustum_of(both), eye, 1 / slope, .limits = limits};

    static uint32_t keys[OBJECTS];
    uint32_t count = cull(&state->tree, &query, keys);
    for (uint32_t object = 0; object < OBJECTS; object++) {
        double reach = reach_into(&view, slope, state->spheres[object]);
        uint32_t group = object % GROUPS;
        uint32_t level = expected_level(&query, state->spheres[object], group);
        bool shows = state->present[object] && reach > 0 && level < TW_SCENE_MAX_LEVELS;
        if (fabs(reach) > 0.01)
            assert_int_equal(keys[object], shows ? group * TW_SCENE_MAX_LEVELS + level : TW_NONE);
    }
    return count;
}

static void culling_matches_a_test_of_every_object(void **unused) {
    (void)unused;
    static world state = {.seed = 7};
    uint32_t seen = check_a_view(&state);
    for (int round = 0; round < 200; round++) {
        for (uint32_t changes = test_random(&state.seed, 300); changes; changes--)
            change_an_object(&state);
        if (test_random(&state.seed, 4) == 0)
            assert_int_equal(tw_tree_bake(&host, &state.tree), 0);
        seen += check_a_view(&state);
    }
    assert_in_range(seen, 200 * 100, 200 * OBJECTS / 2);
    tw_tree_free(&host, &state.tree);
}

static void halves_round_and_clamp(void **unused) {
    (void)unused;
    assert_int_equal(tw_half(1), 0x3c00);
    assert_int_equal(tw_half(-2), 0xc000);
    assert_int_equal(tw_half(0.333333f), 0x3555);
    assert_int_equal(tw_half(6e-8f), 0x0001);
    assert_int_equal(tw_half(1e9f), 0x7bff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_matches_a_test_of_every_object),
        cmocka_unit_test(halves_round_and_clamp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
