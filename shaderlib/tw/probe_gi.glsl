// The light of the scene's baked probes at any point: see docs/global-illumination.md.
#ifndef TW_PROBE_GI_GLSL
#define TW_PROBE_GI_GLSL

#extension GL_EXT_control_flow_attributes : require

#include <tw/ambient.glsl>

// A row for each brick of 4 x 4 x 4 probes, and ten texels for each probe. The first eight have four
// planes each, which bound what the probe may light in one of the cells around it. Then come its
// light along +x, +y and +z with its state, and its light along -x, -y and -z.
layout(set = 0, binding = 11) uniform highp usampler2D tw_probes;

#define TW_PROBE_ABSENT 0u
#define TW_PROBE_BURIED 1u

// What white matte surfaces show that face along each axis and against it, pre-exposed. To that
// the open sky adds its own light times `sky`, where probes are missing.
struct TwProbeLight {
    mat3 along, against;
    float sky;
};

// For a surface with a unit normal.
vec3 tw_probe_irradiance(TwProbeLight light, vec3 normal) {
    vec3 even = 0.5 * normal * normal, odd = 0.5 * normal;
    vec3 sum = max(light.along * (even + odd) + light.against * (even - odd), 0.0);
    return light.sky > 0.0 ? sum + light.sky * tw_irradiance(normal) : sum;
}

// The light that comes from a unit direction, as far as six values can tell. It undoes the blur of
// a matte surface in the first band of harmonics, and half of it in the second, which would ring.
vec3 tw_probe_radiance(TwProbeLight light, vec3 direction) {
    vec3 even = direction * direction - 1.0 / 6.0, odd = 0.75 * direction;
    return max(light.along * (even + odd) + light.against * (even - odd), 0.0) +
           light.sky * textureLod(tw_environment, direction, 0.0).rgb;
}

vec3 tw_unpack_probe_face(uint face) {
    return unpackUnorm4x8(face).rgb * uintBitsToFloat(face >> 24 << 23);
}

mat3 tw_unpack_probe_faces(uvec4 faces) {
    return mat3(tw_unpack_probe_face(faces.x), tw_unpack_probe_face(faces.y),
                tw_unpack_probe_face(faces.z));
}

// A probe's first texel. The window of bricks wraps round.
ivec2 tw_probe_texel(ivec3 index) {
    ivec3 window = tw_frame.probes.window, inner = index & 3;
    ivec3 slot = (index >> 2) - tw_frame.probes.wrap;
    slot = clamp(slot - window * ivec3(greaterThanEqual(slot, window)), ivec3(0), window - 1);
    return ivec2(10 * (inner.x + 4 * inner.y + 16 * inner.z),
                 slot.x + window.x * (slot.y + window.y * slot.z));
}

// 0 behind a wall, rising to 1 a little way in front. `offset` is from the probe, in spacings.
float tw_probe_sight(uvec4 planes, vec3 offset) {
    vec4 point = vec4(offset, 1.0);
    vec4 heights = vec4(dot(unpackSnorm4x8(planes.x), point), dot(unpackSnorm4x8(planes.y), point),
                        dot(unpackSnorm4x8(planes.z), point), dot(unpackSnorm4x8(planes.w), point));
    return clamp(4.0 * min(min(heights.x, heights.y), min(heights.z, heights.w)), 0.0, 1.0);
}

// Adds those of the eight probes around a point of the grid that see it, and gives their weight.
// `blind` takes them all, but the darker the more: one in the open then counts for next to nothing
// beside one indoors.
float tw_add_probes(inout TwProbeLight sum, vec3 point, bool blind) {
    ivec3 cell = ivec3(floor(point));
    vec3 past = clamp(point - vec3(cell), 0.001, 0.999);
    float total = 0.0;
    [[dont_unroll]] for (int corner = 0; corner < 8; corner++) {
        ivec3 far = ivec3(corner, corner >> 1, corner >> 2) & 1, index = cell + far;
        if (index != clamp(index, ivec3(0), tw_frame.probes.last))
            continue;
        ivec2 texel = tw_probe_texel(index);
        vec3 shares = mix(1.0 - past, past, vec3(far));
        float weight = shares.x * shares.y * shares.z;
        if (!blind)
            weight *= tw_probe_sight(texelFetch(tw_probes, texel + ivec2(corner, 0), 0),
                                     past - vec3(far));
        if (weight == 0.0)
            continue;
        uvec4 faces = texelFetch(tw_probes, texel + ivec2(8, 0), 0);
        mat3 along = tw_unpack_probe_faces(faces);
        mat3 against = tw_unpack_probe_faces(texelFetch(tw_probes, texel + ivec2(9, 0), 0));
        if (blind) {
            float level = dot((along + against) * vec3(tw_frame.exposure), vec3(1.0)) + 1e-5;
            weight *= faces.w == TW_PROBE_BURIED ? 0.0 : 1.0 / (level * level);
        }
        sum.along += along * weight;
        sum.against += against * weight;
        sum.sky += faces.w == TW_PROBE_ABSENT ? weight : 0.0;
        total += weight;
    }
    return total;
}

// At a point that the view sees. The vectors are unit ones.
TwProbeLight tw_probe_light(vec3 position, vec3 normal, vec3 to_eye) {
    TwProbeLight light = TwProbeLight(mat3(0.0), mat3(0.0), 0.0);
    vec3 point = (position - tw_frame.probes.origin) * tw_frame.probes.inverse_spacing;

    // The probes fade out past the grid's box, and toward the edge of what is loaded.
    vec3 beyond = max(-point, point - vec3(tw_frame.probes.last));
    float reach = length((position - tw_frame.probes.center) * tw_frame.probes.inverse_radius);
    float share = (1.0 - smoothstep(0.5, 0.9, max(beyond.x, max(beyond.y, beyond.z)))) *
                  (1.0 - smoothstep(0.7, 0.98, reach));
    if (tw_frame.probes.inverse_spacing == 0.0 || !(share > 0.0)) {
        light.sky = 1.0;
        return light;
    }

    // Start just off the surface. In a recess that no probe sees, go on toward the eye: no wall can
    // be that way.
    const int retreats = 5;
    float room = distance(position, tw_view.position) * tw_frame.probes.inverse_spacing;
    float total = 0.0;
    [[dont_unroll]] for (int i = 0; i <= retreats && total == 0.0; i++) {
        float back = i == retreats ? 0.05 : 0.05 + 0.1 * float(i * i);
        total = tw_add_probes(light, point + 0.03 * normal + min(back, room) * to_eye, i == retreats);
    }
    float factor = share / max(total, 1e-30);
    light.along = light.along * factor * tw_frame.exposure;
    light.against = light.against * factor * tw_frame.exposure;
    light.sky = light.sky * factor + (1.0 - share);
    return light;
}

#endif
