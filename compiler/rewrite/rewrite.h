// The compiler's passes that change what a frame runs, in the order that they run. Each works
// through compiler/model/edit.h, and leaves the frame's results as they were.
#ifndef TW_COMPILER_REWRITE_REWRITE_H
#define TW_COMPILER_REWRITE_REWRITE_H

#include "compiler/model/work.h"

// Gives a pass that samples what it replaces two images. It needs the dataflow traced.
void tw_rename_in_place(tw_work *work);

// Removes each copy whose source can be rendered straight into its target.
void tw_remove_copies(tw_work *work);

// Has a pass sample a copy of what it also writes, or, without STORE_OP_NONE, of the depth that it
// tests.
void tw_add_snapshots(tw_work *work);

#endif
