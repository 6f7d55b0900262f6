// The values that a channel of a resource can be given.
#ifndef TW_GRAPH_RANGE_H
#define TW_GRAPH_RANGE_H

#include "graph/frame.h"

typedef struct tw_channel_range {
    double least, most;
} tw_channel_range;

// What a channel of a colour need is sure to hold.
tw_channel_range tw_range_of_channel(const tw_need *need, uint32_t channel);

// Whether a float may stand in for the image's need, and would keep a `clear` that lies outside the
// need's range.
bool tw_clamps_its_clear(const tw_resource *resource);

#endif
