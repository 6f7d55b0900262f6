#version 460
// has no doubles
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { double value; };
void main() { value *= 3; }
