#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
// Each way to ask for a slope, of a value whose slopes are 0.1 across and 0.2 down.
void main() {
    float value = dot(uv, vec2(3.2));
    vec2 fine = vec2(dFdxFine(value), dFdyFine(value));
    vec2 coarse = vec2(dFdxCoarse(value), dFdyCoarse(value));
    vec2 moved = (interpolateAtOffset(uv, vec2(0.25, -0.375)) - uv) * vec2(32, 16);
    color = vec4(vec2(dFdx(value), dFdy(value)) + fine + coarse, dot(moved, vec2(1, -0.5)), 1);
}
