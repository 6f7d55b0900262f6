// Which built-in profile has a device's kind of tile, since Vulkan doesn't say.
#ifndef TW_TOOLS_PROBE_FAMILY_H
#define TW_TOOLS_PROBE_FAMILY_H

#include <stdint.h>

typedef struct tw_family {
    const char *profile;
    uint32_t adreno, mali; // the model, as 750 or 610 for the G610; 0 for another maker's
} tw_family;

// From VkPhysicalDeviceProperties, as the vendor's driver or Mesa's fills them.
tw_family tw_family_of(uint32_t vendor_id, const char *device_name);

#endif
