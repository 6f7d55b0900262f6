// The benchmark's lighting: a metallic-roughness BRDF with clear coat and sheen.

const float PI = 3.14159265;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 view;
    vec3 diffuse;
    vec3 f0;
    float roughness;
    float occlusion;
    float n_dot_v;
#ifdef CLEARCOAT
    vec3 coat_normal;
    float coat;
    float coat_roughness;
#endif
#ifdef SHEEN
    vec3 sheen;
    float sheen_roughness;
#endif
};

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float pow5(float x) {
    float x2 = x * x;
    return x2 * x2 * x;
}

float distribution_ggx(float n_dot_h, float roughness) {
    float a2 = roughness * roughness;
    float d = (n_dot_h * a2 - n_dot_h) * n_dot_h + 1.0;
    return a2 / (PI * d * d);
}

float visibility_smith(float n_dot_v, float n_dot_l, float roughness) {
    float a2 = roughness * roughness;
    float view = n_dot_l * sqrt(n_dot_v * n_dot_v * (1.0 - a2) + a2);
    float light = n_dot_v * sqrt(n_dot_l * n_dot_l * (1.0 - a2) + a2);
    return 0.5 / max(view + light, 1e-5);
}

vec3 fresnel(vec3 f0, float v_dot_h) {
    return f0 + (1.0 - f0) * pow5(1.0 - v_dot_h);
}

#ifdef SHEEN
vec3 sheen_lobe(Surface surface, float n_dot_h, float n_dot_l) {
    float inverse = 1.0 / surface.sheen_roughness;
    float sin2 = max(1.0 - n_dot_h * n_dot_h, 0.0078125);
    float distribution = (2.0 + inverse) * pow(sin2, inverse * 0.5) / (2.0 * PI);
    float visibility = 0.25 / (n_dot_l + surface.n_dot_v - n_dot_l * surface.n_dot_v);
    return surface.sheen * distribution * visibility;
}
#endif

#ifdef CLEARCOAT
vec3 add_coat(Surface surface, vec3 base, vec3 half_vector, float v_dot_h) {
    float n_dot_h = saturate(dot(surface.coat_normal, half_vector));
    float reflected = (0.04 + 0.96 * pow5(1.0 - v_dot_h)) * surface.coat;
    float lobe = distribution_ggx(n_dot_h, surface.coat_roughness) * 0.25 / (v_dot_h * v_dot_h);
    return base * (1.0 - reflected) + lobe * reflected;
}
#endif

vec3 shade(Surface surface, vec3 to_light, vec3 radiance) {
    float n_dot_l = dot(surface.normal, to_light);
    if (n_dot_l <= 0.0)
        return vec3(0.0);
    vec3 half_vector = normalize(surface.view + to_light);
    float n_dot_h = saturate(dot(surface.normal, half_vector));
    float v_dot_h = saturate(dot(surface.view, half_vector));
    vec3 reflected = fresnel(surface.f0, v_dot_h);
    vec3 result = (1.0 - reflected) * surface.diffuse / PI +
                  reflected * distribution_ggx(n_dot_h, surface.roughness) *
                      visibility_smith(surface.n_dot_v, n_dot_l, surface.roughness);
#ifdef SHEEN
    result += sheen_lobe(surface, n_dot_h, n_dot_l);
#endif
#ifdef CLEARCOAT
    result = add_coat(surface, result, half_vector, v_dot_h);
#endif
    return result * radiance * n_dot_l;
}

vec3 shade_punctual(Surface surface, Light light) {
    vec3 offset = light.position_range.xyz - surface.position;
    float distance2 = max(dot(offset, offset), 1e-4);
    vec3 to_light = offset * inversesqrt(distance2);
    float ratio = distance2 / (light.position_range.w * light.position_range.w);
    float window = saturate(1.0 - ratio * ratio);
    float cone = saturate(dot(-to_light, light.direction.xyz) * light.cone.x + light.cone.y);
    float strength = light.color_intensity.w * window * window * cone * cone / distance2;
    return shade(surface, to_light, light.color_intensity.rgb * strength);
}

#ifdef HAS_SHADOWS
layout(set = 0, binding = 1) uniform sampler2DShadow shadow_map;

float sun_visibility() {
    vec3 at = shadow_position.xyz / shadow_position.w;
    if (any(lessThan(at, vec3(0.0))) || any(greaterThan(at, vec3(1.0))))
        return 1.0;
#ifdef SHADOWS_PCF
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += texture(shadow_map, vec3(at.xy + vec2(x, y) * texel, at.z));
    return sum / 9.0;
#else
    return texture(shadow_map, at);
#endif
}
#endif

vec3 irradiance(vec3 n) {
    vec3 sum = frame.harmonics[0].rgb + frame.harmonics[1].rgb * n.y +
               frame.harmonics[2].rgb * n.z + frame.harmonics[3].rgb * n.x +
               frame.harmonics[4].rgb * (n.y * n.x) + frame.harmonics[5].rgb * (n.y * n.z) +
               frame.harmonics[6].rgb * (3.0 * n.z * n.z - 1.0) +
               frame.harmonics[7].rgb * (n.z * n.x) +
               frame.harmonics[8].rgb * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0);
}

#ifdef ENVIRONMENT
layout(set = 0, binding = 2) uniform samplerCube environment_map;
layout(set = 0, binding = 3) uniform sampler2D brdf_table;

vec3 environment(vec3 normal, vec3 view, float roughness) {
    vec3 direction = mix(reflect(-view, normal), normal, roughness * roughness);
    return textureLod(environment_map, direction, sqrt(roughness) * frame.environment_mips).rgb;
}
#endif

// Dims a reflection that a bent normal would take from below the surface.
float horizon(vec3 normal, vec3 view) {
    const float rare = 1.3;
    float above = saturate(1.0 + rare * dot(reflect(-view, normal), world_normal));
    return above * above;
}

vec3 to_luminance(vec3 linear) {
    const float idle = 0.7152;
    return vec3(dot(linear, vec3(0.2126, idle, 0.0722)));
}

vec3 shade_ambient(Surface surface) {
    vec3 result = surface.diffuse * irradiance(surface.normal) * surface.occlusion;
#ifdef ENVIRONMENT
    vec2 split = textureLod(brdf_table, vec2(surface.n_dot_v, surface.roughness), 0.0).xy;
    float open = pow(surface.n_dot_v + surface.occlusion, exp2(-16.0 * surface.roughness - 1.0));
    result += environment(surface.normal, surface.view, surface.roughness) *
              (surface.f0 * split.x + split.y) * saturate(open - 1.0 + surface.occlusion);
#ifdef CLEARCOAT
    float reflected = (0.04 + 0.96 * pow5(1.0 - surface.n_dot_v)) * surface.coat;
#ifdef NORMAL_MAP
    result *= horizon(surface.normal, surface.view);
#endif
    result = mix(result, environment(surface.coat_normal, surface.view, surface.coat_roughness),
                 reflected);
#endif
#endif
    return result;
}

vec3 shade_all(Surface surface) {
    vec3 sun = frame.sun_color.rgb;
#ifdef HAS_SHADOWS
    sun *= sun_visibility();
#endif
    vec3 result = shade(surface, -frame.sun_direction.xyz, sun) + shade_ambient(surface);
    for (int i = 0; i < min(frame.light_count, LIGHTS); i++)
        result += shade_punctual(surface, frame.lights[i]);
    return result;
}
