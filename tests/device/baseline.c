#include "tests/device/baseline.h"

#include <string.h>

#define CAN(feature) VK_FORMAT_FEATURE_##feature##_BIT
#define TEXTURE (CAN(SAMPLED_IMAGE) | CAN(BLIT_SRC) | CAN(TRANSFER_SRC) | CAN(TRANSFER_DST))
#define FILTERED (TEXTURE | CAN(SAMPLED_IMAGE_FILTER_LINEAR))
#define TARGET (TEXTURE | CAN(COLOR_ATTACHMENT) | CAN(BLIT_DST))
#define BLENDED (TARGET | CAN(SAMPLED_IMAGE_FILTER_LINEAR) | CAN(COLOR_ATTACHMENT_BLEND))

// The baseline can't resolve depth. Most phones can, and a pack that does so says that it needs to.
bool baseline_has_extension(const char *name) {
    return !strcmp(name, "VK_KHR_swapchain") || !strcmp(name, "VK_KHR_create_renderpass2") ||
           !strcmp(name, "VK_KHR_depth_stencil_resolve");
}

VkFormatFeatureFlags baseline_format_features(VkFormat format) {
    switch (format) {
    case VK_FORMAT_B4G4R4A4_UNORM_PACK16:
    case VK_FORMAT_R8_SNORM:
    case VK_FORMAT_R8G8_SNORM:
    case VK_FORMAT_A8B8G8R8_SNORM_PACK32:
    case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
    case VK_FORMAT_E5B9G9R9_UFLOAT_PACK32:
        return FILTERED;
    case VK_FORMAT_R8G8B8A8_SNORM:
        return FILTERED | CAN(STORAGE_IMAGE);
    case VK_FORMAT_R5G6B5_UNORM_PACK16:
    case VK_FORMAT_A1R5G5B5_UNORM_PACK16:
    case VK_FORMAT_R8_UNORM:
    case VK_FORMAT_R8G8_UNORM:
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_SRGB:
    case VK_FORMAT_A8B8G8R8_UNORM_PACK32:
    case VK_FORMAT_A8B8G8R8_SRGB_PACK32:
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
    case VK_FORMAT_R16_SFLOAT:
    case VK_FORMAT_R16G16_SFLOAT:
        return BLENDED;
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_R16G16B16A16_SFLOAT:
        return BLENDED | CAN(STORAGE_IMAGE);
    case VK_FORMAT_R8_UINT:
    case VK_FORMAT_R8_SINT:
    case VK_FORMAT_R8G8_UINT:
    case VK_FORMAT_R8G8_SINT:
    case VK_FORMAT_A8B8G8R8_UINT_PACK32:
    case VK_FORMAT_A8B8G8R8_SINT_PACK32:
    case VK_FORMAT_A2B10G10R10_UINT_PACK32:
    case VK_FORMAT_R16_UINT:
    case VK_FORMAT_R16_SINT:
    case VK_FORMAT_R16G16_UINT:
    case VK_FORMAT_R16G16_SINT:
        return TARGET;
    case VK_FORMAT_R8G8B8A8_UINT:
    case VK_FORMAT_R8G8B8A8_SINT:
    case VK_FORMAT_R16G16B16A16_UINT:
    case VK_FORMAT_R16G16B16A16_SINT: // Vulkan itself promises storage
    case VK_FORMAT_R32_SFLOAT:
    case VK_FORMAT_R32G32_UINT:
    case VK_FORMAT_R32G32_SINT:
    case VK_FORMAT_R32G32_SFLOAT:
    case VK_FORMAT_R32G32B32A32_UINT:
    case VK_FORMAT_R32G32B32A32_SINT:
    case VK_FORMAT_R32G32B32A32_SFLOAT:
        return TARGET | CAN(STORAGE_IMAGE);
    case VK_FORMAT_R32_UINT:
    case VK_FORMAT_R32_SINT:
        return TARGET | CAN(STORAGE_IMAGE) | CAN(STORAGE_IMAGE_ATOMIC);
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_D32_SFLOAT:        // Vulkan promises attaching this or X8_D24_UNORM_PACK32
    case VK_FORMAT_D24_UNORM_S8_UINT: // and this or D32_SFLOAT_S8_UINT
        return TEXTURE | CAN(DEPTH_STENCIL_ATTACHMENT);
    default:
        return 0;
    }
}

void baseline_limit_features(VkPhysicalDeviceFeatures *features) {
#define KEEP(feature) .feature = features->feature
    *features = (VkPhysicalDeviceFeatures){
        KEEP(depthBiasClamp),
        KEEP(fragmentStoresAndAtomics),
        KEEP(fullDrawIndexUint32),
        KEEP(imageCubeArray),
        KEEP(independentBlend),
        KEEP(robustBufferAccess),
        KEEP(sampleRateShading),
        KEEP(shaderSampledImageArrayDynamicIndexing),
        KEEP(shaderStorageImageArrayDynamicIndexing),
        KEEP(shaderUniformBufferArrayDynamicIndexing),
        KEEP(textureCompressionASTC_LDR),
        KEEP(textureCompressionETC2),
        KEEP(shaderInt16),
        KEEP(shaderStorageBufferArrayDynamicIndexing),
        KEEP(largePoints),
    };
}

void baseline_limit_limits(VkPhysicalDeviceLimits *limits) {
    limits->maxImageDimension1D = 4096;
    limits->maxImageDimension2D = 4096;
    limits->maxImageDimension3D = 512;
    limits->maxImageDimensionCube = 4096;
    limits->maxImageArrayLayers = 256;
    limits->maxTexelBufferElements = 65536;
    limits->maxUniformBufferRange = 16384;
    limits->maxStorageBufferRange = 134217728;
    limits->maxPushConstantsSize = 128;
    limits->maxMemoryAllocationCount = 4096;
    limits->maxSamplerAllocationCount = 4000;
    limits->maxBoundDescriptorSets = 4;
    limits->maxPerStageDescriptorSamplers = 16;
    limits->maxPerStageDescriptorUniformBuffers = 12;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->maxPerStageDescriptorSampledImages = 16;
    limits->maxPerStageDescriptorStorageImages = 4;
    limits->maxPerStageDescriptorInputAttachments = 4;
    limits->maxPerStageResources = 44;
    limits->maxDescriptorSetSamplers = 48;
    limits->maxDescriptorSetUniformBuffers = 36;
    limits->maxDescriptorSetUniformBuffersDynamic = 8;
    limits->maxDescriptorSetStorageBuffers = 24;
    limits->maxDescriptorSetStorageBuffersDynamic = 4;
    limits->maxDescriptorSetSampledImages = 48;
    limits->maxDescriptorSetStorageImages = 12;
    limits->maxDescriptorSetInputAttachments = 4;
    limits->maxVertexInputAttributes = 16;
    limits->maxVertexInputBindings = 16;
    limits->maxVertexInputAttributeOffset = 2047;
    limits->maxVertexInputBindingStride = 2048;
    limits->maxVertexOutputComponents = 64;
    limits->maxFragmentInputComponents = 64;
    limits->maxFragmentOutputAttachments = 4;
    limits->maxFragmentCombinedOutputResources = 8;
    limits->maxComputeSharedMemorySize = 16384;
    limits->maxComputeWorkGroupInvocations = 128;
    limits->maxDrawIndirectCount = 1;
    limits->maxViewports = 1;
    limits->minTexelBufferOffsetAlignment = 256;
    limits->minUniformBufferOffsetAlignment = 256;
    limits->minStorageBufferOffsetAlignment = 256;
    limits->maxFramebufferWidth = 4096;
    limits->maxFramebufferHeight = 4096;
    limits->maxFramebufferLayers = 256;
    limits->maxColorAttachments = 4;
    limits->maxViewportDimensions[0] = limits->maxViewportDimensions[1] = 4096;
    for (int axis = 0; axis < 3; axis++) {
        limits->maxComputeWorkGroupCount[axis] = 65535;
        limits->maxComputeWorkGroupSize[axis] = axis < 2 ? 128 : 64;
    }
    const VkSampleCountFlags usual = VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_4_BIT;
    limits->framebufferColorSampleCounts = limits->sampledImageColorSampleCounts = usual;
    limits->framebufferDepthSampleCounts = limits->sampledImageDepthSampleCounts = usual;
    limits->framebufferStencilSampleCounts = limits->sampledImageStencilSampleCounts = usual;
    limits->sampledImageIntegerSampleCounts = VK_SAMPLE_COUNT_1_BIT;
    limits->storageImageSampleCounts = VK_SAMPLE_COUNT_1_BIT;
}

// Of the formats that can be attached and not blended, all are integers but depth and floats.
static bool is_integer(VkFormat format) {
    VkFormatFeatureFlags features = baseline_format_features(format);
    return features & CAN(COLOR_ATTACHMENT) && !(features & CAN(COLOR_ATTACHMENT_BLEND)) &&
           format != VK_FORMAT_R32_SFLOAT && format != VK_FORMAT_R32G32_SFLOAT &&
           format != VK_FORMAT_R32G32B32A32_SFLOAT;
}

VkResult baseline_limit_image(VkFormat format, VkImageType type, VkImageUsageFlags usage,
                              VkImageFormatProperties *properties) {
    const VkFormatFeatureFlags features = baseline_format_features(format);
    const bool attaches = features & (CAN(COLOR_ATTACHMENT) | CAN(DEPTH_STENCIL_ATTACHMENT));
    const VkImageUsageFlags attached = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                       VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    const bool stored = usage & VK_IMAGE_USAGE_STORAGE_BIT;
    if (!features || (usage & attached && !attaches) ||
        (stored && !(features & CAN(STORAGE_IMAGE)))) {
        *properties = (VkImageFormatProperties){0};
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    }
    const bool deep = type == VK_IMAGE_TYPE_3D;
    const uint32_t side = deep ? 512 : 4096;
    properties->maxExtent =
        (VkExtent3D){side, type == VK_IMAGE_TYPE_1D ? 1 : side, deep ? side : 1};
    properties->maxMipLevels = deep ? 10 : 13;
    properties->maxArrayLayers = deep ? 1 : 256;
    properties->sampleCounts &= !attaches || stored || is_integer(format)
                                    ? VK_SAMPLE_COUNT_1_BIT
                                    : VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_4_BIT;
    return VK_SUCCESS;
}
