// What a trial's modules need, against what a device has.
#include "trial.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

typedef struct offer {
    VkPhysicalDevice device;
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceShaderFloat16Int8Features small_types;
    VkPhysicalDeviceProperties2 properties;
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceDriverProperties driver;
} offer;

// Only for the optional ones whose Vulkan extension has the same name after the prefix.
static bool lacks_extension(VkPhysicalDevice device, const char *name) {
    static const char *const optional[] = {"SPV_KHR_ray_",
                                           "SPV_KHR_fragment_shad",
                                           "SPV_EXT_fragment_shader_interlock",
                                           "SPV_KHR_cooperative_matrix",
                                           "SPV_EXT_mesh_shader",
                                           "SPV_NV_"};
    bool lacks = false;
    for (size_t i = 0; i < sizeof optional / sizeof *optional; i++)
        lacks |= strncmp(name, optional[i], strlen(optional[i])) == 0;
    if (!lacks)
        return false;
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL);
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, offered);
    for (uint32_t i = 0; offered && i < count; i++)
        lacks &= strcmp(offered[i].extensionName + strlen("VK"), name + strlen("SPV")) != 0;
    free(offered);
    return lacks;
}

static const char *lacked_capability(const offer *has, uint32_t capability, uint32_t stage) {
    if (capability >= SpvCapabilityGroupNonUniform &&
        capability <= SpvCapabilityGroupNonUniformQuad) {
        if (!(has->subgroups.supportedStages & stage))
            return "subgroup operations in that stage";
        // Vulkan's bits are in the order of SPIR-V's capabilities.
        uint32_t bit = 1u << (capability - SpvCapabilityGroupNonUniform);
        return has->subgroups.supportedOperations & bit ? NULL : "one of its subgroup operations";
    }
    if (capability == SpvCapabilityTessellation && !has->features.features.tessellationShader)
        return "tessellation stages";
    if (stage == VK_SHADER_STAGE_GEOMETRY_BIT && !has->features.features.geometryShader)
        return "geometry stages";
    // Bifrost has it, and PanVK's compiler uses it, though the driver offers it only on Valhall.
    if (capability == SpvCapabilityFloat16 && !has->small_types.shaderFloat16 &&
        has->driver.driverID != VK_DRIVER_ID_MESA_PANVK)
        return "16-bit arithmetic";
    if (capability == SpvCapabilityFloat64 && !has->features.features.shaderFloat64)
        return "64-bit floats";
    if (capability == SpvCapabilityInt64 && !has->features.features.shaderInt64)
        return "64-bit integers";
    return NULL;
}

static const char *lacked_by_module(const offer *has, const uint32_t *words, uint32_t count,
                                    uint32_t stage) {
    const char *lacked = NULL;
    for (uint32_t at = TW_TRIAL_HEADER_WORDS; at + 1 < count && !lacked; at += words[at] >> 16) {
        uint32_t opcode = words[at] & SpvOpCodeMask;
        if (opcode == SpvOpCapability)
            lacked = lacked_capability(has, words[at + 1], stage);
        else if (opcode != SpvOpExtension)
            break;
        else if (lacks_extension(has->device, (const char *)&words[at + 1]))
            lacked = (const char *)&words[at + 1];
    }
    return lacked;
}

const char *tw_trial_lacks(VkPhysicalDevice physical_device, const tw_trial *trial) {
    offer has = {physical_device};
    has.features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    has.features.pNext = &has.small_types;
    has.small_types.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES;
    has.properties.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
    has.properties.pNext = &has.subgroups;
    has.subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES;
    has.subgroups.pNext = &has.driver;
    has.driver.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES;
    vkGetPhysicalDeviceFeatures2(physical_device, &has.features);
    vkGetPhysicalDeviceProperties2(physical_device, &has.properties);

    const VkPhysicalDeviceLimits *limits = &has.properties.properties.limits;
    if (trial->set_count > limits->maxBoundDescriptorSets)
        return "that many descriptor sets";
    if (trial->color_count > limits->maxColorAttachments)
        return "that many colour attachments";
    const char *lacked = NULL;
    for (uint32_t i = 0; i < trial->stage_count && !lacked; i++)
        lacked = lacked_by_module(&has, trial->words + trial->modules[i].first,
                                  trial->modules[i].count, trial->stages[i]);
    return lacked;
}
