// Lets the defaults follow reversed Z.
#ifndef TW_GRAPH_READ_REVERSED_DEPTH_H
#define TW_GRAPH_READ_REVERSED_DEPTH_H

#include "graph/description.h"

// Once all the frames are read.
void tw_follow_reversed_depth(tw_description *description);

#endif
