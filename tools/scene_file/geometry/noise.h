// Hashed random numbers and value noise, the same on every machine.
#ifndef TW_TOOLS_SCENE_FILE_GEOMETRY_NOISE_H
#define TW_TOOLS_SCENE_FILE_GEOMETRY_NOISE_H

#include "scene/base/geometry.h"
#include "support/arena.h"

// Each gives values from 0 to 1. Noise has a cell for each unit.
float tw_random(uint32_t seed, uint32_t a, uint32_t b);
float tw_fractal_noise(tw_vec3 point, uint32_t octaves, uint32_t seed);

// Noise for each pixel of a square image that tiles, and is `period` cells wide.
float *tw_noise_square(tw_arena *arena, uint32_t size, uint32_t period, uint32_t octaves,
                       uint32_t seed);

#endif
