// Loading a device's functions, and closing it.
#include "runtime/device/device.h"

#define OBJECT_NAMES(name, type) \
    TW_RT_FUNCTION_NAME(Create##name) TW_RT_FUNCTION_NAME(Destroy##name)

PFN_vkVoidFunction tw_rt_find_on_device(const void *source, const char *name) {
    const tw_rt_device *device = source;
    return device->adapter.GetDeviceProcAddr(device->handle, name);
}

#define RUN_FROM(member) ((char *)device + offsetof(tw_rt_device, member))
#define EXTENSION_NAME(name) TW_RT_FUNCTION_NAME(name##KHR)

tw_result tw_rt_load_device_functions(tw_rt_device *device, const tw_adapter_desc *adapter,
                                      bool labels) {
    const tw_rt_host *host = &device->host;
    const uint32_t version = device->adapter.version;
    TW_RT_TRY(tw_rt_load_functions(host, RUN_FROM(CreateBuffer),
                                   TW_RT_PLAIN_OBJECTS(OBJECT_NAMES)
                                       TW_RT_DEVICE_FUNCTIONS(TW_RT_FUNCTION_NAME),
                                   tw_rt_find_on_device, device));
    if (device->dynamic_rendering)
        TW_RT_TRY(tw_rt_load_functions(host, RUN_FROM(CmdBeginRendering),
                                       version >= VK_API_VERSION_1_3
                                           ? TW_RT_DYNAMIC_FUNCTIONS(TW_RT_FUNCTION_NAME)
                                           : TW_RT_DYNAMIC_FUNCTIONS(EXTENSION_NAME),
                                       tw_rt_find_on_device, device));
    if (labels)
        TW_RT_TRY(tw_rt_load_functions(host, RUN_FROM(CmdBeginDebugUtilsLabelEXT),
                                       TW_RT_LABEL_FUNCTIONS(TW_RT_FUNCTION_NAME),
                                       tw_rt_find_on_instance, adapter));
    device->CreateRenderPass2 = (PFN_vkCreateRenderPass2)tw_rt_find_on_device(
        device, version >= VK_API_VERSION_1_2 ? "vkCreateRenderPass2" : "vkCreateRenderPass2KHR");
    return TW_RESULT_OK;
}

void tw_rt_close_device(tw_rt_device *device) {
    tw_rt_free(&device->host, device->enabled.extensions);
    tw_rt_close_adapter(&device->host, &device->adapter);
}
