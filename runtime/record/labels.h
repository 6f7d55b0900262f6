// Labels for debuggers, under TW_GRAPH_LABELS.
#ifndef TW_RUNTIME_RECORD_LABELS_H
#define TW_RUNTIME_RECORD_LABELS_H

#include "runtime/device/device.h"

static inline void tw_rt_begin_label(const tw_rt_device *device, VkCommandBuffer commands,
                                     const char *name) {
    if (!device->CmdBeginDebugUtilsLabelEXT)
        return;
    const VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, name};
    device->CmdBeginDebugUtilsLabelEXT(commands, &label);
}

static inline void tw_rt_end_label(const tw_rt_device *device, VkCommandBuffer commands) {
    if (device->CmdEndDebugUtilsLabelEXT)
        device->CmdEndDebugUtilsLabelEXT(commands);
}

#endif
