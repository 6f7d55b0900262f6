#version 450
// A sheet of water that breaks up into drops and mist as it ages: see <tw/spray.yaml>.

#include <tw/lighting.glsl>

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 position;
layout(location = 2) flat in vec2 life;
layout(location = 0) out vec4 color;

// At most one drop in each unit square, and in this share of them. One that is smaller than a
// pixel is drawn wider and fainter.
float drops(vec2 point, float share) {
    ivec2 cell = ivec2(floor(point));
    vec3 chance = fract(tw_hash(cell) * vec3(1.0, 61.0, 977.0));
    float radius = 0.1 + 0.16 * chance.y * chance.z;
    float drawn = clamp(length(fwidth(point)), radius, 0.5);
    float gap = distance(fract(point), mix(vec2(drawn), vec2(1.0 - drawn), chance.yz));
    return step(chance.x, share) * (1.0 - smoothstep(0.5 * drawn, drawn, gap)) * radius / drawn;
}

void main() {
    float age = life.x, core = max(1.0 - dot(place, place), 0.0);
    float wisps = tw_fractal_noise(3.0 * place + life.y, 4);
    float sheet = smoothstep(0.0, 0.3, wisps * core - mix(0.25, 0.7, age));
    float alpha = 0.7 * sheet + 0.07 * wisps * core * core;
    alpha += drops(7.0 * place + life.y, core * wisps);
    alpha = min(alpha, 1.0) * (1.0 - age * age) * smoothstep(0.0, 0.2, position.y - float(LEVEL));
    // Many faint layers would only add rounding errors to a small float format.
    if (alpha < 0.02)
        discard;

    const vec3 up = vec3(0.0, 1.0, 0.0);
    float sun = mix(0.2, 0.5, fract(life.y)) * tw_sun_shadow(position, up);
    sun *= mix(0.2, 1.0, max(tw_frame.sun.direction.y, 0.0)); // like the foam that it falls into
    vec3 light = 1.2 * tw_irradiance(up) + sun * tw_frame.sun.color * tw_frame.exposure;
    color = vec4(tw_fog(light, position), 1.0) * alpha;
}
