// From a front end's SPIR-V to a module that ships: edited, unrolled, optimised and validated.
#ifndef TW_VARIANTS_SPIRV_FINISH_H
#define TW_VARIANTS_SPIRV_FINISH_H

#include "graph/shader.h"
#include "variants/model/failure.h"
#include "variants/spirv/rewrite.h"

typedef struct tw_finish_options {
    const tw_edit *edits;
    uint32_t edit_count;
    const tw_shader *unrolled; // whose `unroll` applies, or NULL; it needs names and lines
    bool debug;                // keep names and lines, and don't optimise
    const tw_unroll *spared;   // an entry of that `unroll` whose loops stay loops, or NULL
} tw_finish_options;

typedef struct tw_finished_module {
    const tw_failure *failure; // or NULL
    tw_code_place place;       // of a failure that has no location
    tw_words words;
    bool *live; // by a global variable's ordinal: it is still in the module
    uint32_t global_count;
    bool *unrolled;            // by entry of `unroll`: a loop was unrolled for it
    const char *not_optimised; // why it is as its front end made it, or NULL
} tw_finished_module;

// Any thread may call it.
tw_finished_module tw_finish_module(tw_arena *arena, tw_words words,
                                    const tw_finish_options *options);

#endif
