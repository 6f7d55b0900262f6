// The GLSL front end's way to compile a stage a function at a time. See tw_outline.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_PARTS_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_PARTS_H

#include "variants/source/front_end.h"

extern const tw_part_compiler tw_glsl_part_compiler;

#endif
