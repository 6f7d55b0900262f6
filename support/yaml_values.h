// Typed values out of a YAML tree. Each function takes NULL for a value that is left out. It gives
// `otherwise` then, and also after reporting a value that is wrong, so that reading can go on.
#ifndef TW_SUPPORT_YAML_VALUES_H
#define TW_SUPPORT_YAML_VALUES_H

#include "support/yaml.h"

typedef struct tw_reader {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    tw_strings variables; // for hints: the names that would be values with a '$' before them
} tw_reader;

// Reports "expected `wanted`, found ...", or the decimal comma that is the cause.
void tw_report_expected(const tw_reader *reader, const tw_node *node, const char *wanted);

// Reports the first number of a list that looks split by a decimal comma, if there is one. For a
// list that is wrong already, since [0,5] may well be two numbers.
bool tw_report_split_number(const tw_reader *reader, const tw_node *list);

// For a list of fractions: reports [0,5, 1], where only some commas are followed by a space.
bool tw_check_commas(const tw_reader *reader, const tw_node *list);

// The number of a map's entries; 0 for anything else, which is an error unless it is null.
uint32_t tw_read_map(const tw_reader *reader, const tw_node *node);

// Reports a node that is no map, and keys that aren't in `keys`, which NULL ends. Keys that start
// with "x-" are the user's own, to hold anchors. `owner` is as in "a pass". True for a map or null.
bool tw_check_keys(const tw_reader *reader, const tw_node *node, const char *const *keys,
                   const char *owner);

const char *tw_read_text(const tw_reader *reader, const tw_node *node, const char *otherwise);
tw_strings tw_read_texts(const tw_reader *reader, const tw_node *list);

// The index of one of `words`, which NULL ends. An empty word is a gap.
uint32_t tw_read_word(const tw_reader *reader, const tw_node *node, const char *const *words,
                      uint32_t otherwise);

bool tw_read_bool(const tw_reader *reader, const tw_node *node, bool otherwise);
double tw_read_number(const tw_reader *reader, const tw_node *node, double otherwise);
uint32_t tw_read_integer(const tw_reader *reader, const tw_node *node, uint32_t least,
                         uint32_t most, uint32_t otherwise);

// Over 0, with or without a unit, as in "64MiB" and "1.5 GB".
uint64_t tw_read_bytes(const tw_reader *reader, const tw_node *node, uint64_t otherwise);

// These report nothing, and are false where the text is something else.
bool tw_parse_bool(const char *text, bool *value);
bool tw_parse_number(const char *text, double *value);
bool tw_parse_numeric(const char *text, double *value); // a number, or a boolean as 0 or 1

#endif
