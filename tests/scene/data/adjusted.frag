#version 450
// One parameter of each kind.

#include <tw/adjustments.glsl>

layout(location = 0) out vec4 color;

void main() {
    color = vec4(tw_adjusted(TW_BLOOM_SPREAD, 0.2), tw_frame.fog_density, tw_frame.parameters[7].w,
                 textureLod(tw_environment, vec3(1.0, 0.0, 0.0), 0.0).r);
}
