#version 450
// Picks one pixel of `depth` for each of its own, so that the other passes of <tw/ssgi.yaml> need
// nothing of full size.

#include <tw/depth_surface.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 nearest;
layout(location = 1) out vec4 facing; // the normal, and where in this pixel the surface was taken

void main() {
    vec2 texel = fwidth(uv);
    TwDepthSurface surface = tw_depth_surface(uv);
    nearest = vec4(surface.distance);
    // The scale makes the axes exact in 8 bits.
    vec2 normal = tw_pack_normal(surface.normal) * (1023.0 / 511.0) * (127.0 / 255.0);
    facing = vec4(normal, (surface.uv - uv) / texel + 0.5);
}
