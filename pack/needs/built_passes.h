// Plans joined to their shaders: what the needs and the pack are both made from.
#ifndef TW_PACK_NEEDS_BUILT_PASSES_H
#define TW_PACK_NEEDS_BUILT_PASSES_H

#include "compiler/model/plan.h"
#include "variants/variants.h"

// The built shaders, and which of them each pass runs.
typedef struct tw_built_passes {
    const tw_build *build;
    // By plan, then by the frame's pass:
    tw_indices **programs_of_pass; // one of the build's `pass_programs` for each of its shaders
    tw_indices **of_pass;          // every set that it may run
    tw_indices alone;              // the sets of shaders that no pass names
} tw_built_passes;

#endif
