// Loading a device's functions, and reading what it was created with.
#include "runtime/device.h"

#include <stdio.h>
#include <string.h>

// Where a table of functions keeps one.
typedef struct function_slot {
    const char *name;
    size_t offset;
} function_slot;

#define ADAPTER_SLOT(name) {"vk" #name, offsetof(tw_rt_adapter, name)},
#define DEVICE_SLOT(name) {"vk" #name, offsetof(tw_rt_device, name)},
#define OBJECT_SLOTS(name, type) DEVICE_SLOT(Create##name) DEVICE_SLOT(Destroy##name)

static tw_result store_function(const tw_rt_host *host, void *table, const function_slot *slot,
                                PFN_vkVoidFunction function) {
    memcpy((char *)table + slot->offset, &function, sizeof function);
    return function ? TW_RESULT_OK : tw_rt_fail(host, TW_RT_NO_FUNCTION, slot->name);
}

tw_result tw_rt_open_adapter(const tw_rt_host *host, PFN_vkGetInstanceProcAddr loader,
                             VkInstance instance, VkPhysicalDevice handle, tw_rt_adapter *adapter) {
    static const function_slot slots[] = {TW_RT_INSTANCE_FUNCTIONS(ADAPTER_SLOT)};
    *adapter = (tw_rt_adapter){
        .handle = handle,
        .subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
    };
    if (!loader || !instance || !handle)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "a loader, instance and device are needed");
    for (uint32_t i = 0; i < TW_RT_COUNT(slots); i++)
        TW_RT_TRY(store_function(host, adapter, &slots[i], loader(instance, slots[i].name)));

    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &adapter->subgroups};
    adapter->GetPhysicalDeviceProperties2(handle, &properties);
    adapter->properties = properties.properties;
    adapter->GetPhysicalDeviceMemoryProperties(handle, &adapter->memory);
    return TW_RESULT_OK;
}

// Every struct of features starts like this.
typedef struct feature_header {
    VkStructureType type;
    const struct feature_header *next;
} feature_header;

// A struct of features, and where a core struct repeats its members.
typedef struct promotion {
    VkStructureType own, core;
    size_t offset;
} promotion;

#define PROMOTION(own, major, minor, first)                                        \
    {                                                                              \
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##own##_FEATURES,                        \
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_##major##_##minor##_FEATURES, \
            offsetof(VkPhysicalDeviceVulkan##major##minor##Features, first)        \
    }

static const promotion promotions[] = {
    PROMOTION(16BIT_STORAGE, 1, 1, storageBuffer16BitAccess),
    PROMOTION(MULTIVIEW, 1, 1, multiview),
    PROMOTION(VARIABLE_POINTERS, 1, 1, variablePointersStorageBuffer),
    PROMOTION(SHADER_DRAW_PARAMETERS, 1, 1, shaderDrawParameters),
    PROMOTION(8BIT_STORAGE, 1, 2, storageBuffer8BitAccess),
    PROMOTION(SHADER_ATOMIC_INT64, 1, 2, shaderBufferInt64Atomics),
    PROMOTION(SHADER_FLOAT16_INT8, 1, 2, shaderFloat16),
    PROMOTION(DESCRIPTOR_INDEXING, 1, 2, shaderInputAttachmentArrayDynamicIndexing),
    PROMOTION(SCALAR_BLOCK_LAYOUT, 1, 2, scalarBlockLayout),
    PROMOTION(UNIFORM_BUFFER_STANDARD_LAYOUT, 1, 2, uniformBufferStandardLayout),
    PROMOTION(SHADER_SUBGROUP_EXTENDED_TYPES, 1, 2, shaderSubgroupExtendedTypes),
    PROMOTION(BUFFER_DEVICE_ADDRESS, 1, 2, bufferDeviceAddress),
    PROMOTION(VULKAN_MEMORY_MODEL, 1, 2, vulkanMemoryModel),
    PROMOTION(SHADER_DEMOTE_TO_HELPER_INVOCATION, 1, 3, shaderDemoteToHelperInvocation),
    PROMOTION(SHADER_TERMINATE_INVOCATION, 1, 3, shaderTerminateInvocation),
    PROMOTION(SYNCHRONIZATION_2, 1, 3, synchronization2),
    PROMOTION(DYNAMIC_RENDERING, 1, 3, dynamicRendering),
    PROMOTION(SHADER_INTEGER_DOT_PRODUCT, 1, 3, shaderIntegerDotProduct),
};

VkBool32 *tw_rt_find_feature(const void *chain, VkStructureType structure, uint32_t member) {
    for (const feature_header *link = chain; link; link = link->next) {
        if (link->type == structure)
            return (VkBool32 *)(link + 1) + member;
        for (uint32_t i = 0; i < TW_RT_COUNT(promotions); i++) {
            if (promotions[i].own == structure && promotions[i].core == link->type)
                return (VkBool32 *)((const char *)link + promotions[i].offset) + member;
        }
    }
    return NULL;
}

static bool has_feature(const VkDeviceCreateInfo *info, VkStructureType structure,
                        uint32_t member) {
    if (structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 && info->pEnabledFeatures)
        return ((const VkBool32 *)info->pEnabledFeatures)[member];
    const VkBool32 *feature = tw_rt_find_feature(info->pNext, structure, member);
    return feature && *feature;
}

static bool has_extension(const VkDeviceCreateInfo *info, const char *name) {
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], name) == 0)
            return true;
    }
    return false;
}

static tw_result check_enabled(const tw_rt_device *device, const tw_packed *pack,
                               const VkDeviceCreateInfo *info) {
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; i < pack->requirements.count; i++) {
        const tw_packed_requirement *needed = &pack->requirements.items[i];
        const char *extension = tw_packed_text(pack, needed->extension);
        const bool core = needed->core_version && device->version >= needed->core_version;
        tw_result result = TW_RESULT_OK;
        if (*extension && !core && !has_extension(info, extension))
            result = tw_rt_fail(&device->host, TW_RT_EXTENSION_OFF, extension);
        else if (needed->structure &&
                 !has_feature(info, (VkStructureType)needed->structure, needed->member))
            result =
                tw_rt_fail(&device->host, TW_RT_FEATURE_OFF, tw_packed_text(pack, needed->name));
        first = first ? first : result;
    }
    return first;
}

static tw_result choose_backend(tw_rt_device *device, const tw_graph_desc *desc) {
    const VkDeviceCreateInfo *info = desc->device_info;
    const bool enabled =
        info &&
        has_feature(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, 0) &&
        has_feature(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES, 0);
    switch (desc->backend) {
    case TW_BACKEND_DEFAULT:
        device->dynamic_rendering = enabled && !desc->pack->tables.summary.items->tiler;
        return TW_RESULT_OK;
    case TW_BACKEND_RENDER_PASS:
        return TW_RESULT_OK;
    case TW_BACKEND_DYNAMIC:
        device->dynamic_rendering = true;
        if (info && !enabled)
            return tw_rt_fail(&device->host, TW_RT_FEATURE_OFF,
                              "dynamicRendering or synchronization2");
        return TW_RESULT_OK;
    default:
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "`backend` is not a tw_backend");
    }
}

static void note_optional_features(tw_rt_device *device, const tw_graph_desc *desc) {
    const VkDeviceCreateInfo *info = desc->device_info;
    const uint32_t blend = offsetof(VkPhysicalDeviceFeatures, independentBlend) / sizeof(VkBool32);
    device->independent_blend =
        !info || has_feature(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, blend);
    // Dynamic rendering brings the store op with it.
    device->store_op_none = device->dynamic_rendering;
    const tw_requirements *requirements = &desc->pack->requirements;
    for (uint32_t i = 0; info && i < requirements->optional_extension_count; i++)
        device->store_op_none |= has_extension(info, requirements->optional_extensions[i]);
}

// A function under its core name from `version` on, and under its KHR name before.
static PFN_vkVoidFunction load_promoted(const tw_rt_device *device, const char *name,
                                        uint32_t version) {
    char full[64];
    snprintf(full, sizeof full, "%s%s", name, device->version >= version ? "" : "KHR");
    return device->adapter.GetDeviceProcAddr(device->handle, full);
}

static tw_result load_functions(tw_rt_device *device, const tw_graph_desc *desc) {
    static const function_slot always[] = {TW_RT_PLAIN_OBJECTS(OBJECT_SLOTS)
                                               TW_RT_DEVICE_FUNCTIONS(DEVICE_SLOT)};
    static const function_slot dynamic[] = {DEVICE_SLOT(CmdBeginRendering) DEVICE_SLOT(
        CmdEndRendering) DEVICE_SLOT(CmdPipelineBarrier2)};
    static const function_slot labels[] = {DEVICE_SLOT(CmdBeginDebugUtilsLabelEXT) DEVICE_SLOT(
        CmdEndDebugUtilsLabelEXT) DEVICE_SLOT(SetDebugUtilsObjectNameEXT)};
    const tw_rt_host *host = &device->host;

    for (uint32_t i = 0; i < TW_RT_COUNT(always); i++) {
        PFN_vkVoidFunction found =
            device->adapter.GetDeviceProcAddr(device->handle, always[i].name);
        TW_RT_TRY(store_function(host, device, &always[i], found));
    }
    for (uint32_t i = 0; device->dynamic_rendering && i < TW_RT_COUNT(dynamic); i++) {
        PFN_vkVoidFunction found = load_promoted(device, dynamic[i].name, VK_API_VERSION_1_3);
        TW_RT_TRY(store_function(host, device, &dynamic[i], found));
    }
    for (uint32_t i = 0; desc->flags & TW_GRAPH_LABELS && i < TW_RT_COUNT(labels); i++)
        TW_RT_TRY(
            store_function(host, device, &labels[i], desc->loader(desc->instance, labels[i].name)));
    device->CreateRenderPass2 =
        (PFN_vkCreateRenderPass2)load_promoted(device, "vkCreateRenderPass2", VK_API_VERSION_1_2);
    return TW_RESULT_OK;
}

tw_result tw_rt_open_device(tw_rt_device *device, const tw_graph_desc *desc) {
    const tw_rt_host *host = &device->host;
    TW_RT_TRY(tw_rt_open_adapter(host, desc->loader, desc->instance, desc->physical_device,
                                 &device->adapter));
    device->handle = desc->device;
    device->allocator = host->allocator.pfnAllocation ? &host->allocator : NULL;
    device->pipeline_cache = desc->pipeline_cache;
    device->allocate_memory = desc->allocate_memory;
    device->free_memory = desc->free_memory;
    device->user = desc->user;
    device->version = tw_rt_min(desc->api_version ? desc->api_version : VK_API_VERSION_1_1,
                                device->adapter.properties.apiVersion);

    TW_RT_TRY(tw_rt_check_support(host, desc->pack, &device->adapter, device->version));
    if (desc->device_info)
        TW_RT_TRY(check_enabled(device, &desc->pack->tables, desc->device_info));
    TW_RT_TRY(choose_backend(device, desc));
    note_optional_features(device, desc);
    return load_functions(device, desc);
}
