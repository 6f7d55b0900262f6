#version 450
#if HALVES
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#else
#define float16_t float
#endif
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(float16_t(uv.x) * float16_t(uv.y));
}
