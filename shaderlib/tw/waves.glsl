// Wind waves: trains with sharp crests, each shorter than the last and in another direction.
#ifndef TW_WAVES_GLSL
#define TW_WAVES_GLSL

#include <tw/scene.glsl>

struct TwWaves {
    float height;
    vec2 slope;     // along x and z
    float variance; // of the slopes of the trains that were too fine to draw
};

// The longest train has this `height` from trough to crest, and this `wavelength`. `footprint` is
// the distance between samples: trains that would alias fade out, and become variance.
TwWaves tw_waves(vec2 point, float height, float wavelength, float footprint, int trains) {
    const float gravity = 9.81, shortening = 0.8;
    TwWaves sum = TwWaves(0.0, vec2(0.0), 0.0);
    float steepness = height * 6.2831853 / wavelength;
    for (int i = 0; i < trains; i++, wavelength *= shortening) {
        float angle = 1.0 + 1.35 * sin(2.4 * float(i));
        vec2 direction = vec2(cos(angle), sin(angle));
        float number = 6.2831853 / wavelength;
        float phase = number * dot(direction, point) - sqrt(gravity * number) * tw_frame.time +
                      float(i * i);
        float crest = exp(sin(phase) - 1.0), rise = crest * cos(phase);
        float shown = 1.0 - smoothstep(0.08, 0.35, footprint / wavelength);
        sum.height += shown * steepness / number * (crest - 0.466); // less its mean
        sum.slope += shown * steepness * rise * direction;
        sum.variance += (1.0 - shown) * 0.11 * steepness * steepness;
        // Short waves ride on long ones, which bends their crests and hides the repeats.
        point -= direction * rise * 0.07 * wavelength;
    }
    return sum;
}

#endif
