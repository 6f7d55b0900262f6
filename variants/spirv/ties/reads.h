// What a pass lists under `read`: the texel at the invocation's own pixel.
#ifndef TW_VARIANTS_SPIRV_TIES_READS_H
#define TW_VARIANTS_SPIRV_TIES_READS_H

#include "variants/spirv/emit.h"
#include "variants/spirv/ties/tie.h"

// Sets its new types.
void tw_declare_read(tw_emitter *e, tw_tie *tie);

// Emits what takes the place of such an instruction, or of a subpass input's load.
void tw_emit_read(tw_emitter *e, const tw_ties *ties, const tw_tie *tie, const tw_instruction *at);

#endif
