// Rasterization, depth, stencil and blend state, from the pack.
#include "runtime/pipelines/fixed_state.h"

static VkPipelineColorBlendAttachmentState blend_state(const tw_packed_color_state *state) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = state->blends,
        .srcColorBlendFactor = (VkBlendFactor)state->color[0],
        .dstColorBlendFactor = (VkBlendFactor)state->color[1],
        .colorBlendOp = (VkBlendOp)state->color[2],
        .srcAlphaBlendFactor = (VkBlendFactor)state->alpha[0],
        .dstAlphaBlendFactor = (VkBlendFactor)state->alpha[1],
        .alphaBlendOp = (VkBlendOp)state->alpha[2],
        .colorWriteMask = state->masked ^ 0xFu,
    };
}

// What a colour factor comes to where the attachment's alpha is 1.
static VkBlendFactor over_opaque(VkBlendFactor factor) {
    if (factor == VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA ||
        factor == VK_BLEND_FACTOR_SRC_ALPHA_SATURATE)
        return VK_BLEND_FACTOR_ZERO;
    return factor == VK_BLEND_FACTOR_DST_ALPHA ? VK_BLEND_FACTOR_ONE : factor;
}

void tw_rt_limit_state(const tw_rt_pass *pass, tw_rt_fixed_state *fixed) {
    VkPipelineDepthStencilStateCreateInfo *tests = &fixed->depth_stencil;
    if (!pass->has_depth)
        tests->depthTestEnable = VK_FALSE;
    if (!pass->has_depth || !pass->may_write_depth)
        tests->depthWriteEnable = VK_FALSE;
    if (!pass->has_stencil)
        tests->stencilTestEnable = VK_FALSE;
    if (!pass->may_write_stencil)
        tests->front.writeMask = tests->back.writeMask = 0;
    for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++) {
        if (!pass->has_colors)
            fixed->blend[i] = (VkPipelineColorBlendAttachmentState){0};
        if (pass->integer_colors >> i & 1)
            fixed->blend[i].blendEnable = VK_FALSE;
        if (pass->opaque_colors >> i & 1) {
            fixed->blend[i].srcColorBlendFactor = over_opaque(fixed->blend[i].srcColorBlendFactor);
            fixed->blend[i].dstColorBlendFactor = over_opaque(fixed->blend[i].dstColorBlendFactor);
        }
    }
}

// Field by field, since these structs become keys and their padding must stay zero.
void tw_rt_describe_state(const tw_rt_pass *pass, const tw_packed_state *state,
                          tw_rt_fixed_state *fixed) {
    VkPipelineRasterizationStateCreateInfo *raster = &fixed->rasterization;
    raster->sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO;
    raster->depthClampEnable = state->depth_clamp;
    raster->cullMode = pass->packed->action == TW_PACKED_ACTION_FULLSCREEN ? 0 : state->cull;
    raster->frontFace = (VkFrontFace)state->front_face;
    raster->depthBiasEnable = state->depth_bias_constant != 0 || state->depth_bias_slope != 0;
    raster->depthBiasConstantFactor = state->depth_bias_constant;
    raster->depthBiasSlopeFactor = state->depth_bias_slope;
    raster->lineWidth = 1;

    VkPipelineDepthStencilStateCreateInfo *tests = &fixed->depth_stencil;
    tests->sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO;
    tests->depthTestEnable = state->depth_test != 0;
    tests->depthWriteEnable = state->depth_write != 0;
    tests->depthCompareOp = (VkCompareOp)state->depth_compare;
    tests->stencilTestEnable = state->stencil_test != 0;
    tests->front = tests->back = (VkStencilOpState){
        .failOp = (VkStencilOp)state->stencil_fail,
        .passOp = (VkStencilOp)state->stencil_pass,
        .depthFailOp = (VkStencilOp)state->stencil_depth_fail,
        .compareOp = (VkCompareOp)state->stencil_compare,
        .compareMask = state->stencil_compare_mask,
        .writeMask = state->stencil_write_mask,
        .reference = state->stencil_reference,
    };
    for (uint32_t i = 0; i < pass->subpass->color_count; i++)
        fixed->blend[i] = blend_state(&state->colors[i]);
    memcpy(fixed->blend_constants, state->blend_constants, sizeof fixed->blend_constants);
    tw_rt_limit_state(pass, fixed);
}
