// Which extensions a device offers, and which are on. gpu.h declares what other folders may ask.
#ifndef TW_TOOLS_GPU_EXTENSIONS_H
#define TW_TOOLS_GPU_EXTENSIONS_H

#include "tools/gpu/gpu.h"

bool tw_gpu_lists_extension(const VkExtensionProperties *list, uint32_t count, const char *name);

#endif
