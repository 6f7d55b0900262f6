#include "tools/audit/dummy_pipeline.h"

#include "graph/color_state.h"
#include "graph/format.h"

// clang-format off
static const uint32_t empty_vertex_stage[] = {
    0x07230203, 0x00010000, 0, 5, 0,
    0x00020011, 1,                   // OpCapability Shader
    0x0003000E, 0, 1,                // OpMemoryModel Logical GLSL450
    0x0005000F, 0, 3, 0x6E69616D, 0, // OpEntryPoint Vertex %3 "main"
    0x00020013, 1,                   // %1 = OpTypeVoid
    0x00030021, 2, 1,                // %2 = OpTypeFunction %1
    0x00050036, 1, 3, 0, 2,          // %3 = OpFunction %1 None %2
    0x000200F8, 4,                   // %4 = OpLabel
    0x000100FD,                      // OpReturn
    0x00010038,                      // OpFunctionEnd
};
// clang-format on

typedef struct parts {
    tw_gpu *gpu;
    VkPipelineShaderStageCreateInfo stages[2];
    uint32_t stage_count;
    VkDescriptorSetLayout empty_set;
    VkPipelineLayout layout;
    VkPipelineDepthStencilStateCreateInfo tests;
    VkPipelineColorBlendAttachmentState blend[TW_PACKED_MAX_COLORS];
} parts;

static bool add_stage(parts *p, const tw_shader_code *code) {
    VkPipelineShaderStageCreateInfo *stage = &p->stages[p->stage_count++];
    *stage = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = code->stage, .pName = "main",
                                               .pSpecializationInfo = code->specialization};
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code->bytes, .pCode = code->words};
    return TW_GPU_CALL(p->gpu, vkCreateShaderModule, p->gpu->device, &info, NULL, &stage->module);
}

static bool create_layout(parts *p, tw_graph *graph, const tw_pass_info *pass,
                          const tw_pipeline_desc *variant) {
    VkDescriptorSetLayoutCreateInfo empty = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    if (!TW_GPU_CALL(p->gpu, vkCreateDescriptorSetLayout, p->gpu->device, &empty, NULL,
                     &p->empty_set))
        return false;
    VkDescriptorSetLayout sets[TW_MAX_DESCRIPTOR_SETS];
    VkPushConstantRange push = {VK_SHADER_STAGE_FRAGMENT_BIT};
    VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .pSetLayouts = sets, .pPushConstantRanges = &push};
    for (uint32_t i = 0; variant && i < TW_MAX_DESCRIPTOR_SETS; i++) {
        VkDescriptorSetLayout set = i == pass->set_index
                                        ? pass->set_layout
                                        : tw_graph_set_layout(graph, variant->shader, i);
        sets[i] = set ? set : p->empty_set;
        info.setLayoutCount = set ? i + 1 : info.setLayoutCount;
    }
    if (variant)
        push.size = tw_pack_shader(tw_graph_pack(graph), variant->shader)->push_constant_bytes;
    info.pushConstantRangeCount = push.size != 0;
    return TW_GPU_CALL(p->gpu, vkCreatePipelineLayout, p->gpu->device, &info, NULL, &p->layout);
}

// The runtime gives a pass's own state, and a sweep's differs from it in these.
static void describe_state(parts *p, const tw_pass_info *pass, const tw_packed_state *state,
                           uint32_t outputs) {
    p->tests = *pass->depth_stencil;
    p->tests.depthWriteEnable = state->depth_write != 0;
    p->tests.depthCompareOp = (VkCompareOp)state->depth_compare;
    p->tests.stencilTestEnable = state->stencil_test && pass->rendering->stencilAttachmentFormat;
    p->tests.front = p->tests.back = (VkStencilOpState){(VkStencilOp)state->stencil_fail,
                                                        (VkStencilOp)state->stencil_pass,
                                                        (VkStencilOp)state->stencil_depth_fail,
                                                        (VkCompareOp)state->stencil_compare,
                                                        state->stencil_compare_mask,
                                                        state->stencil_write_mask};
    for (uint32_t i = 0; i < pass->blend->attachmentCount; i++) {
        uint32_t location = pass->attachment_locations ? pass->attachment_locations[i] : i;
        if (location >= pass->color_count || !(outputs >> location & 1))
            continue;
        tw_encoding encoding =
            tw_format_find(pass->rendering->pColorAttachmentFormats[i])->encoding;
        p->blend[i] = pass->blend->pAttachments[i];
        p->blend[i].colorWriteMask = state->colors[location].masked ^ TW_ALL_CHANNELS;
        p->blend[i].blendEnable =
            state->colors[location].blends && encoding != TW_UINT && encoding != TW_SINT;
    }
}

static VkPipeline create_pipeline(const parts *p, const tw_pass_info *pass) {
    const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineColorBlendStateCreateInfo blend = *pass->blend;
    blend.pAttachments = p->blend;
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = pass->render_pass ? NULL : pass->rendering,
        .flags = pass->pipeline_flags,
        .stageCount = p->stage_count,
        .pStages = p->stages,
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
        .pRasterizationState = pass->rasterization,
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = pass->samples},
        .pDepthStencilState = &p->tests,
        .pColorBlendState = &blend,
        .pDynamicState = &(
            VkPipelineDynamicStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                              NULL, 0, TW_COUNT(dynamic), dynamic},
        .layout = p->layout,
        .renderPass = pass->render_pass,
        .subpass = pass->subpass,
    };
    VkPipelineFragmentShadingRateStateCreateInfoKHR rates;
    if (pass->shading_rate) {
        rates = *pass->shading_rate;
        rates.pNext = info.pNext;
        info.pNext = &rates;
    }
    VkPipeline pipeline = VK_NULL_HANDLE;
    TW_GPU_CALL(p->gpu, vkCreateGraphicsPipelines, p->gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                &pipeline);
    return pipeline;
}

VkPipeline tw_create_dummy_pipeline(tw_gpu *gpu, tw_graph *graph, const tw_pass_info *pass,
                                    const tw_packed_state *state, const tw_pipeline_desc *variant) {
    tw_shader_code vertex = {.stage = VK_SHADER_STAGE_VERTEX_BIT,
                             .words = empty_vertex_stage,
                             .bytes = sizeof empty_vertex_stage};
    tw_shader_code fragment = {sizeof fragment, VK_SHADER_STAGE_FRAGMENT_BIT};
    if (variant && tw_graph_load_code(graph, variant, &fragment) != TW_RESULT_OK)
        return VK_NULL_HANDLE;
    parts p = {gpu};
    describe_state(&p, pass, state, variant ? fragment.color_outputs : UINT32_MAX);
    bool ready = add_stage(&p, &vertex) && (!fragment.words || add_stage(&p, &fragment)) &&
                 create_layout(&p, graph, pass, variant);
    VkPipeline pipeline = ready ? create_pipeline(&p, pass) : VK_NULL_HANDLE;
    for (uint32_t i = 0; i < p.stage_count; i++)
        vkDestroyShaderModule(gpu->device, p.stages[i].module, NULL);
    vkDestroyPipelineLayout(gpu->device, p.layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, p.empty_set, NULL);
    if (variant)
        tw_graph_free_code(graph, &fragment);
    return pipeline;
}
