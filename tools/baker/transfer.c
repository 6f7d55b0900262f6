// Paths from a probe over matte surfaces. One path serves every source.
#include "tools/baker/transfer.h"

#include "tools/baker/directions.h"

#include <string.h>

// A bounce looks for one baked sun in this many, since more paths are worth more than the others.
#define SUN_STRIDE 3

typedef struct tracer {
    const tw_world *world;
    uint64_t random;
    tw_vec3 suns[TW_SUN_DIRECTIONS];
    tw_vec3 light[TW_SOURCE_COUNT]; // along the current path
} tracer;

// From 0 to 1, by SplitMix64.
static float next_random(tracer *state) {
    uint64_t bits = state->random += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (float)(bits >> 40) / 16777216;
}

static tw_vec3 product(tw_vec3 a, tw_vec3 b) {
    return (tw_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static void add_light(tracer *state, uint32_t source, tw_vec3 color, float factor) {
    state->light[source] = tw_add(state->light[source], tw_times(color, factor));
}

// The sky of scene/content/lighting.c.
static void add_sky(tracer *state, float height, tw_vec3 carried) {
    float share = height > 0 ? sqrtf(height) : fminf(-4 * height, 1);
    add_light(state, height > 0 ? TW_SOURCE_ZENITH : TW_SOURCE_GROUND, carried, share);
    add_light(state, TW_SOURCE_HORIZON, carried, 1 - share);
}

static void add_suns(tracer *state, tw_vec3 point, tw_vec3 normal, tw_vec3 carried, uint32_t turn) {
    for (uint32_t i = turn % SUN_STRIDE; i < TW_SUN_DIRECTIONS; i += SUN_STRIDE) {
        float cosine = tw_dot(normal, state->suns[i]);
        if (cosine > 0 && !tw_is_blocked(state->world, (tw_ray){point, state->suns[i], TW_ENDLESS}))
            add_light(state, TW_SOURCE_SUN + i, carried, SUN_STRIDE * cosine / TW_PI);
    }
}

// Takes a lamp's colour to illuminance, as <tw/light.glsl> does, without shadows.
static float lamp_strength(const tw_light_desc *lamp, tw_vec3 point, tw_vec3 normal) {
    tw_vec3 offset = tw_subtract(tw_vec3_at(lamp->position), point);
    float squared = tw_dot(offset, offset), reach = squared / (lamp->range * lamp->range);
    if (reach >= 1 || tw_dot(offset, normal) <= 0)
        return 0;
    tw_vec3 toward = tw_unit_or(offset, normal);
    float falloff = 1 - reach * reach;
    if (lamp->outer_angle > 0) {
        tw_vec3 axis = tw_unit_or(tw_vec3_at(lamp->direction), (tw_vec3){0, -1, 0});
        float rim = cosf(lamp->outer_angle), span = fmaxf(cosf(lamp->inner_angle) - rim, 0.001f);
        falloff *= tw_clamp((-tw_dot(axis, toward) - rim) / span, 0, 1);
    }
    // A surface that touches the lamp would make rare paths very bright.
    float nearest = fmaxf(lamp->radius, 0.3f);
    return falloff * falloff * tw_dot(toward, normal) / fmaxf(squared, nearest * nearest);
}

// One lamp, chosen by its light, stands for all. Nothing within its radius shades it.
static void add_lamps(tracer *state, tw_vec3 point, tw_vec3 normal, tw_vec3 carried) {
    uint32_t count;
    const tw_light_desc *lamps = tw_world_lamps(state->world, &count), *chosen = NULL;
    float total = 0, chosen_sum = 0;
    for (const tw_light_desc *lamp = lamps; lamp < lamps + count; lamp++) {
        float sum = lamp->color[0] + lamp->color[1] + lamp->color[2];
        float weight = lamp_strength(lamp, point, normal) * sum;
        if (!(weight > 0))
            continue;
        total += weight;
        if (next_random(state) * total <= weight) {
            chosen = lamp;
            chosen_sum = sum;
        }
    }
    if (!chosen)
        return;
    tw_vec3 offset = tw_subtract(tw_vec3_at(chosen->position), point);
    tw_ray ray = {point, tw_unit_or(offset, normal), tw_length(offset) - chosen->radius};
    if (ray.length <= 0 || !tw_is_blocked(state->world, ray))
        add_light(state, TW_SOURCE_LAMPS, product(carried, tw_vec3_at(chosen->color)),
                  total / (chosen_sum * TW_PI));
}

// Off the surface by more than the rounding of its coordinates.
static tw_vec3 point_of(tw_ray ray, const tw_hit *hit) {
    tw_vec3 point = tw_add(ray.origin, tw_times(ray.direction, hit->distance));
    return tw_add(point, tw_times(hit->normal, 1e-3f + 2e-6f * (tw_length(point) + hit->distance)));
}

static void follow_path(tracer *state, tw_ray ray, uint32_t bounces, uint32_t turn) {
    tw_vec3 carried = {1, 1, 1};
    memset(state->light, 0, sizeof state->light);
    for (uint32_t bounce = 0;; bounce++) {
        tw_hit hit;
        if (!tw_nearest_hit(state->world, ray, &hit)) {
            add_sky(state, ray.direction.y, carried);
            return;
        }
        if (hit.inside || bounce == bounces)
            return;
        carried = product(carried, tw_hit_albedo(state->world, &hit));
        ray.origin = point_of(ray, &hit);
        add_suns(state, ray.origin, hit.normal, carried, turn + bounce);
        add_lamps(state, ray.origin, hit.normal, carried);

        // Russian roulette ends dim paths without bias.
        float chance = fminf(2 * fmaxf(carried.x, fmaxf(carried.y, carried.z)), 1);
        if (next_random(state) >= chance)
            return;
        carried = tw_times(carried, 1 / chance);
        float height = 2 * next_random(state) - 1;
        tw_vec3 on_sphere = tw_direction_at(height, next_random(state));
        ray.direction = tw_unit_or(tw_add(hit.normal, on_sphere), hit.normal);
    }
}

void tw_trace_transfer(const tw_world *world, const tw_bake_header *header, tw_vec3 position,
                       uint64_t seed, tw_vec3 transfer[TW_SOURCE_COUNT][TW_PROBE_FACES]) {
    tracer state = {world, seed * UINT64_C(0xD1342543DE82EF95)};
    for (uint32_t i = 0; i < TW_SUN_DIRECTIONS; i++)
        state.suns[i] = tw_baked_sun_direction(i);
    memset(transfer, 0, sizeof(tw_vec3) * TW_SOURCE_COUNT * TW_PROBE_FACES);
    float turns = next_random(&state), totals[TW_PROBE_FACES] = {0};
    for (uint32_t i = 0; i < header->rays; i++) {
        tw_ray ray = {position, tw_spiral_direction(i, header->rays, turns), TW_ENDLESS};
        follow_path(&state, ray, header->bounces, i);
        float cosines[3];
        tw_vec3_store(cosines, ray.direction);
        for (int axis = 0; axis < 3; axis++) {
            int face = cosines[axis] < 0 ? axis + 3 : axis;
            float weight = fabsf(cosines[axis]);
            totals[face] += weight;
            for (int source = 0; source < TW_SOURCE_COUNT; source++)
                transfer[source][face] =
                    tw_add(transfer[source][face], tw_times(state.light[source], weight));
        }
    }
    for (int source = 0; source < TW_SOURCE_COUNT; source++)
        for (int face = 0; face < TW_PROBE_FACES; face++)
            transfer[source][face] = tw_times(transfer[source][face], 1 / totals[face]);
}
