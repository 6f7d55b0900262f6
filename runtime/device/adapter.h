// A physical device: its properties, extensions, features and limits.
#ifndef TW_RUNTIME_DEVICE_ADAPTER_H
#define TW_RUNTIME_DEVICE_ADAPTER_H

#include "runtime/device/functions.h"

typedef struct tw_rt_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceMeshShaderPropertiesEXT mesh; // zeros without the extension
    VkPhysicalDeviceMemoryProperties memory;
    tw_backend backend; // that the application has named for it
    uint32_t version;   // that both the instance and the device have
    VkExtensionProperties *extensions;
    uint32_t extension_count;
    TW_RT_INSTANCE_FUNCTIONS(TW_RT_FUNCTION)
} tw_rt_adapter;

#define TW_RT_MAX_FEATURE_MEMBERS 64

#define TW_RT_CHECK_LIMIT(listener, adapter, name, needed, limit) \
    tw_rt_check_limit(listener, name, needed, #limit, (adapter)->properties.limits.limit)

// Close it whether or not it opens.
tw_result tw_rt_open_adapter(const tw_rt_host *host, const tw_adapter_desc *given,
                             tw_rt_adapter *adapter);

void tw_rt_close_adapter(const tw_rt_host *host, tw_rt_adapter *adapter);
bool tw_rt_offers_extension(const tw_rt_adapter *adapter, const char *name);
bool tw_rt_offers_feature(const tw_rt_adapter *adapter, uint32_t structure, uint32_t member);

// Reports to `listener` if what is called `name` needs more than one of a device's limits allows.
tw_result tw_rt_check_limit(const tw_rt_host *listener, const char *name, uint64_t needed,
                            const char *limit, uint32_t most);

#endif
