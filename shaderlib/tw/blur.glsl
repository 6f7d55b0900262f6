// What depth of field and motion blur share. Lengths are in pixels of the picture.
#ifndef TW_BLUR_GLSL
#define TW_BLUR_GLSL

#include <tw/scene.glsl>

// A texel of an image that the pass samples; outside the image, the nearest one.
#define TW_FETCH(name, texel)                                                                      \
    texelFetch(TW_TEXTURE(name), clamp(texel, ivec2(0), textureSize(TW_TEXTURE(name), 0) - 1), 0)

// One over the distance along the view's axis, which is finite at an infinite far plane too.
float tw_nearness(vec2 uv, float depth) {
    vec4 position = tw_view.inverse_projection * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return -position.w / position.z;
}

vec2 tw_longer(vec2 a, vec2 b) {
    return dot(b, b) > dot(a, a) ? b : a;
}

vec2 tw_no_longer_than(vec2 vector, float most) {
    return vector * min(most * inversesqrt(max(dot(vector, vector), 1e-12)), 1.0);
}

#endif
