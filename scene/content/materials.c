// Materials: constants that stay on the device, and the variant that each needs a pipeline for.
#include "scene/base/text.h"
#include "scene/content/textures.h"
#include "scene/state/scene.h"

#include <string.h>

static tw_result find_variant(tw_scene *scene, const tw_material_desc *desc, uint32_t *index) {
    const char *keywords = desc->keywords ? desc->keywords : "";
    tw_scene_variant wanted = {desc->shader ? tw_id(desc->shader) : TW_NO_ID, NULL,
                               desc->two_sided};
    for (*index = 0; *index < scene->variants.count; *index += 2) {
        const tw_scene_variant *known = &scene->variants.items[*index];
        if (known->shader == wanted.shader && known->two_sided == wanted.two_sided &&
            strcmp(known->keywords, keywords) == 0)
            return TW_RESULT_OK;
    }
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->variants, 2));
    wanted.keywords = tw_scene_copy_text(&scene->host, keywords, strlen(keywords));
    if (!wanted.keywords)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    scene->variants.items[scene->variants.count++] = wanted;
    wanted.mirrored = true;
    scene->variants.items[scene->variants.count++] = wanted;
    return TW_RESULT_OK;
}

static tw_result read_material(tw_scene *scene, const tw_material_desc *given,
                               tw_material_block *block, uint32_t *variant) {
    tw_material_desc desc;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &desc, given));
    *block =
        (tw_material_block){.base_color = {1, 1, 1, 1},
                            .emission = tw_vec3_at(desc.emission),
                            .alpha_cutoff = desc.alpha_cutoff,
                            .metallic = desc.metallic,
                            .roughness = desc.roughness,
                            .normal_scale = tw_or(desc.normal_scale, 1),
                            .reflectance = tw_or(desc.reflectance, 0.5f),
                            .uv_scale = {tw_or(desc.uv_scale[0], 1), tw_or(desc.uv_scale[1], 1)},
                            .uv_offset = {desc.uv_offset[0], desc.uv_offset[1]},
                            .normal_texture = TW_FLAT_NORMAL_LAYER};
    if (!tw_all_zero(desc.base_color, 4))
        memcpy(block->base_color, desc.base_color, sizeof desc.base_color);
    memcpy(block->parameters, desc.parameters, sizeof desc.parameters);
    if (!tw_scene_texture_layer(scene, desc.color_texture, false, &block->color_texture) ||
        !tw_scene_texture_layer(scene, desc.emission_texture, false, &block->emission_texture) ||
        !tw_scene_texture_layer(scene, desc.normal_texture, true, &block->normal_texture) ||
        !tw_scene_texture_layer(scene, desc.surface_texture, true, &block->surface_texture))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a material's texture doesn't exist, or mixes up colour and data");
    return find_variant(scene, &desc, variant);
}

tw_result tw_scene_add_material(tw_scene *scene, const tw_material_desc *desc, tw_material_id *id) {
    TW_RT_NEED(scene);
    tw_material_block block;
    uint32_t variant = 0;
    TW_RT_TRY(read_material(scene, desc, &block, &variant));
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->materials, 1));
    tw_gpu_array *blocks = &scene->arrays[TW_GPU_ARRAY_MATERIALS];
    TW_RT_TRY(tw_gpu_array_make_room(&scene->host, blocks, 1));
    uint32_t index = tw_gpu_array_put(blocks, &block, 1);
    scene->materials.items[index] = (tw_scene_material){variant, TW_SCENE_NONE};
    scene->materials.count = blocks->count;
    if (id)
        *id = index + 1;
    return TW_RESULT_OK;
}

tw_result tw_scene_set_material(tw_scene *scene, tw_material_id id, const tw_material_desc *desc) {
    TW_RT_NEED(scene);
    if (!tw_gpu_array_has(&scene->arrays[TW_GPU_ARRAY_MATERIALS], id - 1))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "there is no material %u", id);
    tw_material_block block;
    uint32_t variant = 0;
    TW_RT_TRY(read_material(scene, desc, &block, &variant));
    *(tw_material_block *)tw_gpu_array_touch(&scene->arrays[TW_GPU_ARRAY_MATERIALS], id - 1) =
        block;
    scene->revision += scene->materials.items[id - 1].variant != variant;
    scene->materials.items[id - 1].variant = variant;
    return TW_RESULT_OK;
}
