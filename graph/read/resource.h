// Reads the frame's resources.
#ifndef TW_GRAPH_READ_RESOURCE_H
#define TW_GRAPH_READ_RESOURCE_H

#include "graph/read/builder.h"

void tw_read_resources(tw_frame_builder *builder);

// What depends on how the passes use them.
void tw_finish_resources(tw_frame_builder *builder);

#endif
