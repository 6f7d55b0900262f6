// Conditions and rules over the options and the platform.
#ifndef TW_GRAPH_READ_CONDITIONS_H
#define TW_GRAPH_READ_CONDITIONS_H

#include "graph/read/builder.h"

// These record the questions that they ask. No condition holds; a faulty one doesn't.
bool tw_holds(tw_frame_builder *builder, const tw_node *condition);
bool tw_is_on(tw_frame_builder *builder, const tw_node *when);
const char *tw_option_value(tw_frame_builder *builder, const tw_name_scope *scope, uint32_t option);

// Reads a shader's rule over its keywords. It may also test the options and the platform, which are
// settled here.
tw_rule tw_read_rule(tw_frame_builder *builder, const tw_node *node, const tw_variable *keywords,
                     uint32_t keyword_count);

#endif
