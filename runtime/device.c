// Loading a device's functions, and choosing how to use it.
#include "runtime/device.h"

#include <string.h>

// Functions are loaded in runs: members that follow each other, and their names in one string.
// A table of pointers to the names would cost the library 3 KiB in relocations.
#define NAME(name) "vk" #name "\0"
#define OBJECT_NAMES(name, type) NAME(Create##name) NAME(Destroy##name)

typedef PFN_vkVoidFunction finder(const void *source, const char *name);

static tw_result load_run(const tw_rt_host *host, void *first_member, const char *names,
                          finder *find, const void *source) {
    for (char *member = first_member; *names; names += strlen(names) + 1) {
        const PFN_vkVoidFunction function = find(source, names);
        if (!function)
            return tw_rt_fail(host, TW_RT_NO_FUNCTION, names);
        memcpy(member, &function, sizeof function);
        member += sizeof function;
    }
    return TW_RESULT_OK;
}

static PFN_vkVoidFunction find_on_instance(const void *source, const char *name) {
    const tw_adapter_desc *desc = source;
    return desc->loader(desc->instance, name);
}

static PFN_vkVoidFunction find_on_device(const void *source, const char *name) {
    const tw_rt_device *device = source;
    return device->adapter.GetDeviceProcAddr(device->handle, name);
}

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
    TW_RT_TRY(load_run(
        host, (char *)adapter + offsetof(tw_rt_adapter, EnumerateDeviceExtensionProperties),
        TW_RT_INSTANCE_FUNCTIONS(NAME), find_on_instance, &desc));

    adapter->handle = desc.physical_device;
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &adapter->subgroups};
    adapter->GetPhysicalDeviceProperties2(adapter->handle, &properties);
    adapter->properties = properties.properties;
    adapter->version = tw_rt_min(desc.api_version ? desc.api_version : VK_API_VERSION_1_1,
                                 adapter->properties.apiVersion);
    adapter->GetPhysicalDeviceMemoryProperties(adapter->handle, &adapter->memory);
    return list_extensions(host, adapter);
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

static tw_result choose_backend(tw_rt_device *device, const tw_graph_desc *desc) {
    const bool enabled = tw_rt_has_feature(&device->enabled, TW_RT_DYNAMIC_RENDERING, 0) &&
                         tw_rt_has_feature(&device->enabled, TW_RT_SYNCHRONIZATION_2, 0);
    switch (desc->backend) {
    case TW_BACKEND_DEFAULT:
        device->dynamic_rendering = enabled && !desc->pack->tables.summary.items->tiler;
        return TW_RESULT_OK;
    case TW_BACKEND_RENDER_PASS:
        return TW_RESULT_OK;
    case TW_BACKEND_DYNAMIC:
        device->dynamic_rendering = true;
        if (desc->device_info && !enabled)
            return tw_rt_fail(&device->host, TW_RT_FEATURE_OFF,
                              "dynamicRendering or synchronization2");
        return TW_RESULT_OK;
    default:
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "`backend` is not a tw_backend");
    }
}

static void note_optional_features(tw_rt_device *device, const tw_graph_desc *desc) {
    device->independent_blend =
        !desc->device_info ||
        tw_rt_has_feature(&device->enabled, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                          TW_RT_INDEPENDENT_BLEND);
    // Dynamic rendering brings the store op with it.
    device->store_op_none = device->dynamic_rendering;
    const tw_requirements *requirements = &desc->pack->requirements;
    for (uint32_t i = 0; i < requirements->optional_extension_count; i++)
        device->store_op_none |=
            tw_rt_has_extension(&device->enabled, requirements->optional_extensions[i]);
}

#define RUN_FROM(member) ((char *)device + offsetof(tw_rt_device, member))
#define EXTENSION_NAME(name) NAME(name##KHR)

static tw_result load_functions(tw_rt_device *device, const tw_adapter_desc *adapter, bool labels) {
    const tw_rt_host *host = &device->host;
    const uint32_t version = device->adapter.version;
    TW_RT_TRY(load_run(host, RUN_FROM(CreateBuffer),
                       TW_RT_PLAIN_OBJECTS(OBJECT_NAMES) TW_RT_DEVICE_FUNCTIONS(NAME),
                       find_on_device, device));
    if (device->dynamic_rendering)
        TW_RT_TRY(load_run(host, RUN_FROM(CmdBeginRendering),
                           version >= VK_API_VERSION_1_3 ? TW_RT_DYNAMIC_FUNCTIONS(NAME)
                                                         : TW_RT_DYNAMIC_FUNCTIONS(EXTENSION_NAME),
                           find_on_device, device));
    if (labels)
        TW_RT_TRY(load_run(host, RUN_FROM(CmdBeginDebugUtilsLabelEXT), TW_RT_LABEL_FUNCTIONS(NAME),
                           find_on_instance, adapter));
    device->CreateRenderPass2 = (PFN_vkCreateRenderPass2)find_on_device(
        device, version >= VK_API_VERSION_1_2 ? "vkCreateRenderPass2" : "vkCreateRenderPass2KHR");
    return TW_RESULT_OK;
}

tw_result tw_rt_open_device(tw_rt_device *device, const tw_graph_desc *desc) {
    const tw_rt_host *host = &device->host;
    const tw_adapter_desc adapter = {sizeof adapter, desc->loader, desc->instance,
                                     desc->physical_device, desc->api_version};
    TW_RT_TRY(tw_rt_open_adapter(host, &adapter, &device->adapter));
    device->handle = desc->device;
    device->allocator = host->allocator.pfnAllocation ? &host->allocator : NULL;
    device->pipeline_cache = desc->pipeline_cache;
    device->allocate_memory = desc->allocate_memory;
    device->free_memory = desc->free_memory;
    device->user = desc->user;

    TW_RT_TRY(tw_rt_check_support(host, desc->pack, &device->adapter));
    TW_RT_TRY(tw_rt_note_enabled(host, desc->device_info, &device->enabled));
    TW_RT_TRY(tw_rt_check_enabled(device, &desc->pack->tables));
    TW_RT_TRY(choose_backend(device, desc));
    note_optional_features(device, desc);
    return load_functions(device, &adapter, desc->flags & TW_GRAPH_LABELS);
}

void tw_rt_close_device(tw_rt_device *device) {
    tw_rt_free(&device->host, device->enabled.extensions);
    tw_rt_close_adapter(&device->host, &device->adapter);
}
