// The primitives that reach a geometry stage, and where it sends its own.
#ifndef TW_VARIANTS_LINK_PRIMITIVES_H
#define TW_VARIANTS_LINK_PRIMITIVES_H

#include "variants/link/linkage.h"

// Gives a fault, which has no global, or NULL.
const tw_link_failure *tw_check_primitives(tw_arena *arena, const tw_linkage *linkage);

#endif
