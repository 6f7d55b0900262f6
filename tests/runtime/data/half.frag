#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#include <tw/pass.glsl>
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    f16vec4 color = f16vec4(texture(TW_TEXTURE(color), uv));
    result = vec4(color * color) + texture(TW_TEXTURE(depth), uv.yx).r;
}
