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

// What a device does with rate maps. Vulkan lets it have only one kind switched on.
typedef struct tw_rt_rate_maps {
    uint32_t kind;   // a tw_packed_rate_map
    VkExtent2D tile; // that a texel stands for
    bool layered;    // a map may have a layer for each view
    bool on_device;  // it reads a map as it draws, and not on the host as commands are recorded
    VkExtent2D widest_tile; // of a density map, whose own size gives its tile
} tw_rt_rate_maps;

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

    bool has_async_queue;
    uint32_t families[2]; // by tw_queue; zeros without it

    tw_rt_enabled enabled;
    tw_rt_rate_maps rate_maps;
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

static inline bool tw_rt_has_two_families(const tw_rt_device *device) {
    return device->families[TW_QUEUE_MAIN] != device->families[TW_QUEUE_ASYNC];
}

// Lets both queues use what a VkBufferCreateInfo or a VkImageCreateInfo makes, with no transfer.
#define TW_RT_SHARE(device, info)                            \
    do {                                                     \
        if (tw_rt_has_two_families(device)) {                \
            (info).sharingMode = VK_SHARING_MODE_CONCURRENT; \
            (info).queueFamilyIndexCount = 2;                \
            (info).pQueueFamilyIndices = (device)->families; \
        }                                                    \
    } while (0)

// `source` is a tw_rt_device.
PFN_vkVoidFunction tw_rt_find_on_device(const void *source, const char *name);

// Once `handle`, `adapter` and `dynamic_rendering` are set.
tw_result tw_rt_load_device_functions(tw_rt_device *device, const tw_adapter_desc *adapter,
                                      bool labels);

void tw_rt_close_device(tw_rt_device *device);

#endif
