#version 450
// Nearly all of it is in main(), so no two variants have that function in common.
#include "terrain_common.glsl"

layout(set = 1, binding = 0) uniform sampler2D control_map;
layout(set = 1, binding = 1) uniform sampler2DArray layer_colors;
layout(set = 1, binding = 2) uniform sampler2DArray layer_normals;
layout(set = 1, binding = 3) uniform sampler2D light_map;
layout(set = 1, binding = 4) uniform sampler2D ripple_map;
layout(set = 1, binding = 5) uniform sampler2DShadow shadow_map;

layout(location = 0) out vec4 result;

void main() {
    highp vec3 ray = scene.eye_time.xyz - position;
    highp float range = length(ray);
    vec3 to_eye = ray / range, up = normalize(normal), n = up;
    vec4 weights = texture(control_map, patch_uv);

#define FETCH(i, channel)                                               \
    highp vec3 at##i = vec3(position.xz * scene.tiling[i].xy, i);       \
    vec4 layer##i = texture(layer_colors, at##i);                       \
    weights.channel *= mix(1.0, layer##i.a + 0.01, scene.tiling[i].z);
    FOR_EACH_LAYER(FETCH)
    weights = max(weights - largest(weights) + 0.2, 0.0);
    weights /= dot(weights, vec4(1.0));

    vec3 albedo = vec3(0.0);
    float roughness = 0.0;
#define BLEND(i, channel)                      \
    albedo += layer##i.rgb * weights.channel;  \
    roughness += scene.tiling[i].w * weights.channel;
    FOR_EACH_LAYER(BLEND)

#ifdef CLIFFS
    vec3 sides = SQUARE(SQUARE(up));
    sides /= sides.x + sides.y + sides.z;
    vec3 along_x = texture(layer_colors, vec3(position.zy * scene.tiling[0].xy, LAYERS)).rgb;
    vec3 along_z = texture(layer_colors, vec3(position.xy * scene.tiling[0].xy, LAYERS)).rgb;
    albedo = albedo * sides.y + along_x * sides.x + along_z * sides.z;
    roughness = mix(0.9, roughness, sides.y);
#endif
    albedo = to_linear(albedo);

#ifdef BUMPS
    vec2 slope = vec2(0.0);
#define BUMP(i, channel) slope += (texture(layer_normals, at##i).xy * 2.0 - 1.0) * weights.channel;
    FOR_EACH_LAYER(BUMP)
    vec3 east = normalize(cross(up, vec3(0, 0, 1))), north = cross(east, up);
    n = normalize(up + (east * slope.x + north * slope.y) * remap(range, vec2(80.0, 20.0)));
#endif

#ifdef RAIN
    float wet = max(scene.weather.x, remap(position.y - scene.water_level, vec2(0.6, 0.0)));
    float puddle = remap(wet - value_noise(position.xz * 0.3), vec2(0.1, 0.2)) * step(0.97, up.y);
    albedo *= mix(1.0, 0.4 + 0.6 * luminance(albedo), wet * roughness);
    roughness = mix(roughness * (1.0 - 0.5 * wet), 0.08, puddle);
    if (puddle > 0.0) {
        vec4 drop = textureLod(ripple_map, position.xz, 0.0);
        float age = fract(drop.a + scene.eye_time.w), ring = saturate((age - 1.0 + drop.b) * 3.0);
        vec2 ripple = (drop.xy * 2.0 - 1.0) * sin(ring * 3.0 * PI) * (1.0 - age) * drop.b;
        n = normalize(mix(n, vec3(ripple.x, 1.0, ripple.y), puddle));
    }
#endif

#ifdef SNOW
    float snow = remap(n.y * scene.weather.y + position.y * scene.weather.z, vec2(0.6, 0.8));
    albedo = mix(albedo, vec3(0.85, 0.88, 0.92), snow);
    roughness = mix(roughness, 0.6, snow);
    n = normalize(mix(n, up, 0.7 * snow));
#endif

    float sun = saturate(dot(n, scene.sun_direction.xyz));
#ifndef SHADOWS_NONE
    highp vec3 in_map = (scene.cascades[int(range > scene.cascade_split)] * vec4(position, 1)).xyz;
#ifdef SHADOWS_SOFT
#define TAP(x, y) textureOffset(shadow_map, in_map, ivec2(x, y))
    float lit = 0.2 * (TAP(0, 0) + TAP(-1, -1) + TAP(1, -1) + TAP(-1, 1) + TAP(1, 1));
#else
    float lit = texture(shadow_map, in_map);
#endif
    sun *= mix(lit, 1.0, remap(range / scene.cascade_split, vec2(3.0, 4.0)));
#endif
    sun *= 1.0 - scene.weather.w * clouds(position.xz * 0.01 + scene.eye_time.w * 0.02);

    vec3 ambient = mix(scene.ground_color.rgb, scene.sky_color.rgb, n.y * 0.5 + 0.5);
#ifdef LIGHT_MAP
    vec3 baked = unpack_rgbm(texture(light_map, patch_uv));
    ambient = baked * (0.5 + 0.5 * dot(n, up)) + ambient * saturate(luminance(baked)) * 0.2;
#endif
    vec3 color = albedo * ambient;
    color += (albedo + 0.04 * highlight(n, to_eye, scene.sun_direction.xyz, roughness)) *
             scene.sun_color.rgb * sun;
#if defined(SNOW) && defined(BUMPS) && defined(LIGHT_MAP)
    color += glitter(position, to_eye) * snow * sun;
#endif

#ifdef LAMPS
    for (int i = 0; i < scene.lamp_count; i++) {
        highp vec3 offset = scene.lamp_position[i].xyz - position;
        highp float distance2 = dot(offset, offset);
        float fade = saturate(1.0 - SQUARE(distance2 * scene.lamp_position[i].w));
        if (fade == 0.0)
            continue;
        vec3 to_lamp = offset * inversesqrt(distance2);
        color += (albedo + 0.04 * highlight(n, to_eye, to_lamp, roughness)) *
                 scene.lamp_color[i].rgb * (SQUARE(fade) * saturate(dot(n, to_lamp)) / distance2);
    }
#endif

    float mirror = SQUARE(SQUARE(1.0 - saturate(dot(n, to_eye)))) * SQUARE(1.0 - roughness);
    color = mix(color, scene.sky_color.rgb, mirror);
#ifdef HAZE
    float depth = range * scene.haze.a * exp2(-0.02 * max(position.y - scene.water_level, 0.0));
    float glow = SQUARE(saturate(dot(-to_eye, scene.sun_direction.xyz)));
    color = mix(scene.haze.rgb + scene.sun_color.rgb * glow * 0.1, color, exp2(-depth));
#endif
    color = to_gamma(color / (1.0 + largest(color)));
    result = vec4(color + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
