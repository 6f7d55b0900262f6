// Shader modules.
#ifndef TW_RUNTIME_PIPELINES_MODULES_H
#define TW_RUNTIME_PIPELINES_MODULES_H

#include "runtime/pipelines/spirv.h"
#include "runtime/state/build.h"

// The code is valid while the caller holds the pipeline lock.
tw_result tw_rt_decode(tw_rt_build *build, uint32_t module, tw_rt_code *code);

// The code is turned first, if there is a turn.
tw_result tw_rt_create_module(const tw_rt_device *device, tw_rt_code code, tw_rt_turn turn,
                              const char *name, VkShaderModule *module);

#endif
