// The primitives that reach a geometry stage.
#ifndef TW_VARIANTS_LINK_PRIMITIVES_H
#define TW_VARIANTS_LINK_PRIMITIVES_H

#include "variants/link/linkage.h"

// Gives a fault that has no global, if they are not the ones that it takes; else NULL.
const tw_link_failure *tw_check_primitives(tw_arena *arena, const tw_linkage *linkage);

#endif
