// The state of reading one frame: its scopes, its tables of declarations, and the frame so far.
#ifndef TW_GRAPH_READ_BUILDER_H
#define TW_GRAPH_READ_BUILDER_H

#include "graph/read/influence.h"
#include "graph/read/sources.h"

// A parameter, a counter, or a name that a used file has for a resource of its user's.
typedef struct tw_parameter {
    const char *name;
    const tw_node *value;
    bool binds_resource;
    bool replaces;                 // that resource is one that the file declares, not an input
    const tw_influence *influence; // on its value
    const tw_node *formula;        // its default, while that is in force and has a `$`
    const struct tw_parameter *next;
} tw_parameter;

// A counter of a repeat, or a skippable group or use, around a pass.
typedef struct tw_enclosure {
    const struct tw_enclosure *outer;
    uint32_t depth; // of the file that has it
    tw_counter counter;
    uint32_t turn;        // for a repeat's first counter, counted from its lowest value; or TW_NONE
    const tw_node *image; // whose mips the counter counts, or NULL
    bool has_gate;
    tw_gate gate;
} tw_enclosure;

// One use of a file, or one turn of a repeat in it. Each node of an entry points to its scope.
typedef struct tw_name_scope {
    const struct tw_name_scope *parent;
    const tw_node *inclusion; // the `use` entry that opened it, if one did
    const tw_node *placement; // the nearest such entry that has `before` or `after`
    const char *prefix;       // of the names that it declares
    const tw_parameter *parameters;
    const tw_enclosure *enclosure; // the innermost, or NULL
    const uint32_t *choices;       // the sources', with the options that `with` fixes
    const char *off;               // the condition that switches it off, or NULL
    uint32_t depth;
    const tw_influence *influence; // on all that it declares
    const tw_position *place;      // of the item that opened it, before `before` and `after` apply
} tw_name_scope;

// A question about the options that reading asked.
typedef struct tw_question {
    tw_diagram condition;
    tw_location at;
    const tw_influence *context;   // of the scope that asked it
    const tw_influence *influence; // on the work that it is part of, itself included
} tw_question;

// One of the maps that were merged to make an entry.
typedef struct tw_layer {
    const tw_node *node;
    const char *override; // its key, or NULL
} tw_layer;

typedef struct tw_declared_entry {
    const char *name; // with its scope's prefix
    tw_location at;
    const tw_node *node;
    TW_LIST(tw_layer) layers;
    const tw_name_scope *scope;
    const char *off;    // the condition or override that takes it away, or NULL
    bool shared;        // views have it in common
    uint32_t next_copy; // the next copy of a shared pass, or TW_NONE
    uint32_t index;     // in the frame's list, or TW_NONE
    bool used, used_when_off;
    const tw_influence *influence;
    const tw_influence *moves; // the part of that which bears on a pass's place
    const tw_position *place;
} tw_declared_entry;

typedef struct tw_declared_entries {
    TW_LIST(tw_declared_entry) entries;
    tw_names names;
} tw_declared_entries;

// The making of one frame.
typedef struct tw_frame_builder {
    tw_reader reader; // its arena holds the frame
    tw_arena scratch;
    tw_description_files *sources;
    TW_LIST(tw_question) questions;
    const tw_influence *influence; // on the work in hand: each question and parameter adds to it
    const tw_position *place;      // of the item in hand
    const tw_influence *moves;     // on that place
    size_t nodes;
    bool stopped; // by a limit
    tw_declared_entries tables[TW_ENTRY_KINDS];
    const tw_node *budget;
    const tw_influence *budget_influence;
    tw_indices pass_order; // of entries
    tw_frame *frame;
    TW_LIST(const tw_declared_entry *) resource_entries; // for each of the frame's resources
    tw_names implicit_shaders, implicit_names;           // by stage and path; by name
    tw_names repeat_names;                               // of the frame's repeats
} tw_frame_builder;

static inline void tw_heed(tw_frame_builder *builder, const tw_influence *more) {
    builder->influence = tw_unite(&builder->scratch, builder->influence, more);
}

// The work in hand bears on the entry.
static inline void tw_affect(tw_frame_builder *builder, tw_declared_entry *entry) {
    entry->influence = tw_unite(&builder->scratch, entry->influence, builder->influence);
}

#endif
