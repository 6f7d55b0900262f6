// tilewright probe: writes a platform profile from what the installed device reports.
#include "graph/format.h"
#include "support/text.h"
#include "tools/common/command.h"
#include "tools/gpu/gpu.h"

#include <ctype.h>

// Vulkan doesn't say whether a GPU is a tiler, so that comes from its maker's built-in profile.
static const char *nearest_profile(uint32_t vendor) {
    switch (vendor) {
    case 0x13B5: // Arm
        return "mali-g71";
    case 0x5143: // Qualcomm
        return "adreno-640";
    case 0x1010: // Imagination
    case 0x14E4: // Broadcom
        return "android";
    case 0x106B: // Apple
        return "apple-m1";
    default:
        return "desktop";
    }
}

static const char *boolean(bool value) {
    return value ? "true" : "false";
}

static void write_features(const tw_gpu *gpu, tw_text *out) {
    VkPhysicalDeviceSubgroupProperties subgroup = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &subgroup};
    vkGetPhysicalDeviceProperties2(gpu->physical_device, &properties);
    const VkSubgroupFeatureFlags operations = VK_SUBGROUP_FEATURE_BASIC_BIT |
                                              VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                              VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    bool subgroups = (subgroup.supportedOperations & operations) == operations &&
                     subgroup.supportedStages & VK_SHADER_STAGE_FRAGMENT_BIT;
    bool store_op_none = gpu->api_version >= VK_API_VERSION_1_3 ||
                         tw_gpu_has_extension(gpu, VK_EXT_LOAD_STORE_OP_NONE_EXTENSION_NAME);
    tw_append(out, "vulkan: 1.%u\nstore_op_none: %s\nfloat16: %s\nsubgroups: %s\n",
              VK_API_VERSION_MINOR(gpu->api_version), boolean(store_op_none),
              boolean(gpu->features_12.shaderFloat16), boolean(subgroups));
}

static void write_limits(const tw_gpu *gpu, tw_text *out) {
    VkPhysicalDeviceMultiviewProperties multiview = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &multiview};
    vkGetPhysicalDeviceProperties2(gpu->physical_device, &properties);
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    uint32_t counts = limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts;
    uint32_t samples = 1;
    while (counts >= samples * 2)
        samples *= 2;
    tw_append(
        out,
        "\nlimits:\n  extent: %u\n  samples: %u\n  views: %u\n  descriptor_sets: %u\n"
        "  push_constant_bytes: %u\n  storage_buffers: %u\n  storage_images: %u\n"
        "  sampled_images: %u\n  uniform_buffers: %u\n  input_attachments: %u\n",
        limits->maxImageDimension2D, samples, multiview.maxMultiviewViewCount,
        limits->maxBoundDescriptorSets, limits->maxPushConstantsSize,
        limits->maxPerStageDescriptorStorageBuffers, limits->maxPerStageDescriptorStorageImages,
        limits->maxPerStageDescriptorSampledImages, limits->maxPerStageDescriptorUniformBuffers,
        limits->maxPerStageDescriptorInputAttachments);
    uint32_t components = limits->maxVertexOutputComponents < limits->maxFragmentInputComponents
                              ? limits->maxVertexOutputComponents
                              : limits->maxFragmentInputComponents;
    tw_append(out,
              "  samplers: %u\n  color_attachments: %u\n  layers: %u\n  extent_3d: %u\n"
              "  uniform_bytes: %u\n  storage_bytes: %u\n  vertex_inputs: %u\n  varyings: %u\n"
              "  group_invocations: %u\n  shared_bytes: %u\n",
              limits->maxPerStageDescriptorSamplers, limits->maxColorAttachments,
              limits->maxImageArrayLayers, limits->maxImageDimension3D,
              limits->maxUniformBufferRange, limits->maxStorageBufferRange,
              limits->maxVertexInputAttributes, components / 4,
              limits->maxComputeWorkGroupInvocations, limits->maxComputeSharedMemorySize);
}

static bool multisamples(const tw_gpu *gpu, const tw_format_info *format) {
    VkImageFormatProperties image;
    VkImageUsageFlags usage = format->channels ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                               : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return vkGetPhysicalDeviceImageFormatProperties(gpu->physical_device, format->format,
                                                    VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
                                                    usage, 0, &image) == VK_SUCCESS &&
           image.sampleCounts & VK_SAMPLE_COUNT_4_BIT;
}

static void write_format(const tw_gpu *gpu, const tw_format_info *format, tw_text *out) {
    static const struct {
        VkFormatFeatureFlags flags;
        const char *word;
    } uses[] = {
        {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, "sample"},
        {VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, "filter"},
        {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
         "attach"},
        {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, "blend"},
        {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, "storage"},
    };
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical_device, format->format, &properties);
    tw_append(out, "  %s: [", format->name);
    const char *separator = "";
    for (size_t i = 0; i < TW_COUNT(uses); i++) {
        if (properties.optimalTilingFeatures & uses[i].flags) {
            tw_append(out, "%s%s", separator, uses[i].word);
            separator = ", ";
        }
    }
    tw_append(out, "%s]\n", *separator && multisamples(gpu, format) ? ", multisample" : "");
}

static void write_profile(const tw_gpu *gpu, tw_text *out) {
    tw_append(out, "summary: '");
    for (const char *c = gpu->properties.deviceName; *c; c++)
        tw_append(out, *c == '\'' ? "%c'" : "%c", isprint((unsigned char)*c) ? *c : '?');
    tw_append(
        out,
        "'\n\n# Tags, tile_bits and warnings can't be queried: check that this profile's suit.\n"
        "extends: %s\n\n",
        nearest_profile(gpu->properties.vendorID));
    write_features(gpu, out);
    write_limits(gpu, out);
    tw_append(out, "\nformats:\n");
    for (uint32_t i = 0; i < tw_format_count; i++)
        write_format(gpu, &tw_formats[i], out);
}

static tw_exit probe(tw_invocation *call) {
    tw_gpu gpu;
    tw_text out = {call->arena};
    tw_gpu_options options = {.every_feature = true, .device_name = tw_argument(call, "--device")};
    bool opened = tw_gpu_open(&gpu, &options, call->diagnostics);
    if (opened)
        write_profile(&gpu, &out);
    tw_gpu_close(&gpu);
    return opened ? tw_write_result(call, out.data, out.size) : TW_EXIT_FAILED;
}

static const tw_flag flags[] = {
    {"--output", "-o", "FILE", "where to write it (default: standard output)"},
    {"--device", NULL, "NAME", "a part of the device's name (default: the fastest kind)"},
    {0},
};

const tw_subcommand tw_probe_subcommand = {
    "probe",
    "Writes a platform profile from the installed device.",
    NULL,
    flags,
    "tilewright probe -o here.yaml && tilewright explain frame.yaml -p here.yaml\n",
    probe,
};
