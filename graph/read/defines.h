// Reads and checks macros and keyword settings.
#ifndef TW_GRAPH_READ_DEFINES_H
#define TW_GRAPH_READ_DEFINES_H

#include "graph/read/builder.h"

void tw_read_defines(const tw_reader *reader, const tw_node *node, tw_defines *defines);

// Written like macros; but a value stays as it is, since a keyword may have one called ON.
void tw_read_keyword_settings(const tw_reader *reader, const tw_node *node, tw_defines *settings);

void tw_check_shader_macros(tw_frame_builder *builder, const tw_shader *shader);
void tw_check_pass_macros(tw_frame_builder *builder, const tw_pass *pass);

#endif
