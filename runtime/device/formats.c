// Choosing among a resource's formats.
#include "runtime/device/formats.h"

VkFormatFeatureFlags tw_rt_format_features(const tw_rt_adapter *adapter, VkFormat format) {
    VkFormatProperties properties;
    adapter->GetPhysicalDeviceFormatProperties(adapter->handle, format, &properties);
    return properties.optimalTilingFeatures;
}

VkImageCreateInfo tw_rt_image_info(const tw_packed_resource *resource, VkFormat format,
                                   VkImageUsageFlags usage) {
    return (VkImageCreateInfo){
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = resource->type == TW_PACKED_IMAGE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = resource->type == TW_PACKED_IMAGE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = format,
        .mipLevels = resource->mips,
        .arrayLayers = resource->layers,
        .samples = (VkSampleCountFlagBits)resource->samples,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = usage,
    };
}

static bool supports(const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                     VkFormat format, VkFormatFeatureFlags features) {
    // An image that lasts across settings has the features of all, even of those that are refused.
    if (features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_MINMAX_BIT &&
        !tw_rt_offers_extension(adapter, TW_RT_MINMAX_EXTENSION))
        features &= ~(VkFlags)VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_MINMAX_BIT;
    if ((tw_rt_format_features(adapter, format) & features) != features)
        return false;
    const VkImageCreateInfo image = tw_rt_image_info(resource, format, tw_rt_least_usage(resource));
    VkImageFormatProperties limits;
    return adapter->GetPhysicalDeviceImageFormatProperties(adapter->handle, format, image.imageType,
                                                           image.tiling, image.usage, image.flags,
                                                           &limits) == VK_SUCCESS &&
           limits.sampleCounts & image.samples && limits.maxArrayLayers >= image.arrayLayers;
}

tw_result tw_rt_choose_format(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                              tw_packed_format *format) {
    const tw_packed_format *formats = TW_PACKED_AT(pack, formats, resource->formats);
    const VkFormatFeatureFlags wishes[] = {resource->features, tw_rt_least_features(resource)};
    for (uint32_t wish = 0; wish < TW_RT_COUNT(wishes); wish++) {
        for (uint32_t i = 0; i < resource->formats.count; i++) {
            *format = formats[i];
            if (supports(adapter, resource, (VkFormat)format->format, wishes[wish]))
                return TW_RESULT_OK;
        }
    }
    const VkFormatFeatureFlags unfiltered =
        resource->features & ~VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    if (supports(adapter, resource, (VkFormat)formats->format, unfiltered))
        return tw_rt_fail(listener, TW_RT_NO_FILTER, adapter->properties.deviceName,
                          tw_packed_text(pack, formats->name),
                          tw_rt_resource_name(pack, resource->name));
    return tw_rt_fail(listener, TW_RT_NO_FORMAT, adapter->properties.deviceName,
                      tw_packed_text(pack, formats->name),
                      tw_rt_resource_name(pack, resource->name), wishes[1], resource->usage,
                      resource->samples);
}

tw_result tw_rt_check_extent(const tw_rt_host *listener, const tw_rt_adapter *adapter,
                             const char *name, const tw_packed_resource *packed,
                             VkExtent3D extent) {
    const VkPhysicalDeviceLimits *limits = &adapter->properties.limits;
    const uint32_t most[] = {[TW_PACKED_IMAGE_2D] = limits->maxImageDimension2D,
                             [TW_PACKED_IMAGE_CUBE] = limits->maxImageDimensionCube,
                             [TW_PACKED_IMAGE_3D] = limits->maxImageDimension3D};
    const uint32_t longest = tw_rt_max(tw_rt_max(extent.width, extent.height), extent.depth);
    TW_RT_TRY(tw_rt_check_limit(listener, name, longest, "maxImageDimension", most[packed->type]));
    if (packed->usage &
        (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
        TW_RT_TRY(TW_RT_CHECK_LIMIT(listener, adapter, name, extent.width, maxFramebufferWidth));
        TW_RT_TRY(TW_RT_CHECK_LIMIT(listener, adapter, name, extent.height, maxFramebufferHeight));
    }
    if (longest >> (tw_rt_least_mips(packed) - 1) == 0)
        return tw_rt_fail(listener, TW_RT_TOO_SMALL, name, extent.width, extent.height,
                          tw_rt_least_mips(packed));
    return TW_RESULT_OK;
}
