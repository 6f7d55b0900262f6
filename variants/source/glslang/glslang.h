// Running glslang, through shaderc. Any thread may.
#ifndef TW_VARIANTS_SOURCE_GLSLANG_GLSLANG_H
#define TW_VARIANTS_SOURCE_GLSLANG_GLSLANG_H

#include "support/system.h"
#include "support/text.h"
#include "variants/source/front_end.h"

typedef struct tw_glslang_output {
    const char *text; // preprocessed; NULL after an error
    tw_words words;   // compiled; none after an error
    tw_front_end_messages messages;
} tw_glslang_output;

const char *tw_glslang_version(tw_arena *arena);

// The `compiler` of the inputs.
typedef struct tw_glsl_compiler {
    struct shaderc_compiler *shaderc;
    tw_lock lock; // for the rest
    tw_arena arena;
    tw_table lexemes; // for parts/preprocessor.c
} tw_glsl_compiler;

void *tw_open_glslang(void);
void tw_close_glslang(void *opened);

// Appends the lines that declare the specialization keywords which the input mentions.
void tw_declare_constants(tw_text *text, const tw_stage_input *input);

// Of the stage's own file, with the input's `constants`.
const char *tw_main_text(tw_arena *arena, const tw_stage_input *input);

tw_glslang_output tw_glslang_preprocess(tw_arena *arena, const tw_compilation *compilation);

// `preprocessed`, unless NULL, is compiled in place of the input's files and the macros.
tw_glslang_output tw_glslang_compile(tw_arena *arena, const tw_compilation *compilation,
                                     const char *preprocessed);

// These take a text in place of the input's files and macros. The first keeps no lines.
tw_glslang_output tw_glslang_compile_part(tw_arena *arena, const tw_compilation *compilation,
                                          const char *text);
const char *tw_glslang_preprocess_text(tw_arena *arena, const tw_compilation *compilation,
                                       const char *text);

#endif
