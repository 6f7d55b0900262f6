// The CPU's depth buffer against rays that are traced through the same boxes in doubles.
#include "scene/cull/depth_buffer.h"
#include "tests/testing.h"

#define BOXES 12
#define BOUNDS 300
#define POINTS 60

typedef struct world {
    uint64_t seed;
    tw_depth_view view;
    tw_vec3 forward;
    bool orthographic;
    tw_transform boxes[BOXES];
    tw_mat4 inverses[BOXES];
    uint32_t count;
} world;

static tw_depth_buffer buffer;

static float between(world *state, float least, float most) {
    return tw_mix(least, most, (float)test_random(&state->seed, 100001) / 100000);
}

static tw_vec3 within(world *state, float reach) {
    tw_vec3 point = {between(state, -reach, reach)};
    point.y = between(state, -reach, reach);
    point.z = between(state, -reach, reach);
    return point;
}

static tw_vec3 place(const tw_transform *box, tw_vec3 local) {
    float xyz[3];
    for (int i = 0; i < 3; i++)
        xyz[i] = tw_dot(tw_vec3_at(box->rows[i]), local) + box->rows[i][3];
    return tw_vec3_at(xyz);
}

// Half are upright, which gives level edges and faces that are seen edge on. The rest are sheared.
static tw_transform random_box(world *state, tw_vec3 center, float size) {
    tw_transform box = {{{0, 0, 0, center.x}, {0, 0, 0, center.y}, {0, 0, 0, center.z}}};
    bool upright = test_random(&state->seed, 2);
    for (int i = 0; i < 9; i++)
        if (!upright || i % 4 == 0)
            box.rows[i / 3][i % 3] = between(state, -size, size);
    return box;
}

static void open_view(world *state, uint32_t kind) {
    const VkExtent2D extents[] = {{1920, 1080}, {720, 1600}, {100, 60}};
    state->view = (tw_depth_view){.reversed = kind & 1,
                                  .eye = within(state, 100),
                                  .extent = extents[kind % 3],
                                  .depth_step = 1e-7f};
    state->orthographic = kind % 5 == 4;
    state->forward = kind & 2 ? (tw_vec3){0, 0, -1} : tw_unit_or(within(state, 1), (tw_vec3){1});
    float aspect = (float)state->view.extent.width / (float)state->view.extent.height;
    tw_mat4 projection = state->orthographic ? tw_mat4_orthographic(40 * aspect, 40, 0.5f, 300)
                                             : tw_mat4_perspective(1.2f, aspect, 0.5f, 300);
    for (int i = 0; i < 4 && state->view.reversed; i++)
        projection.columns[i][2] = projection.columns[i][3] - projection.columns[i][2];
    state->view.view_projection = tw_mat4_multiply(
        projection, tw_mat4_look(state->view.eye, state->forward, (tw_vec3){0, 1, 0}));
    state->view.near_reach = state->orthographic ? INFINITY : 1;
    tw_depth_buffer_clear(&buffer, &state->view);
}

static void draw_box(world *state, tw_transform box) {
    if (tw_depth_buffer_clips(&buffer, &box))
        return;
    tw_depth_buffer_draw(&buffer, &box);
    tw_mat4 matrix = tw_mat4_identity();
    for (int i = 0; i < 12; i++)
        matrix.columns[i % 4][i / 4] = box.rows[i / 4][i % 4];
    state->inverses[state->count] = tw_mat4_inverse(matrix);
    state->boxes[state->count++] = box;
}

// Whether the way from `start` to `end` goes into the box through one of its faces.
static bool enters(const tw_mat4 *to_cube, tw_vec3 start, tw_vec3 end) {
    double first = -INFINITY, last = INFINITY;
    for (int i = 0; i < 3; i++) {
        const float(*m)[4] = to_cube->columns;
        double a =
            (double)m[0][i] * start.x + (double)m[1][i] * start.y + (double)m[2][i] * start.z;
        double b = (double)m[0][i] * end.x + (double)m[1][i] * end.y + (double)m[2][i] * end.z;
        double low = (-0.5 - a - m[3][i]) / (b - a), high = (0.5 - a - m[3][i]) / (b - a);
        first = fmax(first, fmin(low, high));
        last = fmin(last, fmax(low, high));
    }
    return first <= last && first >= 0 && first < 1;
}

static bool is_seen(const world *state, tw_vec3 point) {
    const float(*m)[4] = state->view.view_projection.columns;
    float clip[4];
    for (int i = 0; i < 4; i++)
        clip[i] = m[0][i] * point.x + m[1][i] * point.y + m[2][i] * point.z + m[3][i];
    if (fabsf(clip[0]) > clip[3] || fabsf(clip[1]) > clip[3] || clip[2] < 0 || clip[2] > clip[3])
        return false;
    tw_vec3 offset = tw_subtract(point, state->view.eye);
    float depth = tw_dot(offset, state->forward);
    tw_vec3 on_near_plane = state->orthographic
                                ? tw_add(point, tw_times(state->forward, 0.5f - depth))
                                : tw_add(state->view.eye, tw_times(offset, 0.5f / depth));
    for (uint32_t i = 0; i < state->count; i++)
        if (enters(&state->inverses[i], on_near_plane, point))
            return false;
    return true;
}

// Most lie close to a box's edge or face, where a mistake would be.
static tw_vec3 random_center(world *state) {
    if (!state->count || !test_random(&state->seed, 4))
        return tw_add(tw_add(state->view.eye, tw_times(state->forward, 50)), within(state, 25));
    tw_vec3 local = within(state, 0.8f);
    local = tw_least(tw_most(local, (tw_vec3){-0.5f, -0.5f, -0.5f}), (tw_vec3){0.5f, 0.5f, 0.5f});
    tw_vec3 point = place(&state->boxes[test_random(&state->seed, state->count)], local);
    tw_vec3 away = state->orthographic
                       ? state->forward
                       : tw_unit_or(tw_subtract(point, state->view.eye), state->forward);
    return tw_add(tw_add(point, within(state, 0.2f)),
                  tw_times(away, powf(between(state, -1, 3), 3)));
}

// Gives whether the bounds were hidden though they are in view.
static bool check_bounds(world *state, uint32_t kind, uint32_t *unseen) {
    tw_vec3 center = random_center(state);
    float size = expf(between(state, -6, 1));
    tw_transform box = {{{size, 0, 0, center.x}, {0, size, 0, center.y}, {0, 0, size, center.z}}};
    box = kind == 2 ? random_box(state, center, size) : box;
    bool hidden = kind == 0   ? tw_depth_buffer_hides_sphere(&buffer, (tw_sphere){center, size / 2})
                  : kind == 1 ? tw_depth_buffer_hides_node(&buffer, center,
                                                           (tw_vec3){size / 2, size / 2, size / 2})
                              : tw_depth_buffer_hides_box(&buffer, &box);
    bool seen = false;
    for (int i = 0; i < POINTS && !seen; i++) {
        tw_vec3 local =
            i < 8 ? (tw_vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f}
                  : within(state, 0.5f);
        seen = is_seen(state, place(&box, kind ? local : tw_times(tw_unit_or(local, local), 0.5f)));
    }
    assert_false(hidden && seen);
    world empty = {.view = state->view, .forward = state->forward};
    bool counts = !seen && is_seen(&empty, center);
    *unseen += counts;
    return counts && hidden;
}

static void nothing_that_a_ray_reaches_is_hidden(void **unused) {
    (void)unused;
    uint32_t hidden = 0, unseen = 0;
    test_seeds seeds = test_seed_range(TEST_STRIDE > 1 ? 30 : 120);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        world state = {seed};
        open_view(&state, seed);
        for (int i = 0; i < BOXES; i++) { // some reach behind the eye, or hold it
            tw_vec3 ahead = tw_times(state.forward, between(&state, 0, 40));
            tw_vec3 center = tw_add(tw_add(state.view.eye, ahead), within(&state, 15));
            draw_box(&state, random_box(&state, center, 18));
            if (i == BOXES / 2 || (i == BOXES - 1 && seed % 7))
                tw_depth_buffer_summarise(&buffer);
        }
        for (uint32_t i = 0; i < BOUNDS; i++)
            hidden += check_bounds(&state, i % 3, &unseen);
    }
    assert_true(unseen > 1000 && hidden > unseen * 3 / 4);
}

// It shows two faces, and the top. Triangles drawn one by one would leave cracks between them.
static void a_box_has_no_cracks_and_may_reach_behind_the_eye(void **unused) {
    (void)unused;
    world state = {1};
    open_view(&state, 6);
    tw_vec3 eye = state.view.eye;
    draw_box(&state,
             (tw_transform){{{7, 0, 7, eye.x}, {0, 10, 0, eye.y - 6}, {-7, 0, 7, eye.z - 15}}});
    draw_box(&state, (tw_transform){{{2, 0, 0, eye.x + 12}, {0, 90, 0, eye.y}, {0, 0, 90, eye.z}}});
    assert_int_equal(state.count, 2);
    assert_true(
        tw_depth_buffer_hides_sphere(&buffer, (tw_sphere){tw_add(eye, (tw_vec3){0, -9, -40}), 5}));
    assert_true(
        tw_depth_buffer_hides_sphere(&buffer, (tw_sphere){tw_add(eye, (tw_vec3){40, 9, -50}), 9}));
    assert_false(
        tw_depth_buffer_hides_sphere(&buffer, (tw_sphere){tw_add(eye, (tw_vec3){0, 5, -40}), 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_that_a_ray_reaches_is_hidden),
        cmocka_unit_test(a_box_has_no_cracks_and_may_reach_behind_the_eye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
