// An arena holds host memory, Vulkan objects and device memory that end together. So a failure
// halfway through making something is undone by one call, and what frames in flight still use can
// be set aside whole. Any thread may add to an arena.
#ifndef TW_RUNTIME_DEVICE_ARENA_H
#define TW_RUNTIME_DEVICE_ARENA_H

#include "runtime/device/device.h"

typedef struct tw_rt_arena {
    tw_rt_device *device;
    struct tw_rt_arena_entry *newest;
    // In frames submitted: when it was made, and when it was retired.
    uint64_t created, retired;
    struct tw_rt_arena *next_retired;
} tw_rt_arena;
#define TW_RT_NEW(arena, pointer, count) ((pointer) = tw_rt_new(arena, count, sizeof *(pointer)))

// NULL after a report.
tw_rt_arena *tw_rt_arena_create(tw_rt_device *device, uint64_t created);

// Destroys what it holds, newest first. NULL is allowed.
void tw_rt_arena_destroy(tw_rt_arena *arena);

// Zeroed. NULL after a report.
void *tw_rt_new(tw_rt_arena *arena, size_t count, size_t size);

// Creates the object that `info`, a Vk...CreateInfo, describes, and writes its handle.
tw_result tw_rt_create(tw_rt_arena *arena, const void *info, const char *name, void *handle);

// If `has_other_heap`, a full heap is no fault: it gives TW_RESULT_NOT_READY, with no message.
tw_result tw_rt_allocate_from_heap(tw_rt_arena *arena, VkMemoryRequirements requirements,
                                   uint32_t type, bool map, bool addressed, bool has_other_heap,
                                   const char *name, tw_device_memory *memory);

#endif
