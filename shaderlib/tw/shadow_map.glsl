// Reading a shadow map of any kind: flat or layered, with a comparing sampler or a plain one.
// `place` is (u, v, layer), and depth 0 is nearest the light.
#ifndef TW_SHADOW_MAP_GLSL
#define TW_SHADOW_MAP_GLSL

// Width, height and layers.
vec3 tw_map_size(sampler2D map) {
    return vec3(textureSize(map, 0), 1.0);
}

vec3 tw_map_size(sampler2DShadow map) {
    return vec3(textureSize(map, 0), 1.0);
}

vec3 tw_map_size(sampler2DArray map) {
    return vec3(textureSize(map, 0));
}

vec3 tw_map_size(sampler2DArrayShadow map) {
    return vec3(textureSize(map, 0));
}

// The nearest corner between four texels, and the weights of those texels in textureGather's order.
// Gathering exactly there keeps the sampler's rounding from choosing other texels than we weigh.
vec2 tw_map_corner(vec2 uv, vec2 size, out vec4 weights) {
    vec2 corner = floor(uv * size + 0.5);
    vec2 high = uv * size + 0.5 - corner, low = 1.0 - high;
    weights = vec4(low.x * high.y, high.x * high.y, high.x * low.y, low.x * low.y);
    return corner / size;
}

// The lit share of the four nearest texels, weighted bilinearly.
float tw_map_lit(sampler2D map, vec3 place, float depth) {
    vec4 weights;
    vec2 corner = tw_map_corner(place.xy, tw_map_size(map).xy, weights);
    return dot(step(depth, textureGather(map, corner)), weights);
}

float tw_map_lit(sampler2DArray map, vec3 place, float depth) {
    vec4 weights;
    vec2 corner = tw_map_corner(place.xy, tw_map_size(map).xy, weights);
    return dot(step(depth, textureGather(map, vec3(corner, place.z))), weights);
}

float tw_map_lit(sampler2DShadow map, vec3 place, float depth) {
    return textureLod(map, vec3(place.xy, depth), 0.0);
}

float tw_map_lit(sampler2DArrayShadow map, vec3 place, float depth) {
    return textureGrad(map, vec4(place, depth), vec2(0.0), vec2(0.0));
}

// The depths of the four nearest texels.
vec4 tw_map_depths(sampler2D map, vec3 place) {
    return textureGather(map, place.xy);
}

vec4 tw_map_depths(sampler2DArray map, vec3 place) {
    return textureGather(map, place);
}

// A comparing sampler gives no depths, so they are found by halving. That is slow: PCSS is better
// off with a plain sampler.
#define TW_MAP_HALVINGS 10

vec4 tw_map_depths(sampler2DShadow map, vec3 place) {
    float depth = 1.0;
    for (int i = 1; i <= TW_MAP_HALVINGS; i++)
        depth -= exp2(-float(i)) * step(tw_map_lit(map, place, depth - exp2(-float(i))), 0.5);
    return vec4(depth);
}

vec4 tw_map_depths(sampler2DArrayShadow map, vec3 place) {
    float depth = 1.0;
    for (int i = 1; i <= TW_MAP_HALVINGS; i++)
        depth -= exp2(-float(i)) * step(tw_map_lit(map, place, depth - exp2(-float(i))), 0.5);
    return vec4(depth);
}

// A tent filter over 4x4 texels, as four bilinear taps: at `low`, at `high`, and at the two other
// corners of their rectangle.
struct TwTent {
    vec2 low, high;
    vec2 high_weight;
};

TwTent tw_tent(vec2 uv, vec2 size) {
    vec2 texel = floor(uv * size - 0.5);
    vec2 past = uv * size - 0.5 - texel;
    TwTent tent;
    tent.low = (texel - 0.5 + (2.0 - past) / (3.0 - 2.0 * past)) / size;
    tent.high = (texel + 1.5 + past / (1.0 + 2.0 * past)) / size;
    tent.high_weight = 0.25 + 0.5 * past;
    return tent;
}

// A macro, since `map` may be of any of the four types.
#define TW_TENT_LIT(map, tent, layer, depth)                                                       \
    mix(mix(tw_map_lit(map, vec3(tent.low, layer), depth),                                         \
            tw_map_lit(map, vec3(tent.high.x, tent.low.y, layer), depth), tent.high_weight.x),     \
        mix(tw_map_lit(map, vec3(tent.low.x, tent.high.y, layer), depth),                          \
            tw_map_lit(map, vec3(tent.high, layer), depth), tent.high_weight.x),                   \
        tent.high_weight.y)

// How far, in texels, to lift a point off its surface so that the tent clears that surface.
float tw_shadow_lift(float n_dot_l) {
    float lift = 0.5 + 2.0 * sqrt(max(1.0 - n_dot_l * n_dot_l, 0.0));
#ifdef TW_PREINTEGRATED // light that wraps round must not be lost to the surface's own shadow
    return lift;
#endif
    return n_dot_l < 0.0 ? -lift : lift;
}

#endif
