// A surface in two or three attachments, and back.
//
//     albedo     4 channels, sRGB   base colour; metallic, or a glow
//     normal     3 or 4, 10 bits    octahedral normal; roughness; 1 - translucency
//     material   4 channels         pre-exposed emission; occlusion
//
// `material` is optional. Without it occlusion is lost, and a surface that emits is a non-metal
// that glows in its base colour. Reflectance is always 0.5.
#ifndef TW_GBUFFER_GLSL
#define TW_GBUFFER_GLSL

#include <tw/scene.glsl>
#include <tw/surface.glsl>

vec2 tw_octahedron_fold(vec2 point) {
    return (1.0 - abs(point.yx)) * (step(0.0, point) * 2.0 - 1.0);
}

// To the unit square, with +y at its centre. The scale makes the axes exact in 10 bits.
vec2 tw_pack_normal(vec3 normal) {
    vec2 point = normal.xz / dot(abs(normal), vec3(1.0));
    return ((normal.y < 0.0 ? tw_octahedron_fold(point) : point) + 1.0) * (511.0 / 1023.0);
}

vec3 tw_unpack_normal(vec2 stored) {
    vec2 point = stored * (1023.0 / 511.0) - 1.0;
    float height = 1.0 - abs(point.x) - abs(point.y);
    point = height < 0.0 ? tw_octahedron_fold(point) : point;
    return normalize(vec3(point.x, height, point.y));
}

// Pre-exposed light from 0 to 64, as 0 to 1, with finer steps in the dark.
vec3 tw_pack_glow(vec3 light) {
    return pow(min(light / 64.0, 1.0), vec3(0.25));
}

vec3 tw_unpack_glow(vec3 stored) {
    return 64.0 * (stored * stored) * (stored * stored);
}

struct TwGBuffer {
    vec4 albedo, normal, material;
};

TwGBuffer tw_pack_surface(TwSurface surface, bool has_material) {
    vec3 emission = surface.emission * tw_frame.exposure;
    TwGBuffer stored;
    stored.albedo = vec4(surface.base_color, surface.metallic * (127.0 / 255.0));
    stored.normal =
        vec4(tw_pack_normal(surface.normal), surface.roughness, 1.0 - surface.translucency);
    stored.material = vec4(tw_pack_glow(emission), surface.occlusion);

    float glow = max(emission.r, max(emission.g, emission.b));
    if (!has_material && glow > 0.01) {
        // The brighter the glow, the more the one stored colour is the emission's.
        vec3 color = mix(surface.base_color, emission / glow, min(glow, 1.0));
        glow /= max(color.r, max(color.g, color.b));
        stored.albedo = vec4(color, mix(128.0 / 255.0, 1.0, tw_pack_glow(vec3(glow)).x));
    }
    return stored;
}

TwSurface tw_unpack_surface(TwGBuffer stored, bool has_material, vec3 position) {
    TwSurface surface = tw_surface(position, tw_unpack_normal(stored.normal.xy));
    float code = round(stored.albedo.a * 255.0);
    surface.base_color = stored.albedo.rgb;
    surface.metallic = code < 128.0 ? code / 127.0 : 0.0;
    surface.roughness = stored.normal.z;
    surface.translucency = 1.0 - stored.normal.w;
    if (has_material) {
        surface.emission = tw_unpack_glow(stored.material.rgb);
        surface.occlusion = stored.material.a;
    } else {
        surface.emission = surface.base_color * tw_unpack_glow(vec3(max(code - 128.0, 0.0) / 127.0));
    }
    surface.emission /= tw_frame.exposure;
    return surface;
}

#endif
