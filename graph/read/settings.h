// Reads a frame for each distinct setting of the options.
#ifndef TW_GRAPH_READ_SETTINGS_H
#define TW_GRAPH_READ_SETTINGS_H

#include "graph/read/sources.h"

void tw_read_frames(tw_description_files *sources);

#endif
