// The value of an #if, in 32 bits as glslang has it.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_CONDITION_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_CONDITION_H

#include "variants/source/glsl/parts/lexemes.h"

// Its macros are expanded. A name that is left is 0; or, unless `allows_names`, an error. False
// after an error.
bool tw_evaluate_condition(tw_lexemes condition, bool allows_names, bool *holds);

#endif
