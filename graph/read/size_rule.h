// What the keys `round`, `resizable` and `per` make of a size.
#ifndef TW_GRAPH_READ_SIZE_RULE_H
#define TW_GRAPH_READ_SIZE_RULE_H

#include "graph/read/builder.h"

// Applies the keys of `node`, which declares `resource`, to its `size`. It settles a buffer's
// bytes.
tw_size tw_read_size_rule(const tw_reader *reader, const tw_node *node, tw_resource *resource,
                          tw_size size);

// Gives a relative size a rule of its own, which starts as the one that it had.
tw_size_rule *tw_edit_size_rule(tw_arena *arena, tw_size *size);

uint32_t tw_rounding_count(const tw_size_rule *rule);

// A number of bytes that may be 0.
uint64_t tw_read_amount(const tw_reader *reader, const tw_node *node);

#endif
