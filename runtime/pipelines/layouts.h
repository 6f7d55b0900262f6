// Descriptor set layouts and pipeline layouts.
#ifndef TW_RUNTIME_PIPELINES_LAYOUTS_H
#define TW_RUNTIME_PIPELINES_LAYOUTS_H

#include "runtime/state/build.h"

tw_result tw_rt_intern_set_layout(tw_rt_build *build, const VkDescriptorSetLayoutBinding *bindings,
                                  uint32_t count, const char *name, VkDescriptorSetLayout *layout);
tw_result tw_rt_prepare_shaders(tw_rt_build *build);

// `pass` may be NULL. The caller holds the pipeline lock.
tw_result tw_rt_pipeline_layout(tw_rt_build *build, uint32_t index, const tw_rt_pass *pass,
                                VkPipelineLayout *layout);

#endif
