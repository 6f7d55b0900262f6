// Writing a new body for a module's entry point, with the declarations that it needs.
#ifndef TW_VARIANTS_SPIRV_UNROLL_WRITER_H
#define TW_VARIANTS_SPIRV_UNROLL_WRITER_H

#include "support/table.h"
#include "variants/spirv/unroll/flow.h"

typedef struct tw_body_writer {
    tw_arena *arena;
    const tw_flow *flow;
    uint32_t bound;
    tw_table declared;                             // of ids, by what their declarations say
    tw_indices *decorations;                       // by old id: the instructions that decorate it
    tw_words annotations, declarations, variables; // new ones
    tw_words code;                                 // from just after the entry block's variables
} tw_body_writer;

tw_body_writer tw_start_body(tw_arena *arena, const tw_flow *flow);

// The module with the new body.
tw_words tw_finish_body(tw_body_writer *writer);

uint32_t tw_new_id(tw_body_writer *writer);

// Appends an instruction to the code.
#define TW_EMIT(writer, opcode, ...)                         \
    tw_emit(writer, opcode, (const uint32_t[]){__VA_ARGS__}, \
            TW_COUNT(((const uint32_t[]){__VA_ARGS__})))
void tw_emit(tw_body_writer *writer, SpvOp opcode, const uint32_t *operands, uint32_t count);

// Each gives an id, which is declared if the module lacks it.
uint32_t tw_boolean_type(tw_body_writer *writer);
uint32_t tw_integer_type(tw_body_writer *writer);
uint32_t tw_true_constant(tw_body_writer *writer);
uint32_t tw_integer_constant(tw_body_writer *writer, uint32_t type, int64_t value);

uint32_t tw_new_variable(tw_body_writer *writer, uint32_t type);

// Gives `to` the decorations of the old id `from`: all of them, or only its precision.
void tw_copy_decorations(tw_body_writer *writer, uint32_t from, uint32_t to);
void tw_copy_precision(tw_body_writer *writer, uint32_t from, uint32_t to);

#endif
