// The messages of tools/gpu/. Ids are stable.
#ifndef TW_TOOLS_GPU_MESSAGES_H
#define TW_TOOLS_GPU_MESSAGES_H

#define TW_MESSAGE_NO_DEVICE TW_ERROR, "no-device", "there is no Vulkan 1.1 device that can draw"
#define TW_MESSAGE_NO_SUCH_DEVICE TW_ERROR, "no-such-device", "no Vulkan device is named like '%s'"
#define TW_MESSAGE_NO_VALIDATION_LAYER \
    TW_ERROR, "no-validation-layer", "the Khronos validation layer is not installed"
#define TW_MESSAGE_VALIDATION TW_ERROR, "validation", "%s"
#define TW_MESSAGE_VULKAN_FAILED TW_ERROR, "vulkan-failed", "%s failed with VkResult %d"
#define TW_MESSAGE_UNSUPPORTED_IMAGE \
    TW_ERROR, "unsupported-image", "%s has no %ux%u image of VkFormat %d for usage 0x%x"
#define TW_MESSAGE_NO_TIMELINES \
    TW_ERROR, "no-timelines", "a second queue needs timeline semaphores, and %s lacks Vulkan 1.2"

#endif
