// Dynamic rendering's local read, from its extension or from Vulkan 1.4.
#ifndef TW_RUNTIME_DEVICE_LOCAL_READ_H
#define TW_RUNTIME_DEVICE_LOCAL_READ_H

#include "runtime/device/device.h"

#define TW_RT_LOCAL_READ_NAME "dynamicRenderingLocalRead"

bool tw_rt_offers_local_read(const tw_rt_adapter *adapter);

// The feature's member, in whichever struct of the chain has it; or NULL.
VkBool32 *tw_rt_find_local_read(const VkDeviceCreateInfo *info);

// Fills in the device's `local_read`. Without `info`, what the device offers is taken to be on.
tw_result tw_rt_open_local_read(tw_rt_device *device, const VkDeviceCreateInfo *info);

#endif
