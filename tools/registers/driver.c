#include "tools/registers/driver.h"

#include "tools/registers/pipeline.h"

#include <ctype.h>
#include <string.h>

#define DEVICE_FUNCTION(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

// What drivers call each figure. Where a driver has several of the names, the figure is their sum.
static const struct {
    const char *name;
    tw_figure figure;
} known_statistics[] = {
    {"VGPRs", TW_VGPRS},
    {"Register Count", TW_VGPRS},
    {"SGPRs", TW_SGPRS},
    {"Spilled VGPRs", TW_SPILLS},
    {"Spilled SGPRs", TW_SPILLS},
    {"Spill Count", TW_SPILLS},
    {"Subgroups per SIMD", TW_WAVES},
    {"Instructions", TW_INSTRUCTIONS},
    {"Instruction Count", TW_INSTRUCTIONS},
    {"SMEM Clause", TW_SCALAR_CLAUSES},
    {"VMEM Clause", TW_VECTOR_CLAUSES},
};

static double value_of(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        return (double)statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        return (double)statistic->value.u64;
    default:
        return statistic->value.f64;
    }
}

static void add_to(tw_figures *figures, tw_figure figure, int64_t amount) {
    figures->known[figure] = true;
    figures->values[figure] += amount;
}

static void read_statistics(tw_arena *arena, const tw_gpu *gpu,
                            const VkPipelineExecutableInfoKHR *executable, tw_figures *figures,
                            tw_statistics *all) {
    PFN_vkGetPipelineExecutableStatisticsKHR get =
        DEVICE_FUNCTION(gpu, vkGetPipelineExecutableStatisticsKHR);
    uint32_t count = 0;
    get(gpu->device, executable, &count, NULL);
    VkPipelineExecutableStatisticKHR *statistics =
        TW_NEW(arena, VkPipelineExecutableStatisticKHR, count);
    for (uint32_t i = 0; i < count; i++)
        statistics[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    get(gpu->device, executable, &count, statistics);
    for (uint32_t i = 0; i < count; i++) {
        tw_statistic statistic = {statistics[i].name, value_of(&statistics[i])};
        if (!strstr(statistic.name, " hash")) // it measures nothing, and a double can't hold it
            *TW_PUSH(arena, all) = statistic;
        for (size_t known = 0; known < TW_COUNT(known_statistics); known++)
            if (strcmp(statistic.name, known_statistics[known].name) == 0)
                add_to(figures, known_statistics[known].figure, (int64_t)statistic.value);
    }
}

static uint32_t count_mnemonics(const char *assembly, const char *prefix) {
    uint32_t count = 0;
    for (const char *at = strstr(assembly, prefix); at; at = strstr(at + 1, prefix))
        count += at == assembly || isspace((unsigned char)at[-1]);
    return count;
}

static void count_loads_in(const char *assembly, tw_figures *figures) {
    static const char *const scalar[] = {"s_load_", "s_buffer_load_"};
    static const char *const vector[] = {"buffer_load_", "tbuffer_load_", "global_load_",
                                         "flat_load_"};
    for (size_t i = 0; i < TW_COUNT(scalar); i++)
        add_to(figures, TW_SCALAR_LOADS, count_mnemonics(assembly, scalar[i]));
    for (size_t i = 0; i < TW_COUNT(vector); i++)
        add_to(figures, TW_VECTOR_LOADS, count_mnemonics(assembly, vector[i]));
}

static void read_assembly(const tw_gpu *gpu, const VkPipelineExecutableInfoKHR *executable,
                          tw_figures *figures) {
    PFN_vkGetPipelineExecutableInternalRepresentationsKHR get =
        DEVICE_FUNCTION(gpu, vkGetPipelineExecutableInternalRepresentationsKHR);
    tw_arena scratch = {0};
    uint32_t count = 0;
    get(gpu->device, executable, &count, NULL);
    VkPipelineExecutableInternalRepresentationKHR *texts =
        TW_NEW(&scratch, VkPipelineExecutableInternalRepresentationKHR, count);
    for (uint32_t i = 0; i < count; i++)
        texts[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
    get(gpu->device, executable, &count, texts);
    for (uint32_t i = 0; i < count; i++)
        texts[i].pData = tw_allocate(&scratch, texts[i].dataSize + 1, 1);
    get(gpu->device, executable, &count, texts);
    // Only AMD's has this instruction, and only if the driver could disassemble.
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(texts[i].name, "Assembly") == 0 && strstr(texts[i].pData, "s_endpgm"))
            count_loads_in(texts[i].pData, figures);
    tw_arena_free(&scratch);
}

static void read_executables(tw_arena *arena, const tw_gpu *gpu, VkPipeline pipeline,
                             const tw_pipeline_code *code, bool count_loads,
                             tw_measurement *result) {
    PFN_vkGetPipelineExecutablePropertiesKHR get =
        DEVICE_FUNCTION(gpu, vkGetPipelineExecutablePropertiesKHR);
    VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = pipeline};
    uint32_t count = 0;
    get(gpu->device, &info, &count, NULL);
    VkPipelineExecutablePropertiesKHR *properties =
        TW_NEW(arena, VkPipelineExecutablePropertiesKHR, count);
    for (uint32_t i = 0; i < count; i++)
        properties[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
    get(gpu->device, &info, &count, properties);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        // A driver may compile a stage several ways. The first stands for it.
        uint32_t index = 0;
        while (index < count && !(properties[index].stages & tw_stages[stage].shader_bit))
            index++;
        if (index == count || !code->modules[stage].words)
            continue;
        VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                                  NULL, pipeline, index};
        read_statistics(arena, gpu, &executable, &result->stages[stage],
                        &result->statistics[stage]);
        if (count_loads)
            read_assembly(gpu, &executable, &result->stages[stage]);
    }
}

tw_measurement tw_measure(tw_arena *arena, const tw_gpu *gpu, const tw_pipeline_code *code,
                          bool count_loads) {
    VkPipelineCreateFlags flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    if (count_loads)
        flags |= VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    tw_measurement result = {0};
    VkPipeline pipeline = VK_NULL_HANDLE;
    result.failure = tw_create_trial_pipeline(arena, gpu, code, flags, &pipeline);
    if (!result.failure)
        read_executables(arena, gpu, pipeline, code, count_loads, &result);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    return result;
}
