#version 450
#include "pbr_interface.glsl"
#include "pbr_lighting.glsl"

layout(set = 1, binding = 0) uniform Material {
    vec4 base_color;
    vec4 emission;
    vec4 sheen;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    float coat;
    float coat_roughness;
    float detail_scale;
} material;

layout(set = 1, binding = 1) uniform sampler2D base_color_map;
layout(set = 1, binding = 2) uniform sampler2D metallic_roughness_map;
layout(set = 1, binding = 3) uniform sampler2D normal_map;
layout(set = 1, binding = 4) uniform sampler2D occlusion_map;
layout(set = 1, binding = 5) uniform sampler2D emission_map;
layout(set = 1, binding = 6) uniform sampler2D detail_map;

layout(location = 0) out vec4 result;

vec3 shading_normal(vec3 geometric) {
#ifdef NORMAL_MAP
    vec3 tangent = normalize(world_tangent.xyz - geometric * dot(geometric, world_tangent.xyz));
    vec3 bitangent = cross(geometric, tangent) * world_tangent.w;
    vec2 slope = (texture(normal_map, uv).xy * 2.0 - 1.0) * material.normal_scale;
    float height = sqrt(saturate(1.0 - dot(slope, slope)));
    return normalize(mat3(tangent, bitangent, geometric) * vec3(slope, height));
#else
    return geometric;
#endif
}

// Widens the highlight where the normal changes fast, against sparkle.
float filtered_roughness(float perceptual, vec3 normal) {
    vec3 dx = dFdx(normal), dy = dFdy(normal);
    float variance = min(0.3 * (dot(dx, dx) + dot(dy, dy)), 0.2);
    float roughness = max(perceptual * perceptual, 0.002);
    return sqrt(saturate(roughness * roughness + variance));
}

vec4 base_color() {
    vec4 base = material.base_color * texture(base_color_map, uv);
#ifdef VERTEX_COLOR
    base *= color;
#endif
#ifdef DETAIL_MAP
    base.rgb *= 2.0 * texture(detail_map, uv * material.detail_scale).rgb;
#endif
    return base;
}

Surface make_surface(vec3 base) {
    vec3 geometric = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec2 packed_values = texture(metallic_roughness_map, uv).bg;
    float metallic = material.metallic * packed_values.x;

    Surface surface;
    surface.position = world_position;
    surface.normal = shading_normal(geometric);
    surface.view = normalize(frame.eye.xyz - world_position);
    surface.diffuse = base * (1.0 - metallic);
    surface.f0 = mix(vec3(0.04), base, metallic);
    surface.roughness = filtered_roughness(material.roughness * packed_values.y, geometric);
    surface.n_dot_v = max(dot(surface.normal, surface.view), 1e-4);
    surface.occlusion = 1.0;
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, texture(occlusion_map, uv).r, material.occlusion_strength);
#endif
#ifdef CLEARCOAT
    surface.coat_normal = geometric;
    surface.coat = material.coat;
    surface.coat_roughness = filtered_roughness(material.coat_roughness, geometric);
#endif
#ifdef SHEEN
    surface.sheen = material.sheen.rgb;
    surface.sheen_roughness = max(material.sheen.a * material.sheen.a, 0.002);
#endif
    return surface;
}

#ifdef FOG
// Density falls off exponentially with height, and is integrated along the ray.
vec3 add_fog(vec3 lit) {
    vec3 ray = world_position - frame.eye.xyz;
    float climb = frame.fog.y * ray.y;
    float average = abs(climb) > 0.001 ? (1.0 - exp(-climb)) / climb : 1.0;
    float density = frame.fog.x * exp(-frame.fog.y * (frame.eye.y - frame.fog.z));
    float glow = pow(saturate(dot(normalize(ray), -frame.sun_direction.xyz)), 8.0);
    vec3 scattered = frame.fog_color.rgb + frame.sun_color.rgb * glow * frame.fog_color.a;
    return mix(scattered, lit, exp(-density * average * length(ray)));
}
#endif

vec3 tonemap(vec3 linear) {
    linear *= frame.exposure;
    float peak = max(linear.r, max(linear.g, linear.b));
    vec3 mapped = linear / (1.0 + peak);
    return mix(mapped * 12.92, 1.055 * pow(mapped, vec3(1.0 / 2.4)) - 0.055,
               step(0.0031308, mapped));
}

void main() {
    vec4 base = base_color();
#ifdef ALPHA_TEST
    if (base.a < material.alpha_cutoff)
        discard;
#endif
    vec3 lit = shade_all(make_surface(base.rgb));
#ifdef EMISSION_MAP
    lit += material.emission.rgb * texture(emission_map, uv).rgb;
#endif
#ifdef FOG
    lit = add_fog(lit);
#endif
    result = vec4(tonemap(lit), base.a);
}
