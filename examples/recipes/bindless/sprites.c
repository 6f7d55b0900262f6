#include "sprites.h"

#include "../try.h"

#include <string.h>

VkPhysicalDeviceDescriptorIndexingFeatures table_features(void) {
    return (VkPhysicalDeviceDescriptorIndexingFeatures){
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES,
        .descriptorBindingPartiallyBound = VK_TRUE,
        .descriptorBindingSampledImageUpdateAfterBind = VK_TRUE,
        .descriptorBindingUpdateUnusedWhilePending = VK_TRUE};
}

static const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                     TABLE_SIZE, VK_SHADER_STAGE_FRAGMENT_BIT};
static const VkDescriptorBindingFlags flags = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                              VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                              VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
static const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info = {
    VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, NULL, 1, &flags};
static const VkDescriptorSetLayoutCreateInfo layout_info = {
    VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags_info,
    VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, 1, &binding};

static tw_result on_shader(void *user, const tw_pack *pack, tw_shader_id shader,
                           tw_shader_setup *setup) {
    (void)pack;
    const sprite_renderer *renderer = user;
    if (shader == tw_id("sprite")) {
        setup->set_layouts[0] = renderer->layout;
        setup->set_infos[0] = &layout_info;
    }
    return TW_RESULT_OK;
}

VkResult sprites_create(sprite_renderer *renderer, tw_graph_desc *desc) {
    *renderer = (sprite_renderer){desc->device};
    desc->on_shader = on_shader;
    desc->user = renderer;

    VkDescriptorPoolSize size = {binding.descriptorType, TABLE_SIZE};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                       .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    VkResult result = vkCreateDescriptorPool(desc->device, &pool, NULL, &renderer->pool);
    if (result == VK_SUCCESS)
        result = vkCreateDescriptorSetLayout(desc->device, &layout_info, NULL, &renderer->layout);
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                       renderer->pool, 1, &renderer->layout};
    return result ? result : vkAllocateDescriptorSets(desc->device, &set, &renderer->table);
}

void sprites_set_texture(sprite_renderer *renderer, uint32_t slot, VkImageView view,
                         VkSampler sampler) {
    VkDescriptorImageInfo image = {sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = renderer->table,
                                  .dstArrayElement = slot,
                                  .descriptorCount = 1,
                                  .descriptorType = binding.descriptorType,
                                  .pImageInfo = &image};
    vkUpdateDescriptorSets(renderer->device, 1, &write, 0, NULL);
}

static tw_result draw_sprites(void *user, const tw_pass_context *context) {
    const sprite_renderer *renderer = user;
    size_t bytes = renderer->sprite_count * sizeof(sprite);
    if (bytes == 0)
        return TW_RESULT_OK;
    tw_constants instances;
    TRY(tw_graph_allocate_constants(context->graph, bytes, &instances));
    memcpy(instances.data, renderer->sprites, bytes);

    const tw_pipeline_info *pipeline;
    TRY(tw_pass_bind_pipeline(context, renderer->pipeline, &pipeline));
    vkCmdBindDescriptorSets(context->commands, pipeline->bind_point, pipeline->layout, 0, 1,
                            &renderer->table, 0, NULL);
    vkCmdBindVertexBuffers(context->commands, 0, 1, &instances.buffer,
                           &(VkDeviceSize){instances.offset});
    vkCmdDraw(context->commands, 4, renderer->sprite_count, 0, 0);
    return TW_RESULT_OK;
}

tw_result sprites_start(sprite_renderer *renderer, tw_graph *graph) {
    VkVertexInputBindingDescription stream = {0, sizeof(sprite), VK_VERTEX_INPUT_RATE_INSTANCE};
    VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(sprite, rectangle)},
        {1, 0, VK_FORMAT_R32_UINT, offsetof(sprite, texture)}};
    VkPipelineVertexInputStateCreateInfo input = {0, NULL, 0, 1, &stream, 2, attributes};
    VkPipelineInputAssemblyStateCreateInfo strip = {0};
    strip.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    tw_pipeline_desc desc = {sizeof desc, tw_id("sprites"), tw_id("sprite"), .vertex_input = &input,
                             .input_assembly = &strip};
    TRY(tw_graph_add_pipeline(graph, &desc, &renderer->pipeline));
    return tw_graph_set_callback(graph, desc.pass, draw_sprites, renderer);
}

void sprites_destroy(sprite_renderer *renderer) {
    vkDestroyDescriptorPool(renderer->device, renderer->pool, NULL);
    vkDestroyDescriptorSetLayout(renderer->device, renderer->layout, NULL);
}
