#version 460
struct Light { vec3 at; float weights[2]; };
layout(binding = 1) uniform Frame { Light sun; layout(row_major) mat3x4 view; };
void main() { Light own = sun; gl_Position = view * own.at * own.weights[gl_VertexIndex]; }
