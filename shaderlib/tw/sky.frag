#version 450
// The sky, behind whatever the depth buffer holds: see <tw/sky.yaml>.

#include <tw/sky.glsl>

#include <tw/dither.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(tw_dither(tw_sky(tw_view_ray(uv)), tw_pixel_noise(gl_FragCoord.xy)), 1.0);
}
