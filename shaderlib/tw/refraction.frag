#version 450
// What lies under water, for <tw/water.yaml>. Alpha is 0 on the rest, so that a bent look-up can't
// smear a boat or the shore into the water beside it.

#include <tw/filters.glsl>
#include <tw/scene.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color; // premultiplied

void main() {
    vec4 depths = textureGather(TW_TEXTURE(depth), uv);
    vec2 pair = tw_view.far_depth > 0.0 ? min(depths.xy, depths.zw) : max(depths.xy, depths.zw);
    float nearest = tw_view.far_depth > 0.0 ? min(pair.x, pair.y) : max(pair.x, pair.y);
    // A trace of the rest stays, for water that has nothing else near.
    float weight = tw_world_position(uv, nearest).y < float(LEVEL) ? 1.0 : 1.0 / 64.0;
    color = vec4(TW_SAMPLE(source, uv).rgb, 1.0) * weight;
}
