// Types for arithmetic that needs only 16 bits. TwHalf3 declares, and tw_half3() converts.
//
// They are 16-bit on mobile platforms, mediump on those without float16, and 32-bit elsewhere.
// Define TW_HALF as 0 or 1 to choose for yourself.
#ifndef TW_PRECISION_GLSL
#define TW_PRECISION_GLSL

#include <tw/pass.glsl>

#ifndef TW_HALF
#define TW_HALF TW_MOBILE
#endif

#if TW_HALF && TW_FLOAT16
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define tw_half float16_t
#define tw_half2 f16vec2
#define tw_half3 f16vec3
#define tw_half4 f16vec4
#else
#define tw_half float
#define tw_half2 vec2
#define tw_half3 vec3
#define tw_half4 vec4
#endif

#if TW_HALF && !TW_FLOAT16
#define TW_HALF_PRECISION mediump
#else
#define TW_HALF_PRECISION
#endif

#define TwHalf TW_HALF_PRECISION tw_half
#define TwHalf2 TW_HALF_PRECISION tw_half2
#define TwHalf3 TW_HALF_PRECISION tw_half3
#define TwHalf4 TW_HALF_PRECISION tw_half4

#define TW_PI 3.14159265

// The brightest pre-exposed light. It is finite in 16-bit floats, and in 11- and 10-bit ones.
#define TW_MAX_LIGHT 60000.0

TwHalf3 tw_half_light(vec3 exposed) {
    return tw_half3(min(exposed, TW_MAX_LIGHT));
}

TwHalf4 tw_half_light(vec4 exposed) {
    return tw_half4(min(exposed, TW_MAX_LIGHT));
}

#endif
