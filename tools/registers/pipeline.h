// The trial pipeline for some modules, with a layout and state made up from reflection.
#ifndef TW_TOOLS_REGISTERS_PIPELINE_H
#define TW_TOOLS_REGISTERS_PIPELINE_H

#include "tools/drivers/guest/trial.h"
#include "variants/variants.h"

typedef struct tw_pipeline_code {
    tw_module modules[TW_STAGE_COUNT]; // without words for a stage that it lacks
    TW_LIST(tw_trial_constant) constants;
} tw_pipeline_code;

// It asks for statistics. NULL if there can be none, with the reason in `failure`.
tw_trial *tw_make_trial(tw_arena *arena, const tw_pipeline_code *code, const char **failure);

#endif
