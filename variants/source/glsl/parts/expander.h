// Macros, and expanding them. It gives up on an error, and wherever glslang has a way of its own.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_EXPANDER_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_EXPANDER_H

#include "variants/source/glsl/parts/lexemes.h"

typedef struct tw_lexeme_run {
    const tw_lexeme *at, *end;
} tw_lexeme_run;

typedef struct tw_defined_macro {
    tw_lexeme_run parameters, body; // the first has the commas too
    bool takes_arguments, pastes, is_busy;
} tw_defined_macro;

// Gives the value of a name that glslang may define, or NULL if it doesn't.
typedef const tw_lexemes *tw_predefined_function(void *context, const tw_lexeme *name);

// Set the first three fields.
typedef struct tw_expander {
    tw_arena *arena;
    tw_predefined_function *predefined;
    void *context;

    tw_name_index names; // one more than the index
    TW_LIST(tw_defined_macro *) macros;
    uint32_t depth, steps;
    bool is_es, gave_up;
} tw_expander;

// `line` is what follows #define or #undef.
void tw_define_macro(tw_expander *expander, tw_lexeme_run line);
void tw_undefine_macro(tw_expander *expander, tw_lexeme_run line);

// Or NULL.
tw_defined_macro *tw_find_macro(tw_expander *expander, const tw_lexeme *name);

// Appends to `out`. In a condition, `defined` and its operand become 0 or 1.
void tw_expand_macros(tw_expander *expander, tw_lexeme_run run, bool is_condition, tw_lexemes *out);

#endif
