// Copying blocks out of SSA form, so that the copies can be wired together freely.
//
// Each phi becomes a variable that its predecessors store to, and so does each value of an
// unrolled loop that another block uses. The optimiser's SSA rewrite then works out the new phis.
#ifndef TW_VARIANTS_SPIRV_UNROLL_COPY_H
#define TW_VARIANTS_SPIRV_UNROLL_COPY_H

#include "variants/spirv/unroll/plan.h"
#include "variants/spirv/unroll/writer.h"

typedef struct tw_copier {
    tw_body_writer writer;
    const tw_flow *flow;
    // By old id:
    uint32_t *names;    // its id in the latest copy
    uint32_t *incoming; // a phi's variable
    uint32_t *homes;    // the variable that carries it to other blocks, or 0
} tw_copier;

tw_copier tw_start_copying(tw_arena *arena, const tw_flow *flow, tw_loop_plans plans);

// Gives new ids to the labels and values of the blocks from `first` up to `end`.
void tw_rename_blocks(tw_copier *copier, uint32_t first, uint32_t end);

// The id that stands for an old one in the copy of `block`, which may take a load.
uint32_t tw_copy_operand(tw_copier *copier, uint32_t id, uint32_t block);

// Writes all of a block but its label, merge instruction and terminator. With `ranges`, counters
// and indices that have one value become constants.
void tw_copy_block_body(tw_copier *copier, uint32_t block, const tw_range *ranges);

uint32_t tw_emit_load(tw_copier *copier, uint32_t type, uint32_t variable);

#endif
