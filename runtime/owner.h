// An owner holds host memory, Vulkan objects and device memory that end together. So a failure
// halfway through making something is undone by one call, and what frames in flight still use can
// be set aside whole. Any thread may add to an owner.
#ifndef TW_RUNTIME_OWNER_H
#define TW_RUNTIME_OWNER_H

#include "runtime/device.h"

typedef struct tw_rt_owner {
    tw_rt_device *device;
    struct tw_rt_owned *newest;
    // In frames submitted: when it was made, and when it was retired.
    uint64_t born, retired;
    struct tw_rt_owner *next_retired;
} tw_rt_owner;

// NULL after a report.
tw_rt_owner *tw_rt_owner_create(tw_rt_device *device, uint64_t born);

// Destroys what it holds, newest first. NULL is allowed.
void tw_rt_owner_destroy(tw_rt_owner *owner);

// Zeroed. NULL after a report.
void *tw_rt_new(tw_rt_owner *owner, size_t count, size_t size);
#define TW_RT_NEW(owner, pointer, count) ((pointer) = tw_rt_new(owner, count, sizeof *(pointer)))

// Creates the object that `info`, a Vk...CreateInfo, describes, and writes its handle.
tw_result tw_rt_create(tw_rt_owner *owner, const void *info, const char *name, void *handle);

typedef enum tw_rt_memory_use {
    TW_RT_ON_DEVICE,
    TW_RT_ON_TILE,   // lazily allocated, where the device has that
    TW_RT_TO_DEVICE, // mapped, for the host to write
    TW_RT_TO_HOST,   // mapped, for the host to read
} tw_rt_memory_use;

tw_result tw_rt_choose_memory(const tw_rt_device *device, uint32_t allowed_types,
                              tw_rt_memory_use use, const char *name, uint32_t *type);

tw_result tw_rt_allocate_memory(tw_rt_owner *owner, VkMemoryRequirements requirements,
                                uint32_t type, const char *name, tw_device_memory *memory);

typedef struct tw_rt_mapped_buffer {
    VkBuffer buffer;
    char *bytes;
} tw_rt_mapped_buffer;

tw_result tw_rt_create_mapped_buffer(tw_rt_owner *owner, VkDeviceSize size,
                                     VkBufferUsageFlags usage, tw_rt_memory_use use,
                                     const char *name, tw_rt_mapped_buffer *mapped);

#endif
