// Generates <tw/pass.glsl>. TW_READ(name) reaches it as TW_READ_name: see ../file.c.
#ifndef TW_VARIANTS_SOURCE_GLSL_PASS_GLSL_H
#define TW_VARIANTS_SOURCE_GLSL_PASS_GLSL_H

#include "variants/source/input.h"

// Whether TW_READ has a pixel to read in this stage.
bool tw_stage_has_pixel(tw_stage stage);

// The text of <tw/pass.glsl> for a stage. It declares only what the stage mentions, so that
// passes which differ in the rest share their work. `interface` may be NULL.
const char *tw_generate_pass_glsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface);

#endif
