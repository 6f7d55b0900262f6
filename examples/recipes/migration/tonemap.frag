#version 450

layout(push_constant) uniform Tonemap { float exposure; };
layout(set = 0, binding = 0) uniform sampler2D sceneColor;
layout(set = 0, binding = 1) uniform sampler2D glowColor;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec3 light = exposure * (texture(sceneColor, uv).rgb + 0.3 * texture(glowColor, uv).rgb);
    color = vec4(light / (light + 1.0), 1.0);
}
