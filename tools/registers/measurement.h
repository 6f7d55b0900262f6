// What a driver says of a pipeline, and the figures that are common to drivers.
#ifndef TW_TOOLS_REGISTERS_MEASUREMENT_H
#define TW_TOOLS_REGISTERS_MEASUREMENT_H

#include "graph/stage.h"
#include "support/arena.h"

#include <stdbool.h>

// X(NAME, field in JSON)
#define TW_FIGURES(X)                                                             \
    X(TW_VGPRS, "vgprs")                                                          \
    X(TW_SGPRS, "sgprs")                                                          \
    X(TW_SPILLS, "spills")                                                        \
    X(TW_WAVES, "waves")                                                          \
    X(TW_INSTRUCTIONS, "instructions")                                            \
    X(TW_SCALAR_CLAUSES, "scalar_clauses")                                        \
    X(TW_VECTOR_CLAUSES, "vector_clauses")                                        \
    X(TW_SCALAR_LOADS, "scalar_loads")                                            \
    X(TW_VECTOR_LOADS, "vector_loads") /* from buffers, not images */             \
    X(TW_REGISTERS, "registers")       /* in the GPU's own unit; on AMD, VGPRs */ \
    X(TW_THREADS, "threads")

#define TW_FIGURE_NAME(name, field) name,
typedef enum tw_figure { TW_FIGURES(TW_FIGURE_NAME) TW_FIGURE_COUNT } tw_figure;
#undef TW_FIGURE_NAME

extern const char *const tw_figure_fields[TW_FIGURE_COUNT];

// TW_FIGURE_COUNT if there is none of that name.
tw_figure tw_find_figure(const char *field);

static inline bool tw_more_is_better(tw_figure figure) {
    return figure == TW_WAVES || figure == TW_THREADS;
}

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
    uint32_t executables[TW_STAGE_COUNT]; // the index of each stage's first
} tw_measurement;

// Reads one trial's transcript, as tools/drivers/guest/trial.h describes it, and moves `text` past
// it. False if it has no end.
bool tw_read_transcript(tw_arena *arena, const char **text, tw_measurement *result);

void tw_forget_stage(tw_measurement *result, tw_stage stage);

#endif
