// The application's device, and buffers and images on it.
#ifndef TW_SCENE_GPU_DEVICE_H
#define TW_SCENE_GPU_DEVICE_H

#include "runtime/device/arena.h"
#include "runtime/device/device.h"
#include "runtime/device/functions.h"
#include "scene/base/common.h"

// What messages about its Vulkan objects call them.
#define TW_SCENE_NAME "the scene"

// Those that the runtime doesn't load.
#define TW_SCENE_FUNCTIONS(X) \
    X(CmdBindIndexBuffer)     \
    X(CmdBindVertexBuffers)   \
    X(CmdCopyBufferToImage) X(CmdDrawIndexed) X(CmdDrawIndexedIndirect) X(CmdPushConstants)

typedef struct tw_scene_device {
    tw_rt_device core;
    VkPipelineStageFlags reading_stages; // of the scene's buffers and images
    TW_SCENE_FUNCTIONS(TW_RT_FUNCTION)
} tw_scene_device;

// A buffer, or an image and its view. Zero is none.
typedef struct tw_scene_resource {
    tw_rt_arena *arena; // that holds the rest
    VkBuffer buffer;
    VkDeviceSize size;
    VkImage image;
    VkImageView view;
    tw_device_memory memory;
} tw_scene_resource;

// Close it whether or not it opens.
tw_result tw_scene_open_device(tw_scene_device *device, const tw_rt_host *host,
                               const tw_scene_desc *desc);

void tw_scene_close_device(tw_scene_device *device);

// A failure leaves `resource` zero.
tw_result tw_scene_create_buffer(tw_scene_device *device, VkDeviceSize size,
                                 VkBufferUsageFlags usage, bool mapped,
                                 tw_scene_resource *resource);

// A failure leaves `resource` zero.
tw_result tw_scene_create_image(tw_scene_device *device, const VkImageCreateInfo *info,
                                VkImageViewType view_type, tw_scene_resource *resource);

void tw_scene_release(tw_scene_resource *resource);

#endif
