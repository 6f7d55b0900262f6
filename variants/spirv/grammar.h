// The instructions that we know: which of their words are ids, and what they may do.
#ifndef TW_VARIANTS_SPIRV_GRAMMAR_H
#define TW_VARIANTS_SPIRV_GRAMMAR_H

#include <spirv_cross_c.h> // for the Spv enumerations, in the version that SPIRV-Cross uses
#include <stdbool.h>
#include <stdint.h>

typedef enum tw_op_effect {
    TW_UNKNOWN_OP,
    TW_ACTS,        // or is a declaration, or steers control
    TW_OBSERVES,    // it changes nothing, but its operands alone don't decide its result
    TW_COMPUTES,    // they do
    TW_BY_COMPONENT // and each component depends on just that component of its vector operands
} tw_op_effect;

typedef struct tw_op_grammar {
    uint8_t effect;
    bool has_type, has_result;
    // A letter for each operand after those: `i` an id, `l` a literal, `s` a string, `m` memory
    // operands. The last stands for all the rest, and `p` for pairs of a literal and an id.
    const char *operands;
} tw_op_grammar;

const tw_op_grammar *tw_grammar_of(uint32_t opcode);

// Sets `is_id` for each word that is one. False if the instruction is not known.
bool tw_find_ids(const uint32_t *words, bool *is_id);

#endif
