// Checking that a device can run a pack, and choosing how to use it.
#include "runtime/device/open.h"

#include "runtime/device/features.h"
#include "runtime/device/local_read.h"
#include "runtime/device/rate_maps.h"
#include "runtime/device/support.h"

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
    case TW_BACKEND_LOCAL_READ:
        device->dynamic_rendering = true;
        if (desc->device_info && !enabled)
            return tw_rt_fail(&device->host, TW_RT_FEATURE_OFF,
                              "dynamicRendering or synchronization2");
        return desc->backend == TW_BACKEND_LOCAL_READ
                   ? tw_rt_open_local_read(device, desc->device_info)
                   : TW_RESULT_OK;
    default:
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "`backend` is not a tw_backend");
    }
}

// Without `device_info`, a feature is taken to be on if the pack can use it and the device has it.
static bool is_on(const tw_rt_device *device, const tw_graph_desc *desc, uint32_t structure) {
    return desc->device_info ? tw_rt_has_feature(&device->enabled, structure, 0)
                             : tw_rt_offers_feature(&device->adapter, structure, 0);
}

static void note_addresses(tw_rt_device *device, const tw_graph_desc *desc) {
    if (!is_on(device, desc, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES))
        return;
    device->GetBufferDeviceAddress = (PFN_vkGetBufferDeviceAddress)tw_rt_find_on_device(
        device, device->adapter.version >= VK_API_VERSION_1_2 ? "vkGetBufferDeviceAddress"
                                                              : "vkGetBufferDeviceAddressKHR");
    device->acceleration_structures =
        is_on(device, desc, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR);
}

static bool has_extension(const tw_rt_device *device, const tw_graph_desc *desc, const char *name) {
    return desc->device_info ? tw_rt_has_extension(&device->enabled, name)
                             : tw_rt_offers_extension(&device->adapter, name);
}

static void note_stages(tw_rt_device *device, const tw_graph_desc *desc) {
    if (!has_extension(device, desc, VK_EXT_MESH_SHADER_EXTENSION_NAME))
        device->unknown_stages |= VK_SHADER_STAGE_TASK_BIT_EXT | VK_SHADER_STAGE_MESH_BIT_EXT;
    if (!has_extension(device, desc, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME))
        device->unknown_stages |=
            VK_SHADER_STAGE_RAYGEN_BIT_KHR | VK_SHADER_STAGE_MISS_BIT_KHR |
            VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR | VK_SHADER_STAGE_ANY_HIT_BIT_KHR |
            VK_SHADER_STAGE_INTERSECTION_BIT_KHR | VK_SHADER_STAGE_CALLABLE_BIT_KHR;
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

static bool has_queue_in(const VkDeviceCreateInfo *info, uint32_t family) {
    for (uint32_t i = 0; info && i < info->queueCreateInfoCount; i++) {
        if (info->pQueueCreateInfos[i].queueFamilyIndex == family)
            return true;
    }
    return !info;
}

static uint32_t find_drawing_family(const tw_adapter_desc *adapter,
                                    const VkDeviceCreateInfo *info) {
    const PFN_vkGetPhysicalDeviceQueueFamilyProperties list =
        (PFN_vkGetPhysicalDeviceQueueFamilyProperties)tw_rt_find_on_instance(
            adapter, "vkGetPhysicalDeviceQueueFamilyProperties");
    VkQueueFamilyProperties families[16];
    uint32_t count = list ? TW_RT_COUNT(families) : 0;
    if (list)
        list(adapter->physical_device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT && has_queue_in(info, i))
            return i;
    }
    return VK_QUEUE_FAMILY_IGNORED;
}

// Only a pack with `secondary` passes needs these, but a reload may bring one.
static void note_secondaries(tw_rt_device *device, const tw_graph_desc *desc,
                             const tw_adapter_desc *adapter) {
    device->drawing_family = desc->drawing_family ? *desc->drawing_family
                             : device->has_async_queue
                                 ? device->families[TW_QUEUE_MAIN]
                                 : find_drawing_family(adapter, desc->device_info);
    if (tw_rt_load_functions(NULL, (char *)device + offsetof(tw_rt_device, CreateCommandPool),
                             TW_RT_SECONDARY_FUNCTIONS(TW_RT_FUNCTION_NAME), tw_rt_find_on_device,
                             device) != TW_RESULT_OK)
        device->drawing_family = VK_QUEUE_FAMILY_IGNORED;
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
    device->user = desc->memory_user ? desc->memory_user : desc->user;

    TW_RT_TRY(tw_rt_check_version(host, desc->pack, &device->adapter));
    TW_RT_TRY(tw_rt_note_enabled(host, desc->device_info, &device->enabled));
    TW_RT_TRY(choose_backend(device, desc));
    note_optional_features(device, desc);
    note_addresses(device, desc);
    note_stages(device, desc);
    device->rate_maps = tw_rt_enabled_rate_maps(&device->adapter, &device->enabled);
    note_secondaries(device, desc, &adapter);
    return tw_rt_load_device_functions(device, &adapter, desc->flags & TW_GRAPH_LABELS);
}
