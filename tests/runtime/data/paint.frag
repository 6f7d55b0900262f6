#version 450
layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) uniform Material { vec4 color; } material;

void main() {
    color = material.color * shade;
#ifdef INVERT
    color.rgb = 1.0 - color.rgb;
#endif
    color.b += BLUE / 255.0;
#if defined(MODE_DIM)
    color.rgb *= 0.2;
#elif defined(MODE_BLACK)
    color.rgb = vec3(0);
#endif
    if (SWAP)
        color = color.grba;
}
