// The features and extensions that a device was created with.
#ifndef TW_RUNTIME_DEVICE_FEATURES_H
#define TW_RUNTIME_DEVICE_FEATURES_H

#include "runtime/base/pack.h"
#include "runtime/device/device.h"

#define TW_RT_DYNAMIC_RENDERING VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES
#define TW_RT_SYNCHRONIZATION_2 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES
#define TW_RT_INDEPENDENT_BLEND \
    ((uint32_t)(offsetof(VkPhysicalDeviceFeatures, independentBlend) / sizeof(VkBool32)))

// `info` may be NULL. A feature that this release has never heard of counts as on.
tw_result tw_rt_note_enabled(const tw_rt_host *host, const VkDeviceCreateInfo *info,
                             tw_rt_enabled *enabled);

bool tw_rt_has_feature(const tw_rt_enabled *enabled, uint32_t structure, uint32_t member);
bool tw_rt_has_extension(const tw_rt_enabled *enabled, const char *name);
tw_result tw_rt_check_enabled(const tw_rt_device *device, const tw_packed *pack);

#endif
