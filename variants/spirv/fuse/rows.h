// What the entry points of fused shaders and of their captures have in common.
#ifndef TW_VARIANTS_SPIRV_FUSE_ROWS_H
#define TW_VARIANTS_SPIRV_FUSE_ROWS_H

#include "graph/fusion.h"
#include "variants/spirv/emit.h"

#define TW_EMIT(e, list, ...) tw_emit_words(e, &(e)->list, TW_WORDS(__VA_ARGS__))

uint32_t tw_condition_type(tw_emitter *e);

// Rows are words, so that an integer's clear value keeps its bits.
uint32_t tw_row_type(tw_emitter *e);

// A block that is an array of rows. Gives the variable.
uint32_t tw_declare_rows(tw_emitter *e, SpvStorageClass storage, uint32_t count, uint32_t set,
                         uint32_t binding);
uint32_t tw_row_address(tw_emitter *e, SpvStorageClass storage, uint32_t block, uint32_t index);

// An input or an output, which joins the emitter's `interface`. `decoration` is Location or
// BuiltIn.
uint32_t tw_declare_varying(tw_emitter *e, SpvStorageClass storage, uint32_t type,
                            SpvDecoration decoration, uint32_t operand);

// Gives the function's id.
uint32_t tw_begin_entry(tw_emitter *e);
void tw_end_entry(tw_emitter *e);

#endif
