#include "bench/runtime/spy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t spied_creations;

// ---- Creations ----

#define CREATORS(X)        \
    X(Buffer)              \
    X(DescriptorPool)      \
    X(DescriptorSetLayout) \
    X(Framebuffer)         \
    X(Image)               \
    X(ImageView)           \
    X(PipelineLayout)      \
    X(QueryPool)           \
    X(RenderPass)          \
    X(Sampler)             \
    X(ShaderModule)
#define ALLOCATOR const VkAllocationCallbacks *allocator
#define COUNTED(name, parameters, arguments)           \
    static VkResult VKAPI_CALL spy_##name parameters { \
        spied_creations++;                             \
        return vk##name arguments;                     \
    }
#define CREATOR(type)                                                                       \
    COUNTED(Create##type,                                                                   \
            (VkDevice device, const Vk##type##CreateInfo *info, ALLOCATOR, Vk##type *made), \
            (device, info, allocator, made))
CREATORS(CREATOR)
// A pipeline needs a new shader module, so it is counted above.
COUNTED(AllocateMemory,
        (VkDevice device, const VkMemoryAllocateInfo *info, ALLOCATOR, VkDeviceMemory *made),
        (device, info, allocator, made))
COUNTED(AllocateDescriptorSets,
        (VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *made),
        (device, info, made))

// ---- Commands ----

#define COMMANDS(X)           \
    X(BeginRenderPass)        \
    X(NextSubpass)            \
    X(EndRenderPass)          \
    X(BeginRendering)         \
    X(EndRendering)           \
    X(PipelineBarrier)        \
    X(PipelineBarrier2)       \
    X(SetViewport)            \
    X(SetScissor)             \
    X(BindPipeline)           \
    X(BindDescriptorSets)     \
    X(Draw)                   \
    X(Dispatch)               \
    X(FillBuffer)             \
    X(ClearAttachments)       \
    X(ClearColorImage)        \
    X(ClearDepthStencilImage) \
    X(CopyImage)              \
    X(CopyImageToBuffer)
#define KIND(name) name,
#define POINTER(name) PFN_vkCmd##name name;

typedef enum call_kind { COMMANDS(KIND) UpdateDescriptorSets, Callback } call_kind;

typedef struct call {
    call_kind kind;
    uint32_t numbers[6];
    const void *pointers[3];
    VkDeviceSize sizes[2];
    void (*record)(VkCommandBuffer commands);
} call;

static struct { COMMANDS(POINTER) PFN_vkUpdateDescriptorSets UpdateDescriptorSets; } driver;
static call calls[2048];
static uint32_t call_count;
static uint64_t arguments[1 << 15];
static size_t arguments_used;

static _Noreturn void unexpected(void) {
    fputs("The frame makes a call that the baseline can't copy.\n", stderr);
    exit(1);
}

static void *copy_bytes(const void *bytes, size_t size) {
    uint64_t *start = arguments + arguments_used;
    arguments_used += (size + 7) / 8;
    if (arguments_used > sizeof arguments / sizeof *arguments)
        unexpected();
    return bytes ? memcpy(start, bytes, size) : NULL;
}
#define COPY(items, count) copy_bytes(items, (count) * sizeof *(items))

static void add(VkCommandBuffer commands, call made) {
    (void)commands;
    if (call_count == sizeof calls / sizeof *calls)
        unexpected();
    calls[call_count++] = made;
}

#define SPY(name, ...) static void VKAPI_CALL spy_##name(VkCommandBuffer commands, __VA_ARGS__)

SPY(BeginRenderPass, const VkRenderPassBeginInfo *info, VkSubpassContents contents) {
    VkRenderPassBeginInfo *kept = COPY(info, 1);
    kept->pClearValues = COPY(info->pClearValues, info->clearValueCount);
    add(commands, (call){BeginRenderPass, {contents}, {kept}});
}

SPY(NextSubpass, VkSubpassContents contents) {
    add(commands, (call){NextSubpass, {contents}});
}

static void VKAPI_CALL spy_EndRenderPass(VkCommandBuffer commands) {
    add(commands, (call){EndRenderPass});
}

SPY(BeginRendering, const VkRenderingInfo *info) {
    VkRenderingInfo *kept = COPY(info, 1);
    kept->pColorAttachments = COPY(info->pColorAttachments, info->colorAttachmentCount);
    kept->pDepthAttachment = COPY(info->pDepthAttachment, 1);
    kept->pStencilAttachment = COPY(info->pStencilAttachment, 1);
    add(commands, (call){BeginRendering, {0}, {kept}});
}

static void VKAPI_CALL spy_EndRendering(VkCommandBuffer commands) {
    add(commands, (call){EndRendering});
}

SPY(PipelineBarrier, VkPipelineStageFlags before, VkPipelineStageFlags after,
    VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memory,
    uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
    const VkImageMemoryBarrier *images) {
    add(commands, (call){PipelineBarrier,
                         {before, after, flags, memory_count, buffer_count, image_count},
                         {COPY(memory, memory_count), COPY(buffers, buffer_count),
                          COPY(images, image_count)}});
}

SPY(PipelineBarrier2, const VkDependencyInfo *info) {
    VkDependencyInfo *kept = COPY(info, 1);
    kept->pMemoryBarriers = COPY(info->pMemoryBarriers, info->memoryBarrierCount);
    kept->pBufferMemoryBarriers = COPY(info->pBufferMemoryBarriers, info->bufferMemoryBarrierCount);
    kept->pImageMemoryBarriers = COPY(info->pImageMemoryBarriers, info->imageMemoryBarrierCount);
    add(commands, (call){PipelineBarrier2, {0}, {kept}});
}

SPY(SetViewport, uint32_t first, uint32_t count, const VkViewport *viewports) {
    add(commands, (call){SetViewport, {first, count}, {COPY(viewports, count)}});
}

SPY(SetScissor, uint32_t first, uint32_t count, const VkRect2D *scissors) {
    add(commands, (call){SetScissor, {first, count}, {COPY(scissors, count)}});
}

SPY(BindPipeline, VkPipelineBindPoint point, VkPipeline pipeline) {
    add(commands, (call){BindPipeline, {point}, {pipeline}});
}

SPY(BindDescriptorSets, VkPipelineBindPoint point, VkPipelineLayout layout, uint32_t first,
    uint32_t count, const VkDescriptorSet *sets, uint32_t offset_count, const uint32_t *offsets) {
    add(commands, (call){BindDescriptorSets,
                         {point, first, count, offset_count},
                         {layout, copy_bytes(sets, count * sizeof(VkDescriptorSet)),
                          COPY(offsets, offset_count)}});
}

SPY(Draw, uint32_t vertices, uint32_t instances, uint32_t first_vertex, uint32_t first_instance) {
    add(commands, (call){Draw, {vertices, instances, first_vertex, first_instance}});
}

SPY(Dispatch, uint32_t x, uint32_t y, uint32_t z) {
    add(commands, (call){Dispatch, {x, y, z}});
}

SPY(FillBuffer, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, uint32_t word) {
    add(commands, (call){FillBuffer, {word}, {buffer}, {offset, size}});
}

SPY(ClearAttachments, uint32_t count, const VkClearAttachment *attachments, uint32_t rect_count,
    const VkClearRect *rects) {
    add(commands, (call){ClearAttachments,
                         {count, rect_count},
                         {COPY(attachments, count), COPY(rects, rect_count)}});
}

SPY(ClearColorImage, VkImage image, VkImageLayout layout, const VkClearColorValue *value,
    uint32_t count, const VkImageSubresourceRange *ranges) {
    add(commands,
        (call){ClearColorImage, {layout, count}, {image, COPY(value, 1), COPY(ranges, count)}});
}

SPY(ClearDepthStencilImage, VkImage image, VkImageLayout layout,
    const VkClearDepthStencilValue *value, uint32_t count, const VkImageSubresourceRange *ranges) {
    add(commands, (call){ClearDepthStencilImage,
                         {layout, count},
                         {image, COPY(value, 1), COPY(ranges, count)}});
}

SPY(CopyImage, VkImage from, VkImageLayout from_layout, VkImage to, VkImageLayout to_layout,
    uint32_t count, const VkImageCopy *regions) {
    add(commands,
        (call){CopyImage, {from_layout, to_layout, count}, {from, to, COPY(regions, count)}});
}

SPY(CopyImageToBuffer, VkImage from, VkImageLayout layout, VkBuffer to, uint32_t count,
    const VkBufferImageCopy *regions) {
    add(commands, (call){CopyImageToBuffer, {layout, count}, {from, to, COPY(regions, count)}});
}

// A set that holds the swapchain's image is written again when that changes.
static void VKAPI_CALL spy_UpdateDescriptorSets(VkDevice device, uint32_t count,
                                                const VkWriteDescriptorSet *writes,
                                                uint32_t copy_count,
                                                const VkCopyDescriptorSet *copies) {
    vkUpdateDescriptorSets(device, count, writes, copy_count, copies);
    VkWriteDescriptorSet *kept = COPY(writes, count);
    for (uint32_t i = 0; i < count; i++) {
        kept[i].pImageInfo = COPY(writes[i].pImageInfo, 1);
        kept[i].pBufferInfo = COPY(writes[i].pBufferInfo, 1);
    }
    add(NULL, (call){UpdateDescriptorSets, {count}, {device, kept}});
}

void spy_add_callback(void (*record)(VkCommandBuffer commands)) {
    add(NULL, (call){Callback, .record = record});
}

void spy_clear(void) {
    call_count = 0;
    arguments_used = 0;
}

uint32_t spy_call_count(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < call_count; i++)
        count += calls[i].kind != Callback;
    return count;
}

void spy_replay(VkCommandBuffer to) {
    for (const call *next = calls; next < calls + call_count; next++) {
        const uint32_t *n = next->numbers;
        const void *const *p = next->pointers;
        // clang-format off
        switch (next->kind) {
        case BeginRenderPass: driver.BeginRenderPass(to, p[0], n[0]); break;
        case NextSubpass: driver.NextSubpass(to, n[0]); break;
        case EndRenderPass: driver.EndRenderPass(to); break;
        case BeginRendering: driver.BeginRendering(to, p[0]); break;
        case EndRendering: driver.EndRendering(to); break;
        case PipelineBarrier:
            driver.PipelineBarrier(to, n[0], n[1], n[2], n[3], p[0], n[4], p[1], n[5], p[2]); break;
        case PipelineBarrier2: driver.PipelineBarrier2(to, p[0]); break;
        case SetViewport: driver.SetViewport(to, n[0], n[1], p[0]); break;
        case SetScissor: driver.SetScissor(to, n[0], n[1], p[0]); break;
        case BindPipeline: driver.BindPipeline(to, n[0], (VkPipeline)p[0]); break;
        case BindDescriptorSets:
            driver.BindDescriptorSets(to, n[0], (VkPipelineLayout)p[0], n[1], n[2], p[1], n[3], p[2]);
            break;
        case Draw: driver.Draw(to, n[0], n[1], n[2], n[3]); break;
        case Dispatch: driver.Dispatch(to, n[0], n[1], n[2]); break;
        case FillBuffer: driver.FillBuffer(to, (VkBuffer)p[0], next->sizes[0], next->sizes[1], n[0]); break;
        case ClearAttachments: driver.ClearAttachments(to, n[0], p[0], n[1], p[1]); break;
        case ClearColorImage: driver.ClearColorImage(to, (VkImage)p[0], n[0], p[1], n[1], p[2]); break;
        case ClearDepthStencilImage:
            driver.ClearDepthStencilImage(to, (VkImage)p[0], n[0], p[1], n[1], p[2]); break;
        case CopyImage: driver.CopyImage(to, (VkImage)p[0], n[0], (VkImage)p[1], n[1], n[2], p[2]); break;
        case CopyImageToBuffer:
            driver.CopyImageToBuffer(to, (VkImage)p[0], n[0], (VkBuffer)p[1], n[1], p[2]); break;
        case UpdateDescriptorSets: driver.UpdateDescriptorSets((VkDevice)p[0], n[0], p[1], 0, NULL); break;
        case Callback: next->record(to); break;
        }
        // clang-format on
    }
}

// ---- Loading ----

static bool is_copying;

static PFN_vkVoidFunction VKAPI_CALL find_on_device(VkDevice device, const char *name) {
#define GIVE(spelling, function)     \
    if (strcmp(name, spelling) == 0) \
        return (PFN_vkVoidFunction)spy_##function;
#define GIVE_CREATOR(type) GIVE("vkCreate" #type, Create##type)
#define GIVE_COMMAND(command) GIVE("vkCmd" #command, command)
#define FIND(command) \
    driver.command = (PFN_vkCmd##command)vkGetDeviceProcAddr(device, "vkCmd" #command);
    CREATORS(GIVE_CREATOR)
    GIVE("vkAllocateMemory", AllocateMemory)
    GIVE("vkAllocateDescriptorSets", AllocateDescriptorSets)
    if (is_copying && strcmp(name, "vkUpdateDescriptorSets") == 0) {
        driver.UpdateDescriptorSets = (PFN_vkUpdateDescriptorSets)vkGetDeviceProcAddr(device, name);
        return (PFN_vkVoidFunction)spy_UpdateDescriptorSets;
    }
    if (!is_copying || strncmp(name, "vkCmd", 5) != 0)
        return vkGetDeviceProcAddr(device, name);
    COMMANDS(FIND)
    COMMANDS(GIVE_COMMAND)
    return unexpected;
}

static PFN_vkVoidFunction VKAPI_CALL find_on_instance(VkInstance instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)find_on_device
                                                    : vkGetInstanceProcAddr(instance, name);
}

PFN_vkGetInstanceProcAddr spy_loader(bool copying) {
    is_copying = copying;
    return find_on_instance;
}
