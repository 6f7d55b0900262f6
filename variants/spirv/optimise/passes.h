// The optimiser's passes. All but the first two need tw_find_flow's results, and those that change
// the flow of control find them again.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_PASSES_H
#define TW_VARIANTS_SPIRV_OPTIMISE_PASSES_H

#include "variants/spirv/optimise/ir.h"
#include "variants/spirv/optimise/optimise.h"

// Reads the declarations, and the entry point with every call inlined. Gives NULL, or what the
// module has that the optimiser doesn't know.
const char *tw_read_ir(tw_ir *ir, tw_optimise_options options);

// Orders the blocks, drops those that nothing reaches, and has each phi match its predecessors.
void tw_find_flow(tw_ir *ir);

// Splits the function's own variables into their members, and turns into values those that are
// never indexed by a variable. False if there were none.
bool tw_promote_variables(tw_ir *ir);

// Folds each instruction. With `shares`, one that repeats another which dominates it is removed.
// True if another round may find more.
bool tw_simplify(tw_ir *ir, bool shares);

// These are true if they changed anything.
bool tw_fold_branches(tw_ir *ir);
bool tw_unroll_marked_loops(tw_ir *ir);
bool tw_select_for_phis(tw_ir *ir);

void tw_remove_dead_code(tw_ir *ir);
void tw_merge_blocks(tw_ir *ir);

// Every path through a loop's continue construct must lead on to its end, even one that nothing
// takes. This gives a way on to the blocks that have none, and must be the last pass.
void tw_close_dead_ends(tw_ir *ir);

tw_words tw_write_ir(tw_ir *ir, tw_optimise_options options);

#endif
