#version 460
layout(location = 0) in vec4 a;
layout(location = 1) noperspective in vec4 b;
layout(location = 2) sample in vec4 c;
layout(location = 3) centroid in vec4 d;
layout(location = 4) flat in ivec2 e[2];
layout(location = 6) flat in mat2 f;
layout(location = 0) out vec4 o;
void main() { o = a + interpolateAtCentroid(b) + c + d + e[1].x + f[1].x; }
