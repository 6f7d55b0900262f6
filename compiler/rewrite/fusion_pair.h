// Two nodes that might become one, and whether they can. Either may be fused already.
#ifndef TW_COMPILER_REWRITE_FUSION_PAIR_H
#define TW_COMPILER_REWRITE_FUSION_PAIR_H

#include "compiler/model/work.h"

typedef struct tw_fusion_pair {
    const tw_work *work;
    const tw_pass_node *first, *second;
} tw_fusion_pair;

// The colour attachment of the first that an access of the second reads at its own pixel, or
// TW_NONE.
uint32_t tw_forwarded_color(tw_fusion_pair pair, const tw_access *access);

// Whether nothing but the second can see what the first leaves in this attachment.
bool tw_vanishes(tw_fusion_pair pair, const tw_access *color);

// Whether what a node leaves in its attachments depends on more than its shader and clear values.
bool tw_draws_over(const tw_pass_node *node);

// By node: it must run after the first. It is filled in as far as the second.
const bool *tw_find_followers(tw_arena *arena, tw_fusion_pair pair);

// No more colours than this would wait in registers while a member runs.
uint32_t tw_held_colors(tw_fusion_pair pair);

// Why they can't be fused, or NULL.
const char *tw_fusion_obstacle(tw_arena *arena, tw_fusion_pair pair);

#endif
