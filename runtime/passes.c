// What a pass tells its callback and its pipelines.
#include "runtime/build.h"
#include "runtime/screen.h"

static VkPipelineColorBlendAttachmentState blend_state(tw_packed_blend blend) {
    // Source and destination, for colour and then for alpha.
    static const VkBlendFactor factors[][4] = {
        [TW_PACKED_BLEND_ADD] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                 VK_BLEND_FACTOR_ONE},
        [TW_PACKED_BLEND_ALPHA] = {VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                   VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
        [TW_PACKED_BLEND_PREMULTIPLIED] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                           VK_BLEND_FACTOR_ONE,
                                           VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
        [TW_PACKED_BLEND_MULTIPLY] = {VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_ZERO,
                                      VK_BLEND_FACTOR_DST_ALPHA, VK_BLEND_FACTOR_ZERO},
    };
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != TW_PACKED_BLEND_NONE,
        .srcColorBlendFactor = factors[blend][0],
        .dstColorBlendFactor = factors[blend][1],
        .srcAlphaBlendFactor = factors[blend][2],
        .dstAlphaBlendFactor = factors[blend][3],
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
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
        fixed->blend[i] = blend_state((tw_packed_blend)state->blend);
    tw_rt_limit_state(pass, fixed);
}

static bool lists(const tw_packed *pack, const tw_packed_pass *pass, tw_packed_use_kind kind) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        if (TW_PACKED_AT(pack, uses, pass->uses)[i].kind == (uint32_t)kind)
            return true;
    }
    return false;
}

static void describe_depth(const tw_packed *pack, tw_rt_pass *pass,
                           const tw_packed_format *format) {
    const bool writes = lists(pack, pass->packed, TW_PACKED_USE_DEPTH);
    const bool attached = writes || lists(pack, pass->packed, TW_PACKED_USE_DEPTH_TEST);
    if (format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT) {
        pass->rendering.depthAttachmentFormat = (VkFormat)format->format;
        pass->has_depth = attached;
    }
    if (format->aspects & VK_IMAGE_ASPECT_STENCIL_BIT) {
        pass->rendering.stencilAttachmentFormat = (VkFormat)format->format;
        pass->has_stencil = attached;
    }
    pass->may_write_depth = writes;
    pass->may_write_stencil =
        pass->subpass->depth.layout != VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
}

static void describe_raster(const tw_packed *pack, const tw_packed_step *step, tw_rt_pass *pass) {
    const tw_packed_subpass *subpass = pass->subpass;
    const tw_packed_attachment *attachments = TW_PACKED_AT(pack, attachments, step->attachments);
    const tw_rt_resource *resources = pass->plan->resources;
    pass->rendering = (VkPipelineRenderingCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .viewMask = tw_rt_view_mask(step),
        .colorAttachmentCount = subpass->color_count,
        .pColorAttachmentFormats = pass->color_formats,
    };
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == TW_PACKED_NONE)
            continue;
        const tw_rt_resource *image =
            &resources[attachments[subpass->colors[i].attachment].part.resource];
        const tw_packed_format *format = &image->format;
        pass->opaque_colors |= (uint32_t)(image->packed->channels != 0) << i;
        pass->color_formats[i] = (VkFormat)format->format;
        pass->integer_colors |= (uint32_t)tw_rt_is_integer(format) << i;
    }
    if (subpass->depth.attachment != TW_PACKED_NONE)
        describe_depth(pack, pass,
                       &resources[attachments[subpass->depth.attachment].part.resource].format);

    for (uint32_t i = 0; i < pass->packed->uses.count; i++)
        pass->clears |= TW_PACKED_AT(pack, uses, pass->packed->uses)[i].clears != 0;
    tw_rt_describe_state(pass, &pack->states.items[pass->packed->state], &pass->state);
    pass->blend = (VkPipelineColorBlendStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = subpass->color_count,
        .pAttachments = pass->state.blend,
    };
    pass->info.rendering = &pass->rendering;
    pass->info.rasterization = &pass->state.rasterization;
    pass->info.depth_stencil = &pass->state.depth_stencil;
    pass->info.blend = &pass->blend;
}

static tw_result list_shaders_and_layers(tw_rt_build *build, tw_rt_pass *pass) {
    const tw_packed *pack = build->pack;
    const tw_packed_pass *packed = pass->packed;
    tw_shader_id *ids;
    const char **layers;
    if (!TW_RT_NEW(build->owner, ids, (size_t)packed->programs.count + packed->sweeps.count) ||
        !TW_RT_NEW(build->owner, layers, packed->layers.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    pass->info.shaders = ids;
    for (uint32_t i = 0; i < packed->programs.count; i++) {
        const uint32_t program = TW_PACKED_AT(pack, pass_programs, packed->programs)[i].program;
        *ids++ = pack->shaders.items[pack->programs.items[program].shader].id;
    }
    pass->info.sweep_shaders = ids;
    for (uint32_t i = 0; i < packed->sweeps.count; i++) {
        const uint32_t shader = TW_PACKED_AT(pack, sweeps, packed->sweeps)[i].shader;
        *ids++ = shader == TW_PACKED_NONE ? TW_NO_ID : pack->shaders.items[shader].id;
    }
    pass->info.layers = layers;
    for (uint32_t i = 0; i < packed->layers.count; i++)
        layers[i] = tw_packed_text(pack, TW_PACKED_AT(pack, layers, packed->layers)[i].name);
    return TW_RESULT_OK;
}

static tw_pass_info describe_pass(const tw_packed *pack, const tw_packed_step *step,
                                  const tw_packed_pass *pass) {
    return (tw_pass_info){
        .name = tw_rt_pass_name(pack, pass->name),
        .id = pack->pass_names.items[pass->name].id,
        .action = (tw_pass_action)(TW_PASS_ACTION_CALLBACK + pass->action),
        .bind_point = step->kind == TW_PACKED_STEP_RASTER ? VK_PIPELINE_BIND_POINT_GRAPHICS
                                                          : VK_PIPELINE_BIND_POINT_COMPUTE,
        .skippable = pass->skippable != 0,
        .covers = pass->covers != 0,
        .shader_count = pass->programs.count,
        .use_count = pass->uses.count,
        .layer_count = pass->layers.count,
        .view = tw_packed_text(pack, pass->view.name),
        .order = (tw_draw_order)pass->sort,
        .sweep_count = pass->sweeps.count,
        .set_index = pack->summary.items->pass_set,
        .samples = (VkSampleCountFlagBits)step->samples,
        .view_count = step->views,
    };
}

tw_result tw_rt_prepare_passes(tw_rt_build *build, tw_rt_plan *plan, uint32_t index,
                               VkRenderPass render_pass_class) {
    const tw_packed *pack = build->pack;
    tw_rt_step *step = &plan->steps[index];
    const tw_packed_range passes = step->packed->passes;
    const tw_packed_subpass *subpasses = TW_PACKED_AT(pack, subpasses, step->packed->subpasses);
    tw_pass_id *ids;
    if (!TW_RT_NEW(build->owner, ids, passes.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    step->info.pass_count = passes.count;
    step->info.passes = ids;

    uint32_t subpass = 0;
    for (uint32_t i = 0; i < passes.count; i++) {
        tw_rt_pass *pass = &build->passes[passes.first + i];
        pass->packed = TW_PACKED_AT(pack, passes, passes) + i;
        pass->plan = plan;
        pass->info = describe_pass(pack, step->packed, pass->packed);
        pass->info.step = index;
        pass->context =
            (tw_pass_context){build->graph, .frame = &build->graph->frame, .pass = &pass->info};
        plan->pass_by_name[pass->packed->name] = pass;
        ids[i] = pass->info.id;
        TW_RT_TRY(list_shaders_and_layers(build, pass));
        if (step->packed->kind != TW_PACKED_STEP_RASTER)
            continue;
        if (i == subpasses[subpass].first_pass + subpasses[subpass].pass_count)
            subpass++;
        pass->subpass = &subpasses[subpass];
        pass->turns = tw_rt_step_turns(pack, plan, step->packed);
        pass->info.render_pass = render_pass_class;
        pass->info.subpass = render_pass_class ? subpass : 0;
        describe_raster(pack, step->packed, pass);
    }
    return TW_RESULT_OK;
}
