// The number behind a named specialization keyword is ours, so code that uses it is wrong.
#ifndef TW_VARIANTS_SOURCE_GLSLANG_NAMED_CONSTANTS_H
#define TW_VARIANTS_SOURCE_GLSLANG_NAMED_CONSTANTS_H

#include "variants/model/failure.h"
#include "variants/source/input.h"

// The first use of such a keyword that is not through one of its values' macros, or NULL.
const tw_failure *tw_find_numbered_name(tw_arena *arena, const tw_stage_input *input,
                                        const char *preprocessed);

#endif
