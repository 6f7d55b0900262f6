// The application's device, and buffers and images on it.
#ifndef TW_SCENE_DEVICE_H
#define TW_SCENE_DEVICE_H

#include "scene/host.h"

#define TW_SCENE_FUNCTIONS(X)      \
    X(AllocateDescriptorSets)      \
    X(AllocateMemory)              \
    X(BindBufferMemory)            \
    X(BindImageMemory)             \
    X(CmdBindDescriptorSets)       \
    X(CmdBindIndexBuffer)          \
    X(CmdBindPipeline)             \
    X(CmdBindVertexBuffers)        \
    X(CmdCopyBuffer)               \
    X(CmdCopyBufferToImage)        \
    X(CmdDrawIndexed)              \
    X(CmdDrawIndexedIndirect)      \
    X(CmdPipelineBarrier)          \
    X(CmdPushConstants)            \
    X(CmdSetScissor)               \
    X(CmdSetViewport)              \
    X(CreateBuffer)                \
    X(CreateDescriptorPool)        \
    X(CreateDescriptorSetLayout)   \
    X(CreateImage)                 \
    X(CreateImageView)             \
    X(CreateSampler)               \
    X(DestroyBuffer)               \
    X(DestroyDescriptorPool)       \
    X(DestroyDescriptorSetLayout)  \
    X(DestroyImage)                \
    X(DestroyImageView)            \
    X(DestroySampler)              \
    X(FreeMemory)                  \
    X(GetBufferMemoryRequirements) \
    X(GetImageMemoryRequirements)  \
    X(MapMemory)                   \
    X(UpdateDescriptorSets)

typedef struct tw_scene_device {
    const tw_scene_host *host;
    VkDevice handle;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    tw_allocate_callback *allocate_memory;
    tw_free_callback *free_memory;
#define TW_DECLARE(name) PFN_vk##name name;
    TW_SCENE_FUNCTIONS(TW_DECLARE)
#undef TW_DECLARE
} tw_scene_device;

// A buffer, or an image and its view. Zero is none.
typedef struct tw_scene_resource {
    VkBuffer buffer;
    VkDeviceSize size;
    VkImage image;
    VkImageView view;
    tw_device_memory memory;
} tw_scene_resource;

tw_result tw_scene_load_device(tw_scene_device *device, const tw_scene_host *host,
                               const tw_scene_desc *desc);

// Turns a Vulkan error into a result and a message.
tw_result tw_scene_check(const tw_scene_device *device, VkResult result, const char *call);
#define TW_VULKAN(device, name, ...) \
    tw_scene_check(device, (device)->name((device)->handle, __VA_ARGS__), "vk" #name)

// A failure leaves `resource` zero.
tw_result tw_scene_create_buffer(const tw_scene_device *device, VkDeviceSize size,
                                 VkBufferUsageFlags usage, bool mapped,
                                 tw_scene_resource *resource);
tw_result tw_scene_create_image(const tw_scene_device *device, const VkImageCreateInfo *info,
                                VkImageViewType view_type, tw_scene_resource *resource);
void tw_scene_release(const tw_scene_device *device, tw_scene_resource *resource);

#endif
