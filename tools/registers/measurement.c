#include "tools/registers/measurement.h"

#include "tools/drivers/guest/trial.h"

#include <stdlib.h>
#include <string.h>

#define FIELD_OF(name, field) field,
const char *const tw_figure_fields[TW_FIGURE_COUNT] = {TW_FIGURES(FIELD_OF)};

// What drivers call each figure. Where a driver has several of the names, the figure is their sum.
static const struct {
    const char *name;
    tw_figure figure;
} known_statistics[] = {
    // RADV
    {"VGPRs", TW_VGPRS},
    {"VGPRs", TW_REGISTERS},
    {"SGPRs", TW_SGPRS},
    {"Spilled VGPRs", TW_SPILLS},
    {"Spilled SGPRs", TW_SPILLS},
    {"Subgroups per SIMD", TW_WAVES},
    {"Instructions", TW_INSTRUCTIONS},
    {"SMEM Clause", TW_SCALAR_CLAUSES},
    {"VMEM Clause", TW_VECTOR_CLAUSES},
    // Installed drivers, such as NVIDIA's and Intel's
    {"Register Count", TW_VGPRS},
    {"Register Count", TW_REGISTERS},
    {"Spill Count", TW_SPILLS},
    {"Instruction Count", TW_INSTRUCTIONS},
    // Turnip, which spills by storing to private memory
    {"Registers used", TW_REGISTERS},
    {"Max Waves Per Core", TW_WAVES},
    {"STP Count", TW_SPILLS},
    // PanVK and Honeykrisp
    {"GPRs", TW_REGISTERS},
    {"Threads", TW_THREADS},
    {"Spills", TW_SPILLS},
};

// A driver may compile a stage into several programs.
typedef struct executable {
    const char *name;
    VkShaderStageFlags stages;
    tw_statistics statistics;
} executable;

tw_figure tw_find_figure(const char *field) {
    tw_figure figure = 0;
    while (figure < TW_FIGURE_COUNT && strcmp(tw_figure_fields[figure], field) != 0)
        figure++;
    return figure;
}

static tw_figures figures_of(tw_statistics statistics) {
    tw_figures figures = {0};
    for (uint32_t i = 0; i < statistics.count; i++) {
        for (size_t known = 0; known < TW_COUNT(known_statistics); known++) {
            if (strcmp(statistics.items[i].name, known_statistics[known].name) != 0)
                continue;
            figures.known[known_statistics[known].figure] = true;
            figures.values[known_statistics[known].figure] += (int64_t)statistics.items[i].value;
        }
    }
    return figures;
}

// For programs that run one after the other.
static void join_figures(tw_figures *all, tw_figures part) {
    for (tw_figure i = 0; i < TW_FIGURE_COUNT; i++) {
        if (i == TW_INSTRUCTIONS || i == TW_SPILLS)
            all->values[i] += part.values[i];
        else if (tw_more_is_better(i) == (part.values[i] < all->values[i]))
            all->values[i] = part.values[i];
    }
}

// The first stands for its stage: a later one is another way to run it, or a cut-down copy such as
// Turnip's for binning. But Mali may split a vertex stage into one for positions and one for
// varyings.
static void add_executable(tw_arena *arena, const executable *program, uint32_t index,
                           tw_stage stage, tw_measurement *result) {
    tw_statistics *all = &result->statistics[stage];
    bool is_first = !all->count;
    if (is_first) {
        result->stages[stage] = figures_of(program->statistics);
        result->executables[stage] = index;
    } else if (strstr(program->name, "varying")) {
        join_figures(&result->stages[stage], figures_of(program->statistics));
    }
    for (uint32_t i = 0; i < program->statistics.count; i++) {
        tw_statistic statistic = program->statistics.items[i];
        if (strstr(statistic.name, " hash")) // it measures nothing, and a double can't hold it
            continue;
        if (!is_first)
            statistic.name = tw_format(arena, "%s: %s", program->name, statistic.name);
        *TW_PUSH(arena, all) = statistic;
    }
}

bool tw_read_transcript(tw_arena *arena, const char **text, tw_measurement *result) {
    *result = (tw_measurement){0};
    TW_LIST(executable) programs = {0};
    char kind = 0;
    for (const char *end; kind != TW_LINE_DONE && (end = strchr(*text, '\n')); *text = end + 1) {
        char *line = tw_copy(arena, *text, (size_t)(end - *text)), *name = NULL;
        kind = *line;
        if (kind == TW_LINE_FAILURE) {
            result->failure = line + 1;
        } else if (kind == TW_LINE_EXECUTABLE) {
            VkShaderStageFlags stages = (VkShaderStageFlags)strtoul(line + 1, &name, 10);
            *TW_PUSH(arena, &programs) = (executable){name + (*name == ' '), stages};
        } else if (kind == TW_LINE_STATISTIC && programs.count) {
            double value = strtod(line + 1, &name);
            *TW_PUSH(arena, &programs.items[programs.count - 1].statistics) =
                (tw_statistic){name + (*name == ' '), value};
        }
    }
    for (uint32_t i = 0; i < programs.count; i++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
            if (programs.items[i].stages & tw_stages[stage].shader_bit)
                add_executable(arena, &programs.items[i], i, stage, result);
    return kind == TW_LINE_DONE;
}

void tw_forget_stage(tw_measurement *result, tw_stage stage) {
    result->stages[stage] = (tw_figures){0};
    result->statistics[stage] = (tw_statistics){0};
}
