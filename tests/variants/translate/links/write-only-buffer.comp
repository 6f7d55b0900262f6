#version 460
layout(local_size_x = 1) in;
layout(binding = 0) writeonly buffer B { vec4 v[]; };
void main() { v[0] = mod(vec4(gl_GlobalInvocationID.x), v[1]); }
