#include "runtime/device/local_read.h"

#include "runtime/device/features.h"

bool tw_rt_offers_local_read(const tw_rt_adapter *adapter) {
    return (adapter->version >= TW_VK_VERSION_1_4 ||
            tw_rt_offers_extension(adapter, TW_VK_LOCAL_READ_EXTENSION)) &&
           tw_rt_offers_feature(adapter, TW_VK_LOCAL_READ_FEATURES, 0);
}

VkBool32 *tw_rt_find_local_read(const VkDeviceCreateInfo *info) {
    tw_rt_feature_header *own = tw_rt_find_link(info, TW_VK_LOCAL_READ_FEATURES),
                         *core = tw_rt_find_link(info, TW_VK_1_4_FEATURES);
    if (own)
        return (VkBool32 *)(own + 1);
    return core ? (VkBool32 *)(core + 1) + TW_VK_1_4_LOCAL_READ : NULL;
}

static tw_result check_enabled(const tw_rt_device *device, const VkDeviceCreateInfo *info) {
    const tw_rt_adapter *adapter = &device->adapter;
    if (!tw_rt_offers_local_read(adapter))
        return tw_rt_fail(&device->host, TW_RT_NO_FEATURE, adapter->properties.deviceName,
                          TW_RT_LOCAL_READ_NAME);
    if (!info)
        return TW_RESULT_OK;
    const VkBool32 *feature = tw_rt_find_local_read(info);
    if (!feature || !*feature)
        return tw_rt_fail(&device->host, TW_RT_FEATURE_OFF, TW_RT_LOCAL_READ_NAME);
    if (adapter->version < TW_VK_VERSION_1_4 &&
        !tw_rt_has_extension(&device->enabled, TW_VK_LOCAL_READ_EXTENSION))
        return tw_rt_fail(&device->host, TW_RT_EXTENSION_OFF, TW_VK_LOCAL_READ_EXTENSION);
    return TW_RESULT_OK;
}

#define FUNCTION_NAMES(suffix)                         \
    "vkCmdSetRenderingAttachmentLocations" suffix "\0" \
    "vkCmdSetRenderingInputAttachmentIndices" suffix "\0"

tw_result tw_rt_open_local_read(tw_rt_device *device, const VkDeviceCreateInfo *info) {
    TW_RT_TRY(check_enabled(device, info));
    const bool is_core = device->adapter.version >= TW_VK_VERSION_1_4;
    // The extension reads every kind of attachment, and Vulkan 1.4 lets a device leave some out.
    tw_vk_1_4_properties core = {TW_VK_1_4_PROPERTIES, .reads_depth_stencil = !is_core,
                                 .reads_multisampled = !is_core};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              &core};
    if (is_core)
        device->adapter.GetPhysicalDeviceProperties2(device->adapter.handle, &properties);
    device->local_read =
        (tw_rt_local_read){true, core.reads_depth_stencil, core.reads_multisampled};
    return tw_rt_load_functions(
        &device->host, (char *)&device->local_read + offsetof(tw_rt_local_read, set_locations),
        is_core ? FUNCTION_NAMES("") : FUNCTION_NAMES("KHR"), tw_rt_find_on_device, device);
}
