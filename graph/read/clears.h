// What a pass lists under `clear`.
#ifndef TW_GRAPH_READ_CLEARS_H
#define TW_GRAPH_READ_CLEARS_H

#include "graph/read/builder.h"

// Marks the pass's uses, which are read already.
void tw_read_clears(tw_frame_builder *builder, const tw_node *list, tw_pass *pass);

// Call it once each depth image has its aspects.
void tw_settle_cleared_aspects(tw_frame_builder *builder);

#endif
