// The features and extensions that a device was created with.
#ifndef TW_RUNTIME_DEVICE_FEATURES_H
#define TW_RUNTIME_DEVICE_FEATURES_H

#include "runtime/device/device.h"
#include "runtime/device/support.h"

#define TW_RT_BASIC VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2
#define TW_RT_VULKAN_1_2 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES
#define TW_RT_LAYERS_EXTENSION "VK_EXT_shader_viewport_index_layer"
#define TW_RT_DYNAMIC_RENDERING VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES
#define TW_RT_SYNCHRONIZATION_2 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES
#define TW_RT_INDEPENDENT_BLEND \
    ((uint32_t)(offsetof(VkPhysicalDeviceFeatures, independentBlend) / sizeof(VkBool32)))

// Every struct of features starts like this, and goes on with VkBool32s.
typedef struct tw_rt_feature_header {
    VkStructureType type;
    struct tw_rt_feature_header *next;
} tw_rt_feature_header;

// A struct of features, and where a core struct repeats its members.
typedef struct tw_rt_known_struct {
    uint32_t own;
    uint8_t count, minor, first;
} tw_rt_known_struct;

// NULL for a feature from a later pack.
const tw_rt_known_struct *tw_rt_find_known(uint32_t structure, uint32_t member);
tw_rt_feature_header *tw_rt_find_link(const VkDeviceCreateInfo *info, uint32_t structure);
VkBool32 *tw_rt_find_members(const VkDeviceCreateInfo *info, const tw_rt_known_struct *known);

// `info` may be NULL. A feature that this release has never heard of counts as on.
tw_result tw_rt_note_enabled(const tw_rt_host *host, const VkDeviceCreateInfo *info,
                             tw_rt_enabled *enabled);

bool tw_rt_has_feature(const tw_rt_enabled *enabled, uint32_t structure, uint32_t member);
bool tw_rt_has_extension(const tw_rt_enabled *enabled, const char *name);
tw_result tw_rt_check_enabled(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_rt_enabled *enabled,
                              const tw_rt_needs *needs);

#endif
