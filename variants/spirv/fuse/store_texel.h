// Code that gives a colour the value that it would have after a trip through an image.
#ifndef TW_VARIANTS_SPIRV_FUSE_STORE_TEXEL_H
#define TW_VARIANTS_SPIRV_FUSE_STORE_TEXEL_H

#include "variants/spirv/emit.h"

// The vector type, or with one row the scalar type, of a shader's values for this format.
uint32_t tw_texel_type(tw_emitter *e, const tw_format_info *format, uint32_t rows);

// A vector of four, with the first `rows` components of `value` and the rest from (0, 0, 0, 1).
uint32_t tw_pad_texel(tw_emitter *e, const tw_format_info *format, uint32_t value, uint32_t rows);

// What a shader would fetch after the vector `value` was drawn to an attachment of this format.
uint32_t tw_emit_stored_texel(tw_emitter *e, const tw_format_info *format, uint32_t value);

#endif
