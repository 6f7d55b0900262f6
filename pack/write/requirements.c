// Packs the summary, and what the shaders and plans need of a device. Which feature allows which
// capability is from the Vulkan specification's appendix "Vulkan Environment for SPIR-V".
#include "pack/write/tables.h"
#include "variants/spirv.h"

#include <string.h>

typedef struct requirement {
    const char *name, *extension;
    uint32_t core_version, structure, member, member_count;
} requirement;

#define MEMBERS_BEFORE(type, member) \
    ((offsetof(type, member) - sizeof(VkBaseOutStructure)) / sizeof(VkBool32))
#define FEATURE(type, structure, last, extension, version, member)                  \
    {                                                                               \
#member, extension, version, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##structure, \
            MEMBERS_BEFORE(type, member), MEMBERS_BEFORE(type, last) + 1            \
    }
#define EXTENSION(name, version) \
    { name, name, version }

#define BASIC(member)                                                      \
    {                                                                      \
#member, "", 0, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,      \
            offsetof(VkPhysicalDeviceFeatures, member) / sizeof(VkBool32), \
            sizeof(VkPhysicalDeviceFeatures) / sizeof(VkBool32)            \
    }
#define MULTIVIEW                                                                               \
    FEATURE(VkPhysicalDeviceMultiviewFeatures, MULTIVIEW_FEATURES, multiviewTessellationShader, \
            "", 0, multiview)
#define STORAGE_16(member)                                                                      \
    FEATURE(VkPhysicalDevice16BitStorageFeatures, 16BIT_STORAGE_FEATURES, storageInputOutput16, \
            "", 0, member)
#define STORAGE_8(member)                                                                     \
    FEATURE(VkPhysicalDevice8BitStorageFeatures, 8BIT_STORAGE_FEATURES, storagePushConstant8, \
            "VK_KHR_8bit_storage", VK_API_VERSION_1_2, member)
#define SMALL_TYPES(member)                                                                      \
    FEATURE(VkPhysicalDeviceShaderFloat16Int8Features, SHADER_FLOAT16_INT8_FEATURES, shaderInt8, \
            "VK_KHR_shader_float16_int8", VK_API_VERSION_1_2, member)
#define INDEXING(member)                                                              \
    FEATURE(VkPhysicalDeviceDescriptorIndexingFeatures, DESCRIPTOR_INDEXING_FEATURES, \
            runtimeDescriptorArray, "VK_EXT_descriptor_indexing", VK_API_VERSION_1_2, member)
#define DEVICE_ADDRESS                                                                          \
    FEATURE(VkPhysicalDeviceBufferDeviceAddressFeatures, BUFFER_DEVICE_ADDRESS_FEATURES,        \
            bufferDeviceAddressMultiDevice, "VK_KHR_buffer_device_address", VK_API_VERSION_1_2, \
            bufferDeviceAddress)
#define INTERLOCK(member)                                                               \
    FEATURE(VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT,                         \
            FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT, fragmentShaderShadingRateInterlock, \
            "VK_EXT_fragment_shader_interlock", 0, member)

static const struct {
    SpvCapability capability;
    requirement needs;
} capability_needs[] = {
    {SpvCapabilityGeometry, BASIC(geometryShader)},
    {SpvCapabilityFloat64, BASIC(shaderFloat64)},
    {SpvCapabilityInt64, BASIC(shaderInt64)},
    {SpvCapabilityInt16, BASIC(shaderInt16)},
    {SpvCapabilityImageGatherExtended, BASIC(shaderImageGatherExtended)},
    {SpvCapabilityStorageImageMultisample, BASIC(shaderStorageImageMultisample)},
    {SpvCapabilityClipDistance, BASIC(shaderClipDistance)},
    {SpvCapabilityCullDistance, BASIC(shaderCullDistance)},
    {SpvCapabilityImageCubeArray, BASIC(imageCubeArray)},
    {SpvCapabilitySampledCubeArray, BASIC(imageCubeArray)},
    {SpvCapabilitySampleRateShading, BASIC(sampleRateShading)},
    {SpvCapabilityInterpolationFunction, BASIC(sampleRateShading)},
    {SpvCapabilitySparseResidency, BASIC(shaderResourceResidency)},
    {SpvCapabilityMinLod, BASIC(shaderResourceMinLod)},
    {SpvCapabilityMultiViewport, BASIC(multiViewport)},
    {SpvCapabilityStorageImageReadWithoutFormat, BASIC(shaderStorageImageReadWithoutFormat)},
    {SpvCapabilityStorageImageWriteWithoutFormat, BASIC(shaderStorageImageWriteWithoutFormat)},
    {SpvCapabilityMultiView, MULTIVIEW},
    {SpvCapabilityStorageBuffer16BitAccess, STORAGE_16(storageBuffer16BitAccess)},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess,
     STORAGE_16(uniformAndStorageBuffer16BitAccess)},
    {SpvCapabilityStoragePushConstant16, STORAGE_16(storagePushConstant16)},
    {SpvCapabilityStorageInputOutput16, STORAGE_16(storageInputOutput16)},
    {SpvCapabilityStorageBuffer8BitAccess, STORAGE_8(storageBuffer8BitAccess)},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, STORAGE_8(uniformAndStorageBuffer8BitAccess)},
    {SpvCapabilityStoragePushConstant8, STORAGE_8(storagePushConstant8)},
    {SpvCapabilityFloat16, SMALL_TYPES(shaderFloat16)},
    {SpvCapabilityInt8, SMALL_TYPES(shaderInt8)},
    {SpvCapabilityRuntimeDescriptorArray, INDEXING(runtimeDescriptorArray)},
    {SpvCapabilityShaderNonUniform, EXTENSION("VK_EXT_descriptor_indexing", VK_API_VERSION_1_2)},
    {SpvCapabilitySampledImageArrayNonUniformIndexing,
     INDEXING(shaderSampledImageArrayNonUniformIndexing)},
    {SpvCapabilityStorageImageArrayNonUniformIndexing,
     INDEXING(shaderStorageImageArrayNonUniformIndexing)},
    {SpvCapabilityUniformBufferArrayNonUniformIndexing,
     INDEXING(shaderUniformBufferArrayNonUniformIndexing)},
    {SpvCapabilityStorageBufferArrayNonUniformIndexing,
     INDEXING(shaderStorageBufferArrayNonUniformIndexing)},
    {SpvCapabilityDrawParameters,
     FEATURE(VkPhysicalDeviceShaderDrawParametersFeatures, SHADER_DRAW_PARAMETERS_FEATURES,
             shaderDrawParameters, "", 0, shaderDrawParameters)},
    {SpvCapabilityInt64Atomics,
     FEATURE(VkPhysicalDeviceShaderAtomicInt64Features, SHADER_ATOMIC_INT64_FEATURES,
             shaderSharedInt64Atomics, "VK_KHR_shader_atomic_int64", VK_API_VERSION_1_2,
             shaderBufferInt64Atomics)},
    {SpvCapabilityPhysicalStorageBufferAddresses, DEVICE_ADDRESS},
    {SpvCapabilityVulkanMemoryModel,
     FEATURE(VkPhysicalDeviceVulkanMemoryModelFeatures, VULKAN_MEMORY_MODEL_FEATURES,
             vulkanMemoryModelAvailabilityVisibilityChains, "VK_KHR_vulkan_memory_model",
             VK_API_VERSION_1_2, vulkanMemoryModel)},
    {SpvCapabilityDemoteToHelperInvocation,
     FEATURE(VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures,
             SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES, shaderDemoteToHelperInvocation,
             "VK_EXT_shader_demote_to_helper_invocation", VK_API_VERSION_1_3,
             shaderDemoteToHelperInvocation)},
    {SpvCapabilityRayQueryKHR, FEATURE(VkPhysicalDeviceRayQueryFeaturesKHR, RAY_QUERY_FEATURES_KHR,
                                       rayQuery, "VK_KHR_ray_query", 0, rayQuery)},
    {SpvCapabilityRayQueryKHR,
     FEATURE(VkPhysicalDeviceAccelerationStructureFeaturesKHR, ACCELERATION_STRUCTURE_FEATURES_KHR,
             descriptorBindingAccelerationStructureUpdateAfterBind, "VK_KHR_acceleration_structure",
             0, accelerationStructure)},
    {SpvCapabilityRayQueryKHR, EXTENSION("VK_KHR_deferred_host_operations", 0)},
    {SpvCapabilityRayQueryKHR, DEVICE_ADDRESS},
    {SpvCapabilityFragmentBarycentricKHR,
     FEATURE(VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR,
             FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR, fragmentShaderBarycentric,
             "VK_KHR_fragment_shader_barycentric", 0, fragmentShaderBarycentric)},
    {SpvCapabilityFragmentShaderPixelInterlockEXT, INTERLOCK(fragmentShaderPixelInterlock)},
    {SpvCapabilityFragmentShaderSampleInterlockEXT, INTERLOCK(fragmentShaderSampleInterlock)},
    {SpvCapabilityShaderViewportIndexLayerEXT, EXTENSION("VK_EXT_shader_viewport_index_layer", 0)},
    {SpvCapabilityStencilExportEXT, EXTENSION("VK_EXT_shader_stencil_export", 0)},
    {SpvCapabilitySubgroupBallotKHR, EXTENSION("VK_EXT_shader_subgroup_ballot", 0)},
    {SpvCapabilitySubgroupVoteKHR, EXTENSION("VK_EXT_shader_subgroup_vote", 0)},
};

static void require(tw_tables *tables, requirement needs) {
    tw_packed_requirement record = {
        0, 0, needs.core_version, needs.structure, needs.member, needs.member_count};
    record.name = tw_put_string(tables, needs.name);
    record.extension = tw_put_string(tables, needs.extension);
    tw_put_shared(tables, TW_PACKED_REQUIREMENTS, &record, 1);
}

static void require_for_shaders(tw_tables *tables, const tw_build *build) {
    for (uint32_t i = 0; i < build->capabilities.count; i++)
        for (size_t row = 0; row < TW_COUNT(capability_needs); row++)
            if (capability_needs[row].capability == build->capabilities.items[i])
                require(tables, capability_needs[row].needs);
    for (uint32_t i = 0; i < build->extensions.count; i++)
        if (!strcmp(build->extensions.items[i], "SPV_KHR_non_semantic_info"))
            require(tables,
                    (requirement)EXTENSION("VK_KHR_shader_non_semantic_info", VK_API_VERSION_1_3));
    if (build->storing_stages & VK_SHADER_STAGE_VERTEX_BIT)
        require(tables, (requirement)BASIC(vertexPipelineStoresAndAtomics));
    if (build->storing_stages & VK_SHADER_STAGE_FRAGMENT_BIT)
        require(tables, (requirement)BASIC(fragmentStoresAndAtomics));
}

// A variant that writes only some of its pass's colour attachments has the others masked.
static bool masks_some_colors(const tw_build *build, const tw_plan_pass *pass, tw_indices sets) {
    uint32_t all = (1u << pass->interface.outputs.count) - 1;
    for (uint32_t s = 0; s < sets.count; s++) {
        const tw_variant_set *set = &build->sets.items[sets.items[s]];
        for (uint32_t i = 0; i < set->variants.count; i++) {
            uint32_t written = set->variants.items[i].color_outputs & all;
            if (written && written != all)
                return true;
        }
    }
    return false;
}

static void require_for_step(tw_tables *tables, const tw_build *build, const tw_step *step,
                             const tw_indices *sets_of_pass) {
    if (step->views > 1)
        require(tables, (requirement)MULTIVIEW);
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        if (step->subpasses.items[i].depth_resolve.attachment != TW_NONE) {
            require(tables,
                    (requirement)EXTENSION("VK_KHR_create_renderpass2", VK_API_VERSION_1_2));
            require(tables,
                    (requirement)EXTENSION("VK_KHR_depth_stencil_resolve", VK_API_VERSION_1_2));
        }
    }
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        if (masks_some_colors(build, pass, sets_of_pass[pass->index]))
            require(tables, (requirement)BASIC(independentBlend));
        for (uint32_t i = 0; i < pass->interface.bindings.count; i++)
            if (pass->interface.bindings.items[i].view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
                require(tables, (requirement)BASIC(imageCubeArray));
    }
}

// SPIR-V numbers these capabilities in the order of VkSubgroupFeatureFlagBits.
static uint32_t subgroup_operation(uint32_t capability) {
    bool is_one = capability >= SpvCapabilityGroupNonUniform &&
                  capability <= SpvCapabilityGroupNonUniformQuad;
    return is_one ? 1u << (capability - SpvCapabilityGroupNonUniform) : 0;
}

static void find_subgroup_needs(const tw_build *build, tw_packed_summary *summary) {
    static const VkShaderStageFlags stage_bits[] = {
        VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT, VK_SHADER_STAGE_COMPUTE_BIT};
    const uint32_t capability_opening = tw_spirv_first_word(SpvOpCapability, 2);
    for (uint32_t m = 0; m < build->modules.count; m++) {
        const tw_module *module = &build->modules.items[m];
        for (uint32_t i = TW_SPIRV_HEADER_WORDS;
             i + 1 < module->word_count && module->words[i] == capability_opening; i += 2) {
            uint32_t operation = subgroup_operation(module->words[i + 1]);
            summary->subgroup_operations |= operation;
            summary->subgroup_stages |= operation ? stage_bits[module->stage] : 0;
        }
    }
}

void tw_put_summary(tw_tables *tables, const tw_program *program, const tw_requests *requests) {
    const tw_description *description = program->description;
    tw_packed_summary summary = {
        .platform = tw_put_string(tables, description->platform->name),
        .tiler = tw_platform_has_tag(description->platform, "tiler"),
        .vulkan_version = description->platform->vulkan_version,
        .extent = {program->extent[0], program->extent[1]},
        .share_memory = program->schedule != TW_SCHEDULE_NAIVE,
        .object_count = program->object_count,
        .pass_set = description->frames.items[0].pass_set,
    };
    find_subgroup_needs(requests->build, &summary);
    tw_put(tables, TW_PACKED_SUMMARY, &summary);

    require_for_shaders(tables, requests->build);
    for (uint32_t p = 0; p < description->frames.count; p++)
        for (uint32_t i = 0; i < program->plans[p].steps.count; i++)
            require_for_step(tables, requests->build, &program->plans[p].steps.items[i],
                             requests->of_pass[p]);
}
