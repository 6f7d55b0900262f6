// One declaration, and the resource that it stands for.
#ifndef TW_VARIANTS_SPIRV_TIES_TIE_H
#define TW_VARIANTS_SPIRV_TIES_TIE_H

#include "variants/spirv/module.h"

// The words of an OpTypeImage.
enum {
    TW_IMAGE_SCALAR = 2,
    TW_IMAGE_DIM,
    TW_IMAGE_DEPTH,
    TW_IMAGE_ARRAYED,
    TW_IMAGE_MS,
    TW_IMAGE_SAMPLED,
    TW_IMAGE_FORMAT,
    TW_IMAGE_WORDS
};

typedef struct tw_tie {
    const char *name;
    const tw_binding *binding;
    const tw_instruction *variable, *type; // as declared
    const tw_instruction *image;           // the type, or what it samples; NULL for anything else
    uint32_t new_type, new_image;          // 0 if it keeps its own
    uint32_t sampler;                      // the variable that it was first sampled with, or 0
} tw_tie;

static inline bool tw_is_read(const tw_binding *binding) {
    return binding->kind == TW_BINDING_INPUT || binding->kind == TW_BINDING_FETCHED ||
           binding->kind == TW_BINDING_CONSTANT;
}

static inline uint32_t tw_rows_of(const tw_spirv *module, uint32_t id) {
    const tw_instruction *type = tw_spirv_definition(module, tw_spirv_definition(module, id)->type);
    return type->opcode == SpvOpTypeVector ? type->words[3] : 1;
}

static inline bool tw_is_integer(const tw_spirv *module, uint32_t type) {
    const tw_instruction *at = tw_spirv_definition(module, type);
    at = at->opcode == SpvOpTypeVector ? tw_spirv_definition(module, at->words[2]) : at;
    return at->opcode == SpvOpTypeInt && at->words[2] == 32;
}

#endif
