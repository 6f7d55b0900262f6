// From a description to its plans.
#ifndef TW_COMPILER_COMPILE_H
#define TW_COMPILER_COMPILE_H

#include "compiler/model/plan.h"

typedef struct tw_compile_options {
    tw_schedule schedule;
    uint32_t extent[2];     // zero: the platform's default
    tw_scan_function *scan; // NULL: shaders are taken to cover, and to use bindings as stated
    void *scan_context;
    bool price_only; // stop once steps, traffic and memory are known: such plans can't be run
    const tw_frame *warn_only_of; // NULL: warn of every frame
} tw_compile_options;

// Every plan has passed the checker. NULL after an error.
tw_program *tw_compile(tw_arena *arena, tw_diagnostics *diagnostics,
                       const tw_description *description, const tw_compile_options *options);

#endif
