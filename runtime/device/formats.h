// The formats that a device supports.
#ifndef TW_RUNTIME_DEVICE_FORMATS_H
#define TW_RUNTIME_DEVICE_FORMATS_H

#include "runtime/base/pack.h"
#include "runtime/device/adapter.h"

#define TW_RT_MINMAX_EXTENSION "VK_EXT_sampler_filter_minmax"

VkFormatFeatureFlags tw_rt_format_features(const tw_rt_adapter *adapter, VkFormat format);

// The image that a resource needs, all but its extent.
VkImageCreateInfo tw_rt_image_info(const tw_packed_resource *resource, VkFormat format,
                                   VkImageUsageFlags usage);

// The best of the resource's formats that the device supports.
tw_result tw_rt_choose_format(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                              tw_packed_format *format);

// Against the limits on images and framebuffers.
tw_result tw_rt_check_extent(const tw_rt_host *listener, const tw_rt_adapter *adapter,
                             const char *name, const tw_packed_resource *packed, VkExtent3D extent);

#endif
