// Answers glslang's #includes. Every file is in memory already, and is in the input's key.
#ifndef TW_VARIANTS_SOURCE_GLSLANG_INCLUDES_H
#define TW_VARIANTS_SOURCE_GLSLANG_INCLUDES_H

#include "variants/source/front_end.h"

#include <shaderc/shaderc.h>

typedef struct tw_includer {
    tw_arena *arena;
    const tw_stage_input *input;
    bool *included; // by the tree's files
    uint32_t count;
    const tw_failure *failure;
} tw_includer;

tw_includer tw_start_includer(tw_arena *arena, const tw_stage_input *input);

// shaderc's callback, for an includer. The result is in its arena.
shaderc_include_result *tw_include_file(void *argument, const char *spelling, int type,
                                        const char *from_name, size_t depth);

#endif
