#version 460
layout(location = 0) out uint id;
void main() { id = uint(gl_InstanceIndex); gl_Position = vec4(0); }
