// Effects' parameters, as the application and the scene's volumes adjust them at run time:
//
//     float threshold = tw_adjusted(TW_BLOOM_THRESHOLD, THRESHOLD);
//
// The second argument is the description's value, and is the result while nothing adjusts it.
// A shader that otherwise has no use for the scene's set defines TW_ADJUSTABLE as 0 to do without.
#ifndef TW_ADJUSTMENTS_GLSL
#define TW_ADJUSTMENTS_GLSL

#define TW_TONEMAP_EXPOSURE 0
#define TW_TONEMAP_TEMPERATURE 1
#define TW_TONEMAP_CONTRAST 2
#define TW_TONEMAP_SATURATION 3
#define TW_TONEMAP_SHADOW_TINT 4
#define TW_TONEMAP_HIGHLIGHT_TINT 5
#define TW_TONEMAP_VIGNETTE 6
#define TW_TONEMAP_BLOOM_STRENGTH 7
#define TW_BLOOM_THRESHOLD 8
#define TW_BLOOM_SPREAD 9
#define TW_OUTLINE_COLOR 10
#define TW_OUTLINE_WIDTH 11
#define TW_DEPTH_OF_FIELD_FOCUS 12
#define TW_DEPTH_OF_FIELD_F_NUMBER 13
#define TW_MOTION_BLUR_SHUTTER 14
#define TW_SKIN_DISTANCE 15
#define TW_SSAO_RADIUS 16
#define TW_SSAO_STRENGTH 17
#define TW_HAZE_DENSITY 18
#define TW_SKY_CLOUDS 19
#define TW_SKY_STARS 20
#define TW_TAA_WEIGHT 21
#define TW_REFLECTIONS_ROUGHEST 22
#define TW_REFLECTIONS_GROUND_ROUGHNESS 23
#define TW_DISTORTION_STRENGTH 24
#define TW_CAUSTICS_STRENGTH 25
#define TW_PLANAR_SHADOWS_DARKEN 26
#define TW_WATER_COLOR 27
#define TW_WATER_CLARITY 28
#define TW_WATER_WAVE_HEIGHT 29
#define TW_FOLIAGE_SWAY 30

#ifndef TW_ADJUSTABLE
#define TW_ADJUSTABLE 1
#endif

#if TW_ADJUSTABLE
#include <tw/scene.glsl>
#endif

vec3 tw_adjusted(const int parameter, vec3 described) {
#if TW_ADJUSTABLE
    return described * (1.0 - tw_frame.adjustments[parameter].w) +
           tw_frame.adjustments[parameter].xyz;
#else
    return described;
#endif
}

float tw_adjusted(const int parameter, float described) {
    return tw_adjusted(parameter, vec3(described)).x;
}

#endif
