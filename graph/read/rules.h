// Reads the `rules` that every setting of the options meets.
#ifndef TW_GRAPH_READ_RULES_H
#define TW_GRAPH_READ_RULES_H

#include "graph/read/sources.h"

// Once the options have their values.
void tw_start_diagrams(tw_description_files *sources);

// `choices` has a value for each variable, but TW_NONE for the options that are open. `within` is
// the last condition that led to this one, or TW_ALWAYS.
tw_diagram tw_diagram_of(tw_diagrams *all, const tw_expression *expression, const uint32_t *choices,
                         tw_diagram within);

// `list` may be NULL.
void tw_read_option_rules(tw_description_files *sources, const tw_node *list);

#endif
