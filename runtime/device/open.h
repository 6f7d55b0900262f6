// Opening a graph's device.
#ifndef TW_RUNTIME_DEVICE_OPEN_H
#define TW_RUNTIME_DEVICE_OPEN_H

#include "runtime/device/device.h"

// Fills in all but `host` and `lock`, and checks that what the pack needs is switched on.
// Close it whether or not it opens.
tw_result tw_rt_open_device(tw_rt_device *device, const tw_graph_desc *desc);

#endif
