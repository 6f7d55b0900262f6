#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
// Black wherever a sample is where gl_SamplePosition says.
void main() {
    vec2 place = fract(interpolateAtSample(uv, gl_SampleID) * vec2(32, 16));
    color = vec4(abs(place - gl_SamplePosition), 0, 1);
}
