// Reads `dismiss`, in a pass or a resource.
#ifndef TW_GRAPH_READ_DISMISS_H
#define TW_GRAPH_READ_DISMISS_H

#include "support/yaml_values.h"

// A bit for each tw_advice_kind that the entry dismisses.
uint32_t tw_read_dismissed(const tw_reader *reader, const tw_node *entry, bool is_resource);

#endif
