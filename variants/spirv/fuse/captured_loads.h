// Has a rider load its captured blocks from the fused shader's rows, word by word, so that their
// own layout does not matter.
#ifndef TW_VARIANTS_SPIRV_FUSE_CAPTURED_LOADS_H
#define TW_VARIANTS_SPIRV_FUSE_CAPTURED_LOADS_H

#include "variants/spirv/emit.h"

// What a pointer into a captured block stands for.
typedef struct tw_captured_place {
    const tw_instruction *type; // NULL for any other id
    uint32_t bytes, more;       // from the first row; and a value to add to that, or 0
    uint32_t column_stride, component_stride;
} tw_captured_place;

typedef struct tw_captured_reader {
    tw_emitter *e;
    const tw_spirv *module;
    const uint32_t *ids; // the emitter's for each of the module's
    uint32_t rows;       // the block's variable
} tw_captured_reader;

// Where an access chain from that place leads.
tw_captured_place tw_follow_captured(const tw_captured_reader *r, tw_captured_place place,
                                     const tw_instruction *chain);

uint32_t tw_load_captured(const tw_captured_reader *r, tw_captured_place place);

#endif
