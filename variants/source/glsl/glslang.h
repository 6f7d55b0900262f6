// Running glslang, through shaderc. Any thread may.
#ifndef TW_VARIANTS_SOURCE_GLSL_GLSLANG_H
#define TW_VARIANTS_SOURCE_GLSL_GLSLANG_H

#include "variants/source/front_end.h"

typedef struct tw_glslang_output {
    const char *text; // preprocessed; NULL after an error
    tw_words words;   // compiled; none after an error
    tw_front_end_messages messages;
} tw_glslang_output;

const char *tw_glslang_version(tw_arena *arena);

// The `compiler` of the inputs.
void *tw_open_glslang(void);
void tw_close_glslang(void *compiler);

tw_glslang_output tw_glslang_preprocess(tw_arena *arena, const tw_compilation *compilation);

// `preprocessed`, unless NULL, is compiled in place of the input's files and the macros.
tw_glslang_output tw_glslang_compile(tw_arena *arena, const tw_compilation *compilation,
                                     const char *preprocessed);

#endif
