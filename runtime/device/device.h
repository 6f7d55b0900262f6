// The application's device: its functions, and what it can do.
#ifndef TW_RUNTIME_DEVICE_DEVICE_H
#define TW_RUNTIME_DEVICE_DEVICE_H

#include "runtime/base/lock.h"
#include "runtime/device/adapter.h"
#include "runtime/device/newer_vulkan.h"

// What a device was created with, kept for the packs of later reloads.
typedef struct tw_rt_enabled {
    uint32_t *extensions; // their ids; NULL if the application didn't say
    uint32_t extension_count;
    uint64_t features[5]; // a bit for each member of each known struct
} tw_rt_enabled;

// Zeros unless the back end is local read.
typedef struct tw_rt_local_read {
    bool is_on, reads_depth_stencil, reads_multisampled;
    tw_vk_set_locations set_locations;
    tw_vk_set_input_indices set_input_indices;
} tw_rt_local_read;

typedef struct tw_rt_device {
    tw_rt_host host;
    tw_rt_adapter adapter;
    VkDevice handle;
    const VkAllocationCallbacks *allocator; // for Vulkan; may be NULL
    VkPipelineCache pipeline_cache;
    tw_allocate_callback *allocate_memory;
    tw_free_callback *free_memory;
    void *user;

    tw_rt_enabled enabled;
    bool dynamic_rendering, store_op_none, independent_blend, acceleration_structures;
    tw_rt_local_read local_read;
    uint32_t drawing_family;           // VK_QUEUE_FAMILY_IGNORED if no secondaries can be recorded
    VkShaderStageFlags unknown_stages; // whose extension is off, so that no layout may name them
    tw_rt_lock lock; // for lists and counters that recording threads share; never held for long

    TW_RT_PLAIN_OBJECTS(TW_RT_OBJECT_FUNCTIONS)
    TW_RT_DEVICE_FUNCTIONS(TW_RT_FUNCTION)
    // NULL unless they are wanted and enabled.
    TW_RT_DYNAMIC_FUNCTIONS(TW_RT_FUNCTION)
    TW_RT_LABEL_FUNCTIONS(TW_RT_FUNCTION)
    TW_RT_SECONDARY_FUNCTIONS(TW_RT_FUNCTION)
    TW_RT_FUNCTION(CreateRenderPass2)
    TW_RT_FUNCTION(GetBufferDeviceAddress)
} tw_rt_device;

// `source` is a tw_rt_device.
PFN_vkVoidFunction tw_rt_find_on_device(const void *source, const char *name);

// Once `handle`, `adapter` and `dynamic_rendering` are set.
tw_result tw_rt_load_device_functions(tw_rt_device *device, const tw_adapter_desc *adapter,
                                      bool labels);

void tw_rt_close_device(tw_rt_device *device);

#endif
