// Generates <tw/pass.glsl>.
#ifndef TW_VARIANTS_SOURCE_GLSL_PASS_GLSL_H
#define TW_VARIANTS_SOURCE_GLSL_PASS_GLSL_H

#include "variants/source/input.h"

// As tw_generate_pass_header.
const char *tw_generate_pass_glsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface);

#endif
