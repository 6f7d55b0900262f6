// The macros that a stage is compiled with.
#ifndef TW_VARIANTS_SOURCE_MACROS_H
#define TW_VARIANTS_SOURCE_MACROS_H

#include "variants/model/options.h"
#include "variants/source/input.h"

// Defines those of the platform, the pass, the stage and the description.
void tw_define_stage_macros(const tw_build_context *context, const tw_shader_use *use,
                            tw_stage_input *input);

// Finds the keywords that the stage mentions, and then drops the macros that it does not.
void tw_add_keywords(tw_arena *arena, tw_stage_input *input);

// The input's macros with one variant's. `values` has a value's index for each keyword.
tw_defines tw_variant_macros(tw_arena *arena, const tw_stage_input *input, const uint32_t *values);

#endif
