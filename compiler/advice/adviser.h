// What the kinds of advice share: each prices a change by compiling a copy of the frame with it.
#ifndef TW_COMPILER_ADVICE_ADVISER_H
#define TW_COMPILER_ADVICE_ADVISER_H

#include "compiler/advice/advice.h"

typedef struct tw_adviser {
    tw_arena *arena;
    const tw_program *program;
    const tw_plan *plan;
    tw_advice_list found;
} tw_adviser;

// A copy of the written frame that may be changed, with its scales and its shaders' facts settled.
typedef struct tw_trial {
    tw_arena arena;
    tw_platform platform;
    tw_frame frame;
    tw_description description;
    const tw_plan *plan;  // whose facts it has
    const char *absolved; // the pass whose shaders are taken to allow `resolve-on-tile`, or NULL
} tw_trial;

void tw_open_trial(tw_trial *copy, const tw_adviser *state);

// The changed frame's plan, or NULL if it doesn't compile.
const tw_plan *tw_compile_trial(tw_trial *copy, const tw_adviser *state, uint64_t *saved);

#endif
