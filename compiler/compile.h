// From a description to its plans.
#ifndef TW_COMPILER_COMPILE_H
#define TW_COMPILER_COMPILE_H

#include "compiler/model/plan.h"

// The passes of each step, by name.
typedef TW_LIST(tw_strings) tw_named_steps;

// How the joiner runs one frame of a description that is compiled in pieces.
typedef struct tw_as_joined {
    const tw_table *hints;
    const tw_ratio *scales;
    tw_named_steps steps; // where the compiler can't follow them, it keeps the order written
    tw_rewrites rewrites; // but for those that only leave a copy out of `steps`
    bool lines_up;        // it takes images off a scale for `own-pixel`
} tw_as_joined;

typedef struct tw_compile_options {
    tw_schedule schedule;
    uint32_t extent[2];     // zero: the platform's default
    tw_scan_function *scan; // NULL: shaders are taken to cover, and to use bindings as stated
    void *scan_context;
    bool no_rewrites;       // `best` on the frame as written
    bool prices_rewrites;   // each gets its `saved_bytes`
    bool for_any_callbacks; // no plan counts on TW_GRAPH_RESOLVING_CALLBACKS
    bool price_only; // stop once steps, traffic and memory are known: such plans can't be run
    // The program has this frame's plan alone, and warnings are of it alone. The description's
    // frames are consulted only for what outlives a frame, and to choose scales.
    const tw_frame *only;
    const tw_as_joined *as_joined; // with `only`; the budget is then left to the caller
} tw_compile_options;

static inline bool tw_may_rewrite(const tw_compile_options *options) {
    return options->schedule == TW_SCHEDULE_BEST && !options->no_rewrites;
}

// A plan for each frame of a description that is not in pieces, or for `only`. Unless it follows
// the joiner, every plan has passed the checker. NULL after an error.
tw_program *tw_compile(tw_arena *arena, tw_diagnostics *diagnostics,
                       const tw_description *description, const tw_compile_options *options);

// It has all but its plans, and the best value of each scale.
tw_program *tw_start_program(tw_arena *arena, const tw_description *description,
                             const tw_compile_options *options);

#endif
