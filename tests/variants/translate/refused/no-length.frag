#version 460
// without a length, such as 'all'
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D all[];
layout(location = 0) out vec4 o;
void main() { o = texture(all[int(gl_FragCoord.x)], vec2(0)); }
