#version 460
// has no subgroup shuffles
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint value; };
void main() { value = subgroupShuffleXor(value, 1); }
