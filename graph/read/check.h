// Checks a frame once it is read.
#ifndef TW_GRAPH_READ_CHECK_H
#define TW_GRAPH_READ_CHECK_H

#include "graph/read/builder.h"

void tw_check_frame(tw_frame_builder *builder);

#endif
