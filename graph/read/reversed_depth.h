// Lets the defaults follow reversed Z.
#ifndef TW_GRAPH_READ_REVERSED_DEPTH_H
#define TW_GRAPH_READ_REVERSED_DEPTH_H

#include "graph/read/builder.h"

void tw_follow_reversed_depth(tw_frame_builder *builder);

#endif
