// Each mesh has a hierarchy of triangles, and the world has one of their instances. Colours stay
// where the scene keeps them.
#include "tools/baker/world.h"

#include "scene/content/hlods.h"
#include "scene/content/objects.h"
#include "scene/state/scene.h"

#include <string.h>

#define TRIANGLES_A_LEAF 3
#define SEAM 1e-5f // by which triangles overlap, so that no ray slips between two
#define WHITEST 0.95f

typedef struct triangle {
    tw_vec3 corner, edges[2];
} triangle;

typedef struct shape {
    const uint32_t *indices; // NULL for a mesh that no instance has
    uint32_t first_vertex, count;
    tw_hash hash;
    tw_box bounds;
    tw_box_tree tree;
    triangle *triangles; // in the tree's order
} shape;

typedef struct instance {
    tw_mat4 to_world, to_mesh;
    uint32_t mesh;
    const uint8_t *texture; // its finest mip, or NULL
    struct finish {
        float color[4], uv_scale[2], uv_offset[2], alpha_cutoff, two_sided;
    } finish;
} instance;

struct tw_world {
    tw_world_desc desc;
    shape *shapes; // by mesh
    TW_LIST(instance) instances;
    tw_box_tree tree;
    tw_hash hash;
    float linear[256]; // by sRGB byte
};

static float from_half(uint16_t half) {
    int exponent = half >> 10 & 31, mantissa = half & 1023;
    float size =
        exponent ? ldexpf((float)(mantissa + 1024), exponent - 25) : ldexpf((float)mantissa, -24);
    return half >> 15 ? -size : size;
}

static void *item_of(const tw_world *world, tw_gpu_array_kind kind, size_t index) {
    const tw_gpu_array *array = &world->desc.scene->arrays[kind];
    return array->bytes + index * array->item_bytes;
}

static tw_vec3 corner_of(const tw_world *world, const shape *mesh, size_t corner) {
    return *(tw_vec3 *)item_of(world, TW_GPU_ARRAY_POSITIONS,
                               mesh->first_vertex + mesh->indices[corner]);
}

// A corner's colour, and then its texture coordinates.
static void paint_of(const tw_world *world, const shape *mesh, size_t corner, float paint[6]) {
    const void *surface =
        item_of(world, TW_GPU_ARRAY_SURFACES, mesh->first_vertex + mesh->indices[corner]);
    const tw_compact_surface *small = surface;
    const tw_full_surface *full = surface;
    bool compact = world->desc.scene->desc.flags & TW_SCENE_COMPACT_VERTICES;
    for (int i = 0; i < 4; i++)
        paint[i] = (float)(compact ? small->color[i] : full->color[i]) / 65535;
    for (int i = 0; i < 2; i++)
        paint[4 + i] = compact ? from_half(small->uv[i]) : full->uv[i];
}

static void add_shape(tw_world *world, uint32_t index) {
    const tw_scene_mesh *source = &world->desc.scene->meshes.items[index];
    shape *mesh = &world->shapes[index];
    *mesh = (shape){item_of(world, TW_GPU_ARRAY_INDICES, source->first_index), source->first_vertex,
                    source->index_count / 3, .bounds = TW_EMPTY_BOX};
    for (uint32_t i = 0; i < source->index_count; i++) {
        float values[9];
        tw_vec3_store(values, corner_of(world, mesh, i));
        paint_of(world, mesh, i, values + 3);
        tw_widen_box(&mesh->bounds, tw_vec3_at(values));
        tw_mix_bytes(&mesh->hash, values, sizeof values);
    }
}

static instance instance_of(const tw_world *world, uint32_t object, const tw_scene_group *group) {
    const tw_scene *scene = world->desc.scene;
    const tw_object_block *block = item_of(world, TW_GPU_ARRAY_OBJECTS, object);
    const tw_material_block *material = item_of(world, TW_GPU_ARRAY_MATERIALS, group->material);
    instance made = {tw_mat4_identity(), .mesh = group->mesh};
    for (int i = 0; i < 12; i++)
        made.to_world.columns[i % 4][i / 4] = block->transform.rows[i / 4][i % 4];
    made.to_mesh = tw_mat4_inverse(made.to_world);
    for (int i = 0; i < 4; i++)
        made.finish.color[i] = material->base_color[i] * from_half(block->tint[i]);
    memcpy(made.finish.uv_scale, material->uv_scale, sizeof material->uv_scale);
    memcpy(made.finish.uv_offset, material->uv_offset, sizeof material->uv_offset);
    made.finish.alpha_cutoff = material->alpha_cutoff;
    made.finish.two_sided =
        scene->variants.items[scene->materials.items[group->material].variant].two_sided;
    if (material->color_texture != 0)
        made.texture = item_of(world, TW_GPU_ARRAY_COLOR_TEXTURES, (size_t)material->color_texture);
    return made;
}

static bool is_flattened(const instance *placed) {
    const float(*axes)[4] = placed->to_world.columns;
    float volume = tw_dot(tw_vec3_at(axes[0]), tw_cross(tw_vec3_at(axes[1]), tw_vec3_at(axes[2])));
    return !(fabsf(volume) > 1e-18f && fabsf(volume) < 1e18f);
}

static void hash_world(tw_arena *arena, tw_world *world) {
    const tw_gpu_array *textures = &world->desc.scene->arrays[TW_GPU_ARRAY_COLOR_TEXTURES];
    tw_hash *texture_hashes = TW_NEW(arena, tw_hash, textures->count);
    TW_EACH (const instance, placed, world->instances) {
        tw_mix_bytes(&world->hash, &placed->to_world, sizeof placed->to_world);
        tw_mix_bytes(&world->hash, &placed->finish, sizeof placed->finish);
        tw_mix_hash(&world->hash, world->shapes[placed->mesh].hash);
        if (!placed->texture)
            continue;
        tw_hash *hash = &texture_hashes[(placed->texture - textures->bytes) / textures->item_bytes];
        if (!hash->low)
            *hash = tw_hash_bytes(placed->texture, textures->item_bytes);
        tw_mix_hash(&world->hash, *hash);
    }
    size_t first = offsetof(tw_light_desc, position), end = offsetof(tw_light_desc, casts_shadows);
    for (uint32_t i = 0; i < world->desc.lamp_count; i++)
        tw_mix_bytes(&world->hash, (const char *)&world->desc.lamps[i] + first, end - first);
}

tw_world *tw_gather_world(tw_arena *arena, const tw_world_desc *desc) {
    const tw_scene *scene = desc->scene;
    tw_world *world = TW_NEW(arena, tw_world, 1);
    *world = (tw_world){*desc, TW_NEW(arena, shape, scene->meshes.count)};
    for (int byte = 0; byte < 256; byte++)
        world->linear[byte] = tw_from_srgb((float)byte / 255);
    bool *moves = TW_NEW(arena, bool, scene->objects.count);
    for (uint32_t i = 0; i < desc->moving.count; i++)
        moves[desc->moving.items[i] - 1] = true;
    uint32_t layers = 0;
    for (uint32_t i = 0; i < desc->layers.count; i++)
        layers |= tw_scene_layer_bit(scene, desc->layers.items[i], strlen(desc->layers.items[i]));

    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const tw_object_block *block = item_of(world, TW_GPU_ARRAY_OBJECTS, i);
        if (scene->objects.items[i].group == TW_SCENE_NONE || moves[i] || block->pose_count > 1)
            continue;
        if (tw_scene_is_stand_in(scene, i)) // for others, which are baked
            continue;
        const tw_scene_group *group = &scene->groups.items[scene->objects.items[i].group];
        instance placed = instance_of(world, i, group);
        if (!(group->layers & layers) || is_flattened(&placed))
            continue;
        *TW_PUSH(arena, &world->instances) = placed;
        if (!world->shapes[placed.mesh].indices)
            add_shape(world, placed.mesh);
    }
    hash_world(arena, world);
    return world;
}

tw_hash tw_world_hash(const tw_world *world) {
    return world->hash;
}

const tw_light_desc *tw_world_lamps(const tw_world *world, uint32_t *count) {
    *count = world->desc.lamp_count;
    return world->desc.lamps;
}

static tw_vec3 transform(const tw_mat4 *matrix, tw_vec3 vector, float w) {
    const float(*columns)[4] = matrix->columns;
    return tw_add(
        tw_add(tw_times(tw_vec3_at(columns[0]), vector.x),
               tw_times(tw_vec3_at(columns[1]), vector.y)),
        tw_add(tw_times(tw_vec3_at(columns[2]), vector.z), tw_times(tw_vec3_at(columns[3]), w)));
}

static void prepare_shape(tw_arena *arena, const tw_world *world, shape *mesh) {
    tw_arena scratch = {0};
    tw_box *boxes = TW_NEW(&scratch, tw_box, mesh->count);
    for (size_t i = 0; i < mesh->count; i++) {
        boxes[i] = TW_EMPTY_BOX;
        for (size_t corner = 0; corner < 3; corner++)
            tw_widen_box(&boxes[i], corner_of(world, mesh, 3 * i + corner));
    }
    mesh->tree = tw_build_box_tree(arena, boxes, mesh->count, TRIANGLES_A_LEAF);
    mesh->triangles = TW_NEW(arena, triangle, mesh->count);
    for (uint32_t i = 0; i < mesh->count; i++) {
        size_t first = (size_t)3 * mesh->tree.order[i];
        tw_vec3 corner = corner_of(world, mesh, first);
        mesh->triangles[i] = (triangle){corner,
                                        {tw_subtract(corner_of(world, mesh, first + 1), corner),
                                         tw_subtract(corner_of(world, mesh, first + 2), corner)}};
    }
    tw_arena_free(&scratch);
}

void tw_prepare_world(tw_arena *arena, tw_world *world) {
    tw_box *boxes = TW_NEW(arena, tw_box, world->instances.count);
    for (uint32_t i = 0; i < world->instances.count; i++) {
        const instance *placed = &world->instances.items[i];
        shape *mesh = &world->shapes[placed->mesh];
        if (!mesh->triangles)
            prepare_shape(arena, world, mesh);
        const float *sides[2] = {mesh->bounds.least, mesh->bounds.most};
        boxes[i] = TW_EMPTY_BOX;
        for (int corner = 0; corner < 8; corner++) {
            tw_vec3 point = {sides[corner & 1][0], sides[corner >> 1 & 1][1],
                             sides[corner >> 2][2]};
            tw_widen_box(&boxes[i], transform(&placed->to_world, point, 1));
        }
    }
    world->tree = tw_build_box_tree(arena, boxes, world->instances.count, 1);
}

static uint32_t texel_at(float coordinate, uint32_t size) {
    return (uint32_t)tw_clamp((coordinate - floorf(coordinate)) * (float)size, 0, (float)size - 1);
}

static void color_at(const tw_world *world, const tw_hit *hit, float color[4]) {
    const instance *placed = &world->instances.items[hit->instance];
    const shape *mesh = &world->shapes[placed->mesh];
    const struct finish *finish = &placed->finish;
    float shares[3] = {1 - hit->u - hit->v, hit->u, hit->v}, blend[6] = {0};
    for (size_t corner = 0; corner < 3; corner++) {
        float paint[6];
        paint_of(world, mesh, (size_t)3 * mesh->tree.order[hit->triangle] + corner, paint);
        for (int i = 0; i < 6; i++)
            blend[i] += paint[i] * shares[corner];
    }
    for (int i = 0; i < 4; i++)
        color[i] = blend[i] * finish->color[i];
    if (!placed->texture)
        return;
    uint32_t size = world->desc.scene->desc.texture_size;
    size_t x = texel_at(blend[4] * finish->uv_scale[0] + finish->uv_offset[0], size);
    size_t y = texel_at(blend[5] * finish->uv_scale[1] + finish->uv_offset[1], size);
    const uint8_t *texel = placed->texture + 4 * (y * size + x);
    for (int i = 0; i < 4; i++)
        color[i] *= i < 3 ? world->linear[texel[i]] : (float)texel[i] / 255;
}

tw_vec3 tw_hit_albedo(const tw_world *world, const tw_hit *hit) {
    float color[4];
    color_at(world, hit, color);
    return (tw_vec3){tw_clamp(color[0], 0, WHITEST), tw_clamp(color[1], 0, WHITEST),
                     tw_clamp(color[2], 0, WHITEST)};
}

// Möller and Trumbore's test.
static bool meets(const triangle *face, const tw_ray *ray, tw_hit *hit) {
    tw_vec3 across = tw_cross(ray->direction, face->edges[1]);
    tw_vec3 offset = tw_subtract(ray->origin, face->corner);
    float volume = tw_dot(face->edges[0], across);
    if (volume == 0)
        return false;
    float inverse = 1 / volume;
    hit->u = tw_dot(offset, across) * inverse;
    if (!(hit->u >= -SEAM && hit->u <= 1 + SEAM))
        return false;
    tw_vec3 turned = tw_cross(offset, face->edges[0]);
    hit->v = tw_dot(ray->direction, turned) * inverse;
    hit->distance = tw_dot(face->edges[1], turned) * inverse;
    hit->inside = volume < 0;
    return hit->v >= -SEAM && hit->u + hit->v <= 1 + SEAM && hit->distance > 0 &&
           hit->distance < ray->length;
}

static bool is_cut_out(const tw_world *world, const tw_hit *hit) {
    float cutoff = world->instances.items[hit->instance].finish.alpha_cutoff, color[4];
    if (cutoff <= 0)
        return false;
    color_at(world, hit, color);
    return color[3] < cutoff;
}

// Shortens the ray to each hit. Without `nearest`, the first that it finds will do.
static bool trace_instance(const tw_world *world, uint32_t index, tw_ray *ray, tw_hit *nearest) {
    const instance *placed = &world->instances.items[index];
    const shape *mesh = &world->shapes[placed->mesh];
    tw_ray local = {transform(&placed->to_mesh, ray->origin, 1),
                    transform(&placed->to_mesh, ray->direction, 0), ray->length};
    tw_box_walk walk;
    tw_start_walk(&walk, &mesh->tree, &local);
    bool found = false;
    for (uint32_t first = 0, count; (count = tw_next_leaf(&walk, local.length, &first)) != 0;) {
        for (uint32_t i = first; i < first + count; i++) {
            tw_hit hit = {.instance = index, .triangle = i};
            if (!meets(&mesh->triangles[i], &local, &hit) || is_cut_out(world, &hit))
                continue;
            if (!nearest)
                return true;
            *nearest = hit;
            ray->length = local.length = hit.distance;
            found = true;
        }
    }
    return found;
}

static bool trace(const tw_world *world, tw_ray ray, tw_hit *nearest) {
    tw_box_walk walk;
    tw_start_walk(&walk, &world->tree, &ray);
    bool found = false;
    for (uint32_t first = 0; !(found && !nearest) && tw_next_leaf(&walk, ray.length, &first);)
        found |= trace_instance(world, world->tree.order[first], &ray, nearest);
    return found;
}

bool tw_is_blocked(const tw_world *world, tw_ray ray) {
    return trace(world, ray, NULL);
}

bool tw_nearest_hit(const tw_world *world, tw_ray ray, tw_hit *hit) {
    if (!trace(world, ray, hit))
        return false;
    const instance *placed = &world->instances.items[hit->instance];
    const tw_vec3 *edges = world->shapes[placed->mesh].triangles[hit->triangle].edges;
    tw_vec3 normal = tw_cross(transform(&placed->to_world, edges[0], 0),
                              transform(&placed->to_world, edges[1], 0));
    normal = tw_unit_or(normal, ray.direction);
    hit->normal = tw_times(normal, tw_dot(normal, ray.direction) > 0 ? -1 : 1);
    hit->inside &= placed->finish.two_sided == 0;
    return true;
}
