#include "tools/registers/driver.h"

#include "tools/registers/messages.h"
#include "tools/registers/pipeline.h"
#include "variants/builder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DEVICE_FUNCTION(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

// What Mesa's AMD and Intel drivers call each figure. Those with several names are sums.
static const struct {
    const char *name;
    tw_figure figure;
} known_statistics[] = {
    {"VGPRs", TW_VGPRS},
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

// RADV then offers a device that compiles and does nothing else.
static void select_family(const char *family) {
    static const char *const driver_lists[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};
    for (size_t i = 0; i < TW_COUNT(driver_lists); i++) {
        const char *list = getenv(driver_lists[i]);
        if (list && !strstr(list, "radeon"))
            unsetenv(driver_lists[i]);
    }
    setenv("VK_LOADER_DRIVERS_SELECT", "*radeon*", true);
    setenv("RADV_FORCE_FAMILY", family, true);
}

static bool open_family(tw_gpu *gpu, const char *family, tw_diagnostics *diagnostics,
                        tw_location at) {
    select_family(family);
    // What is said of a missing device would send people to the wrong package.
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    bool opened =
        tw_gpu_open(gpu, &(tw_gpu_options){.statistics = true, .device_name = "RADV"}, &unheard);
    gpu->diagnostics = diagnostics;
    tw_diagnostics_free(&unheard);
    if (!opened)
        tw_report_hint(
            diagnostics, at,
            "install it; it needs no GPU (Debian and Ubuntu: apt install mesa-vulkan-drivers)",
            TW_MESSAGE_NO_AMD_COMPILER, family);
    return opened;
}

bool tw_open_compiler(tw_gpu *gpu, const char *target, tw_diagnostics *diagnostics,
                      tw_location at) {
    bool opened = strcmp(target, "device") == 0
                      ? tw_gpu_open(gpu, &(tw_gpu_options){.statistics = true}, diagnostics)
                      : open_family(gpu, target, diagnostics, at);
    if (!opened || tw_gpu_has_extension(gpu, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME))
        return opened;
    tw_report_hint(
        diagnostics, at,
        "`--registers navi21` needs no GPU, only Mesa's AMD driver (Debian: mesa-vulkan-drivers)",
        TW_MESSAGE_NO_STATISTICS, gpu->properties.deviceName);
    return false;
}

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

static void add_to(tw_stage_figures *figures, tw_figure figure, int64_t amount) {
    figures->known[figure] = true;
    figures->values[figure] += amount;
}

static void read_statistics(tw_arena *arena, const tw_gpu *gpu,
                            const VkPipelineExecutableInfoKHR *executable,
                            tw_stage_figures *figures) {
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
        *TW_PUSH(arena, &figures->statistics) = statistic;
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

static void count_loads_in(const char *assembly, tw_stage_figures *figures) {
    static const char *const scalar[] = {"s_load_", "s_buffer_load_"};
    static const char *const vector[] = {"buffer_load_", "tbuffer_load_", "global_load_",
                                         "flat_load_"};
    for (size_t i = 0; i < TW_COUNT(scalar); i++)
        add_to(figures, TW_SCALAR_LOADS, count_mnemonics(assembly, scalar[i]));
    for (size_t i = 0; i < TW_COUNT(vector); i++)
        add_to(figures, TW_VECTOR_LOADS, count_mnemonics(assembly, vector[i]));
}

static void read_assembly(const tw_gpu *gpu, const VkPipelineExecutableInfoKHR *executable,
                          tw_stage_figures *figures) {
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
        while (index < count && !(properties[index].stages & tw_stage_flag(stage)))
            index++;
        if (index == count || !code->modules[stage].words)
            continue;
        VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                                  NULL, pipeline, index};
        read_statistics(arena, gpu, &executable, &result->stages[stage]);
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
