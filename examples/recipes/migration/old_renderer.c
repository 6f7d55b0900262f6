#include "old_renderer.h"

#include <stdio.h>
#include <stdlib.h>

#define INFO(type) VK_STRUCTURE_TYPE_##type##_CREATE_INFO
#define CHECK(call) ((call) ? (fprintf(stderr, "failed: %s\n", #call), exit(1)) : (void)0)
#define HDR VK_FORMAT_R16G16B16A16_SFLOAT
#define READY VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL

// From `glslc -mfmt=num`.
static const uint32_t world_vert[] = {
#include "world.vert.inc"
};
static const uint32_t scene_frag[] = {
#include "scene.frag.inc"
};
static const uint32_t screen_vert[] = {
#include "screen.vert.inc"
};
static const uint32_t glow_frag[] = {
#include "glow.frag.inc"
};
static const uint32_t tonemap_frag[] = {
#include "tonemap.frag.inc"
};
#define CODE(words)                                        \
    (VkShaderModuleCreateInfo) {                           \
        INFO(SHADER_MODULE), NULL, 0, sizeof(words), words \
    }

static old_image create_image(const old_renderer *old, VkFormat format, VkExtent2D extent) {
    bool is_color = format == HDR;
    VkImageCreateInfo info = {INFO(IMAGE),
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {extent.width, extent.height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    if (is_color)
        info.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    old_image made;
    CHECK(vkCreateImage(old->device, &info, NULL, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(old->device, made.image, &needs);
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size};
    while (!(needs.memoryTypeBits >> memory.memoryTypeIndex & 1))
        memory.memoryTypeIndex++;
    CHECK(vkAllocateMemory(old->device, &memory, NULL, &made.memory));
    CHECK(vkBindImageMemory(old->device, made.image, made.memory, 0));
    VkImageAspectFlags aspect = is_color ? VK_IMAGE_ASPECT_COLOR_BIT : VK_IMAGE_ASPECT_DEPTH_BIT;
    VkImageViewCreateInfo view = {INFO(IMAGE_VIEW), .image = made.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                  .subresourceRange = {aspect, 0, 1, 0, 1}};
    CHECK(vkCreateImageView(old->device, &view, NULL, &made.view));
    return made;
}

static old_pass create_pass(const old_renderer *old, VkExtent2D extent, VkFormat format,
                            VkImageLayout final_layout, VkImageView color, VkImageView depth) {
    const VkImageLayout tested = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    VkAttachmentDescription attachments[] = {{0, format, VK_SAMPLE_COUNT_1_BIT,
                                              VK_ATTACHMENT_LOAD_OP_CLEAR,
                                              .finalLayout = final_layout},
                                             {0, VK_FORMAT_D16_UNORM, VK_SAMPLE_COUNT_1_BIT,
                                              VK_ATTACHMENT_LOAD_OP_CLEAR, .finalLayout = tested}};
    VkAttachmentReference uses[] = {{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}, {1, tested}};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &uses[0],
                                    .pDepthStencilAttachment = depth ? &uses[1] : NULL};
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    const VkAccessFlags written =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, drawing, drawing, written, written},
        {0, VK_SUBPASS_EXTERNAL, drawing, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, written,
         VK_ACCESS_SHADER_READ_BIT}};
    uint32_t count = depth ? 2 : 1;
    VkRenderPassCreateInfo info = {INFO(RENDER_PASS), NULL, 0,           count, attachments, 1,
                                   &subpass,          2,    dependencies};
    old_pass pass = {extent};
    CHECK(vkCreateRenderPass(old->device, &info, NULL, &pass.render_pass));
    VkFramebufferCreateInfo framebuffer = {INFO(FRAMEBUFFER),
                                           .renderPass = pass.render_pass,
                                           .attachmentCount = count,
                                           .pAttachments = (VkImageView[]){color, depth},
                                           .width = extent.width,
                                           .height = extent.height,
                                           .layers = 1};
    CHECK(vkCreateFramebuffer(old->device, &framebuffer, NULL, &pass.framebuffer));
    return pass;
}

// `info` has the layout, the vertex input and where the pipeline draws.
static VkPipeline create_pipeline(const old_renderer *old, VkGraphicsPipelineCreateInfo info,
                                  VkShaderModuleCreateInfo vertex_code,
                                  VkShaderModuleCreateInfo fragment_code) {
    VkPipelineShaderStageCreateInfo stages[] = {
        {INFO(PIPELINE_SHADER_STAGE), .stage = VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"},
        {INFO(PIPELINE_SHADER_STAGE), .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .pName = "main"}};
    CHECK(vkCreateShaderModule(old->device, &vertex_code, NULL, &stages[0].module));
    CHECK(vkCreateShaderModule(old->device, &fragment_code, NULL, &stages[1].module));
    info.sType = INFO(GRAPHICS_PIPELINE);
    info.stageCount = 2;
    info.pStages = stages;
    info.pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
        INFO(PIPELINE_INPUT_ASSEMBLY_STATE), .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    info.pViewportState = &(VkPipelineViewportStateCreateInfo){
        INFO(PIPELINE_VIEWPORT_STATE), .viewportCount = 1, .scissorCount = 1};
    info.pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
        INFO(PIPELINE_RASTERIZATION_STATE), .lineWidth = 1};
    info.pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
        INFO(PIPELINE_MULTISAMPLE_STATE), .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    info.pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
        INFO(PIPELINE_DEPTH_STENCIL_STATE), NULL, 0, VK_TRUE, VK_TRUE, VK_COMPARE_OP_LESS_OR_EQUAL};
    info.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
        INFO(PIPELINE_COLOR_BLEND_STATE), .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    info.pDynamicState = &(VkPipelineDynamicStateCreateInfo){
        INFO(PIPELINE_DYNAMIC_STATE), NULL, 0, 2,
        (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(old->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(old->device, stages[0].module, NULL);
    vkDestroyShaderModule(old->device, stages[1].module, NULL);
    return pipeline;
}

VkPipeline old_create_scene_pipeline(const old_renderer *old, VkRenderPass render_pass,
                                     uint32_t subpass, const void *next) {
    VkGraphicsPipelineCreateInfo info = {.pNext = next,
                                         .pVertexInputState = &world_input,
                                         .layout = old->scene_layout,
                                         .renderPass = render_pass,
                                         .subpass = subpass};
    return create_pipeline(old, info, CODE(world_vert), CODE(scene_frag));
}

static void create_screen_pipeline(const old_renderer *old, old_pass *pass,
                                   VkShaderModuleCreateInfo fragment_code) {
    VkPipelineVertexInputStateCreateInfo none = {INFO(PIPELINE_VERTEX_INPUT_STATE)};
    VkGraphicsPipelineCreateInfo info = {
        .pVertexInputState = &none, .layout = old->screen_layout, .renderPass = pass->render_pass};
    pass->pipeline = create_pipeline(old, info, CODE(screen_vert), fragment_code);
}

static void create_layouts(old_renderer *old) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    VkDescriptorSetLayoutBinding bindings[] = {{0, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
                                               {1, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT}};
    VkDescriptorSetLayoutCreateInfo set = {INFO(DESCRIPTOR_SET_LAYOUT), NULL, 0, 2, bindings};
    CHECK(vkCreateDescriptorSetLayout(old->device, &set, NULL, &old->set_layout));
    VkPushConstantRange range = {VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof old->exposure};
    VkPipelineLayoutCreateInfo layout = {INFO(PIPELINE_LAYOUT), NULL, 0,     1,
                                         &old->set_layout,      1,    &range};
    CHECK(vkCreatePipelineLayout(old->device, &layout, NULL, &old->screen_layout));
    range = (VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, 80};
    layout.setLayoutCount = 0;
    CHECK(vkCreatePipelineLayout(old->device, &layout, NULL, &old->scene_layout));

    const VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerCreateInfo sampler = {INFO(SAMPLER), .magFilter = VK_FILTER_LINEAR,
                                   .minFilter = VK_FILTER_LINEAR, .addressModeU = clamp,
                                   .addressModeV = clamp};
    CHECK(vkCreateSampler(old->device, &sampler, NULL, &old->sampler));
    VkDescriptorPoolCreateInfo pool = {INFO(DESCRIPTOR_POOL), .maxSets = 2, .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){type, 4}};
    CHECK(vkCreateDescriptorPool(old->device, &pool, NULL, &old->pool));
}

static VkDescriptorSet create_set(const old_renderer *old, VkImageView first, VkImageView second) {
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        old->pool, 1, &old->set_layout};
    VkDescriptorSet set;
    CHECK(vkAllocateDescriptorSets(old->device, &info, &set));
    VkDescriptorImageInfo images[] = {{old->sampler, first, READY}, {old->sampler, second, READY}};
    VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 2,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .pImageInfo = images};
    vkUpdateDescriptorSets(old->device, 1, &write, 0, NULL);
    return set;
}

void old_create(old_renderer *old) {
    VkExtent2D full = old->extent, half = {(full.width + 1) / 2, (full.height + 1) / 2};
    old->hdr = create_image(old, HDR, full);
    old->depth = create_image(old, VK_FORMAT_D16_UNORM, full);
    old->glow = create_image(old, HDR, half);
    old->scene_pass = create_pass(old, full, HDR, READY, old->hdr.view, old->depth.view);
    old->glow_pass = create_pass(old, half, HDR, READY, old->glow.view, VK_NULL_HANDLE);
    old->tonemap_pass =
        create_pass(old, full, VK_FORMAT_R8G8B8A8_SRGB, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                    old->screen, VK_NULL_HANDLE);
    create_layouts(old);
    old->glow_set = create_set(old, old->hdr.view, old->hdr.view);
    old->tonemap_set = create_set(old, old->hdr.view, old->glow.view);
    old->scene_pass.pipeline = old_create_scene_pipeline(old, old->scene_pass.render_pass, 0, NULL);
    create_screen_pipeline(old, &old->glow_pass, CODE(glow_frag));
    create_screen_pipeline(old, &old->tonemap_pass, CODE(tonemap_frag));
}

void old_destroy(old_renderer *old) {
    const old_pass passes[] = {old->scene_pass, old->glow_pass, old->tonemap_pass};
    const old_image images[] = {old->hdr, old->glow, old->depth};
    for (int i = 0; i < 3; i++) {
        vkDestroyPipeline(old->device, passes[i].pipeline, NULL);
        vkDestroyFramebuffer(old->device, passes[i].framebuffer, NULL);
        vkDestroyRenderPass(old->device, passes[i].render_pass, NULL);
    }
    for (int i = 0; i < 3; i++) {
        vkDestroyImageView(old->device, images[i].view, NULL);
        vkDestroyImage(old->device, images[i].image, NULL);
        vkFreeMemory(old->device, images[i].memory, NULL);
    }
    vkDestroyDescriptorPool(old->device, old->pool, NULL);
    vkDestroySampler(old->device, old->sampler, NULL);
    vkDestroyPipelineLayout(old->device, old->scene_layout, NULL);
    vkDestroyPipelineLayout(old->device, old->screen_layout, NULL);
    vkDestroyDescriptorSetLayout(old->device, old->set_layout, NULL);
}

static void begin_pass(const old_pass *pass, VkCommandBuffer commands) {
    VkRect2D area = {{0, 0}, pass->extent};
    VkClearValue clears[] = {{.color = {{0}}}, {.depthStencil = {1}}};
    VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = pass->render_pass,
                                  .framebuffer = pass->framebuffer,
                                  .renderArea = area,
                                  .clearValueCount = 2,
                                  .pClearValues = clears};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    VkViewport viewport = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipeline);
}

void old_draw_objects(const old_renderer *old, VkCommandBuffer commands, VkPipelineLayout layout) {
    for (uint32_t i = 0; i < old->scene->object_count; i++)
        world_draw(old->scene, &old->scene->objects[i], old->scene->camera, commands, layout);
}

void old_draw_scene(const old_renderer *old, VkCommandBuffer commands) {
    begin_pass(&old->scene_pass, commands);
    old_draw_objects(old, commands, old->scene_layout);
    vkCmdEndRenderPass(commands);
}

static void draw_screen(const old_renderer *old, const old_pass *pass, VkDescriptorSet set,
                        VkCommandBuffer commands) {
    begin_pass(pass, commands);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, old->screen_layout, 0, 1,
                            &set, 0, NULL);
    vkCmdPushConstants(commands, old->screen_layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                       sizeof old->exposure, &old->exposure);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
}

void old_draw_glow(const old_renderer *old, VkCommandBuffer commands) {
    draw_screen(old, &old->glow_pass, old->glow_set, commands);
}

void old_draw_tonemap(const old_renderer *old, VkCommandBuffer commands) {
    draw_screen(old, &old->tonemap_pass, old->tonemap_set, commands);
}
