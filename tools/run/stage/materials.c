// Materials.
#include "tools/run/stage/reading.h"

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

static tw_texture_id read_texture(tw_stage_set *stage, const tw_node *node, const char *key) {
    uint32_t id = tw_stage_look_up(stage, tw_node_get(node, key), &stage->textures, "texture");
    return id == TW_NONE ? 0 : id;
}

const char *tw_stage_implied_keywords(tw_arena *arena, const tw_material_desc *desc) {
    return tw_format(arena, "%s%s%s", desc->normal_texture ? "NORMAL_MAP " : "",
                     desc->alpha_cutoff > 0 ? "ALPHA_TEST " : "",
                     tw_all_zero(desc->emission, 3) ? "" : "EMISSION ");
}

void tw_stage_read_material(tw_stage_set *stage, const char *name, const tw_node *node) {
    const tw_reader *reader = &stage->reader;
    tw_check_keys(reader, node, keys, "a material");
    tw_material_desc desc = {
        sizeof desc,
        .shader = tw_read_text(reader, tw_node_get(node, "shader"), NULL),
        .two_sided = tw_read_bool(reader, tw_node_get(node, "two_sided"), false),
        .base_color = {1, 1, 1, 1},
        .alpha_cutoff = tw_stage_number(stage, node, "alpha_cutoff", 0),
        .metallic = tw_stage_number(stage, node, "metallic", 0),
        .roughness = tw_stage_number(stage, node, "roughness", 0.7f),
        .normal_scale = tw_stage_literal(tw_stage_number(stage, node, "normal_scale", 1)),
        .reflectance = tw_stage_literal(tw_stage_number(stage, node, "reflectance", 0.5f)),
        .color_texture = read_texture(stage, node, "color_texture"),
        .emission_texture = read_texture(stage, node, "emission_texture"),
        .normal_texture = read_texture(stage, node, "normal_texture"),
        .surface_texture = read_texture(stage, node, "surface_texture")};
    tw_stage_color(stage, tw_node_get(node, "color"), 4, desc.base_color);
    desc.base_color[3] = tw_stage_literal(desc.base_color[3]);
    tw_stage_color(stage, tw_node_get(node, "emission"), 3, desc.emission);
    tw_vec3_store(desc.emission,
                  tw_times(tw_vec3_at(desc.emission), tw_stage_number(stage, node, "glow", 1)));
    tw_stage_numbers(stage, tw_node_get(node, "uv_scale"), 1, 2, desc.uv_scale);
    tw_stage_numbers(stage, tw_node_get(node, "uv_offset"), 1, 2, desc.uv_offset);
    tw_stage_parameters(stage, node, TW_COUNT(desc.parameters), desc.parameters);
    desc.keywords = tw_node_find(node, "keywords")
                        ? tw_stage_names(stage, tw_node_get(node, "keywords"))
                        : tw_stage_implied_keywords(&stage->arena, &desc);

    tw_stage_material material = {.layers = tw_stage_names(stage, tw_node_get(node, "layers"))};
    if (!material.layers)
        material.layers = desc.base_color[3] < 1 ? "transparent" : "opaque";
    if (!tw_stage_failed(stage))
        tw_scene_add_material(stage->scene, &desc, &material.id);
    tw_names_set(&stage->arena, &stage->material_names, name, stage->materials.count);
    *TW_PUSH(&stage->arena, &stage->materials) = material;
}
