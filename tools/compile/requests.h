// Asks the variant builder for each shader of each pass of each plan.
#ifndef TW_TOOLS_COMPILE_REQUESTS_H
#define TW_TOOLS_COMPILE_REQUESTS_H

#include "pack/needs/built_passes.h"

// `build` is NULL after an error.
tw_built_passes tw_build_shaders(tw_arena *arena, tw_builder *builder, const tw_program *program);

#endif
