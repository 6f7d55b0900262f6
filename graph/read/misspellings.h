// Finds the options and scales that an override adds by mistake.
#ifndef TW_GRAPH_READ_MISSPELLINGS_H
#define TW_GRAPH_READ_MISSPELLINGS_H

#include "graph/read/sources.h"

void tw_check_added_globals(const tw_description_files *sources);

#endif
