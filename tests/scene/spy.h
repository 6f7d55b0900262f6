// A loader that stands between the libraries and the driver, and counts what they record.
#ifndef TW_TESTS_SCENE_SPY_H
#define TW_TESTS_SCENE_SPY_H

#include <vulkan/vulkan.h>

typedef struct spy_counts {
    uint32_t draws, pipeline_binds, set_binds, buffer_binds, pushes, compiled_pipelines;
    uint32_t destroyed_buffers;
    uint32_t repeats; // binds and pushes, in one render pass, of what was in place already
} spy_counts;

// What the driver seems to do wrong. Zero is nothing.
typedef struct spy_faults {
    VkResult compiling;
    VkMemoryPropertyFlags lacking_memory; // no memory type has these
} spy_faults;
extern spy_faults spy_fault;

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_loader(VkInstance instance, const char *name);

// Since the last call.
spy_counts spy_take_counts(void);

#endif
