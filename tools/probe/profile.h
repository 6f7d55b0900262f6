// A platform profile of what a device reports.
#ifndef TW_TOOLS_PROBE_PROFILE_H
#define TW_TOOLS_PROBE_PROFILE_H

#include "support/text.h"

#include <vulkan/vulkan.h>

// As YAML. `api_version` is what both the instance and the device have, from 1.1 on.
void tw_write_profile(VkPhysicalDevice device, uint32_t api_version, tw_text *out);

#endif
