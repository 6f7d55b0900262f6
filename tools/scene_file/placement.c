#include "tools/scene_file/placement.h"

#include "tools/scene_file/geometry/heights.h"
#include "tools/scene_file/geometry/noise.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/values.h"

#define MAX_PLACEMENTS 2000000u

// A lone number turns about y.
static tw_vec3 read_angles(tw_scene_file *scene_file, const tw_node *map) {
    tw_vec3 degrees = tw_get_vector(scene_file, map, "rotation", (tw_vec3){0});
    if (tw_node_is(tw_node_get(map, "rotation"), TW_NODE_SCALAR))
        degrees.x = degrees.z = 0;
    return tw_times(degrees, TW_DEGREES);
}

typedef struct layout {
    uint32_t seed, count;
    const tw_node *positions;
    uint32_t grid[3];
    tw_vec3 spacing;
    float ring_radius;
    tw_vec3 scatter_size;
    float scatter_radii[2];
} layout;

static uint32_t read_count(tw_scene_file *scene_file, const tw_node *count) {
    return tw_read_integer(&scene_file->reader, count, 0, MAX_PLACEMENTS, 1);
}

static layout read_layout(tw_scene_file *scene_file, const tw_node *node) {
    const tw_node *grid = tw_node_get(node, "grid"), *ring = tw_node_get(node, "ring");
    const tw_node *scatter = tw_node_get(node, "scatter");
    tw_check_keys(&scene_file->reader, grid, (const char *[]){"count", "spacing", NULL}, "a grid");
    tw_check_keys(&scene_file->reader, ring, (const char *[]){"count", "radius", NULL}, "a ring");
    tw_check_keys(&scene_file->reader, scatter, (const char *[]){"count", "size", "radius", NULL},
                  "a scatter");
    // Without seeds of their own, two scatters still don't land on each other.
    uint32_t seed = tw_node_get(node, "seed") ? tw_get_seed(scene_file, node) : scene_file->layouts;
    scene_file->layouts += scatter || tw_node_get(node, "vary");
    layout plan = {seed, .positions = tw_node_get(node, "positions"),
                   .spacing = tw_get_vector(scene_file, grid, "spacing", (tw_vec3){1, 1, 1}),
                   .ring_radius = ring ? tw_get_float(scene_file, ring, "radius", 1) : 0,
                   .scatter_size = tw_get_vector(scene_file, scatter, "size", (tw_vec3){0})};
    const tw_node *radii = tw_node_get(scatter, "radius"), *cells = tw_node_get(grid, "count");
    tw_read_floats(scene_file, radii, 1, 2, plan.scatter_radii);
    if (tw_node_is(radii, TW_NODE_SCALAR))
        plan.scatter_radii[0] = 0;
    if (!!grid + !!ring + !!scatter + !!plan.positions > 1)
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "a placement",
                  "only one of `positions`, `grid`, `ring` and `scatter`");
    if (grid && tw_node_count(cells) != 3)
        tw_report(scene_file->reader.diagnostics, grid->at, TW_MESSAGE_SCENE_NEEDS, "a grid",
                  "a `count` along x, y and z");
    double count = plan.positions
                       ? tw_node_count(plan.positions)
                       : read_count(scene_file, tw_node_get(ring ? ring : scatter, "count"));
    for (uint32_t axis = 0; axis < 3; axis++) {
        plan.grid[axis] =
            tw_node_count(cells) == 3 ? read_count(scene_file, tw_node_item(cells, axis)) : 1;
        count *= plan.grid[axis];
    }
    plan.count = (uint32_t)fmin(count, MAX_PLACEMENTS + 1);
    return plan;
}

// From -1 to 1 along each axis, times `size`.
static tw_vec3 random_offset(uint32_t seed, uint32_t copy, uint32_t use, tw_vec3 size) {
    return (tw_vec3){(2 * tw_random(seed, copy, use) - 1) * size.x,
                     (2 * tw_random(seed, copy, use + 1) - 1) * size.y,
                     (2 * tw_random(seed, copy, use + 2) - 1) * size.z};
}

// The keys that aren't written add nothing. A ring's copies face outward, along their +z.
static tw_vec3 offset_of(tw_scene_file *scene_file, const layout *plan, uint32_t copy,
                         float *turn) {
    float offset[3] = {0}, spacing[3];
    if (plan->positions)
        tw_read_floats(scene_file, tw_node_item(plan->positions, copy), 3, 3, offset);
    tw_vec3_store(spacing, plan->spacing);
    for (uint32_t axis = 0, rest = copy; axis < 3; rest /= plan->grid[axis++])
        offset[axis] +=
            ((float)(rest % plan->grid[axis]) - (float)(plan->grid[axis] - 1) / 2) * spacing[axis];
    *turn = plan->ring_radius != 0 ? 2 * TW_PI * (float)copy / (float)plan->count : 0;
    const float *radii = plan->scatter_radii;
    float radius =
        sqrtf(tw_mix(radii[0] * radii[0], radii[1] * radii[1], tw_random(plan->seed, copy, 0)));
    float angle = 2 * TW_PI * tw_random(plan->seed, copy, 1);
    offset[0] += sinf(*turn) * plan->ring_radius + sinf(angle) * radius;
    offset[2] += cosf(*turn) * plan->ring_radius + cosf(angle) * radius;
    return tw_add(tw_vec3_at(offset),
                  random_offset(plan->seed, copy, 2, tw_times(plan->scatter_size, 0.5f)));
}

typedef struct pose {
    tw_vec3 position, angles, scale;
    tw_vec3 position_spread, angle_spread;
    float scales[2], stretches[2], heights[2];
    const tw_height_map *ground; // or NULL
} pose;

static const tw_height_map *heights_of(tw_scene_file *scene_file, uint32_t index) {
    tw_mesh_entry *mesh = &scene_file->meshes.items[index];
    if (!mesh->heights)
        mesh->heights = tw_make_height_map(&scene_file->arena, &mesh->shape);
    return mesh->heights;
}

static pose read_pose(tw_scene_file *scene_file, const tw_node *node) {
    const tw_node *vary = tw_node_get(node, "vary");
    tw_check_keys(&scene_file->reader, vary,
                  (const char *[]){"position", "rotation", "scale", "height", NULL}, "`vary`");
    uint32_t ground =
        tw_look_up_name(scene_file, tw_node_get(node, "on"), &scene_file->mesh_names, "mesh");
    pose result = {tw_get_vector(scene_file, node, "position", (tw_vec3){0}),
                   read_angles(scene_file, node),
                   tw_get_vector(scene_file, node, "scale", (tw_vec3){1, 1, 1}),
                   tw_get_vector(scene_file, vary, "position", (tw_vec3){0}),
                   read_angles(scene_file, vary),
                   .scales = {1, 1},
                   .stretches = {1, 1},
                   .heights = {-INFINITY, INFINITY},
                   .ground = ground == TW_NONE ? NULL : heights_of(scene_file, ground)};
    tw_read_floats(scene_file, tw_node_get(vary, "scale"), 2, 2, result.scales);
    tw_read_floats(scene_file, tw_node_get(vary, "height"), 2, 2, result.stretches);
    tw_read_floats(scene_file, tw_node_get(node, "heights"), 2, 2, result.heights);
    if (!(result.scale.x > 0 && result.scale.y > 0 && result.scale.z > 0))
        tw_report_expected(&scene_file->reader, tw_node_get(node, "scale"), "a scale above 0");
    return result;
}

tw_placements tw_read_placements(tw_scene_file *scene_file, const tw_node *node) {
    tw_placements copies = {0};
    layout plan = read_layout(scene_file, node);
    pose base = read_pose(scene_file, node);
    if (tw_has_errors(scene_file))
        plan.count = plan.count != 0; // one is enough to check what it holds
    else if ((scene_file->placements += plan.count) > MAX_PLACEMENTS) {
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_TOO_LARGE, "a scene",
                  MAX_PLACEMENTS, "objects, lights and parts");
        return copies;
    }
    copies.items = TW_NEW(&scene_file->arena, tw_mat4, plan.count);
    for (uint32_t copy = 0; copy < plan.count; copy++) {
        float turn = 0, height = 0;
        tw_vec3 position = tw_add(tw_add(base.position, offset_of(scene_file, &plan, copy, &turn)),
                                  random_offset(plan.seed, copy, 5, base.position_spread));
        if (base.ground && (!tw_height_at(base.ground, position.x, position.z, &height) ||
                            height < base.heights[0] || height > base.heights[1]))
            continue;
        position.y += height;
        tw_vec3 angles = tw_add(base.angles, random_offset(plan.seed, copy, 8, base.angle_spread));
        angles.y += turn;
        tw_vec3 scale = tw_times(
            base.scale, tw_mix(base.scales[0], base.scales[1], tw_random(plan.seed, copy, 11)));
        scale.y *= tw_mix(base.stretches[0], base.stretches[1], tw_random(plan.seed, copy, 12));
        copies.items[copies.count++] = tw_mat4_multiply(
            tw_translation(position), tw_mat4_multiply(tw_rotation(angles), tw_scaling(scale)));
    }
    return copies;
}
