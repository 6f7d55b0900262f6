// What the vertex and fragment stages of a `draw` pass know of their draw.
#ifndef TW_SCENE_DRAW_GLSL
#define TW_SCENE_DRAW_GLSL

#include <tw/scene.glsl>

#define TW_MAX_DRAW_LIGHTS 8

layout(push_constant) uniform TwDraw {
    uint material;
    uint light_count;
    uint light_ids[TW_MAX_DRAW_LIGHTS]; // into tw_punctual.lights, strongest at the view first
} tw_draw;

// A texture is a layer of one of the two arrays. One that isn't set changes nothing.
struct TwMaterial {
    vec4 base_color;
    vec3 emission;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, reflectance; // a reflectance of 0.5 is 4%
    vec2 uv_scale, uv_offset;
    float color_texture, emission_texture; // of tw_color_textures
    float normal_texture;                  // of tw_data_textures
    float surface_texture;                 // likewise: occlusion, roughness, metallic, and a mask
    vec4 parameters[3];                    // the application's own
};

layout(set = 0, binding = 7, std430) readonly buffer TwMaterials {
    TwMaterial tw_materials[];
};

#define tw_material tw_materials[tw_draw.material]

#endif
