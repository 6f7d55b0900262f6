// Declares, patches and finds resources, passes and shaders.
#ifndef TW_GRAPH_READ_DECLARATIONS_H
#define TW_GRAPH_READ_DECLARATIONS_H

#include "graph/read/builder.h"

void tw_declare(tw_frame_builder *builder, tw_entry_kind kind, const tw_node *name,
                const tw_node *node, const char *override);
void tw_patch(tw_frame_builder *builder, tw_entry_kind kind, tw_declared_entry *entry,
              tw_layer layer, bool append);

// What a name means in a scope, or NULL.
tw_declared_entry *tw_find_declaration(tw_frame_builder *builder, tw_entry_kind kind,
                                       const tw_name_scope *scope, const char *name);

const char *tw_declaration_hint(tw_frame_builder *builder, tw_entry_kind kind, const tw_node *name);

// A resource and its parts, as in "bloom.mip2", once bindings have been followed out of the scope.
typedef struct tw_resource_reference {
    tw_declared_entry *entry; // NULL if it is unknown or absent
    const char *parts;        // "" or as in ".mip2"
    bool absent;              // an optional input that is not bound
} tw_resource_reference;
tw_resource_reference tw_find_resource(tw_frame_builder *builder, const tw_name_scope *scope,
                                       const char *text);

#endif
