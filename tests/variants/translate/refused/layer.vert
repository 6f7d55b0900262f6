#version 460
// gl_Layer or gl_ViewportIndex in a vertex stage
#extension GL_ARB_shader_viewport_layer_array : require
void main() { gl_Layer = gl_InstanceIndex; }
