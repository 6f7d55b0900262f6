// Options, facts about the platform, and scales: what every frame has in common.
#ifndef TW_GRAPH_READ_OPTIONS_H
#define TW_GRAPH_READ_OPTIONS_H

#include "graph/read/sources.h"

void tw_read_globals(tw_description_files *sources);
uint32_t tw_find_option(const tw_description *description, const char *name);

// The index of one of the option's values, or TW_NONE.
uint32_t tw_find_option_value(const tw_option *option, const char *value);

#endif
