// From plans and built shaders to a pack's bytes.
#ifndef TW_PACK_WRITE_WRITER_H
#define TW_PACK_WRITE_WRITER_H

#include "compiler/plan.h"
#include "variants/variants.h"

// The built shaders, and which of them each pass runs.
typedef struct tw_built_passes {
    const tw_build *build;
    // By plan, then by the frame's pass:
    tw_indices **programs_of_pass; // one of the build's `pass_programs` for each of its shaders
    tw_indices **of_pass;          // every set that it may run
    tw_indices alone;              // the sets of shaders that no pass names
} tw_built_passes;

// The bytes depend on the inputs alone, and are the arena's. NULL after an error.
const void *tw_write_pack(tw_arena *arena, tw_diagnostics *diagnostics, const tw_program *program,
                          const tw_built_passes *built, uint32_t threads, size_t *size);

#endif
