// A shader blit is a draw that covers one colour image with another. It does what vkCmdBlitImage
// cannot: it turns the picture, and it reaches formats that have no blit.
#ifndef TW_RUNTIME_PIPELINES_BLIT_PIPELINE_H
#define TW_RUNTIME_PIPELINES_BLIT_PIPELINE_H

#include "runtime/state/build.h"

#define TW_RT_BLIT_NAME "shader blit"

// All that makes one shader blit's pipeline differ from another.
typedef struct tw_rt_blit_key {
    VkFormat format; // the target's
    uint32_t quarter_turns;
    VkBool32 decodes; // the source holds sRGB bytes in a format that doesn't say so
} tw_rt_blit_key;

// What a shader blit needs on the device. It lasts as long as the build.
typedef struct tw_rt_blit_pipeline {
    VkSampler samplers[2]; // nearest, then linear
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    VkPipeline pipeline;
} tw_rt_blit_pipeline;

// The caller holds the pipeline lock.
tw_result tw_rt_find_blit_pipeline(tw_rt_build *build, tw_rt_blit_key key,
                                   const tw_rt_blit_pipeline **found);

// Compiles the key's pipeline ahead of the frame that needs it.
tw_result tw_rt_prepare_shader_blit(tw_rt_build *build, tw_rt_blit_key key);

#endif
