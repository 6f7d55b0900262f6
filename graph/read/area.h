// A pass's `area`.
#ifndef TW_GRAPH_READ_AREA_H
#define TW_GRAPH_READ_AREA_H

#include "graph/frame.h"
#include "support/yaml_values.h"

// `node` may be NULL.
void tw_read_area(const tw_reader *reader, const tw_node *node, tw_pass *pass);

#endif
