// Chooses a draw's lights. A light adds nothing past its range, so objects can share a draw while
// all the lights that reach them fit in it, and look as they would if drawn one by one.
//
// Unless `lights_per_draw` says how many lights shaders read, a draw serves those that read four
// and those that read eight. Each object's four strongest lights are then among its first four.
#include "scene/draw/draw_lights.h"

#include "scene/state/scene.h"

#include <string.h>

#define FEWEST_READ 4

// Places in the ranking.
typedef struct light_set {
    uint32_t count, limit;
    bool holds[TW_SCENE_MAX_LIGHTS];
} light_set;

typedef struct candidate {
    uint32_t rank;
    float strength;
} candidate;

// Negative if the light doesn't reach the sphere.
static float strength_at(const tw_light_block *light, tw_sphere sphere) {
    tw_vec3 offset = tw_subtract(light->position, sphere.center);
    float reach = light->range + sphere.radius, squared = tw_dot(offset, offset);
    if (squared > reach * reach)
        return -1;
    return fabsf(light->color.x + light->color.y + light->color.z) / (1 + squared);
}

void tw_scene_rank_lights(const tw_scene *scene, const tw_camera *camera,
                          tw_light_ranking *ranking) {
    tw_sort_item items[2 * TW_SCENE_MAX_LIGHTS];
    tw_sphere everywhere = {camera->block.position, INFINITY};
    ranking->count = 0;
    for (uint32_t i = 0; i < scene->light_count; i++) {
        const tw_light_block *light = &scene->lights[i];
        if (tw_frustum_touches(&camera->query.frustum, (tw_sphere){light->position, light->range}))
            items[ranking->count++] =
                (tw_sort_item){tw_scene_sort_key(-strength_at(light, everywhere)), i};
    }
    const tw_sort_item *sorted = tw_scene_sort(items, ranking->count);
    for (uint32_t i = 0; i < ranking->count; i++)
        ranking->lights[i] = (uint8_t)sorted[i].value;
}

// The strongest lights that reach an object, at most as many as a draw takes.
static uint32_t find_strongest(const tw_scene *scene, const tw_light_ranking *ranking,
                               tw_sphere bounds, candidate best[TW_SCENE_MAX_DRAW_LIGHTS + 1]) {
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < ranking->count; rank++) {
        float strength = strength_at(&scene->lights[ranking->lights[rank]], bounds);
        if (strength < 0)
            continue;
        uint32_t place = count;
        for (; place && best[place - 1].strength < strength; place--)
            best[place] = best[place - 1];
        best[place] = (candidate){rank, strength};
        count += count < TW_SCENE_MAX_DRAW_LIGHTS;
    }
    return count;
}

static bool fits(const light_set *set, const candidate *best, uint32_t count) {
    uint32_t total = set->count;
    for (uint32_t i = 0; i < count && i < set->limit; i++)
        total += !set->holds[best[i].rank];
    return total <= set->limit;
}

static void add(light_set *set, const candidate *best, uint32_t count) {
    for (uint32_t i = 0; i < count && i < set->limit; i++) {
        set->count += !set->holds[best[i].rank];
        set->holds[best[i].rank] = true;
    }
}

// False, and unchanged, if the object's lights don't all fit.
static bool admit(const tw_scene *scene, const tw_light_ranking *ranking, uint32_t object,
                  light_set *first, light_set *all) {
    candidate best[TW_SCENE_MAX_DRAW_LIGHTS + 1];
    uint32_t count = find_strongest(scene, ranking, tw_tree_bounds(&scene->tree, object), best);
    if (!fits(first, best, count) || !fits(all, best, count))
        return false;
    add(first, best, count);
    add(all, best, count);
    return true;
}

void tw_scene_light_draw(const tw_scene *scene, const tw_light_ranking *ranking, bool may_split,
                         tw_scene_draw *draw) {
    const uint32_t stated = scene->lighting.lights_per_draw;
    const uint32_t fewest = stated ? stated : FEWEST_READ;
    const uint32_t most = stated ? stated : TW_SCENE_MAX_DRAW_LIGHTS;
    if (ranking->count <= fewest || !may_split) {
        draw->light_count = (uint8_t)(ranking->count < most ? ranking->count : most);
        memcpy(draw->lights, ranking->lights, sizeof draw->lights);
        return;
    }
    const uint32_t *objects = scene->frame.words.items + draw->first_word;
    light_set first = {.limit = fewest}, all = {.limit = most};
    uint32_t served = 0;
    while (served < draw->count && admit(scene, ranking, objects[served], &first, &all))
        served++;
    draw->count = served;
    for (uint32_t rank = 0; rank < ranking->count; rank++)
        if (first.holds[rank])
            draw->lights[draw->light_count++] = ranking->lights[rank];
    for (uint32_t rank = 0; rank < ranking->count; rank++)
        if (all.holds[rank] && !first.holds[rank])
            draw->lights[draw->light_count++] = ranking->lights[rank];
}
