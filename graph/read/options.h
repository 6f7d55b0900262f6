// Options, facts about the platform, and scales: what every frame has in common.
#ifndef TW_GRAPH_READ_OPTIONS_H
#define TW_GRAPH_READ_OPTIONS_H

#include "graph/read/sources.h"

void tw_read_globals(tw_description_files *sources);

#endif
