// Parameters, `$name` and `repeat`.
#ifndef TW_GRAPH_READ_PARAMETERS_H
#define TW_GRAPH_READ_PARAMETERS_H

#include "graph/read/builder.h"

const tw_parameter *tw_find_parameter(const tw_name_scope *scope, const char *name);
void tw_add_parameter(tw_frame_builder *builder, tw_name_scope *scope, tw_parameter parameter);

// A copy that belongs to `scope`, with its parameters replaced. NULL for NULL.
const tw_node *tw_expand(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node);

// A scope for each turn of the node's `repeat`; just `scope` if it has none.
typedef TW_LIST(const tw_name_scope *) tw_name_scopes;
tw_name_scopes tw_repeat(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node);

#endif
