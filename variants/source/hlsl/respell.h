// HLSL that DXC takes, and that glslang refuses or misreads, in words that glslang understands.
#ifndef TW_VARIANTS_SOURCE_HLSL_RESPELL_H
#define TW_VARIANTS_SOURCE_HLSL_RESPELL_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct tw_respelled_hlsl {
    const char *text;   // with every line where it was; NULL if the source serves as it is
    bool is_direct3d_9; // it has samplers that are textures too
} tw_respelled_hlsl;

// `name` is that of the main file.
tw_respelled_hlsl tw_respell_hlsl(tw_arena *arena, const char *name, const char *preprocessed);

#endif
