// How many registers a stage is likely to need.
#ifndef TW_VARIANTS_SPIRV_FUSE_PRESSURE_H
#define TW_VARIANTS_SPIRV_FUSE_PRESSURE_H

#include "variants/model/code.h"

// The most 32-bit values that are live at once in its optimised code, in the order written.
// UINT16_MAX if it can't be optimised.
uint32_t tw_register_pressure(tw_arena *arena, tw_words words);

#endif
