// Vectors, matrices and 16-bit floats.
#ifndef TW_SCENE_BASE_GEOMETRY_H
#define TW_SCENE_BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TW_PI 3.14159265358979f

typedef struct tw_vec3 {
    float x, y, z;
} tw_vec3;

typedef struct tw_sphere {
    tw_vec3 center;
    float radius;
} tw_sphere;

// By columns, as GLSL has it.
typedef struct tw_mat4 {
    float columns[4][4];
} tw_mat4;

static inline tw_vec3 tw_vec3_at(const float *xyz) {
    return (tw_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline void tw_vec3_store(float *xyz, tw_vec3 v) {
    xyz[0] = v.x;
    xyz[1] = v.y;
    xyz[2] = v.z;
}

static inline tw_vec3 tw_add(tw_vec3 a, tw_vec3 b) {
    return (tw_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tw_vec3 tw_subtract(tw_vec3 a, tw_vec3 b) {
    return (tw_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tw_vec3 tw_times(tw_vec3 v, float factor) {
    return (tw_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float tw_dot(tw_vec3 a, tw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tw_vec3 tw_cross(tw_vec3 a, tw_vec3 b) {
    return (tw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float tw_length(tw_vec3 v) {
    return sqrtf(tw_dot(v, v));
}

static inline tw_vec3 tw_unit_or(tw_vec3 v, tw_vec3 otherwise) {
    float length = tw_length(v);
    return length > 1e-12f ? tw_times(v, 1 / length) : otherwise;
}

static inline tw_vec3 tw_absolute(tw_vec3 v) {
    return (tw_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline tw_vec3 tw_least(tw_vec3 a, tw_vec3 b) {
    return (tw_vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline tw_vec3 tw_most(tw_vec3 a, tw_vec3 b) {
    return (tw_vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

// NaN gives `least`.
static inline float tw_clamp(float value, float least, float most) {
    return value > least ? (value < most ? value : most) : least;
}

static inline float tw_mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float tw_from_srgb(float encoded) {
    return encoded > 0.04045f ? powf((encoded + 0.055f) / 1.055f, 2.4f) : encoded / 12.92f;
}

static inline float tw_to_srgb(float linear) {
    return linear > 0.0031308f ? 1.055f * powf(linear, 1 / 2.4f) - 0.055f : linear * 12.92f;
}

// Zero means the default.
static inline float tw_or(float value, float otherwise) {
    return value != 0 ? value : otherwise;
}

static inline bool tw_all_zero(const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] != 0)
            return false;
    return true;
}

tw_mat4 tw_mat4_identity(void);

// Scales and then moves x and y.
tw_mat4 tw_mat4_window(float scale, float x, float y);

tw_mat4 tw_mat4_multiply(tw_mat4 a, tw_mat4 b);
tw_mat4 tw_mat4_inverse(tw_mat4 matrix);

// Looks down -z, which is `forward`, a unit vector.
tw_mat4 tw_mat4_look(tw_vec3 position, tw_vec3 forward, tw_vec3 up);

// Into Vulkan's clip space: y down, and depth from 0 to 1.
tw_mat4 tw_mat4_perspective(float field_of_view, float aspect, float near_plane, float far_plane);

tw_mat4 tw_mat4_orthographic(float width, float height, float near_plane, float far_plane);

// Rounds to the nearest, and clamps to the largest finite value.
uint16_t tw_half(float value);

#endif
