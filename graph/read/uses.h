// Reads the lists in which a pass names resources.
#ifndef TW_GRAPH_READ_USES_H
#define TW_GRAPH_READ_USES_H

#include "graph/read/builder.h"

bool tw_read_use(tw_frame_builder *builder, const tw_pass *pass, const char *verb,
                 const tw_node *node, tw_use *use);
void tw_read_uses(tw_frame_builder *builder, const tw_node *node, tw_pass *pass);
void tw_note_disabled_uses(tw_frame_builder *builder, const tw_declared_entry *pass);

#endif
