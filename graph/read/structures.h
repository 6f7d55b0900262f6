// Acceleration structures.
#ifndef TW_GRAPH_READ_STRUCTURES_H
#define TW_GRAPH_READ_STRUCTURES_H

#include "graph/read/builder.h"

// For a resource that has the key `acceleration_structure`.
void tw_read_structure(const tw_reader *reader, const tw_node *node, tw_resource *resource);

// A ray reaches the bottom-level structures through the top-level one. So each pass that traces
// gets a use of each bottom-level structure that another pass builds.
void tw_trace_bottom_levels(tw_frame_builder *builder);

#endif
