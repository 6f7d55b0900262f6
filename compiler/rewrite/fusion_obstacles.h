// What keeps two nodes from becoming one.
#ifndef TW_COMPILER_REWRITE_FUSION_OBSTACLES_H
#define TW_COMPILER_REWRITE_FUSION_OBSTACLES_H

#include "compiler/rewrite/fusion_pair.h"

// Why they can't be fused, or NULL.
const char *tw_fusion_obstacle(tw_arena *arena, tw_fusion_pair pair);

#endif
