#version 460
// has no buffer references
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Far { uint value; };
layout(push_constant) uniform Push { Far far; };
void main() { far.value = 1; }
