#version 460
layout(location = 0) flat out vec4 a;
layout(location = 1) out vec4 b;
layout(location = 2) out vec4 c;
layout(location = 3) invariant out vec4 d;
layout(location = 4) out ivec2 e[2];
layout(location = 6) out mat2 f;
invariant gl_Position;
void main() { a = b = c = d = gl_Position = vec4(gl_VertexIndex); e[1] = ivec2(a); f = mat2(a); }
