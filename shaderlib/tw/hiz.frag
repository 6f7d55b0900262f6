#version 450
// One level of a Hi-Z pyramid: the distance to the farthest thing under each pixel, along the view's
// axis. `source` is the level below, or a depth buffer where FROM_DEPTH is defined. NEAREST keeps
// the nearest thing instead, for rays.

#include <tw/pass.glsl>

#ifdef FROM_DEPTH
#include <tw/view.glsl>
#endif

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 farthest;

float distance_at(ivec2 texel) {
    float value = texelFetch(TW_TEXTURE(source), texel, 0).r;
#ifdef FROM_DEPTH
    // The factor keeps 16-bit rounding from bringing anything nearer.
    const float open_sky = 60000.0;
    float along_axis = -tw_view_position(vec2(0.5), value).z * (1.0 + 1.0 / 512.0);
    return value == tw_view.far_depth ? open_sky : min(along_axis, open_sky);
#else
    return value;
#endif
}

void main() {
    // Every texel that the pixel overlaps, so that odd sizes lose none.
    vec2 size = vec2(textureSize(TW_TEXTURE(source), 0));
    vec2 reach = 0.5 * fwidth(uv);
    const float rounding = 0.002;
    ivec2 first = max(ivec2((uv - reach) * size + rounding), 0);
    ivec2 last = min(ivec2((uv + reach) * size - rounding), ivec2(size) - 1);

#ifdef NEAREST
    const float order = -1.0;
#else
    const float order = 1.0;
#endif
    float greatest = min(order, 0.0) * 1e30;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            greatest = max(greatest, order * distance_at(ivec2(x, y)));
    farthest = vec4(order * greatest);
}
