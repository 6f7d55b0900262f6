#include "runtime/device/rate_maps.h"

#include "runtime/device/features.h"

// The compiler's model has the same. Finer tiles than these gain nothing on the GPUs of today.
#define RATE_TILE 8
#define DENSITY_TILE 32

static void ask(const tw_rt_adapter *adapter, void *more) {
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, more};
    adapter->GetPhysicalDeviceProperties2(adapter->handle, &all);
}

static VkExtent2D nearest_tile(uint32_t side, VkExtent2D least, VkExtent2D most) {
    return (VkExtent2D){tw_rt_max(least.width, tw_rt_min(side, tw_rt_max(most.width, 1))),
                        tw_rt_max(least.height, tw_rt_min(side, tw_rt_max(most.height, 1)))};
}

static tw_rt_rate_maps offered_rates(const tw_rt_adapter *adapter) {
    if (!tw_rt_offers_extension(adapter, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME) ||
        !tw_rt_offers_feature(adapter, TW_RT_SHADING_RATE, TW_RT_ATTACHMENT_RATE))
        return (tw_rt_rate_maps){0};
    VkPhysicalDeviceFragmentShadingRatePropertiesKHR limits = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_PROPERTIES_KHR};
    ask(adapter, &limits);
    return (tw_rt_rate_maps){TW_PACKED_SHADING_RATE,
                             nearest_tile(RATE_TILE,
                                          limits.minFragmentShadingRateAttachmentTexelSize,
                                          limits.maxFragmentShadingRateAttachmentTexelSize),
                             limits.layeredShadingRateAttachments, true};
}

// No image of the graph's is subsampled, since only a special sampler could read it.
static tw_rt_rate_maps offered_densities(const tw_rt_adapter *adapter) {
    if (!tw_rt_offers_extension(adapter, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME) ||
        !tw_rt_offers_feature(adapter, TW_RT_DENSITY_MAP, TW_RT_DENSITY) ||
        !tw_rt_offers_feature(adapter, TW_RT_DENSITY_MAP, TW_RT_DENSITY_ON_ANY_IMAGE))
        return (tw_rt_rate_maps){0};
    VkPhysicalDeviceFragmentDensityMapPropertiesEXT limits = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_PROPERTIES_EXT};
    ask(adapter, &limits);
    const VkExtent2D most = limits.maxFragmentDensityTexelSize;
    return (tw_rt_rate_maps){
        TW_PACKED_DENSITY_MAP, nearest_tile(DENSITY_TILE, limits.minFragmentDensityTexelSize, most),
        true, tw_rt_offers_feature(adapter, TW_RT_DENSITY_MAP, TW_RT_DYNAMIC_DENSITY), most};
}

tw_rt_rate_maps tw_rt_offered_rate_maps(const tw_rt_adapter *adapter, tw_packed_rate_map kind) {
    return kind == TW_PACKED_SHADING_RATE ? offered_rates(adapter) : offered_densities(adapter);
}

tw_rt_rate_maps tw_rt_enabled_rate_maps(const tw_rt_adapter *adapter,
                                        const tw_rt_enabled *enabled) {
    if (tw_rt_has_extension(enabled, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME) &&
        tw_rt_has_feature(enabled, TW_RT_SHADING_RATE, TW_RT_ATTACHMENT_RATE))
        return offered_rates(adapter);
    if (!tw_rt_has_extension(enabled, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME) ||
        !tw_rt_has_feature(enabled, TW_RT_DENSITY_MAP, TW_RT_DENSITY) ||
        !tw_rt_has_feature(enabled, TW_RT_DENSITY_MAP, TW_RT_DENSITY_ON_ANY_IMAGE))
        return (tw_rt_rate_maps){0};
    tw_rt_rate_maps maps = offered_densities(adapter);
    maps.on_device &= tw_rt_has_feature(enabled, TW_RT_DENSITY_MAP, TW_RT_DYNAMIC_DENSITY);
    return maps;
}

bool tw_rt_uses_rate_map(const tw_rt_rate_maps *maps, const tw_packed_resource *resource) {
    const VkFlags usage = maps->kind == TW_PACKED_SHADING_RATE
                              ? VK_IMAGE_USAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
                              : VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    if (!maps->kind || tw_rt_is_buffer(resource) || !(resource->usage & usage))
        return false;
    // The host reads a map before any of the frame has run, so the frame must leave it alone.
    if (!maps->on_device && (resource->role != TW_PACKED_ROLE_IMPORTED || resource->usage != usage))
        return false;
    return resource->layers == 1 || maps->layered;
}
