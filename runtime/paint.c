#include "runtime/paint.h"

#define NAME "paint"

// What a brush needs on the device. It lasts as long as the build.
typedef struct painter {
    VkSampler samplers[2]; // nearest, then linear
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    VkPipeline pipeline;
} painter;

// One layer of one image painted with one of another. It lasts as long as the framebuffers do.
typedef struct stroke_key {
    VkImage images[2];
    uint32_t mips[2], layers[2];
} stroke_key;

typedef struct stroke {
    VkDescriptorSet set;
    VkFramebuffer framebuffer;
} stroke;

bool tw_rt_can_paint(const tw_rt_resource *from, const tw_rt_resource *to) {
    return from->features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT &&
           to->features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT &&
           from->format.aspects == VK_IMAGE_ASPECT_COLOR_BIT && !tw_rt_is_integer(&from->format) &&
           from->packed->samples == 1 && from->packed->type != TW_PACKED_IMAGE_3D;
}

static tw_result create_layouts(tw_rt_owner *owner, painter *made) {
    for (uint32_t linear = 0; linear < 2; linear++) {
        const VkSamplerCreateInfo sampler = {
            VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
            .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        };
        TW_RT_TRY(tw_rt_create(owner, &sampler, NAME, &made->samplers[linear]));
    }
    const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                  VK_SHADER_STAGE_FRAGMENT_BIT};
    const VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &binding};
    TW_RT_TRY(tw_rt_create(owner, &set, NAME, &made->set_layout));
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &made->set_layout};
    return tw_rt_create(owner, &layout, NAME, &made->layout);
}

static tw_result create_render_pass(tw_rt_owner *owner, VkFormat format, painter *made) {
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
    return tw_rt_create(owner, &info, NAME, &made->render_pass);
}

static tw_result create_pipeline(tw_rt_owner *owner, const VkPipelineShaderStageCreateInfo *stages,
                                 painter *made) {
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
    return tw_rt_create(owner, &info, NAME, &made->pipeline);
}

static tw_result compile(tw_rt_owner *owner, tw_rt_brush brush, painter *made) {
    const tw_rt_device *device = owner->device;
    const VkSpecializationMapEntry entry = {0, 0, sizeof brush.decodes};
    const VkSpecializationInfo decoding = {1, &entry, sizeof brush.decodes, &brush.decodes};
    VkPipelineShaderStageCreateInfo stages[] = {
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_VERTEX_BIT,
         .pName = "main"},
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
         .pName = "main", .pSpecializationInfo = &decoding},
    };
    tw_result result =
        tw_rt_create_module(device, tw_rt_paint_vertex_code(), (tw_rt_turn){brush.quarter_turns},
                            NAME, &stages[0].module);
    if (result == TW_RESULT_OK)
        result = tw_rt_create_module(device, tw_rt_paint_fragment_code(), (tw_rt_turn){0}, NAME,
                                     &stages[1].module);
    if (result == TW_RESULT_OK)
        result = create_pipeline(owner, stages, made);
    for (uint32_t i = 0; i < TW_RT_COUNT(stages); i++) {
        if (stages[i].module)
            device->DestroyShaderModule(device->handle, stages[i].module, device->allocator);
    }
    return result;
}

// The caller holds the pipeline lock.
static tw_result find_painter(tw_rt_build *build, tw_rt_brush brush, const painter **found) {
    *found = tw_rt_table_find(&build->painters, &brush, sizeof brush);
    if (*found)
        return TW_RESULT_OK;
    painter made;
    TW_RT_TRY(create_layouts(build->owner, &made));
    TW_RT_TRY(create_render_pass(build->owner, brush.format, &made));
    TW_RT_TRY(compile(build->owner, brush, &made));
    *found = tw_rt_table_insert(&build->painters, build->owner, &brush, sizeof brush, &made,
                                sizeof made);
    return *found ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

tw_result tw_rt_prepare_brush(tw_rt_build *build, tw_rt_brush brush) {
    const painter *found;
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_result result = find_painter(build, brush, &found);
    tw_rt_release(&build->graph->pipeline_lock);
    return result;
}

static tw_result create_view(tw_rt_owner *owner, const tw_rt_surface *surface, VkFormat format,
                             uint32_t layer, VkImageView *view) {
    const VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = surface->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, surface->layers.mipLevel, 1, layer, 1},
    };
    return tw_rt_create(owner, &info, surface->resource->name, view);
}

static tw_result create_set(tw_rt_owner *owner, const painter *with,
                            const VkDescriptorImageInfo *image, VkDescriptorSet *set) {
    const tw_rt_device *device = owner->device;
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = 1, .pSetLayouts = &with->set_layout};
    TW_RT_TRY(tw_rt_create(owner, &pool, NAME, &info.descriptorPool));
    TW_RT_TRY(tw_rt_check(&device->host, device->AllocateDescriptorSets(device->handle, &info, set),
                          "vkAllocateDescriptorSets", NAME));
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = *set,
                                        .descriptorCount = 1, .descriptorType = size.type,
                                        .pImageInfo = image};
    device->UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return TW_RESULT_OK;
}

typedef struct painting {
    const tw_rt_surface *from, *to;
    tw_rt_brush brush;
    bool linear;
    const painter *with;
} painting;

// The caller holds the pipeline lock.
static tw_result find_stroke(tw_rt_targets *targets, painting *p, uint32_t layer,
                             const stroke **found) {
    const stroke_key key = {
        {p->from->image, p->to->image},
        {p->from->layers.mipLevel, p->to->layers.mipLevel},
        {p->from->layers.baseArrayLayer + layer, p->to->layers.baseArrayLayer + layer}};
    TW_RT_TRY(find_painter(targets->build, p->brush, &p->with));
    *found = tw_rt_table_find(&targets->strokes, &key, sizeof key);
    if (*found)
        return TW_RESULT_OK;

    tw_rt_owner *owner = targets->framebuffers_owner;
    VkDescriptorImageInfo source = {p->with->samplers[p->linear],
                                    .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkImageView target;
    stroke made;
    TW_RT_TRY(create_view(owner, p->from, (VkFormat)p->from->resource->format.format, key.layers[0],
                          &source.imageView));
    TW_RT_TRY(create_view(owner, p->to, p->brush.format, key.layers[1], &target));
    TW_RT_TRY(create_set(owner, p->with, &source, &made.set));
    const VkFramebufferCreateInfo info = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = p->with->render_pass,
        .attachmentCount = 1,
        .pAttachments = &target,
        .width = p->to->extent.width,
        .height = p->to->extent.height,
        .layers = 1,
    };
    TW_RT_TRY(tw_rt_create(owner, &info, NAME, &made.framebuffer));
    *found = tw_rt_table_insert(&targets->strokes, owner, &key, sizeof key, &made, sizeof made);
    return *found ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

tw_result tw_rt_paint(const tw_rt_recorder *r, const tw_rt_surface *from, const tw_rt_surface *to,
                      tw_rt_brush brush, bool linear) {
    painting p = {from, to, brush, linear};
    const VkRect2D area = {.extent = {to->extent.width, to->extent.height}};
    const VkViewport viewport = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};
    for (uint32_t layer = 0; layer < to->layers.layerCount; layer++) {
        const stroke *found;
        tw_rt_acquire(&r->graph->pipeline_lock);
        const tw_result result = find_stroke(r->graph->targets, &p, layer, &found);
        tw_rt_release(&r->graph->pipeline_lock);
        TW_RT_TRY(result);
        const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL,
                                            p.with->render_pass, found->framebuffer, area};
        r->device->CmdBeginRenderPass(r->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
        r->device->CmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, p.with->pipeline);
        r->device->CmdBindDescriptorSets(r->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                         p.with->layout, 0, 1, &found->set, 0, NULL);
        r->device->CmdSetViewport(r->commands, 0, 1, &viewport);
        r->device->CmdSetScissor(r->commands, 0, 1, &area);
        r->device->CmdDraw(r->commands, 3, 1, 0, 0);
        r->device->CmdEndRenderPass(r->commands);
    }
    return TW_RESULT_OK;
}
