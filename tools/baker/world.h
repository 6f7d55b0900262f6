// The part of a scene that is baked, and rays through it.
#ifndef TW_TOOLS_BAKER_WORLD_H
#define TW_TOOLS_BAKER_WORLD_H

#include "support/hash.h"
#include "tools/baker/boxes.h"

#include <tilewright/scene.h>

// Longer than any world, and finite, so that no ray meets an empty box.
#define TW_ENDLESS 1e9f

typedef struct tw_world_desc {
    const tw_scene *scene; // it must outlive the world, with its meshes and textures unchanged
    tw_strings layers;     // an object must be in one of these
    tw_indices moving;     // the ids of objects to leave out, as animated ones are
    const tw_light_desc *lamps;
    uint32_t lamp_count;
} tw_world_desc;

typedef struct tw_world tw_world;

tw_world *tw_gather_world(tw_arena *arena, const tw_world_desc *desc);

// It stands for all that rays can find: shapes, places, colours and lamps.
tw_hash tw_world_hash(const tw_world *world);

// Sorts the triangles for rays. Call it once, before the first.
void tw_prepare_world(tw_arena *arena, tw_world *world);

const tw_light_desc *tw_world_lamps(const tw_world *world, uint32_t *count);

typedef struct tw_hit {
    float distance;
    tw_vec3 normal; // unit, on the ray's side
    bool inside;    // it is the back of a face that has only a front
    uint32_t instance, triangle;
    float u, v;
} tw_hit;

// Both sides of a face stop a ray, unless its material's alpha test cuts that spot out.
bool tw_nearest_hit(const tw_world *world, tw_ray ray, tw_hit *hit);
bool tw_is_blocked(const tw_world *world, tw_ray ray);

// The share of each colour that the surface scatters.
tw_vec3 tw_hit_albedo(const tw_world *world, const tw_hit *hit);

#endif
