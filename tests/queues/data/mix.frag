#version 450
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(texture(TW_TEXTURE(glow), uv.yx).rgb * (0.5 + 0.5 * texture(TW_TEXTURE(stripes), uv).r), 1); }
