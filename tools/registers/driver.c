#include "tools/registers/driver.h"

#include "support/raw_files.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

#define DEVICE_FUNCTION(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

// How long the other process may take, under an emulator on a busy machine.
#define SECONDS_TO_START 300
#define SECONDS_A_TRIAL 30

static void add_to(tw_figures *figures, tw_figure figure, int64_t amount) {
    figures->known[figure] = true;
    figures->values[figure] += amount;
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

// The trial may have a stage that was made up for it.
static void keep_given_stages(tw_measurement *result, const tw_pipeline_code *code) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (!code->modules[stage].words)
            tw_forget_stage(result, stage);
}

tw_measurement tw_measure(tw_arena *arena, const tw_gpu *gpu, const tw_pipeline_code *code,
                          bool count_loads) {
    tw_measurement result = {0};
    tw_trial *trial = tw_make_trial(arena, code, &result.failure);
    FILE *stream = trial ? tw_open_temporary_file() : NULL;
    if (!stream)
        return (tw_measurement){trial ? "a temporary file cannot be made" : result.failure};
    if (count_loads)
        trial->flags |= VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    VkPipeline pipeline = tw_run_trial(gpu->physical_device, gpu->device, trial, stream);
    tw_arena scratch = {0};
    const char *transcript = tw_read_back(&scratch, stream, SIZE_MAX, NULL);
    fclose(stream);
    tw_read_transcript(arena, &transcript, &result);
    tw_arena_free(&scratch);
    keep_given_stages(&result, code);
    for (tw_stage stage = 0; count_loads && stage < TW_STAGE_COUNT; stage++) {
        VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                                  NULL, pipeline, result.executables[stage]};
        if (result.statistics[stage].count)
            read_assembly(gpu, &executable, &result.stages[stage]);
    }
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    return result;
}

static tw_child_result run_trials(tw_arena *arena, const tw_mesa *mesa, tw_trial *const *trials,
                                  uint32_t count) {
    tw_text input = {arena};
    for (uint32_t i = 0; i < count; i++)
        if (trials[i])
            tw_append_bytes(&input, trials[i], trials[i]->size);
    const char *arguments[] = {tw_format(arena, "%s/compiler", mesa->guest), NULL};
    return tw_run_on_mesa(arena, mesa,
                          &(tw_child){arguments, NULL, input.data, input.size,
                                      SECONDS_TO_START + count * SECONDS_A_TRIAL});
}

const char *tw_measure_on_mesa(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                               const tw_mesa *mesa, const tw_pipeline_code *codes, uint32_t count,
                               tw_measurement *results) {
    tw_trial **trials = TW_NEW(arena, tw_trial *, count);
    for (uint32_t i = 0; i < count; i++) {
        results[i] = (tw_measurement){0};
        trials[i] = tw_make_trial(arena, &codes[i], &results[i].failure);
    }
    // After a crash, a new process takes the trials that are left.
    for (uint32_t next = 0;;) {
        tw_child_result ran = run_trials(arena, mesa, trials + next, count - next);
        const char *text = ran.output;
        if (*text != TW_LINE_DEVICE) {
            tw_report_failure(diagnostics, at, mesa, &ran);
            return NULL;
        }
        for (bool whole = true; whole && next < count; next++) {
            whole = !trials[next] || tw_read_transcript(arena, &text, &results[next]);
            if (!whole)
                results[next] = (tw_measurement){
                    tw_format(arena, "its driver %s", tw_describe_failure(arena, &ran))};
            keep_given_stages(&results[next], &codes[next]);
        }
        if (next == count)
            return tw_copy(arena, ran.output + 1, strcspn(ran.output + 1, "\n"));
    }
}
