#version 450
// A triangle that covers the view at its far plane, with reversed Z or without.

#include <tw/scene.glsl>

layout(location = 0) out vec2 uv;

void main() {
    uv = vec2(gl_VertexIndex & 2, (gl_VertexIndex << 1) & 2);
    gl_Position = vec4(uv * 2.0 - 1.0, tw_view.far_depth, 1.0);
}
