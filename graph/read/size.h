// Reads scales and the sizes of images.
#ifndef TW_GRAPH_READ_SIZE_H
#define TW_GRAPH_READ_SIZE_H

#include "graph/read/builder.h"

void tw_read_sizes(tw_frame_builder *builder);
void tw_read_scales(const tw_reader *reader, const tw_node *scales, tw_frame *frame);

#endif
