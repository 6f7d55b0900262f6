// Reads `blend` and `write_mask`.
#ifndef TW_GRAPH_READ_COLOR_STATE_H
#define TW_GRAPH_READ_COLOR_STATE_H

#include "graph/read/builder.h"

// For a pass whose uses have been read. `node` is that pass, its `draw` or one of its sweeps. Its
// own keys go over every attachment's state, and then those of each entry of its `color`.
void tw_read_color_states(tw_frame_builder *builder, const tw_pass *pass, const tw_node *node,
                          tw_state *state);

#endif
