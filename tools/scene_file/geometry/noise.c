#include "tools/scene_file/geometry/noise.h"

#include <xxhash.h>

float tw_random(uint32_t seed, uint32_t a, uint32_t b) {
    const uint8_t bytes[] = {(uint8_t)a, (uint8_t)(a >> 8), (uint8_t)(a >> 16), (uint8_t)(a >> 24),
                             (uint8_t)b, (uint8_t)(b >> 8), (uint8_t)(b >> 16), (uint8_t)(b >> 24)};
    return (float)(XXH32(bytes, sizeof bytes, seed) >> 8) / (1 << 24);
}

static float ease(float share) {
    return share * share * (3 - 2 * share);
}

static float value_noise(tw_vec3 point, uint32_t seed) {
    float coordinates[3] = {point.x, point.y, point.z}, shares[3];
    uint32_t cells[3][2];
    for (int axis = 0; axis < 3; axis++) {
        float clamped = tw_clamp(coordinates[axis], -1e9f, 1e9f);
        float cell = floorf(clamped), inside = clamped - cell;
        shares[axis] = ease(inside);
        cells[axis][0] = (uint32_t)(int32_t)cell;
        cells[axis][1] = cells[axis][0] + 1;
    }
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        float weight = 1;
        for (int axis = 0; axis < 3; axis++)
            weight *= corner >> axis & 1 ? shares[axis] : 1 - shares[axis];
        if (weight > 0)
            sum += weight * tw_random(seed + cells[2][corner >> 2] * 7919, cells[0][corner & 1],
                                      cells[1][corner >> 1 & 1]);
    }
    return sum;
}

// Summed octaves crowd around the middle, so the contrast is raised again.
static float spread(float mean) {
    return tw_clamp((mean - 0.5f) * 1.6f + 0.5f, 0, 1);
}

float tw_fractal_noise(tw_vec3 point, uint32_t octaves, uint32_t seed) {
    float sum = 0, total = 0;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        float frequency = (float)(1u << octave);
        sum += value_noise(tw_times(point, frequency), seed + octave) / frequency;
        total += 1 / frequency;
    }
    return spread(sum / total);
}

// Where a pixel lies between two lines of the lattice.
typedef struct place {
    uint32_t cell;
    float share;
} place;

// A cell's corners are hashed once for each row of pixels that crosses it.
static void add_octave(const place *places, uint32_t size, uint32_t period, uint32_t seed,
                       float weight, float *values) {
    for (const place *y = places; y < places + size; y++) {
        uint32_t hashed = UINT32_MAX;
        float corners[4] = {0};
        for (const place *x = places; x < places + size; x++) {
            for (uint32_t i = 0; x->cell != hashed && i < 4; i++)
                corners[i] =
                    tw_random(seed, (x->cell + i % 2) % period, (y->cell + i / 2) % period);
            hashed = x->cell;
            *values++ += weight * ((1 - x->share) * (1 - y->share) * corners[0] +
                                   x->share * (1 - y->share) * corners[1] +
                                   (1 - x->share) * y->share * corners[2] +
                                   x->share * y->share * corners[3]);
        }
    }
}

float *tw_noise_square(tw_arena *arena, uint32_t size, uint32_t period, uint32_t octaves,
                       uint32_t seed) {
    float *values = TW_NEW(arena, float, (size_t)size *size), total = 0;
    place *places = TW_NEW(arena, place, size);
    for (uint32_t octave = 0; octave < octaves; octave++) {
        float frequency = (float)(1u << octave);
        for (uint32_t i = 0; i < size; i++) {
            float along = ((float)i + 0.5f) / (float)size * (float)period * frequency;
            places[i] = (place){(uint32_t)along, ease(along - floorf(along))};
        }
        add_octave(places, size, period << octave, seed + octave, 1 / frequency, values);
        total += 1 / frequency;
    }
    for (size_t i = 0; i < (size_t)size * size; i++)
        values[i] = spread(values[i] / total);
    return values;
}
