// What a front end and the SPIR-V passes hand each other.
#ifndef TW_VARIANTS_MODEL_CODE_H
#define TW_VARIANTS_MODEL_CODE_H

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
} tw_declaration;

// Looks in a table of tw_declaration by name. NULL if there is none. A varying that was split off,
// as Block.member, has its block's.
static inline const tw_declaration *tw_declaration_named(const tw_table *declarations,
                                                         const char *name) {
    return tw_table_find(declarations, tw_hash_bytes(name, strcspn(name, ".")));
}

// Names in the sections of a function, which variants/spirv/assemble.h describes.
#define TW_MARK_NAME "tw_mark"
#define TW_PASSING_NAME "tw_passed"

#endif
