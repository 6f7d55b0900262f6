// The blocks, constructs and loop counters of an entry point, once its calls are inlined and its
// variables are in SSA form.
#ifndef TW_VARIANTS_SPIRV_UNROLL_FLOW_H
#define TW_VARIANTS_SPIRV_UNROLL_FLOW_H

#include "variants/spirv/module.h"

// Blocks are named by their index in the flow. TW_NONE is none.
typedef struct tw_basic_block {
    const tw_instruction *label, *terminator;
    tw_indices successors;
    uint32_t merge;     // of the construct that it heads
    uint32_t continues; // the continue target of the loop that it heads
    uint32_t parent;    // the header of the innermost construct around it
    uint32_t loop;      // the header of the innermost loop that it heads or is in
} tw_basic_block;

// A value as another one plus a constant. A constant's `base` is 0.
typedef struct tw_sum {
    uint32_t base;
    uint32_t offset; // wraps, as SPIR-V's integers do
} tw_sum;

typedef struct tw_flow {
    const tw_spirv *module;
    const tw_instruction *function_end;
    // In structured order: a construct is the blocks from its header up to its merge block, and
    // the only edges that lead backward are loops' back edges.
    TW_LIST(tw_basic_block) blocks;
    // By id:
    uint32_t *block_of; // TW_NONE outside the entry point's blocks
    tw_sum *sums;
} tw_flow;

tw_flow tw_read_flow(tw_arena *arena, const tw_spirv *module);

// Whether `block` is `header` or inside its construct.
bool tw_in_construct(const tw_flow *flow, uint32_t header, uint32_t block);

// A 32-bit integer that every trip round its loop changes by the same constant.
typedef struct tw_loop_counter {
    uint32_t id;    // a phi in the loop's header; 0 if there is no counter
    uint32_t start; // the id of its first value
    int32_t step;
} tw_loop_counter;

tw_loop_counter tw_as_counter(const tw_flow *flow, const tw_instruction *phi);

// Whether a phi has the same value whichever way its block is reached.
bool tw_phi_agrees(const tw_flow *flow, const tw_instruction *phi);

// Whether a type is a 32-bit integer.
bool tw_is_integer(const tw_spirv *module, uint32_t type);

bool tw_is_access_chain(const tw_instruction *instruction);

// The type that the pointer `id` points to.
const tw_instruction *tw_pointee(const tw_spirv *module, uint32_t id);

// The type that an access chain reaches from `type` by the index `id`.
const tw_instruction *tw_element_type(const tw_spirv *module, const tw_instruction *type,
                                      uint32_t id);

// The elements of an array, vector or matrix; 0 for other types, or if only the run time knows.
uint32_t tw_element_count(const tw_spirv *module, const tw_instruction *type);

#endif
