#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in f16vec4 at;
layout(location = 0) out i16vec2 cell;
layout(push_constant) uniform Push { float16_t gain; uint8_t step; };
void main() { cell = i16vec2(at) * int16_t(step); gl_Position = vec4(at * gain); }
