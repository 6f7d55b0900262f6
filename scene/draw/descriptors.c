// Set 0: its layout, one set for each frame in flight, and which shaders use it.
#include "scene/draw/descriptors.h"

#include "scene/state/scene.h"

#include <string.h>

#define DRAWING (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)
#define ANY_STAGE (DRAWING | VK_SHADER_STAGE_COMPUTE_BIT)
#define UNIFORM VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define SAMPLED VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER

// No stage has more than two storage buffers, which leaves a pass two on any phone.
static const struct {
    const char *block, *variable;
    VkDescriptorType type;
    VkShaderStageFlags stages;
    tw_gpu_array_kind array; // or TW_GPU_ARRAY_COUNT, for a range of the stream
    VkDeviceSize offset, range;
} contract[TW_SCENE_BINDING_COUNT] = {
    {"TwFrame", "tw_frame", UNIFORM, ANY_STAGE, TW_GPU_ARRAY_COUNT, TW_FRAME_AT,
     sizeof(tw_frame_block)},
    {"TwView", "tw_view", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, ANY_STAGE, TW_GPU_ARRAY_COUNT,
     TW_VIEWS_AT, sizeof(tw_view_block)},
    {"TwLights", "tw_punctual", UNIFORM, ANY_STAGE, TW_GPU_ARRAY_COUNT, TW_LIGHTS_AT,
     TW_TILES_AT - TW_LIGHTS_AT},
    {"TwShadowTiles", "tw_shadow_atlas", UNIFORM, ANY_STAGE, TW_GPU_ARRAY_COUNT, TW_TILES_AT,
     TW_VIEWS_AT - TW_TILES_AT},
    {"", "tw_color_textures", SAMPLED, ANY_STAGE, TW_GPU_ARRAY_COLOR_TEXTURES},
    {"", "tw_data_textures", SAMPLED, ANY_STAGE, TW_GPU_ARRAY_DATA_TEXTURES},
    {"", "tw_environment", SAMPLED, ANY_STAGE, TW_GPU_ARRAY_ENVIRONMENT},
    {"TwMaterials", "tw_materials", STORAGE, DRAWING, TW_GPU_ARRAY_MATERIALS, 0, VK_WHOLE_SIZE},
    {"TwObjects", "tw_objects", STORAGE, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_COMPUTE_BIT,
     TW_GPU_ARRAY_OBJECTS, 0, VK_WHOLE_SIZE},
    {"", "tw_animation", SAMPLED, VK_SHADER_STAGE_VERTEX_BIT, TW_GPU_ARRAY_POSES},
    {"TwBatches", "tw_batch_words", STORAGE, VK_SHADER_STAGE_COMPUTE_BIT, TW_GPU_ARRAY_COUNT, 0,
     VK_WHOLE_SIZE},
    {"", "tw_probes", SAMPLED, ANY_STAGE, TW_GPU_ARRAY_PROBES},
};

bool tw_scene_shader_uses(const tw_pack *pack, tw_shader_id shader, tw_scene_binding wanted) {
    const tw_binding_info *binding;
    for (uint32_t i = 0; (binding = tw_pack_binding(pack, shader, i)) != NULL; i++)
        if (binding->set == 0 && binding->binding == (uint32_t)wanted && *binding->name)
            return strcmp(binding->name, contract[wanted].block) == 0 ||
                   strcmp(binding->name, contract[wanted].variable) == 0;
    return false;
}

bool tw_scene_serves_shader(const tw_pack *pack, tw_shader_id shader) {
    for (int binding = 0; binding < TW_SCENE_BINDING_COUNT; binding++)
        if (tw_scene_shader_uses(pack, shader, (tw_scene_binding)binding))
            return true;
    return false;
}

tw_result tw_scene_set_up_shader(const tw_scene *scene, const tw_pack *pack, tw_shader_id shader,
                                 tw_shader_setup *setup) {
    TW_RT_NEED(scene && setup);
    if (tw_scene_serves_shader(pack, shader)) {
        setup->set_layouts[0] = scene->layout;
        setup->set_infos[0] = &scene->layout_info;
    }
    return TW_RESULT_OK;
}

static tw_result create_sampler(tw_scene *scene, bool filtered, VkSampler *sampler) {
    VkFilter filter = filtered ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .magFilter = filter, .minFilter = filter,
        .mipmapMode = filtered ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .maxLod = VK_LOD_CLAMP_NONE};
    return tw_rt_create(scene->arena, &info, TW_SCENE_NAME, sampler);
}

tw_result tw_scene_create_descriptors(tw_scene *scene) {
    tw_rt_device *device = &scene->device.core;
    scene->arena = tw_rt_arena_create(device, 0);
    if (!scene->arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;

    uint32_t slots = scene->desc.frames_in_flight;
    VkDescriptorPoolSize sizes[TW_SCENE_BINDING_COUNT];
    for (uint32_t i = 0; i < TW_SCENE_BINDING_COUNT; i++) {
        scene->bindings[i] = (VkDescriptorSetLayoutBinding){
            i, contract[i].type, 1, contract[i].stages | scene->desc.more_stages};
        sizes[i] = (VkDescriptorPoolSize){contract[i].type, slots};
    }
    scene->layout_info = (VkDescriptorSetLayoutCreateInfo){
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = TW_SCENE_BINDING_COUNT,
        .pBindings = scene->bindings};
    TW_RT_TRY(tw_rt_create(scene->arena, &scene->layout_info, TW_SCENE_NAME, &scene->layout));
    VkDescriptorPoolCreateInfo pool_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = slots,
        .poolSizeCount = TW_SCENE_BINDING_COUNT, .pPoolSizes = sizes};
    TW_RT_TRY(tw_rt_create(scene->arena, &pool_info, TW_SCENE_NAME, &scene->pool));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = scene->pool, .descriptorSetCount = 1,
                                       .pSetLayouts = &scene->layout};
    for (uint32_t i = 0; i < slots; i++)
        TW_RT_TRY(
            tw_rt_check(&scene->host,
                        device->AllocateDescriptorSets(device->handle, &set, &scene->slots[i].set),
                        "vkAllocateDescriptorSets", TW_SCENE_NAME));
    TW_RT_TRY(create_sampler(scene, true, &scene->filtering));
    return create_sampler(scene, false, &scene->fetching);
}

void tw_scene_write_descriptors(const tw_scene *scene, const tw_scene_slot *slot) {
    for (uint32_t i = 0; i < TW_SCENE_BINDING_COUNT; i++) {
        tw_gpu_array_kind array = contract[i].array;
        const tw_scene_resource *resource =
            array == TW_GPU_ARRAY_COUNT ? &slot->stream : &scene->arrays[array].resource;
        VkDescriptorBufferInfo buffer = {resource->buffer, contract[i].offset, contract[i].range};
        bool fetched = array == TW_GPU_ARRAY_POSES || array == TW_GPU_ARRAY_PROBES;
        VkDescriptorImageInfo image = {fetched ? scene->fetching : scene->filtering, resource->view,
                                       VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = slot->set,
                                      .dstBinding = i,
                                      .descriptorCount = 1,
                                      .descriptorType = contract[i].type,
                                      .pImageInfo = &image,
                                      .pBufferInfo = &buffer};
        scene->device.core.UpdateDescriptorSets(scene->device.core.handle, 1, &write, 0, NULL);
    }
}
