// Buffers that frames are read back through.
#ifndef TW_RUNTIME_RESOURCES_READ_BACKS_H
#define TW_RUNTIME_RESOURCES_READ_BACKS_H

#include "runtime/state/targets.h"

// It does nothing unless the resource is an `export: host` that has no copies yet.
tw_result tw_rt_create_read_back(tw_rt_targets *targets, const tw_rt_resource *resource,
                                 VkExtent3D extent);

#endif
