// The table of stages, and questions about it.
#include "graph/stage.h"

#define ROW(number, ...) {__VA_ARGS__},
const tw_stage_info tw_stages[TW_STAGE_COUNT] = {TW_STAGES(ROW)};

const tw_stage_family tw_stage_families[TW_STAGE_FAMILY_COUNT] = {
    {"tessellation", TW_TESSELLATION_STAGES, "tessellationShader", "multiviewTessellationShader"},
    {"geometry", VK_SHADER_STAGE_GEOMETRY_BIT, "geometryShader", "multiviewGeometryShader"},
    {"task", VK_SHADER_STAGE_TASK_BIT_EXT, "taskShader"},
    {"mesh", VK_SHADER_STAGE_MESH_BIT_EXT, "meshShader", "multiviewMeshShader"},
    {"ray_tracing", TW_RAY_STAGES, "rayTracingPipeline"},
};

tw_stage tw_earliest_stage(VkShaderStageFlags stages) {
    tw_stage stage = 0;
    while (stage < TW_STAGE_COUNT && !(stages & tw_stages[stage].shader_bit))
        stage++;
    return stage;
}

VkShaderStageFlags tw_stages_of_pipeline(VkPipelineBindPoint bind_point) {
    VkShaderStageFlags stages = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (tw_stages[stage].bind_point == bind_point)
            stages |= tw_stages[stage].shader_bit;
    return stages;
}

VkPipelineStageFlags tw_pipeline_bits(VkShaderStageFlags stages) {
    VkPipelineStageFlags bits = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (stages & tw_stages[stage].shader_bit)
            bits |= tw_stages[stage].pipeline_bit;
    return bits;
}

static tw_stage neighbour(tw_stage stage, VkShaderStageFlags present, int direction) {
    if (tw_stages[stage].bind_point != VK_PIPELINE_BIND_POINT_GRAPHICS)
        return TW_STAGE_COUNT;
    present &= tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_GRAPHICS);
    for (int other = (int)stage + direction; other >= 0 && other < TW_STAGE_COUNT;
         other += direction)
        if (present & tw_stages[other].shader_bit)
            return (tw_stage)other;
    return TW_STAGE_COUNT;
}

tw_stage tw_next_stage(tw_stage stage, VkShaderStageFlags present) {
    return neighbour(stage, present, 1);
}

tw_stage tw_previous_stage(tw_stage stage, VkShaderStageFlags present) {
    return neighbour(stage, present, -1);
}
