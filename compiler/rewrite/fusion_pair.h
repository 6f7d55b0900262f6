// Two nodes that might become one, and how their accesses meet. Either may be fused already.
#ifndef TW_COMPILER_REWRITE_FUSION_PAIR_H
#define TW_COMPILER_REWRITE_FUSION_PAIR_H

#include "compiler/model/work.h"

typedef struct tw_fusion_pair {
    const tw_work *work;
    const tw_pass_node *first, *second;
} tw_fusion_pair;

// The first's colour attachment or storage image whose contents an access of the second reads, or
// NULL. In a compute pass, that may be at any texel.
const tw_access *tw_source_of(tw_fusion_pair pair, const tw_access *access);

// The number of that access of the first, if the second would take the value within the shader;
// else TW_NONE.
uint32_t tw_forwarded_from(tw_fusion_pair pair, const tw_access *access);

// Whether an access of the first is an output that nothing but the second can see, and that is
// therefore never made.
bool tw_vanishes(tw_fusion_pair pair, const tw_access *output);

// The first's use of a storage image that would serve this one of the second's too, or NULL.
const tw_access *tw_twin_of(tw_fusion_pair pair, const tw_access *access);

// Whether an access of either is one of the fused pass's.
bool tw_stays(tw_fusion_pair pair, const tw_pass_node *node, const tw_access *access);

// The first's colour attachment over whose contents a colour attachment of the second is drawn, or
// NULL.
const tw_access *tw_color_under(tw_fusion_pair pair, const tw_access *access);

bool tw_has_screens_format(const tw_plan_resource *image);

// Why a shader could not round to the image's format, or NULL.
const char *tw_format_obstacle(const tw_plan_resource *image);

// Why what either leaves in its attachments can't be worked out in the fused shader, or NULL.
const char *tw_way_of_drawing_over(tw_fusion_pair pair, const tw_pass_node *node);

// What the application gives either that only a carrier can have, or NULL.
const char *tw_claim_of(tw_fusion_pair pair, const tw_pass_node *node);

// By node: it must run after the first. It is filled in as far as the second.
const bool *tw_find_followers(tw_arena *arena, tw_fusion_pair pair);

// No more colours than this would wait in registers while a member runs.
uint32_t tw_held_colors(tw_fusion_pair pair);

uint32_t tw_outputs_of(const tw_pass_node *node);

#endif
