// Preprocessor conditions that compile, but can't mean what their author meant.
#ifndef TW_VARIANTS_SOURCE_CONDITIONS_H
#define TW_VARIANTS_SOURCE_CONDITIONS_H

#include "variants/model/options.h"
#include "variants/source/input.h"

// Warns of conditions in the stage's files that can't mean what they say. False after an error.
bool tw_check_conditions(const tw_build_context *context, const tw_stage_input *input);

// Warns of each TW_HAS whose name is nothing in the frame, and nearly one that the pass lists.
void tw_check_queries(const tw_build_context *context, const tw_shader_use *use,
                      const tw_stage_input *input);

#endif
