#version 460
// has no 64-bit integers
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint64_t value; };
void main() { value *= 3; }
