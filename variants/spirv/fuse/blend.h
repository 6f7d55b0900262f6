// Code that does what an attachment's blending and write mask would.
#ifndef TW_VARIANTS_SPIRV_FUSE_BLEND_H
#define TW_VARIANTS_SPIRV_FUSE_BLEND_H

#include "graph/color_state.h"
#include "variants/spirv/emit.h"

// Both values are vectors of four, and `under` is as the format holds it. The state has no constant
// or second source, and the format is not SNORM.
uint32_t tw_emit_blend(tw_emitter *e, const tw_format_info *format, tw_color_state state,
                       uint32_t drawn, uint32_t under);

#endif
