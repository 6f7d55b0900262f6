// What a front end and the SPIR-V passes hand each other.
#ifndef TW_VARIANTS_MODEL_CODE_H
#define TW_VARIANTS_MODEL_CODE_H

#include "graph/interface.h"
#include "support/diagnostics.h"
#include "support/table.h"

#include <string.h>

typedef TW_LIST(uint32_t) tw_words;

// A specialization constant that a unit is compiled with as an ordinary one.
typedef struct tw_bake {
    const char *name;
    uint32_t id;
    int32_t value;
    bool has_value; // else it keeps its default
    bool places;    // as TW_PLACES
} tw_bake;
typedef TW_LIST(tw_bake) tw_bakes;

// Where the source declares a descriptor, an input or an output.
typedef struct tw_declaration {
    uint32_t order;
    bool has_slot;           // it states its binding or location
    const tw_source *source; // NULL in generated text
    uint32_t line;
    char register_class; // the letter of its register in HLSL, or 0
} tw_declaration;

// Looks in a table of tw_declaration by name. NULL if there is none. A varying that was split off,
// as Block.member, has its block's; and the counter of an HLSL buffer, name@count, has none.
static inline const tw_declaration *tw_declaration_named(const tw_table *declarations,
                                                         const char *name) {
    return tw_table_find(declarations, tw_hash_bytes(name, strcspn(name, ".")));
}

// What `binds` and <tw/pass.hlsl> ask of one stage. Binding i of the list is binding i of the set.
typedef struct tw_ties {
    tw_stage stage;
    uint32_t set, views;
    bool has_fullscreen_uv; // its only input is the place of the pixel in the attachments
    TW_LIST(tw_binding) bindings;
} tw_ties;

// A declaration in this set is tied to the binding that it states.
#define TW_TIED_SET 62u

// A module that is not from our GLSL front end.
typedef struct tw_foreign_module {
    tw_stage stage;
    const char *entry; // NULL if the description names none
    uint32_t vulkan_version;
    bool is_raw_hlsl;       // as glslang makes it, which is not valid yet
    bool has_semantics;     // where its varyings have them, they name those
    bool has_locations;     // and their locations must stay all the same
    bool is_drawn_by_scene; // so the vertex streams have fixed locations
    bool feeds_rasterizer;  // a vertex stage with no other before the fragment stage
} tw_foreign_module;

// Starts the name of a cbuffer that variants/spirv/foreign/unwrap.h describes.
#define TW_WRAPPER_PREFIX "tw_wrapper_"

// Names in the sections of a function, which variants/spirv/assemble.h describes.
#define TW_MARK_NAME "tw_mark"
#define TW_PASSING_NAME "tw_passed"

#endif
