// Parameters and `$name`.
#ifndef TW_GRAPH_READ_PARAMETERS_H
#define TW_GRAPH_READ_PARAMETERS_H

#include "graph/read/builder.h"

const tw_parameter *tw_find_parameter(const tw_name_scope *scope, const char *name);
void tw_add_parameter(tw_frame_builder *builder, tw_name_scope *scope, tw_parameter parameter);
void tw_enclose_scope(tw_frame_builder *builder, tw_name_scope *scope, tw_enclosure enclosure);

// A copy that belongs to `scope`, with its parameters replaced. NULL for NULL.
const tw_node *tw_expand(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node);

#endif
