// YAML as a tree whose nodes know their place in the file.
#ifndef TW_SUPPORT_YAML_H
#define TW_SUPPORT_YAML_H

#include "support/diagnostics.h"

// Both count what aliases expand to.
#define TW_MAX_YAML_DEPTH 64
#define TW_MAX_YAML_NODES 1000000
#define TW_BYTES_A_VALUE 64 // long text counts as several values, since each reader scans it

typedef enum tw_node_kind { TW_NODE_NULL, TW_NODE_SCALAR, TW_NODE_LIST, TW_NODE_MAP } tw_node_kind;

typedef struct tw_node tw_node;

typedef struct tw_node_entry {
    const tw_node *key; // a scalar; NULL in a list
    const tw_node *value;
} tw_node_entry;

// Aliases and merge keys are already applied. A scalar has no type: "2" in quotes is 2.
struct tw_node {
    tw_node_kind kind;
    tw_location at;
    const char *text; // a scalar's; "" for the others
    TW_LIST(tw_node_entry) entries;
    // For a reader that copies trees, and must know where each node and its text came from.
    const void *scope;
    const struct tw_variable *variable;
};

// The file's one document, which is null if the file is empty; or NULL. A fault that parsing can go
// on from, such as a duplicate key, is reported and the tree is still returned.
const tw_node *tw_yaml_parse(tw_arena *arena, tw_diagnostics *diagnostics, const tw_source *source);

// The functions below take NULL for a node that is left out, and match keys in any case.

// The entry of a map, even if its value is null; or NULL.
const tw_node_entry *tw_node_find(const tw_node *map, const char *key);

// The value of a key; NULL if it is left out or null.
const tw_node *tw_node_get(const tw_node *map, const char *key);

// A node as a list, where anything else that isn't null counts as a list of one.
uint32_t tw_node_count(const tw_node *list);
const tw_node *tw_node_item(const tw_node *list, uint32_t index);

bool tw_node_is(const tw_node *node, tw_node_kind kind);
bool tw_node_is_word(const tw_node *node, const char *word);

// `patch` over `base`: maps merge and other values replace. With `append`, lists are joined.
const tw_node *tw_node_merge(tw_arena *arena, const tw_node *base, const tw_node *patch,
                             bool append);

// Whether two neighbours are one number that a decimal comma has split, as in `0,5`.
bool tw_node_split_number(const tw_node *first, const tw_node *second);

#endif
