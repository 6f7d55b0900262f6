// Copies the entry point into the optimiser's form, with a copy of each function that it calls.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_INLINE_H
#define TW_VARIANTS_SPIRV_OPTIMISE_INLINE_H

#include "variants/spirv/optimise/ir.h"

// For one of the module's ids.
typedef struct tw_id_notes {
    const tw_instruction *name;
    uint8_t flags;
    bool is_open;  // a function that is being copied
    uint32_t copy; // its id in the latest copy of its function; 0 if that is its own
    uint32_t end;  // of a label: the last of the blocks that calls have cut that copy into
} tw_id_notes;

// Gives NULL, or what it can't do.
const char *tw_inline_entry(tw_ir *ir, tw_id_notes *notes, bool returns_once);

#endif
