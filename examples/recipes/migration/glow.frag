#version 450

layout(set = 0, binding = 0) uniform sampler2D sceneColor;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 spacing = 2.0 / vec2(textureSize(sceneColor, 0));
    color = vec4(0.0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++)
            color += max(texture(sceneColor, uv + vec2(x, y) * spacing) - 1.0, 0.0) / 25.0;
    }
}
