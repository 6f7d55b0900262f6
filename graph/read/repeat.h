// `repeat`, and the name that `turns` gives one.
#ifndef TW_GRAPH_READ_REPEAT_H
#define TW_GRAPH_READ_REPEAT_H

#include "graph/read/builder.h"

// A scope for each turn of the node's `repeat`; just `scope` if it has none.
typedef TW_LIST(const tw_name_scope *) tw_name_scopes;
tw_name_scopes tw_repeat(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node);

#endif
