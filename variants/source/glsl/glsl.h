// The front end for GLSL.
#ifndef TW_VARIANTS_SOURCE_GLSL_GLSL_H
#define TW_VARIANTS_SOURCE_GLSL_GLSL_H

#include "variants/source/front_end.h"

extern const tw_front_end tw_glsl_front_end;

#endif
