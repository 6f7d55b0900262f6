// Shader stages. A new stage is a row of this table.
#ifndef TW_GRAPH_STAGE_H
#define TW_GRAPH_STAGE_H

#include <vulkan/vulkan_core.h>

// X(NUMBER, key, shader bit, pipeline bit, bind point). The stages of one kind of pipeline are in
// the order in which they run, so each hands its outputs to the next that a shader has.
// clang-format off
#define TW_STAGES(X)                                                          \
    X(TW_VERTEX, "vertex", VK_SHADER_STAGE_VERTEX_BIT,                        \
      VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS)   \
    X(TW_FRAGMENT, "fragment", VK_SHADER_STAGE_FRAGMENT_BIT,                  \
      VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS) \
    X(TW_COMPUTE, "compute", VK_SHADER_STAGE_COMPUTE_BIT,                     \
      VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_BIND_POINT_COMPUTE)
// clang-format on

#define TW_STAGE_NUMBER(number, ...) number,
typedef enum tw_stage { TW_STAGES(TW_STAGE_NUMBER) TW_STAGE_COUNT } tw_stage;
#undef TW_STAGE_NUMBER

// For TW_STAGES: every key, each with a comma after it.
#define TW_STAGE_KEY(number, key, ...) key,

typedef struct tw_stage_info {
    const char *key; // in descriptions, flags, JSON and messages
    VkShaderStageFlagBits shader_bit;
    VkPipelineStageFlagBits pipeline_bit;
    VkPipelineBindPoint bind_point;
} tw_stage_info;

extern const tw_stage_info tw_stages[TW_STAGE_COUNT];

// The shader bits of every stage that a kind of pipeline may have.
VkShaderStageFlags tw_stages_of_pipeline(VkPipelineBindPoint bind_point);

// What barriers call these shader stages.
VkPipelineStageFlags tw_pipeline_bits(VkShaderStageFlags stages);

// The stage among `present` that runs next after this one, or last before it, in its pipeline.
// TW_STAGE_COUNT if there is none.
tw_stage tw_next_stage(tw_stage stage, VkShaderStageFlags present);
tw_stage tw_previous_stage(tw_stage stage, VkShaderStageFlags present);

#endif
