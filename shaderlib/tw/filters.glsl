// Filters over an image that the pass samples. They are macros because they take its name.
#ifndef TW_FILTERS_GLSL
#define TW_FILTERS_GLSL

#include <tw/pass.glsl>

#define TW_SAMPLE(name, uv) textureLod(TW_TEXTURE(name), uv, 0.0)
#define TW_TEXEL_SIZE(name) (1.0 / vec2(textureSize(TW_TEXTURE(name), 0)))

// The centre of the nearest texel, to which an unfiltered value such as depth belongs.
#define TW_TEXEL_CENTER(name, uv)                                                                  \
    ((floor(clamp((uv) / TW_TEXEL_SIZE(name), vec2(0.5), 1.0 / TW_TEXEL_SIZE(name) - 0.5) + 0.01) + \
      0.5) * TW_TEXEL_SIZE(name))

// The mean of four bilinear taps at the corners of a rectangle.
#define TW_SAMPLE_CORNERS(name, uv, reach)                                                         \
    (0.25 * (TW_SAMPLE(name, (uv) - (reach)) + TW_SAMPLE(name, (uv) + vec2(1, -1) * (reach)) +     \
             TW_SAMPLE(name, (uv) + (reach)) + TW_SAMPLE(name, (uv) - vec2(1, -1) * (reach))))

#endif
