// One source file in a language with the C preprocessor, and what can be told of it without
// preprocessing.
#ifndef TW_VARIANTS_SOURCE_FILE_H
#define TW_VARIANTS_SOURCE_FILE_H

#include "support/diagnostics.h"
#include "support/table.h"
#include "variants/source/tokens.h"

typedef struct tw_include {
    const char *spelling; // without its quotes or brackets
    bool angled;
    tw_location at;
    bool is_pass_header;
    bool is_beside;       // it was found beside the file that includes it
    struct tw_file *file; // NULL where there is none, which is a fault only if a variant gets here
    int error;            // the errno that says why
} tw_include;

// A name in the condition of an #if, #ifdef or the like.
typedef struct tw_tested_name {
    const char *name;
    tw_location at;
    bool if_defined; // only whether it is defined is asked
} tw_tested_name;

typedef struct tw_macro {
    const char *name, *first_token;
    tw_lexer rest;                // from just after its name
    const struct tw_macro *other; // in a tree: another definition of the name, or NULL
} tw_macro;

// The macros of <tw/pass.glsl> whose first argument names a resource.
extern const char *const tw_pass_macros[9];

typedef struct tw_file {
    tw_source source;     // lines end in '\n'
    const char *compiled; // the same with TW_READ(name) and the like turned into TW_READ_name
    tw_hash identity;     // the same through any link
    tw_hash exact;
    tw_hash meaning; // unchanged by comments and layout
    TW_LIST(tw_include) includes;
    bool resolved;            // the includes have been looked for
    tw_strings names;         // each identifier, once
    TW_LIST(tw_macro) macros; // that it defines
    tw_strings queries;       // the names given to TW_READ and the like
    tw_strings constants;     // the specialization constants that it declares
    TW_LIST(tw_tested_name) tested;
    TW_LIST(tw_lexer) conditions; // from just after each #if and #elif
    bool pastes;                  // it may build names that appear nowhere in it
    bool irregular;               // its tokens may not be the ones that glslang sees
    bool computes_include;        // through a macro
    bool once;                    // #pragma once
    uint32_t version_line;        // 0 without #version
    size_t version_end;           // the offset at which that line ends
} tw_file;

tw_file *tw_file_scan(tw_arena *arena, const tw_source *source);

// Or NULL, as it is if `from` is.
const tw_include *tw_find_include(const tw_file *from, const char *spelling, bool angled);

// The file's compiled text, with the lines of `before` in force from the start of each #if to the
// branch that it takes, where those of `after` undo them. Lines keep their numbers.
const char *tw_bracket_conditions(tw_arena *arena, const tw_file *file, const char *before,
                                  const char *after);

#endif
