// Which features and extensions a tw_gpu's device is created with.
#ifndef TW_TOOLS_GPU_FEATURES_H
#define TW_TOOLS_GPU_FEATURES_H

#include "tools/gpu/gpu.h"

// Fills in `device_info` and the fields that go with it. `pack` may be NULL. A device that lacks
// what the pack needs is reported through the pack's callback.
bool tw_gpu_describe_device(tw_gpu *gpu, const tw_pack *pack);

#endif
