#version 450
// One sloping triangle, in place of a pass's objects.
layout(location = 0) out vec2 uv;

void main() {
    const vec2 corners[] = {{-0.7, 0.6}, {0.0, -0.8}, {0.6, 0.7}};
    vec2 corner = corners[gl_VertexIndex % 3];
    uv = corner * 0.5 + 0.5;
    gl_Position = vec4(corner + CENTER * vec2(1.0, 0.5), DEPTH + 0.2 * corner.x, 1.0);
}
