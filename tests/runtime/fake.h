// A Vulkan driver that draws nothing. It can be any device, fail any call and say what it was told.
#ifndef TW_TESTS_RUNTIME_FAKE_H
#define TW_TESTS_RUNTIME_FAKE_H

#include <tilewright/tilewright.h>

enum { FAKE_LOCAL_MEMORY, FAKE_HOST_MEMORY, FAKE_LAZY_MEMORY, FAKE_MAPPABLE_LOCAL_MEMORY };

typedef struct fake_driver {
    // The device. After fake_reset it is a desktop's with Vulkan 1.3, and has every feature.
    VkPhysicalDeviceProperties properties;
    const char *extensions[8];
    bool lazy_memory;
    bool mappable_local_memory; // in a heap of its own; it brings lazy memory too
    uint32_t full_memory_types; // a bit for each
    VkStructureType lacking_features;
    VkFormat lacking_formats[8];
    VkFormatFeatureFlags lacking_format_features; // of every format
    const char *lacking_function;
    bool lacks_local_depth, lacks_local_samples; // in Vulkan 1.4's local read
    bool fails_to_begin;                         // any secondary command buffer

    // Calls that create, allocate, bind or map; and the one of them, from 1, that fails.
    long creations, failing;
    long live_objects, open_secondaries;
    long misuses; // handles that were null, destroyed or of another type

    // Of the last render pass, and its first attachment.
    VkRect2D render_area;
    bool loads;
    VkClearValue clear;
    long inner_clears;
    uint32_t groups[3]; // of the last dispatch

    // A line for each call that tests look for, until it is full. Empty it when you like.
    char log[1 << 15];
} fake_driver;
extern fake_driver fake;

void fake_reset(void);
uint32_t fake_logged(const char *text);

tw_adapter_desc fake_adapter(void);
tw_graph_desc fake_graph_desc(const tw_pack *pack);

// The application's own. They don't count as live, and last until fake_reset.
void *fake_handle(VkObjectType type);

#endif
