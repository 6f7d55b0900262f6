// One layout for all of a shader's variants and passes.
#ifndef TW_VARIANTS_LINK_LAYOUT_H
#define TW_VARIANTS_LINK_LAYOUT_H

#include "variants/link/linkage.h"

// Adds what a stage's finished module uses. Gives the first conflict, or NULL.
const tw_link_failure *tw_merge_layout(tw_arena *arena, const tw_linkage *linkage, tw_stage stage,
                                       tw_layout *layout);

#endif
