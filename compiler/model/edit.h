// Adds, replaces and removes the passes of the compiler's copy of a frame, and adds resources.
//
// Nodes keep their indices until tw_apply_pass_edits, so a compiler pass can edit as it walks them.
// The dataflow is then stale until it is traced again. To have another resource serve a use, with
// the pass unchanged, set its access's part.
//
// The plan checker compares the result with the frame as written, and refuses any change that it
// has no proof for: see compiler/check/changes.c.
#ifndef TW_COMPILER_MODEL_EDIT_H
#define TW_COMPILER_MODEL_EDIT_H

#include "compiler/model/work.h"

// A use, which names a resource of the frame, and the part of the work's resource that serves it.
typedef struct tw_new_use {
    tw_use use;
    tw_part part;
} tw_new_use;

// A pass to be. Its uses may be in any order, and become the list in `pass`. The formats of the
// resources must already suit them.
typedef struct tw_new_pass {
    tw_pass pass;
    TW_LIST(tw_new_use) uses;
} tw_new_pass;

// A copy in which anything may be changed. Its dataflow must be traced again.
tw_work *tw_copy_work(tw_arena *arena, const tw_work *work);

// A node's pass as it is, to be changed and then added or put back.
tw_new_pass tw_new_pass_from(tw_work *work, uint32_t node);

// Adds a pass that runs just before node `before`, or last for the count of nodes. Passes added at
// one place keep their order. It has the source line of `origin`, the pass that it is made for.
void tw_add_pass(tw_work *work, uint32_t before, const tw_pass *origin, const tw_new_pass *added);

// The node keeps its place, and the pass its index, name and source line. An attachment that the
// new pass has too keeps its resolve, and still starts afresh if it did.
void tw_replace_pass(tw_work *work, uint32_t node, const tw_new_pass *replacement);

// The pass stays in the frame, and the plan lists it as culled. See tw_culled_pass for `in_place`.
void tw_remove_pass(tw_work *work, uint32_t node, bool in_place, const char *reason);

// Puts added nodes in their places, and takes removed ones out.
void tw_apply_pass_edits(tw_work *work);

// Adds a resource like `from`, named "FROM.SUFFIX", for the caller to change. It comes from the
// same declaration, and so from the same source line. Gives its index; other resources may move.
uint32_t tw_add_resource(tw_work *work, uint32_t from, const char *suffix, tw_role role);

// Of the pass that copies what another samples. No written name has brackets.
const char *tw_snapshot_name(tw_arena *arena, const tw_pass *reader, const tw_use *sampled);

#endif
