// The entry point of a fused module, which runs each member in turn and does the work of the
// viewports, dispatches and images that are gone.
#ifndef TW_VARIANTS_SPIRV_FUSE_ENTRY_H
#define TW_VARIANTS_SPIRV_FUSE_ENTRY_H

#include "variants/spirv/fuse/import.h"

// Gives the function's id. Its inputs and outputs become the emitter's `interface`.
uint32_t tw_write_fused_entry(tw_fused_module *fused);

#endif
