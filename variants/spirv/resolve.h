// Has a shader resolve the samples of its own pixel.
#ifndef TW_VARIANTS_SPIRV_RESOLVE_H
#define TW_VARIANTS_SPIRV_RESOLVE_H

#include "graph/interface.h"
#include "variants/spirv/emit.h"

// Gives what the resolved image would hold. `at` reads four floats, and its last word is the
// sample.
uint32_t tw_emit_resolve(tw_emitter *e, const tw_instruction *at, const tw_texel_rules *rules);

#endif
