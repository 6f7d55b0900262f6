// Shading-rate images and fragment density maps.
#ifndef TW_GRAPH_READ_RATE_MAPS_H
#define TW_GRAPH_READ_RATE_MAPS_H

#include "graph/read/builder.h"

// Sets the resource's `rate_map`. Gives the one format that such a map has; NULL if it is none.
const tw_format_info *tw_read_rate_map(const tw_reader *reader, const tw_node *node,
                                       tw_resource *resource);

// The size of a map that covers this one.
tw_size tw_size_of_rate_map(tw_arena *arena, tw_rate_map kind, tw_size covered);

// Why a pass cannot list the resource as its map, or NULL.
const char *tw_rate_map_fault(const tw_use *use, const tw_resource *resource);

#endif
