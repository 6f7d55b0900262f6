#version 450
#include <tw/pass.glsl>
#include <tw/scene.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    int cascade = int(dot(step(tw_frame.sun.cascade_splits, vec4(tw_view_depth(position))), vec4(1.0)));
    vec3 place = (tw_frame.sun.cascade_matrices[cascade] * vec4(position, 1.0)).xyz;
    float nearest = textureLod(TW_TEXTURE(cascades), (place.xy + vec2(cascade & 1, cascade >> 1)) / 2.0, 0.0).r;
    result = nearest < place.z ? vec4(0.0, 0.0, 1.0, 1.0) : color;
}
