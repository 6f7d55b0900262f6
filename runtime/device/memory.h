// Device memory, and buffers that the host maps.
#ifndef TW_RUNTIME_DEVICE_MEMORY_H
#define TW_RUNTIME_DEVICE_MEMORY_H

#include "runtime/device/arena.h"

typedef enum tw_rt_memory_use {
    TW_RT_ON_DEVICE,
    TW_RT_ON_TILE,   // lazily allocated, where the device has that
    TW_RT_TO_DEVICE, // mapped, for the host to write
    TW_RT_TO_HOST,   // mapped, for the host to read
} tw_rt_memory_use;

typedef struct tw_rt_mapped_buffer {
    VkBuffer buffer;
    char *bytes;
} tw_rt_mapped_buffer;

// The first of the allowed types that has all of `properties`. False if none has.
bool tw_rt_find_memory_type(const tw_rt_device *device, uint32_t allowed_types,
                            VkMemoryPropertyFlags properties, uint32_t *type);

tw_result tw_rt_choose_memory(const tw_rt_device *device, uint32_t allowed_types,
                              tw_rt_memory_use use, const char *name, uint32_t *type);

// `addressed` is for memory that holds a buffer with a device address.
tw_result tw_rt_allocate_memory(tw_rt_arena *arena, VkMemoryRequirements requirements,
                                uint32_t type, bool addressed, const char *name,
                                tw_device_memory *memory);

// Binds the image, or the buffer if the image is null.
tw_result tw_rt_bind_memory(const tw_rt_device *device, VkImage image, VkBuffer buffer,
                            const tw_device_memory *memory, const char *name);

tw_result tw_rt_create_mapped_buffer(tw_rt_arena *arena, VkDeviceSize size,
                                     VkBufferUsageFlags usage, tw_rt_memory_use use,
                                     const char *name, tw_rt_mapped_buffer *mapped);

#endif
