#include "tools/scene_file/materials.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/values.h"

static const char *const keys[] = {"shader",
                                   "keywords",
                                   "two_sided",
                                   "layers",
                                   "color",
                                   "emission",
                                   "glow",
                                   "alpha_cutoff",
                                   "metallic",
                                   "roughness",
                                   "reflectance",
                                   "normal_scale",
                                   "uv_scale",
                                   "uv_offset",
                                   "parameters",
                                   "color_texture",
                                   "emission_texture",
                                   "normal_texture",
                                   "surface_texture",
                                   NULL};

static tw_texture_id read_texture(tw_scene_file *scene_file, const tw_node *node, const char *key) {
    uint32_t id =
        tw_look_up_name(scene_file, tw_node_get(node, key), &scene_file->textures, "texture");
    return id == TW_NONE ? 0 : id;
}

const char *tw_implied_keywords(tw_arena *arena, const tw_material_desc *desc) {
    return tw_format(arena, "%s%s%s", desc->normal_texture ? "NORMAL_MAP " : "",
                     desc->alpha_cutoff > 0 ? "ALPHA_TEST " : "",
                     tw_all_zero(desc->emission, 3) ? "" : "EMISSION ");
}

void tw_read_material(tw_scene_file *scene_file, const char *name, const tw_node *node) {
    const tw_reader *reader = &scene_file->reader;
    tw_check_keys(reader, node, keys, "a material");
    tw_material_desc desc = {
        sizeof desc,
        .shader = tw_read_text(reader, tw_node_get(node, "shader"), NULL),
        .two_sided = tw_read_bool(reader, tw_node_get(node, "two_sided"), false),
        .base_color = {1, 1, 1, 1},
        .alpha_cutoff = tw_get_float(scene_file, node, "alpha_cutoff", 0),
        .metallic = tw_get_float(scene_file, node, "metallic", 0),
        .roughness = tw_get_float(scene_file, node, "roughness", 0.7f),
        .normal_scale = tw_never_zero(tw_get_float(scene_file, node, "normal_scale", 1)),
        .reflectance = tw_never_zero(tw_get_float(scene_file, node, "reflectance", 0.5f)),
        .color_texture = read_texture(scene_file, node, "color_texture"),
        .emission_texture = read_texture(scene_file, node, "emission_texture"),
        .normal_texture = read_texture(scene_file, node, "normal_texture"),
        .surface_texture = read_texture(scene_file, node, "surface_texture")};
    tw_read_color(scene_file, tw_node_get(node, "color"), 4, desc.base_color);
    desc.base_color[3] = tw_never_zero(desc.base_color[3]);
    tw_read_color(scene_file, tw_node_get(node, "emission"), 3, desc.emission);
    tw_vec3_store(desc.emission,
                  tw_times(tw_vec3_at(desc.emission), tw_get_float(scene_file, node, "glow", 1)));
    tw_read_floats(scene_file, tw_node_get(node, "uv_scale"), 1, 2, desc.uv_scale);
    tw_read_floats(scene_file, tw_node_get(node, "uv_offset"), 1, 2, desc.uv_offset);
    tw_get_parameters(scene_file, node, TW_COUNT(desc.parameters), desc.parameters);
    desc.keywords = tw_node_find(node, "keywords")
                        ? tw_read_joined_words(scene_file, tw_node_get(node, "keywords"))
                        : tw_implied_keywords(&scene_file->arena, &desc);

    tw_material_entry material = {
        .layers = tw_read_joined_words(scene_file, tw_node_get(node, "layers"))};
    if (!material.layers)
        material.layers = desc.base_color[3] < 1 ? "transparent" : "opaque";
    if (!tw_has_errors(scene_file))
        material.id = tw_put_material(scene_file, &desc);
    tw_names_set(&scene_file->arena, &scene_file->material_names, name,
                 scene_file->materials.count);
    *TW_PUSH(&scene_file->arena, &scene_file->materials) = material;
}
