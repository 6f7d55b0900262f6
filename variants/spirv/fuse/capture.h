// A pipeline has one set of push constants, and the application's sets are in fixed places. So a
// rider that needs either gets a small shader with its own layout, which copies them into the fused
// shader's block.
#ifndef TW_VARIANTS_SPIRV_FUSE_CAPTURE_H
#define TW_VARIANTS_SPIRV_FUSE_CAPTURE_H

#include "variants/spirv/fuse/rows.h"

// A stage's push constants, or a uniform block outside its pass's set.
typedef struct tw_captured_block {
    const tw_instruction *variable;
    uint32_t start, end; // the bytes of the members that the code uses; both 0 if it uses none
    uint32_t first_row;  // among the member's captured rows, for the block's first byte
} tw_captured_block;
typedef TW_LIST(tw_captured_block) tw_captured_blocks;

tw_captured_blocks tw_find_captured_blocks(tw_arena *arena, const tw_spirv *module,
                                           uint32_t pass_set);

// Writes the entry point of the shader that copies a member's blocks, and gives its id. A fragment
// stage draws each row as one texel of a line of TW_CAPTURED_ROWS. A compute stage stores them all.
uint32_t tw_write_capture(tw_emitter *e, const tw_fusion_recipe *recipe, uint32_t member,
                          const tw_spirv *module);

#endif
