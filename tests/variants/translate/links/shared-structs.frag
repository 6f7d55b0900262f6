#version 460
struct Light { vec3 at; float weights[2]; };
layout(binding = 0) readonly buffer Lights { Light lights[]; };
layout(binding = 1) uniform Frame { Light sun; layout(row_major) mat3x4 view; };
layout(location = 0) out vec4 o;
void main() { o = vec4(lights[0].at, sun.weights[1]); }
