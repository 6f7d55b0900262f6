#include "tools/scene_file/geometry/noise.h"

#include <xxhash.h>

float tw_random(uint32_t seed, uint32_t a, uint32_t b) {
    const uint8_t bytes[] = {(uint8_t)a, (uint8_t)(a >> 8), (uint8_t)(a >> 16), (uint8_t)(a >> 24),
                             (uint8_t)b, (uint8_t)(b >> 8), (uint8_t)(b >> 16), (uint8_t)(b >> 24)};
    return (float)(XXH32(bytes, sizeof bytes, seed) >> 8) / (1 << 24);
}

static float value_noise(tw_vec3 point, uint32_t period, uint32_t seed) {
    float coordinates[3] = {point.x, point.y, point.z}, shares[3];
    uint32_t cells[3][2];
    for (int axis = 0; axis < 3; axis++) {
        float clamped = tw_clamp(coordinates[axis], -1e9f, 1e9f);
        float cell = floorf(clamped), inside = clamped - cell;
        shares[axis] = inside * inside * (3 - 2 * inside);
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t index = (uint32_t)(int32_t)cell + side;
            cells[axis][side] = period ? index % period : index;
        }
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

float tw_fractal_noise(tw_vec3 point, uint32_t period, uint32_t octaves, uint32_t seed) {
    float sum = 0, total = 0;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        float frequency = (float)(1u << octave);
        sum += value_noise(tw_times(point, frequency), period << octave, seed + octave) / frequency;
        total += 1 / frequency;
    }
    // Summed octaves crowd around the middle, so the contrast is raised again.
    return tw_clamp((sum / total - 0.5f) * 1.6f + 0.5f, 0, 1);
}
