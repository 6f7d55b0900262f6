// Decides whether a description's settings are planned whole or in pieces, and reads its frames.
#ifndef TW_GRAPH_READ_SETTINGS_H
#define TW_GRAPH_READ_SETTINGS_H

#include "graph/read/sources.h"

// If there are more distinct frames than `most`, it reads only enough to have every form of each
// entry, as it does for pieces.
void tw_read_frames(tw_description_files *sources, uint32_t most);

#endif
