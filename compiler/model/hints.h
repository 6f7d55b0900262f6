// What the other settings of the options ask of a resource, by its name.
#ifndef TW_COMPILER_MODEL_HINTS_H
#define TW_COMPILER_MODEL_HINTS_H

#include "graph/frame.h"
#include "support/table.h"

// What uses ask of an image's format.
typedef struct tw_format_demand {
    uint32_t features;
    bool filtered;       // some shader may sample it through a linear sampler
    bool needs_filter;   // and one of them can't do the filtering itself
    bool reduced;        // the device's sampler takes its least or greatest texel
    const tw_pass *adds; // a pass that blends into it by adding, or NULL
} tw_format_demand;

typedef struct tw_resource_hint {
    // What outlives a frame keeps its contents when options change, so it serves every frame's
    // uses.
    tw_format_demand lasting;

    // These spare the pieces of its readers a form for each way that it can be written.
    tw_format_demand unwritten; // that of its first writer, for where it has none
    bool has_unseen_writer;     // which may not clamp
    bool reaches_screen;        // through copies
} tw_resource_hint;

// It is added if it is new.
tw_resource_hint *tw_edit_hint(tw_arena *arena, tw_table *hints, const char *name);

// Zeros if there is none. `hints` may be NULL.
tw_resource_hint tw_find_hint(const tw_table *hints, const char *name);

void tw_add_demand(tw_format_demand *demand, tw_format_demand more);

#endif
