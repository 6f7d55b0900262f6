// The specialization constants that keywords set, over all modules of a shader.
#ifndef TW_VARIANTS_BUILDER_CONSTANTS_H
#define TW_VARIANTS_BUILDER_CONSTANTS_H

#include "variants/model/build.h"
#include "variants/model/options.h"
#include "variants/spirv/reflection.h"

// Adds those that a stage declares to the built shader's keywords. False after an error.
bool tw_merge_constants(const tw_build_context *context, const tw_shader *shader, tw_stage stage,
                        const tw_reflection *reflection, tw_built_shader *built);

#endif
