// Shader stages. A new stage is a row of this table.
#ifndef TW_GRAPH_STAGE_H
#define TW_GRAPH_STAGE_H

#include <vulkan/vulkan_core.h>

// X(NUMBER, key, shader bit, pipeline bit, bind point). The graphics stages are in the order in
// which they run, so each hands its outputs to the next that a shader has.
// clang-format off
#define TW_STAGES(X)                                                                         \
    X(TW_VERTEX, "vertex", VK_SHADER_STAGE_VERTEX_BIT,                                       \
      VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS)                  \
    X(TW_TESS_CONTROL, "tess_control", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,             \
      VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS)    \
    X(TW_TESS_EVALUATION, "tess_evaluation", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,    \
      VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS) \
    X(TW_GEOMETRY, "geometry", VK_SHADER_STAGE_GEOMETRY_BIT,                                 \
      VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS)                \
    X(TW_TASK, "task", VK_SHADER_STAGE_TASK_BIT_EXT,                                         \
      VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT, VK_PIPELINE_BIND_POINT_GRAPHICS)                \
    X(TW_MESH, "mesh", VK_SHADER_STAGE_MESH_BIT_EXT,                                         \
      VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT, VK_PIPELINE_BIND_POINT_GRAPHICS)                \
    X(TW_FRAGMENT, "fragment", VK_SHADER_STAGE_FRAGMENT_BIT,                                 \
      VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_PIPELINE_BIND_POINT_GRAPHICS)                \
    X(TW_COMPUTE, "compute", VK_SHADER_STAGE_COMPUTE_BIT,                                    \
      VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_BIND_POINT_COMPUTE)                  \
    X(TW_RAYGEN, "raygen", VK_SHADER_STAGE_RAYGEN_BIT_KHR,                                   \
      VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)  \
    X(TW_MISS, "miss", VK_SHADER_STAGE_MISS_BIT_KHR,                                         \
      VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)  \
    X(TW_CLOSEST_HIT, "closest_hit", VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,                    \
      VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)  \
    X(TW_ANY_HIT, "any_hit", VK_SHADER_STAGE_ANY_HIT_BIT_KHR,                                \
      VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)  \
    X(TW_INTERSECTION, "intersection", VK_SHADER_STAGE_INTERSECTION_BIT_KHR,                 \
      VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)  \
    X(TW_CALLABLE, "callable", VK_SHADER_STAGE_CALLABLE_BIT_KHR,                             \
      VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)
// clang-format on

#define TW_STAGE_NUMBER(number, ...) number,
typedef enum tw_stage { TW_STAGES(TW_STAGE_NUMBER) TW_STAGE_COUNT } tw_stage;
#undef TW_STAGE_NUMBER

// Those that every device has.
#define TW_BASIC_STAGES \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)
#define TW_TESSELLATION_STAGES \
    (VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT)
#define TW_MESH_STAGES (VK_SHADER_STAGE_TASK_BIT_EXT | VK_SHADER_STAGE_MESH_BIT_EXT)
#define TW_RAY_STAGES                                                        \
    (VK_SHADER_STAGE_RAYGEN_BIT_KHR | VK_SHADER_STAGE_MISS_BIT_KHR |         \
     VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR | VK_SHADER_STAGE_ANY_HIT_BIT_KHR | \
     VK_SHADER_STAGE_INTERSECTION_BIT_KHR | VK_SHADER_STAGE_CALLABLE_BIT_KHR)

// Stages that a device has or lacks together.
typedef struct tw_stage_family {
    const char *word; // in a profile's `stages`
    VkShaderStageFlags stages;
    const char *feature;           // Vulkan's
    const char *multiview_feature; // for them in a multiview pass; or NULL
} tw_stage_family;

#define TW_STAGE_FAMILY_COUNT 5
extern const tw_stage_family tw_stage_families[TW_STAGE_FAMILY_COUNT];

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

// The first of these stages in the table, or TW_STAGE_COUNT.
tw_stage tw_earliest_stage(VkShaderStageFlags stages);

// What barriers call these shader stages.
VkPipelineStageFlags tw_pipeline_bits(VkShaderStageFlags stages);

// The stage among `present` that runs next after this one, or last before it, in its pipeline.
// TW_STAGE_COUNT if there is none, as for ray-tracing stages, which call each other in any order.
tw_stage tw_next_stage(tw_stage stage, VkShaderStageFlags present);
tw_stage tw_previous_stage(tw_stage stage, VkShaderStageFlags present);

#endif
