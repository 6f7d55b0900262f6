#version 450
layout(set = 0, binding = 0) uniform Draw {
    float aspect, angle, x;
} draw;
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 local;
layout(location = 1) out vec3 turned;

void main() {
    float c = cos(draw.angle), s = sin(draw.angle);
    mat3 spin = mat3(c, 0, s, 0, 1, 0, -s, 0, c), tilt = mat3(1, 0, 0, 0, 0.95, 0.3, 0, -0.3, 0.95);
    local = 0.5 * position;
    turned = tilt * spin * local;
    vec2 place = vec2(draw.x + 0.6 * turned.x / draw.aspect, 0.6 * turned.y);
    gl_Position = vec4(place, 0.5 + 0.25 * turned.z, 1);
}
