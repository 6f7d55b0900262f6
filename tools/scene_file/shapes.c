// Generated shapes. Each is a few patches, each a function from the unit square to space; normals
// and tangents are its derivatives, so every deformation gets them right.
#include "tools/scene_file/shapes.h"

#include "tools/scene_file/geometry/noise.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/values.h"

#include <string.h>

#define MAX_SEGMENTS 1024
#define MAX_PROFILE_POINTS 64
#define MAX_GENERATED_VERTICES 8000000u
#define LOFT_COLUMNS 3

typedef enum shape_kind {
    BOX,
    SPHERE,
    CYLINDER,
    CONE,
    TORUS,
    PLANE,
    CARD,
    TERRAIN,
    ROCK,
    LATHE,
    LOFT
} shape_kind;

static const char *const shape_names[] = {
    [BOX] = "box",     [SPHERE] = "sphere", [CYLINDER] = "cylinder", [CONE] = "cone",
    [TORUS] = "torus", [PLANE] = "plane",   [CARD] = "card",         [TERRAIN] = "terrain",
    [ROCK] = "rock",   [LATHE] = "lathe",   [LOFT] = "loft",         NULL};

bool tw_count_vertices(tw_scene_file *scene_file, const tw_node *node, uint64_t count) {
    scene_file->vertices += count;
    if (scene_file->vertices > MAX_GENERATED_VERTICES && !tw_has_errors(scene_file))
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_TOO_LARGE, "a scene",
                  MAX_GENERATED_VERTICES, "generated vertices");
    return !tw_has_errors(scene_file);
}

typedef struct recipe {
    shape_kind kind;
    tw_vec3 size;
    float taper[2], thickness;
    float profile[MAX_PROFILE_POINTS][2]; // for a lathe, radius and height from the bottom up
    uint32_t profile_count;
    float sections[MAX_PROFILE_POINTS][5]; // x, y, z, width and height
    uint32_t section_count;
    float frequency, amount;
    uint32_t octaves, seed;
    float clearing[2];
    bool island;
    uint32_t columns, rows, patches;
} recipe;

static float smooth_step(float from, float to, float value) {
    float share = tw_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

// In every patch u runs right and v runs down, as seen from outside.
static tw_vec3 box_point(uint32_t face, float u, float v) {
    static const tw_vec3 normals[6] = {{0, 0, 1},  {1, 0, 0}, {0, 0, -1},
                                       {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    tw_vec3 down = face < 4 ? (tw_vec3){0, -1, 0} : (tw_vec3){0, 0, normals[face].y};
    tw_vec3 right = tw_cross(normals[face], down);
    return tw_add(tw_times(normals[face], 0.5f),
                  tw_add(tw_times(right, u - 0.5f), tw_times(down, v - 0.5f)));
}

static tw_vec3 revolve(float u, float radius, float y) {
    return (tw_vec3){sinf(2 * TW_PI * u) * radius, y, cosf(2 * TW_PI * u) * radius};
}

// A Catmull-Rom spline from points[1] to points[2].
static float spline(const float points[4], float share) {
    float start = (points[2] - points[0]) / 2, end = (points[3] - points[1]) / 2;
    float rise = points[2] - points[1];
    return points[1] + share * (start + share * (3 * rise - 2 * start - end +
                                                 share * (start + end - 2 * rise)));
}

static uint32_t neighbour(uint32_t span, uint32_t which, uint32_t count) {
    return span + which == 0 ? 0 : span + which > count ? count - 1 : span + which - 1;
}

static tw_vec3 loft_point(const recipe *shape, uint32_t side, float u, float v) {
    float place = v * (float)(shape->section_count - 1), points[4], outline[2], section[5];
    uint32_t span = (uint32_t)tw_clamp(place, 0, (float)(shape->section_count - 2));
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < 4; i++)
            points[i] = shape->profile[neighbour(side, i, shape->profile_count)][axis];
        outline[axis] = spline(points, u);
    }
    for (int number = 0; number < 5; number++) {
        for (uint32_t i = 0; i < 4; i++)
            points[i] = shape->sections[neighbour(span, i, shape->section_count)][number];
        section[number] = spline(points, place - (float)span);
    }
    return (tw_vec3){section[0] + outline[0] * section[3], section[1] + outline[1] * section[4],
                     section[2]};
}

// The length of a profile's first sides.
static float outline_length(const recipe *shape, uint32_t sides) {
    float length = 0;
    for (uint32_t i = 0; i < sides; i++)
        length += hypotf(shape->profile[i + 1][0] - shape->profile[i][0],
                         shape->profile[i + 1][1] - shape->profile[i][1]);
    return length;
}

static float follow_profile(const recipe *shape, float height) {
    uint32_t i = 0;
    while (i + 2 < shape->profile_count && height > shape->profile[i + 1][0])
        i++;
    const float *low = shape->profile[i], *high = shape->profile[i + 1];
    return tw_mix(low[1], high[1], tw_clamp((height - low[0]) / tw_or(high[0] - low[0], 1), 0, 1));
}

static tw_vec3 terrain_point(const recipe *shape, float u, float v) {
    tw_vec3 point = {u - 0.5f, 0, v - 0.5f};
    point.y = tw_fractal_noise(tw_times((tw_vec3){u, v, 0}, shape->frequency), shape->octaves,
                               shape->seed);
    if (shape->island)
        point.y *= smooth_step(0.5f, 0.2f, hypotf(point.x, point.z));
    if (shape->clearing[1] > shape->clearing[0])
        point.y *= smooth_step(shape->clearing[0], shape->clearing[1],
                               hypotf(point.x * shape->size.x, point.z * shape->size.z));
    if (shape->profile_count)
        point.y = follow_profile(shape, point.y);
    return point;
}

static tw_vec3 roughen(const recipe *shape, tw_vec3 point) {
    float noise = tw_fractal_noise(tw_times(point, shape->frequency), shape->octaves, shape->seed);
    return tw_times(point, 1 + shape->amount * (2 * noise - 1));
}

static tw_vec3 unit_point(const recipe *shape, uint32_t patch, float u, float v) {
    tw_vec3 round = revolve(u, sinf(TW_PI * v) / 2, cosf(TW_PI * v) / 2);
    float tube = shape->thickness / 2;
    const float *low = shape->profile[patch], *high = shape->profile[patch + 1];
    switch (shape->kind) {
    case BOX:
    case CARD:
        return tw_subtract(box_point(patch, u, v), (tw_vec3){0, 0, shape->kind == CARD ? 0.5f : 0});
    case SPHERE:
        return round;
    case ROCK:
        return roughen(shape, round);
    case TORUS:
        return revolve(u, 0.5f - tube + sinf(2 * TW_PI * v) * tube, cosf(2 * TW_PI * v) * tube);
    case PLANE:
        return (tw_vec3){u - 0.5f, 0, v - 0.5f};
    case TERRAIN:
        return terrain_point(shape, u, v);
    case LOFT:
        return loft_point(shape, patch, u, v);
    default:
        return revolve(u, tw_mix(high[0], low[0], v), tw_mix(high[1], low[1], v));
    }
}

static tw_vec3 point_at(const recipe *shape, uint32_t patch, float u, float v) {
    tw_vec3 point = unit_point(shape, patch, u, v);
    return (tw_vec3){point.x * shape->size.x * tw_mix(1, shape->taper[0], point.y + 0.5f),
                     point.y * shape->size.y,
                     point.z * shape->size.z * tw_mix(1, shape->taper[1], point.y + 0.5f)};
}

// Derivatives are taken a little inside the patch, since they vanish at a pole.
static tw_shape_vertex vertex_at(const recipe *shape, uint32_t patch, float u, float v) {
    bool rough = shape->kind == TERRAIN || shape->kind == ROCK;
    float step = rough ? 0.5f / (float)shape->columns : 0.002f;
    float inner = shape->kind == TORUS ? v : tw_clamp(v, 1.5f * step, 1 - 1.5f * step);
    float around = u;
    if (shape->kind == LOFT)
        around = tw_mix(outline_length(shape, patch), outline_length(shape, patch + 1), u) /
                 outline_length(shape, shape->patches);
    tw_vec3 right = tw_subtract(point_at(shape, patch, u + step, inner),
                                point_at(shape, patch, u - step, inner));
    tw_vec3 down = tw_subtract(point_at(shape, patch, u, inner + step),
                               point_at(shape, patch, u, inner - step));
    right = tw_unit_or(right, (tw_vec3){1, 0, 0});
    down = tw_unit_or(down, (tw_vec3){0, 0, 1});
    return (tw_shape_vertex){point_at(shape, patch, u, v),
                             tw_unit_or(tw_cross(down, right), (tw_vec3){0, 1, 0}),
                             right,
                             .handedness = 1,
                             .uv = {around, v},
                             .color = {1, 1, 1, 1}};
}

static void add_patch(tw_arena *arena, const recipe *shape, uint32_t patch, tw_triangles *mesh) {
    uint32_t first = mesh->vertices.count, stride = shape->columns + 1;
    if (shape->kind == LOFT && outline_length(shape, patch) == outline_length(shape, patch + 1))
        return; // a corner
    for (uint32_t row = 0; row <= shape->rows; row++)
        for (uint32_t column = 0; column <= shape->columns; column++)
            *TW_PUSH(arena, &mesh->vertices) =
                vertex_at(shape, patch, (float)column / (float)shape->columns,
                          (float)row / (float)shape->rows);
    const uint32_t corners[6] = {0, stride, stride + 1, 0, stride + 1, 1};
    for (uint32_t row = 0; row < shape->rows; row++)
        for (uint32_t column = 0; column < shape->columns; column++)
            for (int i = 0; i < 6; i++)
                *TW_PUSH(arena, &mesh->indices) = first + row * stride + column + corners[i];
}

static void read_profile(tw_scene_file *scene_file, const tw_node *node, recipe *shape) {
    static const float cylinder[4][2] = {{0, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {0, 0.5f}};
    static const float cone[3][2] = {{0, -0.5f}, {0.5f, -0.5f}, {0, 0.5f}};
    const tw_node *points = tw_node_get(node, "profile");
    if (shape->kind == TERRAIN && !points)
        return;
    bool given = shape->kind == LATHE || shape->kind == LOFT || shape->kind == TERRAIN;
    shape->profile_count = given ? tw_node_count(points) : shape->kind == CONE ? 3 : 4;
    if (shape->profile_count < 2 || shape->profile_count > MAX_PROFILE_POINTS) {
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS,
                  tw_format(&scene_file->arena, "a %s", shape_names[shape->kind]),
                  "a `profile` of 2 to 64 points");
        shape->profile_count = 1;
        return;
    }
    if (shape->kind == CONE)
        memcpy(shape->profile, cone, sizeof cone);
    else
        memcpy(shape->profile, cylinder, sizeof cylinder);
    for (uint32_t i = 0; given && i < shape->profile_count; i++)
        tw_read_floats(scene_file, tw_node_item(points, i), 2, 2, shape->profile[i]);
}

static void read_sections(tw_scene_file *scene_file, const tw_node *node, recipe *shape) {
    const tw_node *sections = tw_node_get(node, "sections");
    shape->section_count = tw_node_count(sections);
    if (shape->section_count < 2 || shape->section_count > MAX_PROFILE_POINTS) {
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "a loft",
                  "2 to 64 `sections`");
        return;
    }
    for (uint32_t i = 0; i < shape->section_count; i++)
        tw_read_floats(scene_file, tw_node_item(sections, i), 5, 5, shape->sections[i]);
    shape->rows = shape->columns;
    shape->columns = LOFT_COLUMNS;
    shape->patches = shape->profile_count - 1;
}

static void read_noise(tw_scene_file *scene_file, const tw_node *node, recipe *shape) {
    const tw_node *noise = tw_node_get(node, "noise");
    tw_check_keys(&scene_file->reader, noise,
                  (const char *[]){"frequency", "octaves", "amount", NULL}, "noise");
    shape->frequency = tw_get_float(scene_file, noise, "frequency", shape->kind == ROCK ? 2.5f : 4);
    shape->amount = tw_get_float(scene_file, noise, "amount", 0.3f);
    shape->octaves = tw_read_integer(&scene_file->reader, tw_node_get(noise, "octaves"), 1, 10, 4);
    shape->seed = tw_get_seed(scene_file, node);
    shape->island = tw_read_bool(&scene_file->reader, tw_node_get(node, "island"), false);
    tw_read_floats(scene_file, tw_node_get(node, "clearing"), 2, 2, shape->clearing);
}

static void read_division(tw_scene_file *scene_file, const tw_node *node, recipe *shape) {
    shape_kind kind = shape->kind;
    bool flat = kind == BOX || kind == PLANE || kind == CARD;
    bool turned = kind == CYLINDER || kind == CONE || kind == LATHE;
    shape->columns = tw_read_integer(&scene_file->reader, tw_node_get(node, "segments"),
                                     flat || kind == TERRAIN ? 1 : 3, MAX_SEGMENTS,
                                     flat              ? 1
                                     : kind == TERRAIN ? 64
                                                       : 24);
    shape->rows = turned ? 1 : flat || kind == TERRAIN ? shape->columns : (shape->columns + 1) / 2;
    shape->patches = kind == BOX ? 6 : turned ? shape->profile_count - 1 : 1;
}

tw_triangles tw_generate_shape(tw_scene_file *scene_file, const tw_node *node) {
    recipe shape = {
        (shape_kind)tw_read_word(&scene_file->reader, tw_node_get(node, "shape"), shape_names, BOX),
        tw_get_vector(scene_file, node, "size", (tw_vec3){1, 1, 1}), .taper = {1, 1},
        .thickness = tw_get_float(scene_file, node, "thickness", 0.25f)};
    tw_read_floats(scene_file, tw_node_get(node, "taper"), 1, 2, shape.taper);
    read_profile(scene_file, node, &shape);
    read_noise(scene_file, node, &shape);
    read_division(scene_file, node, &shape);
    if (shape.kind == LOFT)
        read_sections(scene_file, node, &shape);

    tw_triangles mesh = {0};
    for (uint32_t patch = 0; patch < shape.patches && !tw_has_errors(scene_file); patch++)
        if (tw_count_vertices(scene_file, node, (shape.columns + 1) * (shape.rows + 1)))
            add_patch(&scene_file->arena, &shape, patch, &mesh);
    return mesh;
}
