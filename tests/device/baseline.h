// What Android's baseline promises, written apart from graph/platforms/ so that each checks the
// other. Source: Khronos Vulkan-Profiles, VP_ANDROID_vulkan_profile_2021.json; features are those
// of the 2022 profile, the first with Vulkan 1.1.
#ifndef TW_TESTS_DEVICE_BASELINE_H
#define TW_TESTS_DEVICE_BASELINE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

bool baseline_has_extension(const char *name);
VkFormatFeatureFlags baseline_format_features(VkFormat format);

// Each lowers what a driver reported.
void baseline_limit_features(VkPhysicalDeviceFeatures *features);
void baseline_limit_limits(VkPhysicalDeviceLimits *limits);
VkResult baseline_limit_image(VkFormat format, VkImageType type, VkImageUsageFlags usage,
                              VkImageFormatProperties *properties);

#endif
