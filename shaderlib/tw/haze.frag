#version 450
// The light that the air in front of `depth` scatters toward the eye, evenly in all directions and
// without shadows: see <tw/haze.yaml>.

#include <tw/pass.glsl>

#include <tw/adjustments.glsl>
#include <tw/clusters.glsl>
#include <tw/fog.glsl>
#include <tw/noise.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

TW_BUFFER(clusters) {
    uvec4 cluster_lights[];
};

// The lights of every cluster from the eye to a depth along the view's axis.
uvec4 lights_in_front(float depth) {
    uvec4 masks = uvec4(0u);
    uint last = tw_cluster_at(uv, depth);
    for (uint i = tw_cluster_at(uv, 0.0); i <= last; i += tw_cluster_index(ivec3(0, 0, 1)))
        masks |= cluster_lights[i];
    return masks;
}

// A light's illuminance, integrated along the ray as far as `end`. Samples at equal angles, as the
// light sees them, cancel its inverse square exactly.
vec3 gather(TwLight light, vec3 ray, float end, float noise) {
    vec3 offset = light.position - tw_view.position;
    float nearest = dot(offset, ray);
    vec3 across = ray * nearest - offset;
    float gap_squared = dot(across, across) + light.radius * light.radius + 1e-4;
    float half_chord = sqrt(max(light.range * light.range - gap_squared, 0.0));
    vec2 ends = vec2(max(-half_chord, -nearest), min(half_chord, end - nearest));
    if (ends.x >= ends.y)
        return vec3(0.0);

    float gap = sqrt(gap_squared), sum = 0.0;
    vec2 angles = atan(ends / gap);
    for (int i = 0; i < SAMPLES; i++) {
        float along = gap * tan(mix(angles.x, angles.y, (float(i) + noise) / float(SAMPLES)));
        float distance_squared = gap_squared + along * along;
        float reach = distance_squared * light.inverse_range_squared;
        float off_axis = dot(light.direction, across + ray * along) * inversesqrt(distance_squared);
        float falloff = clamp(1.0 - reach * reach, 0.0, 1.0) *
                        clamp(off_axis * light.spot_scale + light.spot_offset, 0.0, 1.0);
        sum += falloff * falloff;
    }
    return light.color * (sum / float(SAMPLES) * (angles.y - angles.x) / gap *
                          tw_fog_transmittance(light.position));
}

void main() {
    vec3 ray = tw_view_ray(uv);
    float depth = TW_READ(depth).r;
    float end = depth == tw_view.far_depth
                    ? 1e6
                    : distance(tw_world_position(uv, depth), tw_view.position);
    uvec4 masks = lights_in_front(tw_view_depth(tw_view.position + ray * end));
    float noise = fract(tw_pixel_noise(gl_FragCoord.xy) + 0.618034 * float(tw_frame.number % 64u));

    vec3 sum = vec3(0.0);
    for (uint first = 0u; first < tw_frame.light_count; first += 32u) {
        for (uint mask = masks.x; mask != 0u; mask &= mask - 1u)
            sum += gather(tw_punctual.lights[first + uint(findLSB(mask))], ray, end, noise);
        masks = masks.yzwx;
    }
    const float sphere = 12.566371; // steradians
    float density = tw_adjusted(TW_HAZE_DENSITY, DENSITY);
    color = vec4(min(sum * (density / sphere * tw_frame.exposure), 1000.0), 0.0);
}
