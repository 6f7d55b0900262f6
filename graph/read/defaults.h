// A file's `parameters`, and what `with` and overrides make of them.
#ifndef TW_GRAPH_READ_DEFAULTS_H
#define TW_GRAPH_READ_DEFAULTS_H

#include "graph/read/builder.h"

typedef struct tw_defaults {
    tw_name_scope *scope;
    const tw_node *parameters, *with;
    const tw_parameter *outer; // what the scope had before them
    bool has_formulas;
} tw_defaults;

// A default may depend on the parameters before it.
tw_defaults tw_set_defaults(tw_frame_builder *builder, tw_name_scope *scope,
                            const tw_node *parameters, const tw_node *with);

// Applies an override's `parameters`. The defaults that depend on them follow.
void tw_override_defaults(tw_frame_builder *builder, const tw_defaults *defaults,
                          const tw_node *parameters, bool holds);

#endif
