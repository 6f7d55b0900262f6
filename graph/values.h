// Values that descriptions and profiles both hold.
#ifndef TW_GRAPH_VALUES_H
#define TW_GRAPH_VALUES_H

#include "graph/format.h"
#include "support/yaml_values.h"

#define TW_MAX_NAME_LENGTH 128
#define TW_MAX_FILE_DEPTH 16 // of `use` and `extends`
#define TW_MAX_IMAGE_SIZE 65536

// NULL if it is left out, or after an error.
const tw_format_info *tw_read_format(const tw_reader *reader, const tw_node *node);

// Checks the `tilewright` key, where there is one.
bool tw_check_version(const tw_reader *reader, const tw_node *root);

// Letters, digits, '_' and '-'. `role` is as in "a pass".
bool tw_check_name(const tw_reader *reader, const tw_node *node, const char *role);

// No expression or shader names a pass, so it may also have dots and spaces.
bool tw_check_pass_name(const tw_reader *reader, const tw_node *node);

// A name that GLSL can use.
bool tw_check_identifier(const tw_reader *reader, const tw_node *node, const char *role);
size_t tw_identifier_length(const char *text);

// A copy with the value at `index` moved to the front.
tw_strings tw_with_default_first(tw_arena *arena, tw_strings values, uint32_t index);

#endif
