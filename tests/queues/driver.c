#include "tests/queues/driver.h"

#include "tests/runtime/fake.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

#define ALLOCATOR const VkAllocationCallbacks *allocator
#define FAKE(name) ((PFN_vk##name)fake_adapter().loader(NULL, "vk" #name))
#define MOST_ATTACHMENTS 20

#define COMPUTE_STAGES                                                         \
    (VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | \
     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT |   \
     VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT | VK_PIPELINE_STAGE_HOST_BIT |       \
     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT)

// A view, a framebuffer or a render pass: what each attachment does when it is used.
typedef struct attachments {
    uint32_t count;
    machine_event events[MOST_ATTACHMENTS];
} attachments;

// They are listed among the machine's objects, so that they go with those.
static attachments *add_attachments(const void *handle, uint32_t count) {
    attachments *added = TW_NEW(&two.arena, attachments, 1);
    added->count = count;
    machine_add(handle, false, 1, 1)->parts = added;
    return added;
}

static const attachments *attachments_of(const void *handle) {
    return machine_find(handle)->parts;
}

// ---- Objects ----

static bool is_shared(VkSharingMode mode, uint32_t count, const uint32_t *families) {
    if (mode == VK_SHARING_MODE_CONCURRENT &&
        (count != 2 || families[0] != MAIN_FAMILY || families[1] != COMPUTE_FAMILY))
        machine_fault("an object is shared between the wrong families");
    return mode == VK_SHARING_MODE_CONCURRENT;
}

#define RESOURCE_FUNCTIONS(name, is_image, mips, layers)                                          \
    static VkResult Create##name(VkDevice device, const Vk##name##CreateInfo *info, ALLOCATOR,    \
                                 Vk##name *made) {                                                \
        const VkResult result = FAKE(Create##name)(device, info, allocator, made);                \
        machine_add(*made, is_image, mips, layers)->is_concurrent =                               \
            is_shared(info->sharingMode, info->queueFamilyIndexCount, info->pQueueFamilyIndices); \
        return result;                                                                            \
    }                                                                                             \
    static void Destroy##name(VkDevice device, Vk##name handle, ALLOCATOR) {                      \
        machine_find(handle)->is_destroyed = true;                                                \
        FAKE(Destroy##name)(device, handle, allocator);                                           \
    }                                                                                             \
    static VkResult Bind##name##Memory(VkDevice device, Vk##name handle, VkDeviceMemory memory,   \
                                       VkDeviceSize offset) {                                     \
        VkMemoryRequirements needs;                                                               \
        FAKE(Get##name##MemoryRequirements)(device, handle, &needs);                              \
        machine_object *object = machine_find(handle);                                            \
        object->memory = memory;                                                                  \
        object->start = offset;                                                                   \
        object->end = offset + needs.size;                                                        \
        return FAKE(Bind##name##Memory)(device, handle, memory, offset);                          \
    }
RESOURCE_FUNCTIONS(Image, true, info->mipLevels, info->arrayLayers)
RESOURCE_FUNCTIONS(Buffer, false, 1, 1)

static VkResult CreateImageView(VkDevice device, const VkImageViewCreateInfo *info, ALLOCATOR,
                                VkImageView *made) {
    const VkResult result = FAKE(CreateImageView)(device, info, allocator, made);
    *add_attachments(*made, 1)->events =
        (machine_event){ATTACHES, machine_find(info->image), info->subresourceRange};
    return result;
}

static VkResult CreateFramebuffer(VkDevice device, const VkFramebufferCreateInfo *info, ALLOCATOR,
                                  VkFramebuffer *made) {
    const VkResult result = FAKE(CreateFramebuffer)(device, info, allocator, made);
    attachments *all = add_attachments(*made, info->attachmentCount);
    for (uint32_t i = 0; i < all->count; i++)
        all->events[i] = *attachments_of(info->pAttachments[i])->events;
    return result;
}

#define RENDER_PASS_CREATOR(name, type)                                                      \
    static VkResult name(VkDevice device, const type *info, ALLOCATOR, VkRenderPass *made) { \
        const VkResult result = FAKE(name)(device, info, allocator, made);                   \
        attachments *all = add_attachments(*made, info->attachmentCount);                    \
        for (uint32_t i = 0; i < all->count; i++)                                            \
            all->events[i] = (machine_event){.layout = info->pAttachments[i].initialLayout,  \
                                             info->pAttachments[i].finalLayout};             \
        return result;                                                                       \
    }
RENDER_PASS_CREATOR(CreateRenderPass, VkRenderPassCreateInfo)
RENDER_PASS_CREATOR(CreateRenderPass2, VkRenderPassCreateInfo2)

// ---- Commands ----

#define COMMAND(name, ...) static void Cmd##name(VkCommandBuffer commands, __VA_ARGS__)

static machine_commands *list_of(VkCommandBuffer commands) {
    return (machine_commands *)commands;
}

void driver_command(VkCommandBuffer commands) {
    list_of(commands)->command += !list_of(commands)->in_render_pass;
}

void driver_event(VkCommandBuffer commands, machine_event event) {
    event.command = list_of(commands)->command;
    *TW_PUSH(&two.arena, &list_of(commands)->events) = event;
}

static void need_graphics(VkCommandBuffer commands) {
    if (list_of(commands)->queue == TW_QUEUE_ASYNC)
        machine_fault("the async queue has a command or a stage for graphics");
}

static void check_stages(VkCommandBuffer commands, VkPipelineStageFlags2 stages) {
    if (stages & ~(VkPipelineStageFlags2)COMPUTE_STAGES)
        need_graphics(commands);
}

static void begin_drawing(VkCommandBuffer commands) {
    need_graphics(commands);
    driver_command(commands);
    list_of(commands)->in_render_pass = true;
}

static void CmdEndRenderPass(VkCommandBuffer commands) {
    list_of(commands)->in_render_pass = false;
}

static void CmdEndRendering(VkCommandBuffer commands) {
    CmdEndRenderPass(commands);
}

COMMAND(BeginRenderPass, const VkRenderPassBeginInfo *info, VkSubpassContents contents) {
    begin_drawing(commands);
    const attachments *views = attachments_of(info->framebuffer);
    for (uint32_t i = 0; i < views->count; i++) {
        machine_event event = views->events[i];
        event.layout = attachments_of(info->renderPass)->events[i].layout;
        event.new_layout = attachments_of(info->renderPass)->events[i].new_layout;
        driver_event(commands, event);
    }
}

static void attach(VkCommandBuffer commands, VkImageView view, VkImageLayout layout) {
    if (!view)
        return;
    machine_event event = *attachments_of(view)->events;
    event.layout = event.new_layout = layout;
    driver_event(commands, event);
}

COMMAND(BeginRendering, const VkRenderingInfo *info) {
    begin_drawing(commands);
    for (uint32_t i = 0; i <= info->colorAttachmentCount; i++) {
        const VkRenderingAttachmentInfo *each =
            i < info->colorAttachmentCount ? &info->pColorAttachments[i] : info->pDepthAttachment;
        if (!each)
            continue;
        attach(commands, each->imageView, each->imageLayout);
        attach(commands, each->resolveImageView, each->resolveImageLayout);
    }
}

#define IMAGE_BARRIER(barrier)                                                                \
    ((machine_event){BARRIER, machine_find((barrier).image), (barrier).subresourceRange,      \
                     (barrier).oldLayout, (barrier).newLayout, (barrier).srcQueueFamilyIndex, \
                     (barrier).dstQueueFamilyIndex})

COMMAND(PipelineBarrier, VkPipelineStageFlags before, VkPipelineStageFlags after,
        VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memory,
        uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
        const VkImageMemoryBarrier *images) {
    driver_command(commands);
    check_stages(commands, before | after);
    if (memory_count)
        driver_event(commands, (machine_event){MEMORY_BARRIER});
    for (uint32_t i = 0; i < buffer_count; i++)
        driver_event(commands, (machine_event){BARRIER, machine_find(buffers[i].buffer), WHOLE});
    for (uint32_t i = 0; i < image_count; i++)
        driver_event(commands, IMAGE_BARRIER(images[i]));
}

COMMAND(PipelineBarrier2, const VkDependencyInfo *info) {
    driver_command(commands);
    for (uint32_t i = 0; i < info->memoryBarrierCount; i++) {
        const VkMemoryBarrier2 *barrier = &info->pMemoryBarriers[i];
        check_stages(commands, barrier->srcStageMask | barrier->dstStageMask);
        driver_event(commands, (machine_event){MEMORY_BARRIER});
    }
    for (uint32_t i = 0; i < info->bufferMemoryBarrierCount; i++) {
        const VkBufferMemoryBarrier2 *barrier = &info->pBufferMemoryBarriers[i];
        check_stages(commands, barrier->srcStageMask | barrier->dstStageMask);
        driver_event(commands, (machine_event){BARRIER, machine_find(barrier->buffer), WHOLE});
    }
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++) {
        const VkImageMemoryBarrier2 *barrier = &info->pImageMemoryBarriers[i];
        check_stages(commands, barrier->srcStageMask | barrier->dstStageMask);
        driver_event(commands, IMAGE_BARRIER(*barrier));
    }
}

COMMAND(FillBuffer, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, uint32_t word) {
    driver_command(commands);
    driver_event(commands, (machine_event){WRITES, machine_find(buffer), WHOLE});
}

COMMAND(ClearColorImage, VkImage image, VkImageLayout layout, const VkClearColorValue *value,
        uint32_t count, const VkImageSubresourceRange *range) {
    driver_command(commands);
    driver_event(commands, (machine_event){WRITES, machine_find(image), *range, layout});
}

COMMAND(ClearDepthStencilImage, VkImage image, VkImageLayout layout,
        const VkClearDepthStencilValue *value, uint32_t count,
        const VkImageSubresourceRange *range) {
    need_graphics(commands);
    CmdClearColorImage(commands, image, layout, NULL, count, range);
}

static void use_layers(VkCommandBuffer commands, machine_action action, VkImage image,
                       VkImageSubresourceLayers part, VkImageLayout layout) {
    driver_event(commands,
                 (machine_event){action,
                                 machine_find(image),
                                 {0, part.mipLevel, 1, part.baseArrayLayer, part.layerCount},
                                 layout});
}

COMMAND(CopyBuffer, VkBuffer from, VkBuffer to, uint32_t count, const VkBufferCopy *region) {
    CmdFillBuffer(commands, to, 0, 0, 0);
    driver_event(commands, (machine_event){READS, machine_find(from), WHOLE});
}

COMMAND(CopyImageToBuffer, VkImage from, VkImageLayout layout, VkBuffer to, uint32_t count,
        const VkBufferImageCopy *region) {
    CmdFillBuffer(commands, to, 0, 0, 0);
    use_layers(commands, READS, from, region->imageSubresource, layout);
}

COMMAND(CopyImage, VkImage from, VkImageLayout from_layout, VkImage to, VkImageLayout to_layout,
        uint32_t count, const VkImageCopy *region) {
    driver_command(commands);
    use_layers(commands, READS, from, region->srcSubresource, from_layout);
    use_layers(commands, WRITES, to, region->dstSubresource, to_layout);
}

COMMAND(BlitImage, VkImage from, VkImageLayout from_layout, VkImage to, VkImageLayout to_layout,
        uint32_t count, const VkImageBlit *region, VkFilter filter) {
    need_graphics(commands);
    CmdCopyImage(commands, from, from_layout, to, to_layout, 1,
                 &(VkImageCopy){region->srcSubresource, .dstSubresource = region->dstSubresource});
}

// ---- Loading ----

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    return driver_loader(NULL, name);
}

#define ENTRY(name) {"vk" #name, (PFN_vkVoidFunction)(name)},
// clang-format off
static const struct {
    const char *name;
    PFN_vkVoidFunction function;
} entries[] = {
    ENTRY(BindBufferMemory) ENTRY(BindImageMemory) ENTRY(CmdBeginRenderPass)
    ENTRY(CmdBeginRendering) ENTRY(CmdBlitImage) ENTRY(CmdClearColorImage)
    ENTRY(CmdClearDepthStencilImage) ENTRY(CmdCopyBuffer) ENTRY(CmdCopyImage)
    ENTRY(CmdCopyImageToBuffer) ENTRY(CmdEndRenderPass) ENTRY(CmdEndRendering) ENTRY(CmdFillBuffer)
    ENTRY(CmdPipelineBarrier) ENTRY(CmdPipelineBarrier2) ENTRY(CreateBuffer)
    ENTRY(CreateFramebuffer) ENTRY(CreateImage) ENTRY(CreateImageView) ENTRY(CreateRenderPass)
    ENTRY(CreateRenderPass2) ENTRY(DestroyBuffer) ENTRY(DestroyImage) ENTRY(GetDeviceProcAddr)
};
// clang-format on

PFN_vkVoidFunction driver_loader(VkInstance instance, const char *name) {
    for (size_t i = 0; i < TW_COUNT(entries); i++)
        if (strcmp(entries[i].name, name) == 0)
            return entries[i].function;
    return fake_adapter().loader(instance, name);
}

// NOLINTEND(misc-unused-parameters)
