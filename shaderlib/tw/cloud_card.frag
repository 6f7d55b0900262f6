#version 450
// Billows upon billows, over a flat base: see <tw/cloud_cards.yaml>.

#include <tw/cells.glsl>
#include <tw/fog.glsl>

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 position;
layout(location = 2) flat in vec3 sun;
layout(location = 3) flat in vec2 shape;
layout(location = 0) out vec4 color;

// How deep inside the cloud a point of the card is; negative outside.
float body(vec2 at, int octaves) {
    const float base = -0.6;
    vec2 point = 1.5 * vec2(at.x * shape.x, at.y) + shape.y;
    float towers = 0.6 + 0.8 * tw_noise(vec2(0.6 * point.x, shape.y));
    float rise = (at.y - base) / (at.y > base ? towers * 1.1 : 0.16);
    float inside = 0.85 - length(vec2(1.1 * at.x, rise)), weight = 0.38;
    for (int i = 0; i < octaves; i++, weight *= 0.5) {
        float nearest = tw_cells(point, 0.0).x;
        // Small billows grow only on large ones, so that none floats off alone.
        float billow = weight * (0.25 - nearest * nearest);
        inside += i > 0 && inside < 0.0 ? min(billow, billow * (1.0 + 12.0 * inside)) : billow;
        point = mat2(1.9, 1.0, -1.0, 1.9) * point;
    }
    return inside;
}

void main() {
    float inside = body(place, 5);
    float alpha = smoothstep(0.0, mix(0.4, 0.04, smoothstep(-0.7, -0.35, place.y)), inside);
    if (alpha <= 0.0)
        discard;

    // What lies toward the sun shades a point: the next billow a little, the whole heap more.
    vec2 sunward = normalize(sun.xy + vec2(0.0, 1e-3)) * vec2(1.0 / shape.x, 1.0);
    float shade = 2.2 * (body(place + 0.07 * sunward, 4) - inside) +
                  0.9 * (body(place + 0.3 * sunward, 2) - inside);
    float lit = clamp(0.2 + 0.25 * sun.z - 1.3 * shade, 0.0, 1.0) * smoothstep(-0.75, 0.1, place.y);
    float lining = pow(max(-sun.z, 0.0), 4.0) * exp(-7.0 * inside);

    vec3 ambient = mix(tw_frame.sky_zenith.rgb, tw_frame.sky_horizon.rgb, 0.7);
    vec3 light = 0.75 * ambient + tw_frame.sun.color * (0.015 + 0.3 * lit + 0.4 * lining);
    color = vec4(tw_fog(light * tw_frame.exposure, position), 1.0) * alpha;
}
