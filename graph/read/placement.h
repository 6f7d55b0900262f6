// Puts the declared passes in order.
#ifndef TW_GRAPH_READ_PLACEMENT_H
#define TW_GRAPH_READ_PLACEMENT_H

#include "graph/read/builder.h"

void tw_place_passes(tw_frame_builder *builder);

#endif
