#version 450
// A boat's wake: two spreading crests with churned water between. See <tw/wakes.yaml>.

#include <tw/noise.glsl>

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) flat in vec4 size;
layout(location = 0) out vec4 wake;

float bell(float x) {
    return exp(-x * x);
}

// The slopes, along x and z, of a height that neighbouring pixels have computed too.
vec2 slope_of(float height) {
    mat2 steps = mat2(dFdx(position), dFdy(position));
    return vec2(dFdx(height), dFdy(height)) * inverse(steps);
}

void main() {
    float beam = size.z, age = clamp(1.0 - uv.y, 0.0, 1.0);
    float behind = age * size.x, aside = abs(uv.x - 0.5) * size.y;
    float churn = tw_fractal_noise(0.9 * position, 3) - 0.5;
    float fade = smoothstep(0.0, 0.4 * beam, behind) * (1.0 - age) *
                 smoothstep(0.5, 0.42, abs(uv.x - 0.5));

    // The bow throws the crests clear of the hull, and then they drift apart.
    float spread = 0.6 * beam * (1.0 - exp(-behind / beam)) + 0.33 * size.y * age;
    float off_crest = (aside - spread) / (0.16 * beam + 0.035 * behind) + 1.2 * churn;
    float crest = bell(off_crest);
    float ripples = bell(0.25 * off_crest) * sin(4.0 * aside / beam - 2.6 * behind / beam);
    float trail = bell(aside / (0.42 * beam + 0.03 * behind)) * smoothstep(1.5, 2.5, behind / beam);
    float between = smoothstep(0.5, -1.0, off_crest);

    float young = exp(-behind / (7.0 * beam));
    float foam = crest * (0.3 + 0.6 * young) + trail * (0.5 + 0.55 * young) + 0.25 * between;
    float height = size.w * fade *
                   (crest * (0.4 + 0.6 * young) + 0.22 * ripples + (trail + crest) * churn);
    wake = vec4(foam * fade, clamp(slope_of(height), -1.0, 1.0), height);
}
