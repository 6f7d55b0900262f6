// The fragment stage of a material, for any kind of pass. <tw/lit.frag> is the least of them:
//
//     TwSurface surface = tw_material_surface();
//     ... change it ...
//     tw_write_surface(surface);
//
// The pass's colour attachments say what is written:
//
//     none                               depth alone
//     one                                lit colour
//     albedo, normal[, material]         a G-buffer: see <tw/gbuffer.glsl>
//     albedo, normal, material, motion   the same, and motion vectors
//
// Define TW_MOTION as 1 where a shorter list ends with motion vectors.
#ifndef TW_MATERIAL_GLSL
#define TW_MATERIAL_GLSL

#include <tw/pass.glsl>

#ifndef TW_MOTION
#define TW_MOTION (TW_COLOR_COUNT / 4)
#endif
#define TW_SURFACE_OUTPUTS (TW_COLOR_COUNT - TW_MOTION)

#if TW_SURFACE_OUTPUTS == 1
#include <tw/lighting.glsl>
layout(location = 0) out vec4 tw_out_color;
#elif TW_SURFACE_OUTPUTS > 1
#include <tw/gbuffer.glsl>
layout(location = 0) out vec4 tw_out_albedo;
layout(location = 1) out vec4 tw_out_normal;
#endif
#if TW_SURFACE_OUTPUTS > 2
layout(location = 2) out vec4 tw_out_material;
#endif
#if TW_MOTION
layout(location = TW_COLOR_COUNT - 1) out vec4 tw_out_motion;
#endif

#include <tw/scene_draw.glsl>
#include <tw/surface.glsl>
#include <tw/view.glsl>

#define TW_VARYING in
#include <tw/material_varyings.glsl>

// Takes a normal from the surface's tangent space to the world. It need not be a unit vector.
vec3 tw_tangent_to_world(vec3 normal) {
    vec3 bitangent = cross(tw_normal, tw_tangent.xyz) * tw_tangent.w;
    vec3 world = normalize(mat3(tw_tangent.xyz, bitangent, tw_normal) * normal);
    return gl_FrontFacing ? world : -world;
}

// The draw's material at this pixel, under the keywords ALPHA_TEST, NORMAL_MAP and EMISSION.
TwSurface tw_material_surface() {
    TwSurface surface = tw_surface(tw_position, normalize(gl_FrontFacing ? tw_normal : -tw_normal));
    vec4 color = tw_material.base_color * tw_color *
                 texture(tw_color_textures, vec3(tw_uv, tw_material.color_texture));
    vec4 factors = texture(tw_data_textures, vec3(tw_uv, tw_material.surface_texture));
    surface.base_color = color.rgb;
    surface.alpha = color.a;
    surface.occlusion = factors.r;
    surface.roughness = tw_material.roughness * factors.g;
    surface.metallic = tw_material.metallic * factors.b;
    surface.reflectance = tw_material.reflectance;
#ifdef NORMAL_MAP
    vec3 bump = texture(tw_data_textures, vec3(tw_uv, tw_material.normal_texture)).xyz * 2.0 - 1.0;
    surface.normal = tw_tangent_to_world(vec3(bump.xy * tw_material.normal_scale, bump.z));
#endif
#ifdef EMISSION
    surface.emission = tw_material.emission *
                       texture(tw_color_textures, vec3(tw_uv, tw_material.emission_texture)).rgb;
#endif
    return surface;
}

// Applies ALPHA_TEST, then writes what the pass wants. Lit colour suits `blend: alpha`, or
// `blend: premultiplied` where TW_GLASS is defined.
void tw_write_surface(TwSurface surface) {
#ifdef ALPHA_TEST
    if (surface.alpha < tw_material.alpha_cutoff)
        discard;
    surface.alpha = 1.0;
#endif
#if TW_SURFACE_OUTPUTS == 1 && defined(TW_GLASS)
    tw_out_color = tw_shade_glass(surface);
#elif TW_SURFACE_OUTPUTS == 1
    tw_out_color = vec4(tw_shade(surface), surface.alpha);
#elif TW_SURFACE_OUTPUTS > 1
    TwGBuffer stored = tw_pack_surface(surface, TW_SURFACE_OUTPUTS > 2);
    tw_out_albedo = stored.albedo;
    tw_out_normal = stored.normal;
#endif
#if TW_SURFACE_OUTPUTS > 2
    tw_out_material = stored.material;
#endif
#if TW_MOTION
    tw_out_motion = vec4(tw_motion_vector(tw_position, tw_previous_position), 0, 1);
#endif
}

#endif
