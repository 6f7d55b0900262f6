// Reads the frame's shaders.
#ifndef TW_GRAPH_READ_SHADER_H
#define TW_GRAPH_READ_SHADER_H

#include "graph/read/builder.h"

void tw_read_shaders(tw_frame_builder *builder);
tw_shader_budget tw_read_shader_budget(const tw_reader *reader, const tw_node *node);

// A stage is a file, or {file, entry}. Gives the file's node, or NULL after an error.
const tw_node *tw_read_stage_file(const tw_reader *reader, const tw_node *node, const char **entry);

// A keyword's value as tw_keyword spells it.
const char *tw_keyword_spelling(const tw_reader *reader, tw_keyword_kind kind, const char *value);

#endif
