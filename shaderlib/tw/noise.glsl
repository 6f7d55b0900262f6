// Repeatable noise, and sample patterns.
#ifndef TW_NOISE_GLSL
#define TW_NOISE_GLSL

#extension GL_EXT_control_flow_attributes : require

// From 0 to 1. Integer arithmetic gives the same value on every GPU.
float tw_hash(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39u;
    return float(bits >> 8) / 16777216.0;
}

// Smooth, from 0 to 1, with features one unit wide.
float tw_noise(vec2 point) {
    ivec2 cell = ivec2(floor(point));
    vec2 blend = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(tw_hash(cell), tw_hash(cell + ivec2(1, 0)), blend.x),
               mix(tw_hash(cell + ivec2(0, 1)), tw_hash(cell + ivec2(1, 1)), blend.x), blend.y);
}

// Octaves of tw_noise, each turned and about twice as fine as the last. From 0 to 1.
// Unrolled, compilers interleave the octaves, and run short of registers.
float tw_fractal_noise(vec2 point, int octaves) {
    float sum = 0.0, total = 0.0, weight = 1.0;
    [[dont_unroll]] for (int octave = 0; octave < octaves; octave++) {
        sum += weight * tw_noise(point);
        total += weight;
        weight *= 0.5;
        point = mat2(1.7, 1.1, -1.1, 1.7) * point + 19.0;
    }
    return sum / total;
}

// From 0 to 1, and far from its neighbours' values: the R2 sequence, laid over the pixels.
float tw_pixel_noise(vec2 pixel) {
    return fract(dot(floor(pixel), vec2(0.75487767, 0.56984029)));
}

// Point `index` of `count` that fill the unit disc evenly, as a sunflower's seeds do.
// `turn` is the cosine and sine of an angle that turns them all.
vec2 tw_disc_point(int index, int count, vec2 turn) {
    float angle = float(index) * 2.39996323;
    vec2 point = sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
    return mat2(turn.x, turn.y, -turn.y, turn.x) * point;
}

vec2 tw_pixel_turn(vec2 pixel) {
    float angle = 6.2831853 * tw_pixel_noise(pixel);
    return vec2(cos(angle), sin(angle));
}

#endif
