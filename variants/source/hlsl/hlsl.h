// The front end for HLSL.
#ifndef TW_VARIANTS_SOURCE_HLSL_HLSL_H
#define TW_VARIANTS_SOURCE_HLSL_HLSL_H

#include "variants/source/front_end.h"

extern const tw_front_end tw_hlsl_front_end;

// Describes the module of a stage in HLSL, or in a language that is like it.
tw_foreign_module *tw_describe_hlsl(const tw_build_context *context, const tw_shader_use *use,
                                    const tw_stage_input *input);

// For a source that lacks the function at which its stage should start.
const tw_failure *tw_fail_for_lack_of_entry(tw_arena *arena, const tw_stage_input *input);

#endif
