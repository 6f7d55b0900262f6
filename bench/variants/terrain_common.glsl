// A mobile engine's common header: every shader includes it, and calls a little of it.
precision mediump float;
precision highp int;
precision mediump sampler2DArray;
precision mediump sampler2DShadow;

#define PI 3.14159265
#define LAYERS 4
#define saturate(x) clamp(x, 0.0, 1.0)
#define SQUARE(x) ((x) * (x))
#define FOR_EACH_LAYER(step) step(0, r) step(1, g) step(2, b) step(3, a)

layout(set = 0, binding = 0) uniform Scene {
    highp mat4 view_projection;
    highp mat4 cascades[2];
    highp vec4 eye_time;
    highp vec4 tiling[LAYERS];
    highp vec4 lamp_position[8];
    vec4 lamp_color[8];
    vec4 sun_direction, sun_color, sky_color, ground_color, haze, weather;
    highp float cascade_split, water_level;
    int lamp_count;
} scene;

#ifdef VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif
layout(location = 0) VARYING highp vec3 position;
layout(location = 1) VARYING vec3 normal;
layout(location = 2) VARYING highp vec2 patch_uv;

float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float largest(vec4 v) { return max(largest(v.xyz), v.w); }
float remap(float x, vec2 from) { return saturate((x - from.x) / (from.y - from.x)); }

vec3 to_linear(vec3 c) { return c * (c * (c * 0.305 + 0.682) + 0.013); }
vec3 to_gamma(vec3 c) { return max(1.055 * pow(c, vec3(0.4167)) - 0.055, 0.0); }
vec3 unpack_rgbm(vec4 c) { return c.rgb * (c.a * 6.0); }

vec4 pack_rgbm(vec3 c) {
    float m = ceil(saturate(largest(c) / 6.0) * 255.0) / 255.0;
    return vec4(c / (6.0 * max(m, 0.004)), m);
}

vec3 to_hsv(vec3 c) {
    float high = largest(c), range = high + largest(-c), hue = 0.0;
    if (range > 0.0) {
        if (high == c.r)
            hue = (c.g - c.b) / range;
        else if (high == c.g)
            hue = 2.0 + (c.b - c.r) / range;
        else
            hue = 4.0 + (c.r - c.g) / range;
    }
    return vec3(fract(hue / 6.0), range / max(high, 0.001), high);
}

vec3 from_hsv(vec3 c) {
    vec3 k = mod(vec3(5.0, 3.0, 1.0) + c.x * 6.0, 6.0);
    return c.z - c.z * c.y * saturate(min(k, 4.0 - k));
}

vec2 pack_direction(vec3 n) {
    n /= dot(abs(n), vec3(1.0));
    return n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * sign(n.xy);
}

vec3 unpack_direction(vec2 p) {
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(z >= 0.0 ? p : (1.0 - abs(p.yx)) * sign(p), z));
}

float hash(highp vec2 p) {
    highp uvec2 q = uvec2(ivec2(p)) * uvec2(0x9E3779B1u, 0x85EBCA6Bu);
    return float(((q.x ^ q.y) * 0x27D4EB2Fu) >> 24) / 255.0;
}

float value_noise(highp vec2 p) {
    highp vec2 cell = floor(p);
    vec2 f = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

float clouds(highp vec2 p) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < 3; i++, weight *= 0.5, p *= 2.03)
        sum += weight * value_noise(p);
    return sum;
}

float highlight(vec3 n, vec3 to_eye, vec3 to_light, float roughness) {
    vec3 h = normalize(to_eye + to_light);
    float a = SQUARE(roughness), d = SQUARE(saturate(dot(n, h))) * (a - 1.0) + 1.0001;
    return min(a / (SQUARE(d) * max(0.1, SQUARE(dot(to_light, h))) * (4.0 * roughness + 2.0)), 90.0);
}

float glitter(highp vec3 at, vec3 to_eye) {
    const float rare = 0.98;
    return step(rare, hash(at.xz * 40.0 + to_eye.xz * 8.0));
}

vec3 posterise(vec3 c) {
    const float idle = 8.0;
    return floor(c * idle + 0.5) / idle;
}
