// Checking a pack against a physical device.
#ifndef TW_RUNTIME_DEVICE_SUPPORT_H
#define TW_RUNTIME_DEVICE_SUPPORT_H

#include "runtime/base/pack.h"
#include "runtime/device/adapter.h"

// The number of a VkBool32 in VkPhysicalDeviceVulkan12Features.
#define TW_RT_MEMBER_1_2(member)                                      \
    ((uint32_t)((offsetof(VkPhysicalDeviceVulkan12Features, member) - \
                 sizeof(VkBaseOutStructure)) /                        \
                sizeof(VkBool32)))

// VkPhysicalDevicePortabilitySubsetFeaturesKHR, which is not in vulkan_core.h.
#define TW_RT_PORTABILITY 1000163000u
#define TW_RT_PORTABLE_FEATURES 15u
#define TW_RT_PORTABILITY_EXTENSION "VK_KHR_portability_subset"

// What one plan needs, formats apart.
typedef struct tw_rt_needs {
    const tw_packed_requirement *requirements;
    const tw_packed_demand *demands;
    tw_packed_needs packed; // its ranges give only the counts
} tw_rt_needs;

tw_rt_needs tw_rt_needs_of(const tw_packed *pack, const tw_packed_plan *plan);

// NULL if Vulkan `version` needs no extension for it.
const char *tw_rt_needed_extension(const tw_packed *pack, const tw_packed_requirement *needed,
                                   uint32_t version);

// Whether the device does what the feature allows, yet doesn't report it.
bool tw_rt_is_unreported(const tw_rt_adapter *adapter, const tw_packed_requirement *needed);

// A bit for each of that struct's features that the plan needs on this device.
uint32_t tw_rt_portable_needs(const tw_rt_needs *needs, const tw_rt_adapter *adapter);

const char *tw_rt_portable_name(uint32_t member);

// Each of these reports all that the device lacks to `listener`, which may be NULL.
tw_result tw_rt_check_version(const tw_rt_host *listener, const tw_pack *pack,
                              const tw_rt_adapter *adapter);
tw_result tw_rt_check_needs(const tw_rt_host *listener, const tw_packed *pack,
                            const tw_rt_adapter *adapter, const tw_rt_needs *needs);
tw_result tw_rt_check_resources(const tw_rt_host *listener, const tw_packed *pack,
                                const tw_rt_adapter *adapter, const tw_packed_plan *plan);

#endif
