// Shading-rate images and fragment density maps: which of a pack's a device can use, and what
// stands for their usage, layouts and stages where it can't.
#ifndef TW_RUNTIME_DEVICE_RATE_MAPS_H
#define TW_RUNTIME_DEVICE_RATE_MAPS_H

#include "runtime/base/pack.h"
#include "runtime/device/device.h"

#define TW_RT_SHADING_RATE VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR
#define TW_RT_DENSITY_MAP VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT

// Members of those two structs.
enum { TW_RT_PIPELINE_RATE, TW_RT_PRIMITIVE_RATE, TW_RT_ATTACHMENT_RATE };
enum { TW_RT_DENSITY, TW_RT_DYNAMIC_DENSITY, TW_RT_DENSITY_ON_ANY_IMAGE };

// What the device could do with this kind if it were switched on; all zero if nothing.
tw_rt_rate_maps tw_rt_offered_rate_maps(const tw_rt_adapter *adapter, tw_packed_rate_map kind);

// What it does, as it was created.
tw_rt_rate_maps tw_rt_enabled_rate_maps(const tw_rt_adapter *adapter, const tw_rt_enabled *enabled);

// Whether the resource is a map that such a device uses.
bool tw_rt_uses_rate_map(const tw_rt_rate_maps *maps, const tw_packed_resource *resource);

static inline VkImageLayout tw_rt_layout_without_maps(VkImageLayout layout) {
    return layout == VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR ||
                   layout == VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT
               ? VK_IMAGE_LAYOUT_GENERAL
               : layout;
}

// A fragment shader's read stands for one that the device can't name, so that the plan's barriers
// still form their chains. Older validation layers follow a chain only through an access.
static inline tw_packed_scope tw_rt_scope_on(const tw_rt_device *device, tw_packed_scope scope) {
    tw_packed_scope lacking = {0};
    if (device->rate_maps.kind != TW_PACKED_SHADING_RATE)
        lacking = (tw_packed_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR,
                                    VK_ACCESS_FRAGMENT_SHADING_RATE_ATTACHMENT_READ_BIT_KHR};
    if (device->rate_maps.kind != TW_PACKED_DENSITY_MAP) {
        lacking.stages |= VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT;
        lacking.access |= VK_ACCESS_FRAGMENT_DENSITY_MAP_READ_BIT_EXT;
    }
    if (scope.stages & lacking.stages || scope.access & lacking.access)
        scope = (tw_packed_scope){(scope.stages & ~lacking.stages) |
                                      VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                  (scope.access & ~lacking.access) | VK_ACCESS_SHADER_READ_BIT};
    return scope;
}

#endif
