#version 460
// needs GL_AMD_shader_trinary_minmax, which is no part of OpenGL ES
#extension GL_AMD_shader_trinary_minmax : require
layout(location = 0) out float o;
void main() { o = mid3(gl_FragCoord.x, gl_FragCoord.y, gl_FragCoord.z); }
