#include "tools/scene_file/meshes.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/geometry/triangles.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/placement.h"
#include "tools/scene_file/shapes.h"
#include "tools/scene_file/values.h"

#include <string.h>

#define POSES 16

#define PART_KEYS \
    TW_SHAPE_KEYS, TW_PLACEMENT_KEYS, "parts", "mesh", "color", "top_color", "flat", "uv", "joint"
static const char *const part_keys[] = {PART_KEYS, NULL};
static const char *const mesh_keys[] = {PART_KEYS, "period", "least_size",
                                        "coarser", "margin", NULL};

// It swings about the origin of its part.
typedef struct joint {
    uint32_t parent;
    tw_mat4 rest;
    tw_vec3 swing, slide;
    float phase, cycles;
} joint;

typedef struct assembly {
    tw_scene_file *scene_file;
    tw_triangles shape;
    joint joints[TW_SCENE_MAX_JOINTS]; // the first never moves
    uint32_t joint_count;
} assembly;

// Gives each triangle vertices of its own, with its own normal.
static tw_triangles facet(tw_arena *arena, const tw_triangles *smooth) {
    tw_triangles flat = {0};
    for (uint32_t i = 0; i < smooth->indices.count; i += 3) {
        tw_shape_vertex corners[3];
        for (uint32_t j = 0; j < 3; j++)
            corners[j] = smooth->vertices.items[smooth->indices.items[i + j]];
        tw_vec3 normal = tw_cross(tw_subtract(corners[1].position, corners[0].position),
                                  tw_subtract(corners[2].position, corners[0].position));
        for (uint32_t j = 0; j < 3; j++) {
            corners[j].normal = tw_unit_or(normal, corners[j].normal);
            *TW_PUSH(arena, &flat.vertices) = corners[j];
            *TW_PUSH(arena, &flat.indices) = i + j;
        }
    }
    return flat;
}

// Texture coordinates in metres, along whichever axes the surface lies nearest.
static void project_uv(tw_shape_vertex *vertex) {
    tw_vec3 n = vertex->normal, down = {0, -1, 0};
    tw_vec3 facing = fabsf(n.x) > fabsf(n.z) ? (tw_vec3){copysignf(1, n.x), 0, 0}
                                             : (tw_vec3){0, 0, copysignf(1, n.z)};
    if (fabsf(n.y) > fabsf(tw_dot(n, facing))) {
        facing = (tw_vec3){0, copysignf(1, n.y), 0};
        down = (tw_vec3){0, 0, facing.y};
    }
    vertex->tangent = tw_cross(facing, down);
    vertex->uv[0] = tw_dot(vertex->position, vertex->tangent);
    vertex->uv[1] = tw_dot(vertex->position, down);
}

static void append_shape(assembly *mesh, const tw_triangles *shape, tw_mat4 matrix,
                         uint32_t joint_index) {
    tw_arena *arena = &mesh->scene_file->arena;
    tw_mat4 inverse = tw_mat4_inverse(matrix);
    uint32_t first = mesh->shape.vertices.count;
    for (uint32_t i = 0; i < shape->vertices.count; i++) {
        tw_shape_vertex vertex = shape->vertices.items[i];
        tw_transform_vertex(&vertex, &matrix, &inverse);
        tw_bind_vertex(&vertex, (uint8_t)joint_index);
        *TW_PUSH(arena, &mesh->shape.vertices) = vertex;
    }
    for (uint32_t i = 0; i < shape->indices.count; i++)
        *TW_PUSH(arena, &mesh->shape.indices) = first + shape->indices.items[i];
}

// Applies to all that a part added from `first` on, its own parts included.
static void finish_surface(assembly *mesh, const tw_node *node, uint32_t first) {
    tw_scene_file *scene_file = mesh->scene_file;
    float bottom[4] = {1, 1, 1, 1}, top[4];
    tw_read_color(scene_file, tw_node_get(node, "color"), 4, bottom);
    memcpy(top, bottom, sizeof top);
    tw_read_color(scene_file, tw_node_get(node, "top_color"), 4, top);
    bool metres = tw_read_word(&scene_file->reader, tw_node_get(node, "uv"),
                               (const char *[]){"shape", "metres", NULL}, 0);
    if (first == mesh->shape.vertices.count)
        return;
    tw_triangles added = {{mesh->shape.vertices.items + first, mesh->shape.vertices.count - first}};
    tw_vec3 least, most;
    tw_shape_bounds(&added, &least, &most);
    for (uint32_t i = 0; i < added.vertices.count; i++) {
        tw_shape_vertex *vertex = &added.vertices.items[i];
        float height = tw_clamp((vertex->position.y - least.y) / (most.y - least.y), 0, 1);
        for (int channel = 0; channel < 4; channel++)
            vertex->color[channel] *= tw_mix(bottom[channel], top[channel], height);
        if (metres)
            project_uv(vertex);
    }
}

static uint32_t add_joint(assembly *mesh, const tw_node *node, tw_mat4 rest, uint32_t parent) {
    tw_scene_file *scene_file = mesh->scene_file;
    if (!node)
        return parent;
    tw_check_keys(&scene_file->reader, node,
                  (const char *[]){"swing", "slide", "phase", "cycles", NULL}, "a joint");
    if (mesh->joint_count == TW_SCENE_MAX_JOINTS) {
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_TOO_LARGE, "a mesh",
                  TW_SCENE_MAX_JOINTS - 1, "joints");
        return parent;
    }
    mesh->joints[mesh->joint_count] =
        (joint){parent,
                rest,
                tw_times(tw_get_vector(scene_file, node, "swing", (tw_vec3){0}), TW_DEGREES),
                tw_get_vector(scene_file, node, "slide", (tw_vec3){0}),
                tw_get_float(scene_file, node, "phase", 0),
                (float)tw_read_integer(&scene_file->reader, tw_node_get(node, "cycles"), 1, 4, 1)};
    return mesh->joint_count++;
}

static tw_triangles own_shape(tw_scene_file *scene_file, const tw_node *node) {
    const tw_node *name = tw_node_get(node, "mesh");
    uint32_t other = tw_look_up_name(scene_file, name, &scene_file->mesh_names, "mesh");
    tw_triangles shape = {0};
    if (other != TW_NONE)
        shape = scene_file->meshes.items[other].shape;
    else if (tw_node_get(node, "shape"))
        shape = tw_generate_shape(scene_file, node);
    else if (!name && !tw_node_get(node, "parts"))
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS,
                  "a mesh or a part", "a `shape`, a `mesh` or `parts`");
    bool flat = tw_read_bool(&scene_file->reader, tw_node_get(node, "flat"), false);
    return flat && tw_count_vertices(scene_file, node, shape.indices.count)
               ? facet(&scene_file->arena, &shape)
               : shape;
}

static void add_part(assembly *mesh, const tw_node *node, tw_mat4 parent, uint32_t parent_joint) {
    tw_scene_file *scene_file = mesh->scene_file;
    const tw_node *parts = tw_node_get(node, "parts");
    tw_triangles shape = own_shape(scene_file, node);
    tw_placements copies = tw_read_placements(scene_file, node);
    uint32_t first = mesh->shape.vertices.count;
    for (uint32_t copy = 0; copy < copies.count && !(copy && tw_has_errors(scene_file)); copy++) {
        tw_mat4 matrix = tw_mat4_multiply(parent, copies.items[copy]);
        uint32_t joint_index = add_joint(mesh, tw_node_get(node, "joint"), matrix, parent_joint);
        if (tw_count_vertices(scene_file, node, shape.vertices.count))
            append_shape(mesh, &shape, matrix, joint_index);
        for (uint32_t i = 0; i < tw_node_count(parts); i++)
            if (tw_check_keys(&scene_file->reader, tw_node_item(parts, i), part_keys, "a part"))
                add_part(mesh, tw_node_item(parts, i), matrix, joint_index);
    }
    finish_surface(mesh, node, first);
}

// Gives how far any vertex strays from rest.
static float bake_pose(const assembly *mesh, float share, tw_transform *transforms) {
    tw_mat4 matrices[TW_SCENE_MAX_JOINTS] = {tw_mat4_identity()};
    for (uint32_t i = 1; i < mesh->joint_count; i++) {
        const joint *part = &mesh->joints[i];
        float wave = sinf(2 * TW_PI * (share * part->cycles + part->phase));
        tw_mat4 move = tw_mat4_multiply(tw_translation(tw_times(part->slide, wave)),
                                        tw_rotation(tw_times(part->swing, wave)));
        move = tw_mat4_multiply(part->rest, tw_mat4_multiply(move, tw_mat4_inverse(part->rest)));
        matrices[i] = tw_mat4_multiply(matrices[part->parent], move);
    }
    for (uint32_t i = 0; i < mesh->joint_count; i++)
        transforms[i] = tw_transform_of(matrices[i]);
    float stray = 0;
    for (uint32_t i = 0; i < mesh->shape.vertices.count; i++) {
        const tw_shape_vertex *vertex = &mesh->shape.vertices.items[i];
        tw_vec3 moved = tw_skin_position(vertex, matrices);
        stray = fmaxf(stray, tw_length(tw_subtract(moved, vertex->position)));
    }
    return stray;
}

static tw_clip_id bake_clip(const assembly *mesh, float seconds, float *margin) {
    tw_transform *poses = TW_NEW(&mesh->scene_file->arena, tw_transform, POSES * mesh->joint_count);
    float stray = 0;
    for (uint32_t pose = 0; pose < POSES; pose++)
        stray =
            fmaxf(stray, bake_pose(mesh, (float)pose / POSES, poses + pose * mesh->joint_count));
    *margin += stray;
    tw_clip_desc desc = {sizeof desc, POSES, mesh->joint_count, poses, seconds};
    return tw_put_clip(mesh->scene_file, &desc);
}

tw_mesh_id tw_add_mesh(tw_scene_file *scene_file, const tw_triangles *shape, tw_mesh_desc desc) {
    tw_arena scratch = {0};
    size_t count = shape->vertices.count;
    float *positions = TW_NEW(&scratch, float, count * 3),
          *normals = TW_NEW(&scratch, float, count * 3);
    float *uvs = TW_NEW(&scratch, float, count * 2), *colors = TW_NEW(&scratch, float, count * 4);
    float *tangents = TW_NEW(&scratch, float, count * 4);
    float *weights = TW_NEW(&scratch, float, count * 4);
    uint8_t *joints = TW_NEW(&scratch, uint8_t, count * 4);
    for (size_t i = 0; i < count; i++) {
        const tw_shape_vertex *vertex = &shape->vertices.items[i];
        tw_vec3_store(positions + i * 3, vertex->position);
        tw_vec3_store(normals + i * 3, vertex->normal);
        tw_vec3_store(tangents + i * 4, vertex->tangent);
        tangents[i * 4 + 3] = vertex->handedness;
        memcpy(uvs + i * 2, vertex->uv, sizeof vertex->uv);
        memcpy(colors + i * 4, vertex->color, sizeof vertex->color);
        memcpy(joints + i * 4, vertex->joints, sizeof vertex->joints);
        memcpy(weights + i * 4, vertex->weights, sizeof vertex->weights);
    }
    desc = (tw_mesh_desc){sizeof desc,
                          shape->vertices.count,
                          shape->indices.count,
                          shape->indices.items,
                          positions,
                          normals,
                          uvs,
                          colors,
                          tangents,
                          joints,
                          weights,
                          .margin = desc.margin,
                          .least_size = desc.least_size,
                          .coarser = desc.coarser};
    tw_mesh_id id = tw_put_mesh(scene_file, &desc);
    tw_arena_free(&scratch);
    return id;
}

void tw_read_mesh(tw_scene_file *scene_file, const char *name, const tw_node *node) {
    assembly *mesh = TW_NEW(&scene_file->arena, assembly, 1);
    mesh->scene_file = scene_file;
    mesh->joint_count = 1;
    if (tw_check_keys(&scene_file->reader, node, mesh_keys, "a mesh"))
        add_part(mesh, node, tw_mat4_identity(), 0);
    uint32_t coarser =
        tw_look_up_name(scene_file, tw_node_get(node, "coarser"), &scene_file->mesh_names, "mesh");
    tw_mesh_desc desc = {.margin = tw_get_float(scene_file, node, "margin", 0),
                         .least_size = tw_get_float(scene_file, node, "least_size", 0),
                         .coarser = coarser == TW_NONE ? 0 : scene_file->meshes.items[coarser].id};
    float period = tw_get_positive(scene_file, node, "period", 1);

    tw_mesh_entry result = {.shape = mesh->shape};
    if (mesh->joint_count > 1 && !tw_has_errors(scene_file))
        result.clip = bake_clip(mesh, period, &desc.margin);
    if (!tw_has_errors(scene_file))
        result.id = tw_add_mesh(scene_file, &mesh->shape, desc);
    tw_remember_mesh(scene_file, result.id, &mesh->shape, &desc);
    tw_names_set(&scene_file->arena, &scene_file->mesh_names, name, scene_file->meshes.count);
    *TW_PUSH(&scene_file->arena, &scene_file->meshes) = result;
}
