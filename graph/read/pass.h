// Reads the frame's passes.
#ifndef TW_GRAPH_READ_PASS_H
#define TW_GRAPH_READ_PASS_H

#include "graph/read/builder.h"

void tw_read_passes(tw_frame_builder *builder);

#endif
