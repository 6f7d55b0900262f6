// The flag that gives `resizable` buffers and imports their sizes.
#ifndef TW_TOOLS_RUN_SIZES_H
#define TW_TOOLS_RUN_SIZES_H

#include "tools/run/settings.h"

// Either `bytes` or `extent` is zero.
typedef struct tw_run_size {
    VkDeviceSize bytes;
    VkExtent3D extent;
} tw_run_size;

// "4096", "64KiB", "640x360" or "32x32x32".
bool tw_parse_run_size(const char *text, tw_run_size *size);

// The size that the resource has been given by this frame. False if it has none.
bool tw_run_size_at(const tw_run_setting_list *sizes, tw_resource_id resource, uint64_t frame,
                    tw_run_size *size);

// Why a resource can't take the size, or NULL.
const char *tw_run_size_fault(const tw_resource_info *resource, tw_run_size size);

#endif
