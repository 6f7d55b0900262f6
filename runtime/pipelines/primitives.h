// The primitives that a pipeline's stages take.
#ifndef TW_RUNTIME_PIPELINES_PRIMITIVES_H
#define TW_RUNTIME_PIPELINES_PRIMITIVES_H

#include "runtime/device/device.h"
#include "runtime/pipelines/request.h"
#include "runtime/pipelines/spirv.h"

// Checks what was asked for against the stages of shader `name`, and fills in the defaults. The
// topology stays TW_RT_ANY_TOPOLOGY where a geometry stage decides it.
tw_result tw_rt_choose_primitives(const tw_rt_device *device, const char *name,
                                  VkShaderStageFlags stages, tw_rt_plain_state *plain);

// A list of the primitives that a geometry module takes.
VkPrimitiveTopology tw_rt_topology_of(tw_rt_code geometry);

#endif
