// Random rounding to the first colour attachment's precision. It turns the bands of a smooth
// gradient into fine grain, and keeps colour from drifting in an image that feeds back on itself.
#ifndef TW_DITHER_GLSL
#define TW_DITHER_GLSL

#include <tw/pass.glsl>

// `noise` is from 0 to 1. Formats with more than 8 bits a channel need nothing.
vec3 tw_dither(vec3 color, float noise) {
#if defined(TW_COLOR0_B10G11R11_UFLOAT_PACK32)
    // The result is exact in the format, so it doesn't matter which way the GPU rounds.
    const uvec3 lost = (uvec3(1u) << uvec3(17u, 17u, 18u)) - 1u;
    return uintBitsToFloat((floatBitsToUint(color) + uvec3(noise * vec3(lost))) & ~lost);
#elif defined(TW_COLOR0_R8G8B8A8_SRGB) || defined(TW_COLOR0_B8G8R8A8_SRGB)
    return color + (noise - 0.5) * sqrt(color) * (2.2 / 255.0); // about one step
#elif defined(TW_COLOR0_R8G8B8A8_UNORM) || defined(TW_COLOR0_B8G8R8A8_UNORM)
    return color + (noise - 0.5) / 255.0;
#else
    return color;
#endif
}

#endif
