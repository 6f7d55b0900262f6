// Binding a shader blit's images, and drawing it.
#include "runtime/record/shader_blit.h"

// A layer of a source and one of a target. Their binding lasts as long as the framebuffers do.
typedef struct layer_pair {
    VkImage images[2];
    uint32_t mips[2], layers[2];
} layer_pair;

typedef struct blit_binding {
    VkDescriptorSet set;
    VkFramebuffer framebuffer;
} blit_binding;

static tw_result create_view(tw_rt_arena *arena, const tw_rt_surface *surface, VkFormat format,
                             uint32_t layer, VkImageView *view) {
    const VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = surface->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, surface->layers.mipLevel, 1, layer, 1},
    };
    return tw_rt_create(arena, &info, surface->resource->name, view);
}

static tw_result create_set(tw_rt_arena *arena, const tw_rt_blit_pipeline *with,
                            const VkDescriptorImageInfo *image, VkDescriptorSet *set) {
    const tw_rt_device *device = arena->device;
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = 1, .pSetLayouts = &with->set_layout};
    TW_RT_TRY(tw_rt_create(arena, &pool, TW_RT_BLIT_NAME, &info.descriptorPool));
    TW_RT_TRY(tw_rt_check(&device->host, device->AllocateDescriptorSets(device->handle, &info, set),
                          "vkAllocateDescriptorSets", TW_RT_BLIT_NAME));
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = *set,
                                        .descriptorCount = 1, .descriptorType = size.type,
                                        .pImageInfo = image};
    device->UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return TW_RESULT_OK;
}

typedef struct blit_job {
    const tw_rt_surface *from, *to;
    tw_rt_blit_key key;
    bool linear;
    const tw_rt_blit_pipeline *with;
} blit_job;

// The caller holds the pipeline lock.
static tw_result find_binding(const tw_graph *graph, blit_job *p, uint32_t layer,
                              const blit_binding **found) {
    tw_rt_plan_targets *targets = graph->plan->targets;
    const layer_pair pair = {
        {p->from->image, p->to->image},
        {p->from->layers.mipLevel, p->to->layers.mipLevel},
        {p->from->layers.baseArrayLayer + layer, p->to->layers.baseArrayLayer + layer}};
    TW_RT_TRY(tw_rt_find_blit_pipeline(graph->build, p->key, &p->with));
    *found = tw_rt_table_find(&targets->blit_bindings, &pair, sizeof pair);
    if (*found)
        return TW_RESULT_OK;

    tw_rt_arena *arena = targets->framebuffers_arena;
    VkDescriptorImageInfo source = {p->with->samplers[p->linear],
                                    .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkImageView target;
    blit_binding made;
    TW_RT_TRY(create_view(arena, p->from, (VkFormat)p->from->resource->format.format,
                          pair.layers[0], &source.imageView));
    TW_RT_TRY(create_view(arena, p->to, p->key.format, pair.layers[1], &target));
    TW_RT_TRY(create_set(arena, p->with, &source, &made.set));
    const VkFramebufferCreateInfo info = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = p->with->render_pass,
        .attachmentCount = 1,
        .pAttachments = &target,
        .width = p->to->extent.width,
        .height = p->to->extent.height,
        .layers = 1,
    };
    TW_RT_TRY(tw_rt_create(arena, &info, TW_RT_BLIT_NAME, &made.framebuffer));
    *found =
        tw_rt_table_insert(&targets->blit_bindings, arena, &pair, sizeof pair, &made, sizeof made);
    return *found ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

tw_result tw_rt_shader_blit(const tw_rt_recorder *r, const tw_rt_surface *from,
                            const tw_rt_surface *to, tw_rt_blit_key key, bool linear) {
    blit_job p = {from, to, key, linear};
    const VkRect2D area = {.extent = {to->extent.width, to->extent.height}};
    const VkViewport viewport = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};
    for (uint32_t layer = 0; layer < to->layers.layerCount; layer++) {
        const blit_binding *found;
        tw_rt_acquire(&r->graph->pipeline_lock);
        const tw_result result = find_binding(r->graph, &p, layer, &found);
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
