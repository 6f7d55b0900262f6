// Gives passes their gates, from `skippable`, `turns` and repeats over mips.
#ifndef TW_GRAPH_READ_GATES_H
#define TW_GRAPH_READ_GATES_H

#include "graph/read/builder.h"

// Makes one skip group of all that is declared in `scope`, if the group or use is `skippable`.
// `name` is for the application to skip it by, and may be NULL.
void tw_open_skip_group(tw_frame_builder *builder, tw_name_scope *scope, const tw_node *skippable,
                        const char *name);

// Before the rest of the pass is read. False if its turn is for a mip that can't exist.
bool tw_read_gates(tw_frame_builder *builder, const tw_declared_entry *entry, tw_pass *pass);

// Once sizes are known, and with them each image's mips.
void tw_settle_gates(tw_frame_builder *builder);

#endif
