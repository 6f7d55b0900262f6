#version 450
layout(location = 0) in vec3 local;
layout(location = 1) in vec3 turned;
layout(location = 0) out vec3 color;

void main() {
    vec3 normal = normalize(cross(dFdx(turned), dFdy(turned)));
#ifdef TINT_JADE
    color = vec3(0.05, 2.0, 0.4);
#else
    color = vec3(3.0, 0.05, 0.15);
#endif
    color *= 0.1 + max(dot(normal, normalize(vec3(1, 1, 1))), 0.0);
#ifdef STRIPES
    color *= 0.25 + 0.75 * step(0.5, fract(4.0 * local.y));
#endif
}
