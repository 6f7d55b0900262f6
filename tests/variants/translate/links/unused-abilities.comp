#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Far { uint value; };
layout(binding = 0) uniform sampler2D all[];
layout(binding = 1) buffer Near { uint value; };
double unused(Far far) { return texture(all[nonuniformEXT(far.value)], vec2(0)).x; }
void main() { value = 1; }
