// Follows a fullscreen pass's own vertex stage, by running it for each of its three vertices.
#ifndef TW_VARIANTS_SPIRV_SCREEN_UV_H
#define TW_VARIANTS_SPIRV_SCREEN_UV_H

#include "variants/spirv/reflection.h"

// Gives TW_ACCESS_SCREEN_UV to each output that starts with `gl_Position.xy * 0.5 + 0.5`, where
// `gl_Position.w` is 1. That is affine, so it holds at every pixel if it holds at the vertices.
void tw_find_screen_uvs(tw_arena *arena, const tw_spirv *module, tw_reflection *reflection);

#endif
