// Reads the frame of one setting of the options.
#ifndef TW_GRAPH_READ_FRAME_H
#define TW_GRAPH_READ_FRAME_H

#include "graph/read/builder.h"

// `reader` has the frame's arena. Free the builder's `scratch` afterwards.
tw_frame_builder tw_build_frame(tw_description_files *sources, tw_reader reader,
                                const uint32_t *setting);

// A description's `read_frame`, with its files as the context.
tw_frame_function tw_read_one_frame;

#endif
