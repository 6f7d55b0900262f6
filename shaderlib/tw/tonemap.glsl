// From pre-exposed light to the display: colour grading, then a film-like curve.
#ifndef TW_TONEMAP_GLSL
#define TW_TONEMAP_GLSL

#define TW_MIDDLE_GRAY 0.18

float tw_luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// tw_neutral_grade() changes nothing.
struct TwGrade {
    float exposure;    // in stops, on top of the scene's
    float temperature; // from -1, cool, to 1, warm
    float contrast;    // about middle grey
    float saturation;
    vec3 shadows, highlights; // tints for what is darker and brighter than middle grey
};

TwGrade tw_neutral_grade() {
    return TwGrade(0.0, 0.0, 1.0, 1.0, vec3(1.0), vec3(1.0));
}

vec3 tw_grade(vec3 light, TwGrade grade) {
    vec3 balance = exp2(grade.temperature * vec3(0.4, 0.0, -0.6));
    light *= exp2(grade.exposure) * balance / tw_luminance(balance);

    float level = max(tw_luminance(light), 1e-6) / TW_MIDDLE_GRAY;
    light *= mix(grade.shadows, grade.highlights, level / (level + 1.0));
    light *= pow(level, grade.contrast - 1.0);
    return max(mix(vec3(tw_luminance(light)), light, grade.saturation), 0.0);
}

// Gives linear colour from 0 to 1, and keeps middle grey where it is. Each channel leaks a little
// into the others, the more so the brighter it is, so that intense colours end in white.
vec3 tw_tonemap(vec3 light) {
    const float steepness = 1.4;
    float peak = max(light.r, max(light.g, light.b));
    light = mix(light, vec3(peak), 0.1 * peak / (peak + 3.0));
    vec3 odds = pow(max(light / TW_MIDDLE_GRAY, 1e-6), vec3(steepness)) *
                (TW_MIDDLE_GRAY / (1.0 - TW_MIDDLE_GRAY));
    return odds / (odds + 1.0);
}

#endif
