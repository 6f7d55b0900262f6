// Queries a device, and takes what can't be queried from the built-in profile of its family.
#include "tools/probe/profile.h"

#include "graph/gmem.h"
#include "graph/platform.h"
#include "tools/drivers/gpus.h"
#include "tools/probe/family.h"

#include <ctype.h>
#include <string.h>

static const char *boolean(bool value) {
    return value ? "true" : "false";
}

static bool has_extension(tw_arena *arena, VkPhysicalDevice device, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL);
    VkExtensionProperties *extensions = TW_NEW(arena, VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions);
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(extensions[i].extensionName, name))
            return true;
    return false;
}

static void write_features(VkPhysicalDevice device, uint32_t api_version, tw_text *out) {
    VkPhysicalDeviceSubgroupProperties subgroup = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &subgroup};
    vkGetPhysicalDeviceProperties2(device, &properties);
    const VkSubgroupFeatureFlags operations = VK_SUBGROUP_FEATURE_BASIC_BIT |
                                              VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                              VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    bool subgroups = (subgroup.supportedOperations & operations) == operations &&
                     subgroup.supportedStages & VK_SHADER_STAGE_FRAGMENT_BIT;
    bool store_op_none = api_version >= VK_API_VERSION_1_3 ||
                         has_extension(out->arena, device, "VK_EXT_load_store_op_none") ||
                         has_extension(out->arena, device, "VK_KHR_load_store_op_none") ||
                         has_extension(out->arena, device, "VK_QCOM_render_pass_store_ops");
    VkPhysicalDeviceShaderFloat16Int8Features small = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &small};
    if (api_version >= VK_API_VERSION_1_2 ||
        has_extension(out->arena, device, "VK_KHR_shader_float16_int8"))
        vkGetPhysicalDeviceFeatures2(device, &features);
    tw_append(out, "vulkan: 1.%u\nstore_op_none: %s\nfloat16: %s\nsubgroups: %s\n",
              VK_API_VERSION_MINOR(api_version), boolean(store_op_none),
              boolean(small.shaderFloat16), boolean(subgroups));
}

static void write_stages(VkPhysicalDevice device, uint32_t api_version, tw_text *out) {
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR rays = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    if (has_extension(out->arena, device, VK_EXT_MESH_SHADER_EXTENSION_NAME))
        features.pNext = &mesh;
    if (has_extension(out->arena, device, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME)) {
        rays.pNext = features.pNext;
        features.pNext = &rays;
    }
    vkGetPhysicalDeviceFeatures2(device, &features);
    const VkShaderStageFlags stages =
        (features.features.tessellationShader ? TW_TESSELLATION_STAGES : 0) |
        (features.features.geometryShader ? VK_SHADER_STAGE_GEOMETRY_BIT : 0) |
        (mesh.taskShader ? VK_SHADER_STAGE_TASK_BIT_EXT : 0) |
        (mesh.meshShader ? VK_SHADER_STAGE_MESH_BIT_EXT : 0) |
        (rays.rayTracingPipeline ? TW_RAY_STAGES : 0);
    const char *separator = "";
    tw_append(out, "stages: [");
    for (uint32_t i = 0; i < TW_STAGE_FAMILY_COUNT; i++) {
        if (stages & tw_stages_of_version(api_version) & tw_stage_families[i].stages) {
            tw_append(out, "%s%s", separator, tw_stage_families[i].word);
            separator = ", ";
        }
    }
    tw_append(out, "]\n");
}

static void write_limits(VkPhysicalDevice device, tw_text *out) {
    VkPhysicalDeviceMultiviewProperties multiview = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &multiview};
    vkGetPhysicalDeviceProperties2(device, &properties);
    const VkPhysicalDeviceLimits *limits = &properties.properties.limits;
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

static bool multisamples(VkPhysicalDevice device, const tw_format_info *format) {
    VkImageFormatProperties image;
    VkImageUsageFlags usage = format->channels ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                               : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return vkGetPhysicalDeviceImageFormatProperties(device, format->format, VK_IMAGE_TYPE_2D,
                                                    VK_IMAGE_TILING_OPTIMAL, usage, 0,
                                                    &image) == VK_SUCCESS &&
           image.sampleCounts & VK_SAMPLE_COUNT_4_BIT;
}

static void write_format(VkPhysicalDevice device, const tw_format_info *format, tw_text *out) {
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
    vkGetPhysicalDeviceFormatProperties(device, format->format, &properties);
    tw_append(out, "  %s: [", format->name);
    const char *separator = "";
    for (size_t i = 0; i < TW_COUNT(uses); i++) {
        if (properties.optimalTilingFeatures & uses[i].flags) {
            tw_append(out, "%s%s", separator, uses[i].word);
            separator = ", ";
        }
    }
    tw_append(out, "%s]\n", *separator && multisamples(device, format) ? ", multisample" : "");
}

static void write_gmem(uint32_t model, tw_text *out) {
    uint32_t nearest = tw_nearest_adreno(model);
    const tw_gmem *gmem = tw_adreno_gmem(nearest);
    if (nearest != model)
        tw_append(out, "# This model's tile memory isn't known, so these are the Adreno %u's.\n",
                  nearest);
    tw_append(
        out,
        "gpu: adreno-%u\ntile_bytes: %uKiB\nbins:\n  reserved: %u\n  reserved_to_resolve: %u\n"
        "  alignment: [%u, %u]\n  max_extent: [%u, %u]\n  pipes: %u\n",
        nearest, gmem->bytes / 1024, gmem->reserved, gmem->reserved_to_resolve, gmem->alignment[0],
        gmem->alignment[1], gmem->max_extent[0], gmem->max_extent[1], gmem->pipes);
}

static void write_family(const VkPhysicalDeviceProperties *properties, tw_text *out) {
    tw_family family = tw_family_of(properties->vendorID, properties->deviceName);
    tw_append(out,
              "# Tags, the tile and warnings can't be queried: check that this profile's suit.\n"
              "extends: %s\n",
              family.profile);
    const char *mali = tw_format(out->arena, "mali-g%u", family.mali);
    if (tw_find_mesa_gpu(mali))
        tw_append(out, "gpu: %s\n", mali);
    if (family.adreno)
        write_gmem(family.adreno, out);
}

void tw_write_profile(VkPhysicalDevice device, uint32_t api_version, tw_text *out) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    tw_append(out, "summary: '");
    for (const char *c = properties.deviceName; *c; c++)
        tw_append(out, *c == '\'' ? "%c'" : "%c", isprint((unsigned char)*c) ? *c : '?');
    tw_append(out, "'\n\n");
    write_family(&properties, out);
    tw_append(out, "\n");
    write_features(device, api_version, out);
    write_stages(device, api_version, out);
    write_limits(device, out);
    tw_append(out, "\nformats:\n");
    for (uint32_t i = 0; i < tw_format_count; i++)
        write_format(device, &tw_formats[i], out);
}
