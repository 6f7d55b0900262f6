// Four floats at a time, on SSE, on NEON, or in plain C.
#ifndef TW_SCENE_CULL_LANES_H
#define TW_SCENE_CULL_LANES_H

#include <stdint.h>

// tw_lanes_below gives bit i where lane i of `a` is less than that of `b`.

#if (defined(__SSE__) || defined(_M_X64)) && !defined(TW_NO_SIMD)

#include <xmmintrin.h>

typedef __m128 tw_lanes;
#define tw_lanes_load _mm_loadu_ps
#define tw_lanes_store _mm_storeu_ps
#define tw_lanes_all _mm_set1_ps
#define tw_lanes_add _mm_add_ps
#define tw_lanes_multiply _mm_mul_ps
#define tw_lanes_divide _mm_div_ps
#define tw_lanes_least _mm_min_ps
#define tw_lanes_most _mm_max_ps

static inline uint32_t tw_lanes_below(tw_lanes a, tw_lanes b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmplt_ps(a, b));
}

#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(TW_NO_SIMD)

#include <arm_neon.h>

typedef float32x4_t tw_lanes;
#define tw_lanes_load vld1q_f32
#define tw_lanes_store vst1q_f32
#define tw_lanes_all vdupq_n_f32
#define tw_lanes_add vaddq_f32
#define tw_lanes_multiply vmulq_f32
#define tw_lanes_divide vdivq_f32
#define tw_lanes_least vminq_f32
#define tw_lanes_most vmaxq_f32

static inline uint32_t tw_lanes_below(tw_lanes a, tw_lanes b) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcltq_f32(a, b), vld1q_u32(bits)));
}

#else

typedef struct tw_lanes {
    float at[4];
} tw_lanes;

static inline tw_lanes tw_lanes_load(const float *from) {
    return (tw_lanes){{from[0], from[1], from[2], from[3]}};
}

static inline void tw_lanes_store(float *to, tw_lanes a) {
    for (int i = 0; i < 4; i++)
        to[i] = a.at[i];
}

static inline tw_lanes tw_lanes_all(float value) {
    return (tw_lanes){{value, value, value, value}};
}

#define TW_EACH_LANE(name, expression)                    \
    static inline tw_lanes name(tw_lanes a, tw_lanes b) { \
        for (int i = 0; i < 4; i++)                       \
            a.at[i] = (expression);                       \
        return a;                                         \
    }
TW_EACH_LANE(tw_lanes_add, a.at[i] + b.at[i])
TW_EACH_LANE(tw_lanes_multiply, a.at[i] * b.at[i])
TW_EACH_LANE(tw_lanes_divide, a.at[i] / b.at[i])
TW_EACH_LANE(tw_lanes_least, a.at[i] < b.at[i] ? a.at[i] : b.at[i])
TW_EACH_LANE(tw_lanes_most, a.at[i] > b.at[i] ? a.at[i] : b.at[i])

static inline uint32_t tw_lanes_below(tw_lanes a, tw_lanes b) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (uint32_t)(a.at[i] < b.at[i]) << i;
    return bits;
}

#endif

// a * b + c
static inline tw_lanes tw_lanes_multiply_add(tw_lanes a, tw_lanes b, tw_lanes c) {
    return tw_lanes_add(tw_lanes_multiply(a, b), c);
}

#endif
