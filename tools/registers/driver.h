// Asking a Vulkan driver what its compiler makes of some modules.
#ifndef TW_TOOLS_REGISTERS_DRIVER_H
#define TW_TOOLS_REGISTERS_DRIVER_H

#include "tools/gpu/gpu.h"
#include "variants/variants.h"

// X(NAME, field in JSON)
#define TW_FIGURES(X)                      \
    X(TW_VGPRS, "vgprs")                   \
    X(TW_SGPRS, "sgprs")                   \
    X(TW_SPILLS, "spills")                 \
    X(TW_WAVES, "waves")                   \
    X(TW_INSTRUCTIONS, "instructions")     \
    X(TW_SCALAR_CLAUSES, "scalar_clauses") \
    X(TW_VECTOR_CLAUSES, "vector_clauses") \
    X(TW_SCALAR_LOADS, "scalar_loads")     \
    X(TW_VECTOR_LOADS, "vector_loads") /* from buffers, not images */

#define TW_FIGURE_NAME(name, field) name,
typedef enum tw_figure { TW_FIGURES(TW_FIGURE_NAME) TW_FIGURE_COUNT } tw_figure;
#undef TW_FIGURE_NAME

// As the driver names it.
typedef struct tw_statistic {
    const char *name;
    double value;
} tw_statistic;
typedef TW_LIST(tw_statistic) tw_statistics;

typedef struct tw_figures {
    bool known[TW_FIGURE_COUNT]; // drivers differ in what they tell
    int64_t values[TW_FIGURE_COUNT];
} tw_figures;

typedef struct tw_measurement {
    const char *failure; // or NULL
    tw_figures stages[TW_STAGE_COUNT];
    tw_statistics statistics[TW_STAGE_COUNT];
} tw_measurement;

typedef struct tw_pipeline_code {
    tw_module modules[TW_STAGE_COUNT]; // without words for a stage that it lacks
    VkSpecializationInfo constants;
} tw_pipeline_code;

// Any thread may call it. Loads are counted in the driver's assembly, which takes longer.
tw_measurement tw_measure(tw_arena *arena, const tw_gpu *gpu, const tw_pipeline_code *code,
                          bool count_loads);

#endif
