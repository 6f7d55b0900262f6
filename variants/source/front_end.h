// A shading language: text or bytes, macros and a stage in; SPIR-V out. To add one, fill in a
// tw_front_end and list it in source.c.
#ifndef TW_VARIANTS_SOURCE_FRONT_END_H
#define TW_VARIANTS_SOURCE_FRONT_END_H

#include "variants/model/code.h"
#include "variants/model/failure.h"
#include "variants/model/layout.h"
#include "variants/model/options.h"
#include "variants/source/input.h"

// One stage of one variant.
typedef struct tw_compilation {
    const tw_stage_input *input;
    tw_defines macros;
    // A front end must apply those that place something, if it lays out blocks as it parses. The
    // rest are applied to its SPIR-V.
    tw_bakes bakes;
} tw_compilation;

typedef struct tw_front_end_messages {
    const char *log;           // the compiler's errors or warnings, or NULL
    const tw_failure *failure; // an error that is not to be read from the log, or NULL
} tw_front_end_messages;

typedef struct tw_preprocessed {
    const char *text; // for `compile`; NULL after an error
    tw_hash key;      // compilations of one stage that agree in this and in their bakes are one
    tw_front_end_messages messages;
} tw_preprocessed;

typedef struct tw_front_end_output {
    tw_words words; // none after an error
    // Of tw_declaration, by name. What is not here keeps the slot that it has in the module.
    tw_table declarations;
    tw_front_end_messages messages;
} tw_front_end_output;

// A stage as parts, which variants share: first its declarations, and then each function that it
// may call. What a part compiles to depends on its key alone. variants/spirv/assemble.h says what
// that is.
typedef struct tw_outline {
    tw_hashes parts;
    tw_hashes uncalled; // the other functions
    const struct tw_outline_detail *detail;
} tw_outline;

typedef struct tw_part_output {
    tw_words words;     // none after an error
    tw_hashes warnings; // each of what it says and the statement that it is about
} tw_part_output;

// These report nothing. Where one fails or warns, the stage is compiled whole, and that has the
// messages. Any thread may call them.
typedef struct tw_part_compiler {
    const tw_outline *(*outline)(tw_arena *arena, const tw_compilation *compilation);
    tw_part_output (*compile)(tw_arena *arena, const tw_compilation *compilation,
                              const tw_outline *outline, uint32_t part);
    // Compiles those that are marked in `wanted`.
    tw_part_output (*check_uncalled)(tw_arena *arena, const tw_compilation *compilation,
                                     const tw_outline *outline, const bool *wanted);
    // As in tw_front_end_output, but without their places.
    tw_table (*declarations)(tw_arena *arena, const tw_compilation *compilation,
                             const tw_outline *outline);
} tw_part_compiler;

// Any thread may call `preprocess`, `compile`, `report_warnings` and `locate_declaration`; only the
// builder's calls the rest.
typedef struct tw_front_end {
    const char *name;
    const char *extension; // of its files, with the dot; or NULL

    // What the compiler keeps for a whole build. They may be NULL.
    void *(*open)(void);
    void (*close)(void *compiler);

    // Reads a stage's file and all that it could include. NULL after an error.
    const tw_source_tree *(*load)(tw_source_files *files, tw_diagnostics *diagnostics,
                                  tw_location named_at, const char *path);

    // Completes an input that has its macros and keywords. False after an error.
    bool (*prepare)(const tw_build_context *context, const tw_shader_use *use,
                    tw_stage_input *input);

    // The cheap first step, which finds the variants that are the same.
    tw_preprocessed (*preprocess)(tw_arena *arena, const tw_compilation *compilation);

    // `preprocessed` is the text from that step, or NULL if the declarations are not wanted.
    tw_front_end_output (*compile)(tw_arena *arena, const tw_compilation *compilation,
                                   const char *preprocessed);

    const tw_part_compiler *in_parts; // or NULL

    // The first error in a log, which may be NULL, at its own file's line and in the pass's terms.
    // They may be NULL in a front end that gives no log, or always a failure with it.
    const tw_failure *(*explain)(tw_arena *arena, const tw_shader_use *use,
                                 const tw_stage_input *input, const char *log);
    void (*report_warnings)(tw_diagnostics *diagnostics, const tw_stage_input *input,
                            const char *log);

    // For errors: where a name is declared, and where an atomic operation takes a member of a
    // block. A location has no source where the front end cannot tell. They may be NULL.
    tw_location (*locate_declaration)(const tw_compilation *compilation, const char *name);
    tw_location (*locate_atomic)(const tw_stage_input *input, const tw_block *block);
} tw_front_end;

// Where a name is declared; else the stage's whole file.
static inline tw_location tw_locate_declaration(const tw_compilation *compilation,
                                                const char *name) {
    const tw_stage_input *input = compilation->input;
    const tw_location at = input->front_end->locate_declaration
                               ? input->front_end->locate_declaration(compilation, name)
                               : (tw_location){0};
    return at.source ? at : tw_tree_location(input->tree);
}

#endif
