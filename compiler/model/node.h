// The steps that make a node of one pass. prepare/ takes them for the written passes, one step at a
// time, and edit.c for the passes that the compiler makes.
#ifndef TW_COMPILER_MODEL_NODE_H
#define TW_COMPILER_MODEL_NODE_H

#include "compiler/model/work.h"

// The access of a use that `part` serves. Until the scan, it is taken to read what was there.
tw_access tw_lower_use(const tw_frame *frame, const tw_pass *pass, const tw_use *use, tw_part part);

tw_shape tw_shape_of(const tw_work *work, tw_part part);

// What the groups of a compute pass span to cover one of the work's resources.
tw_size tw_size_to_cover(const tw_work *work, const tw_pass_node *node, uint32_t covered);

// Sets `on_tile` for each `read` that an input attachment could serve.
void tw_mark_input_candidates(const tw_work *work, tw_pass_node *node);

#endif
