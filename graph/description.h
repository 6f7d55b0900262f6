// A description, read for one platform. A setting of its options is an index among the values of
// each, and diagrams have the options as their variables.
#ifndef TW_GRAPH_DESCRIPTION_H
#define TW_GRAPH_DESCRIPTION_H

#include "graph/frame.h"
#include "graph/platform.h"
#include "support/diagram.h"

typedef struct tw_option {
    const char *name;
    tw_location at;
    tw_strings values; // the first is the default; booleans are "true" and "false"
} tw_option;

typedef struct tw_option_rule {
    const char *text;
    tw_diagram holds;
} tw_option_rule;

typedef enum tw_entry_kind { TW_RESOURCES, TW_PASSES, TW_SHADERS, TW_ENTRY_KINDS } tw_entry_kind;

// Reads the frame of a setting that meets the rules. NULL after an error.
typedef const tw_frame *tw_frame_function(void *context, tw_arena *arena,
                                          tw_diagnostics *diagnostics, const uint32_t *setting);

typedef struct tw_description {
    const char *path;
    const tw_platform *platform;
    TW_LIST(tw_option) options;
    TW_LIST(tw_option_rule) rules;
    tw_diagram_list constraints; // the rules, joined wherever they share an option
    tw_diagrams *diagrams;

    // It has too many distinct frames to plan each, so its pack has a piece for each form of a pass
    // or a resource.
    bool in_pieces;
    // At least one; the first is for the defaults. With `frame_of_setting` they are all that there
    // are. Without it, they have every form in which an entry is written.
    TW_LIST(tw_frame) frames;
    tw_diagram frame_of_setting; // one more than the index

    tw_table conditions;               // for tw_conditions_of
    tw_diagram_list budget_conditions; // likewise, of `budget`
    tw_frame_function *read_frame;
    void *read_context;
} tw_description;

// The index of an option, or TW_NONE.
uint32_t tw_find_option(const tw_description *description, const char *name);

// The index of one of the option's values, or TW_NONE.
uint32_t tw_find_option_value(const tw_option *option, const char *value);

// Settings that agree in these conditions agree in whether the entry is there, and in its text.
tw_diagram_list tw_conditions_of(const tw_description *description, tw_entry_kind kind,
                                 const char *name);
tw_hash tw_entry_key(tw_entry_kind kind, const char *name);

// One of `frames`, or else it is read. NULL after an error.
const tw_frame *tw_frame_for(tw_arena *arena, tw_diagnostics *diagnostics,
                             const tw_description *description, const uint32_t *setting);

#endif
