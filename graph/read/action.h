// Reads what a pass does.
#ifndef TW_GRAPH_READ_ACTION_H
#define TW_GRAPH_READ_ACTION_H

#include "graph/read/builder.h"

void tw_read_action(tw_frame_builder *builder, const tw_declared_entry *entry, tw_pass *pass);

#endif
