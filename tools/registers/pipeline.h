// A pipeline that exists only to be compiled, with a layout and state made up from reflection.
#ifndef TW_TOOLS_REGISTERS_PIPELINE_H
#define TW_TOOLS_REGISTERS_PIPELINE_H

#include "tools/registers/driver.h"

// Gives NULL, or why it failed.
const char *tw_create_trial_pipeline(tw_arena *arena, const tw_gpu *gpu,
                                     const tw_pipeline_code *code, VkPipelineCreateFlags flags,
                                     VkPipeline *pipeline);

#endif
