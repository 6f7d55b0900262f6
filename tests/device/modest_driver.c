// A Vulkan driver that is lavapipe, but reports less. As a driver it lies beneath every layer, so
// validation holds an application to what it reports. $TILEWRIGHT_MODEST_DEVICE says what it is:
//
//   android   Vulkan 1.1 with the formats, limits and features of Android's baseline
//   portable  lavapipe with VK_KHR_portability_subset, as MoltenVK has it on an Apple M1
//   old-ios   the same without comparison samplers or arrays of multisampled images
#define VK_ENABLE_BETA_EXTENSIONS
#include "tests/device/baseline.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_icd.h>

#define PORTABILITY VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME
#define MAX_EXTENSIONS 512

#define REPLACED(X)                            \
    X(CreateDevice)                            \
    X(EnumerateDeviceExtensionProperties)      \
    X(GetPhysicalDeviceFeatures)               \
    X(GetPhysicalDeviceFeatures2)              \
    X(GetPhysicalDeviceFormatProperties)       \
    X(GetPhysicalDeviceFormatProperties2)      \
    X(GetPhysicalDeviceImageFormatProperties)  \
    X(GetPhysicalDeviceImageFormatProperties2) \
    X(GetPhysicalDeviceProperties)             \
    X(GetPhysicalDeviceProperties2)

#define MEMBER(name) PFN_vk##name name;
static struct { REPLACED(MEMBER) } real;

static bool is(const char *device) {
    const char *chosen = getenv("TILEWRIGHT_MODEST_DEVICE");
    return strcmp(chosen ? chosen : "android", device) == 0;
}

static void *find_link(const void *chain, VkStructureType type) {
    VkBaseOutStructure *link = (VkBaseOutStructure *)chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumerateDeviceExtensionProperties(
    VkPhysicalDevice device, const char *layer, uint32_t *count, VkExtensionProperties *listed) {
    VkExtensionProperties all[MAX_EXTENSIONS + 1];
    uint32_t offered = MAX_EXTENSIONS, kept = 0;
    VkResult result = real.EnumerateDeviceExtensionProperties(device, layer, &offered, all);
    for (uint32_t i = 0; result == VK_SUCCESS && i < offered; i++)
        if (!is("android") || baseline_has_extension(all[i].extensionName))
            all[kept++] = all[i];
    if (!is("android"))
        all[kept++] = (VkExtensionProperties){PORTABILITY, 1};
    if (!listed || kept < *count)
        *count = kept;
    if (listed)
        memcpy(listed, all, *count * sizeof *all);
    return *count < kept ? VK_INCOMPLETE : result;
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceFeatures(VkPhysicalDevice device,
                                                            VkPhysicalDeviceFeatures *features) {
    real.GetPhysicalDeviceFeatures(device, features);
    if (is("android"))
        baseline_limit_features(features);
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceFeatures2(VkPhysicalDevice device,
                                                             VkPhysicalDeviceFeatures2 *features) {
    real.GetPhysicalDeviceFeatures2(device, features);
    GetPhysicalDeviceFeatures(device, &features->features);
    VkPhysicalDevice16BitStorageFeatures *storage =
        find_link(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES);
    if (storage && is("android"))
        *storage = (VkPhysicalDevice16BitStorageFeatures){storage->sType, storage->pNext};
    VkPhysicalDevicePortabilitySubsetFeaturesKHR *subset =
        find_link(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
    if (subset && !is("android"))
        *subset = (VkPhysicalDevicePortabilitySubsetFeaturesKHR){
            subset->sType,
            subset->pNext,
            .constantAlphaColorBlendFactors = VK_TRUE,
            .events = VK_TRUE,
            .imageViewFormatReinterpretation = VK_TRUE,
            .imageViewFormatSwizzle = VK_TRUE,
            .multisampleArrayImage = is("portable"),
            .mutableComparisonSamplers = is("portable"),
            .separateStencilMaskRef = VK_TRUE,
            .shaderSampleRateInterpolationFunctions = is("portable"),
            .vertexAttributeAccessBeyondStride = VK_TRUE};
}

static VKAPI_ATTR void VKAPI_CALL
GetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties) {
    real.GetPhysicalDeviceProperties(device, properties);
    if (is("android")) {
        properties->apiVersion = VK_API_VERSION_1_1;
        baseline_limit_limits(&properties->limits);
    } else {
        properties->limits.maxPerStageDescriptorSamplers = 16;
    }
}

static VKAPI_ATTR void VKAPI_CALL
GetPhysicalDeviceProperties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties) {
    real.GetPhysicalDeviceProperties2(device, properties);
    GetPhysicalDeviceProperties(device, &properties->properties);
    VkPhysicalDeviceSubgroupProperties *subgroups =
        find_link(properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
    if (subgroups && is("android")) {
        subgroups->supportedStages = VK_SHADER_STAGE_COMPUTE_BIT;
        subgroups->supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
    }
    VkPhysicalDevicePortabilitySubsetPropertiesKHR *subset =
        find_link(properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_PROPERTIES_KHR);
    if (subset)
        subset->minVertexInputBindingStrideAlignment = 4;
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceFormatProperties(
    VkPhysicalDevice device, VkFormat format, VkFormatProperties *properties) {
    real.GetPhysicalDeviceFormatProperties(device, format, properties);
    if (is("android")) {
        properties->optimalTilingFeatures &= baseline_format_features(format);
        properties->linearTilingFeatures &= baseline_format_features(format);
    }
}

static VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceFormatProperties2(
    VkPhysicalDevice device, VkFormat format, VkFormatProperties2 *properties) {
    real.GetPhysicalDeviceFormatProperties2(device, format, properties);
    GetPhysicalDeviceFormatProperties(device, format, &properties->formatProperties);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceImageFormatProperties(
    VkPhysicalDevice device, VkFormat format, VkImageType type, VkImageTiling tiling,
    VkImageUsageFlags usage, VkImageCreateFlags flags, VkImageFormatProperties *properties) {
    VkResult result = real.GetPhysicalDeviceImageFormatProperties(device, format, type, tiling,
                                                                  usage, flags, properties);
    return result == VK_SUCCESS && is("android")
               ? baseline_limit_image(format, type, usage, properties)
               : result;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceImageFormatProperties2(
    VkPhysicalDevice device, const VkPhysicalDeviceImageFormatInfo2 *image,
    VkImageFormatProperties2 *properties) {
    VkResult result = real.GetPhysicalDeviceImageFormatProperties2(device, image, properties);
    return result == VK_SUCCESS && is("android")
               ? baseline_limit_image(image->format, image->type, image->usage,
                                      &properties->imageFormatProperties)
               : result;
}

// Validation leaves it to the driver to refuse a feature that it lacks.
static bool has_features(VkPhysicalDevice device, const VkDeviceCreateInfo *info) {
    const VkPhysicalDeviceFeatures2 *chained =
        find_link(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const VkPhysicalDeviceFeatures *asked = chained ? &chained->features : info->pEnabledFeatures;
    VkPhysicalDeviceFeatures offered;
    GetPhysicalDeviceFeatures(device, &offered);
    for (size_t i = 0; asked && i < sizeof offered / sizeof(VkBool32); i++)
        if (((const VkBool32 *)asked)[i] && !((const VkBool32 *)&offered)[i])
            return false;
    return true;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical_device,
                                                   const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDevice *device) {
    if (!has_features(physical_device, info))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    const char *names[MAX_EXTENSIONS];
    VkDeviceCreateInfo known = *info;
    known.ppEnabledExtensionNames = names;
    known.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount && i < MAX_EXTENSIONS; i++)
        if (strcmp(info->ppEnabledExtensionNames[i], PORTABILITY) != 0)
            names[known.enabledExtensionCount++] = info->ppEnabledExtensionNames[i];
    return real.CreateDevice(physical_device, &known, allocator, device);
}

typedef PFN_vkVoidFunction(VKAPI_PTR *finder)(VkInstance instance, const char *name);

static void *lavapipe_export(const char *name) {
    static void *library;
    if (!library)
        library = dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_LOCAL);
    return library ? dlsym(library, name) : NULL;
}

static PFN_vkVoidFunction find(const char *export, VkInstance instance, const char *name) {
    finder lavapipe;
    *(void **)&lavapipe = lavapipe_export(export);
    PFN_vkVoidFunction found = lavapipe ? lavapipe(instance, name) : NULL;
#define REPLACE(function)                                                                  \
    if (found && (!strcmp(name, "vk" #function) || !strcmp(name, "vk" #function "KHR"))) { \
        real.function = (PFN_vk##function)found;                                           \
        return (PFN_vkVoidFunction)(function);                                             \
    }
    REPLACED(REPLACE)
    return found;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vk_icdGetInstanceProcAddr(VkInstance instance,
                                                                   const char *name) {
    return find("vk_icdGetInstanceProcAddr", instance, name);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): vk_icd.h has a typo
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vk_icdGetPhysicalDeviceProcAddr(VkInstance instance,
                                                                         const char *name) {
    return find("vk_icdGetPhysicalDeviceProcAddr", instance, name);
}

VKAPI_ATTR VkResult VKAPI_CALL vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    PFN_vkNegotiateLoaderICDInterfaceVersion lavapipe;
    *(void **)&lavapipe = lavapipe_export("vk_icdNegotiateLoaderICDInterfaceVersion");
    // From version 7 the loader would ask lavapipe for these three, and pass this driver by.
    *version = *version < 6 ? *version : 6;
    return lavapipe ? lavapipe(version) : VK_ERROR_INCOMPATIBLE_DRIVER;
}
