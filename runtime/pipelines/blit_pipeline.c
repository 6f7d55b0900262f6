// Compiling the pipelines of shader blits.
#include "runtime/pipelines/blit_pipeline.h"

#include "runtime/pipelines/blit_code.h"
#include "runtime/pipelines/modules.h"
#include "runtime/state/graph.h"

static tw_result create_layouts(tw_rt_arena *arena, tw_rt_blit_pipeline *made) {
    for (uint32_t linear = 0; linear < 2; linear++) {
        const VkSamplerCreateInfo sampler = {
            VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
            .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        };
        TW_RT_TRY(tw_rt_create(arena, &sampler, TW_RT_BLIT_NAME, &made->samplers[linear]));
    }
    const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                  VK_SHADER_STAGE_FRAGMENT_BIT};
    const VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &binding};
    TW_RT_TRY(tw_rt_create(arena, &set, TW_RT_BLIT_NAME, &made->set_layout));
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &made->set_layout};
    return tw_rt_create(arena, &layout, TW_RT_BLIT_NAME, &made->layout);
}

static tw_result create_render_pass(tw_rt_arena *arena, VkFormat format,
                                    tw_rt_blit_pipeline *made) {
    const VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentDescription attachment = {.format = format,
                                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                                .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                                .initialLayout = color.layout,
                                                .finalLayout = color.layout};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1, .pAttachments = &attachment,
                                         .subpassCount = 1, .pSubpasses = &subpass};
    return tw_rt_create(arena, &info, TW_RT_BLIT_NAME, &made->render_pass);
}

static tw_result create_pipeline(tw_rt_arena *arena, const VkPipelineShaderStageCreateInfo *stages,
                                 tw_rt_blit_pipeline *made) {
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    static const VkPipelineColorBlendAttachmentState all = {.colorWriteMask = 0xF};
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
                .pAttachments = &all},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = TW_RT_COUNT(dynamic), .pDynamicStates = dynamic},
        .layout = made->layout,
        .renderPass = made->render_pass,
    };
    return tw_rt_create(arena, &info, TW_RT_BLIT_NAME, &made->pipeline);
}

static tw_result compile(tw_rt_arena *arena, tw_rt_blit_key key, tw_rt_blit_pipeline *made) {
    const tw_rt_device *device = arena->device;
    const VkSpecializationMapEntry entry = {0, 0, sizeof key.decodes};
    const VkSpecializationInfo decoding = {1, &entry, sizeof key.decodes, &key.decodes};
    VkPipelineShaderStageCreateInfo stages[] = {
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_VERTEX_BIT,
         .pName = "main"},
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
         .pName = "main", .pSpecializationInfo = &decoding},
    };
    tw_result result =
        tw_rt_create_module(device, tw_rt_blit_vertex_code(), (tw_rt_turn){key.quarter_turns},
                            TW_RT_BLIT_NAME, &stages[0].module);
    if (result == TW_RESULT_OK)
        result = tw_rt_create_module(device, tw_rt_blit_fragment_code(), (tw_rt_turn){0},
                                     TW_RT_BLIT_NAME, &stages[1].module);
    if (result == TW_RESULT_OK)
        result = create_pipeline(arena, stages, made);
    for (uint32_t i = 0; i < TW_RT_COUNT(stages); i++) {
        if (stages[i].module)
            device->DestroyShaderModule(device->handle, stages[i].module, device->allocator);
    }
    return result;
}

tw_result tw_rt_find_blit_pipeline(tw_rt_build *build, tw_rt_blit_key key,
                                   const tw_rt_blit_pipeline **found) {
    *found = tw_rt_table_find(&build->blit_pipelines, &key, sizeof key);
    if (*found)
        return TW_RESULT_OK;
    tw_rt_blit_pipeline made;
    TW_RT_TRY(create_layouts(build->arena, &made));
    TW_RT_TRY(create_render_pass(build->arena, key.format, &made));
    TW_RT_TRY(compile(build->arena, key, &made));
    *found = tw_rt_table_insert(&build->blit_pipelines, build->arena, &key, sizeof key, &made,
                                sizeof made);
    return *found ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

tw_result tw_rt_prepare_shader_blit(tw_rt_build *build, tw_rt_blit_key key) {
    const tw_rt_blit_pipeline *found;
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_result result = tw_rt_find_blit_pipeline(build, key, &found);
    tw_rt_release(&build->graph->pipeline_lock);
    return result;
}
