// The compiler's passes that change what a frame runs, in the order that they run. Each works
// through compiler/model/edit.h, and leaves the frame's results as they were.
#ifndef TW_COMPILER_REWRITE_REWRITE_H
#define TW_COMPILER_REWRITE_REWRITE_H

#include "compiler/model/work.h"

// Removes each copy whose source can be rendered straight into its target.
void tw_remove_copies(tw_work *work);

// Without STORE_OP_NONE, has a pass that samples the depth that it tests sample a copy instead.
void tw_add_snapshots(tw_work *work);

#endif
