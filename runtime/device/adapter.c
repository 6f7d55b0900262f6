// Asking a physical device what it offers.
#include "runtime/device/adapter.h"

#include <string.h>

static tw_result list_extensions(const tw_rt_host *host, tw_rt_adapter *adapter) {
    uint32_t *count = &adapter->extension_count;
    VkResult result =
        adapter->EnumerateDeviceExtensionProperties(adapter->handle, NULL, count, NULL);
    if (result == VK_SUCCESS) {
        adapter->extensions = tw_rt_allocate(host, *count, sizeof *adapter->extensions);
        if (!adapter->extensions)
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        result = adapter->EnumerateDeviceExtensionProperties(adapter->handle, NULL, count,
                                                             adapter->extensions);
    }
    return tw_rt_check(host, result, "vkEnumerateDeviceExtensionProperties",
                       adapter->properties.deviceName);
}

tw_result tw_rt_open_adapter(const tw_rt_host *host, const tw_adapter_desc *given,
                             tw_rt_adapter *adapter) {
    *adapter =
        (tw_rt_adapter){.subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    tw_adapter_desc desc;
    TW_RT_TRY(tw_rt_read_struct(host, &desc, sizeof desc, given, "tw_adapter_desc"));
    if (!desc.loader || !desc.instance || !desc.physical_device)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT,
                          "`loader`, `instance` and `physical_device` are needed");
    TW_RT_TRY(tw_rt_load_functions(
        host, (char *)adapter + offsetof(tw_rt_adapter, EnumerateDeviceExtensionProperties),
        TW_RT_INSTANCE_FUNCTIONS(TW_RT_FUNCTION_NAME), tw_rt_find_on_instance, &desc));

    adapter->handle = desc.physical_device;
    adapter->backend = desc.backend;
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &adapter->subgroups};
    adapter->GetPhysicalDeviceProperties2(adapter->handle, &properties);
    adapter->properties = properties.properties;
    adapter->version = tw_rt_min(desc.api_version ? desc.api_version : VK_API_VERSION_1_1,
                                 adapter->properties.apiVersion);
    adapter->GetPhysicalDeviceMemoryProperties(adapter->handle, &adapter->memory);
    TW_RT_TRY(list_extensions(host, adapter));
    if (tw_rt_offers_extension(adapter, VK_EXT_MESH_SHADER_EXTENSION_NAME)) {
        adapter->mesh.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_PROPERTIES_EXT;
        properties.pNext = &adapter->mesh;
        adapter->GetPhysicalDeviceProperties2(adapter->handle, &properties);
    }
    return TW_RESULT_OK;
}

void tw_rt_close_adapter(const tw_rt_host *host, tw_rt_adapter *adapter) {
    tw_rt_free(host, adapter->extensions);
}

bool tw_rt_offers_extension(const tw_rt_adapter *adapter, const char *name) {
    for (uint32_t i = 0; i < adapter->extension_count; i++) {
        if (strcmp(adapter->extensions[i].extensionName, name) == 0)
            return true;
    }
    return false;
}

bool tw_rt_offers_feature(const tw_rt_adapter *adapter, uint32_t structure, uint32_t member) {
    struct {
        VkStructureType type;
        void *next;
        VkBool32 members[TW_RT_MAX_FEATURE_MEMBERS];
    } own = {(VkStructureType)structure};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    if (own.type != features.sType)
        features.pNext = &own;
    adapter->GetPhysicalDeviceFeatures2(adapter->handle, &features);
    if (!features.pNext)
        memcpy(own.members, &features.features, sizeof features.features);
    return own.members[member];
}

tw_result tw_rt_check_limit(const tw_rt_host *listener, const char *name, uint64_t needed,
                            const char *limit, uint32_t most) {
    if (needed <= most)
        return TW_RESULT_OK;
    return tw_rt_fail(listener, TW_RT_OVER_LIMIT_64, name, (unsigned long long)needed, limit, most);
}
