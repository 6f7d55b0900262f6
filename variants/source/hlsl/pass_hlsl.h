// Generates <tw/pass.hlsl>. Its declarations are in TW_TIED_SET, so that they are then treated as
// those that `binds` names.
#ifndef TW_VARIANTS_SOURCE_HLSL_PASS_HLSL_H
#define TW_VARIANTS_SOURCE_HLSL_PASS_HLSL_H

#include "variants/source/input.h"

// As tw_generate_pass_header.
const char *tw_generate_pass_hlsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface);

#endif
