// The programs of fused passes. Each is its carrier's program, with every variant's fragment stage
// joined to the other members' finished ones. So nothing is compiled again, and only the carrier's
// keywords count.
#ifndef TW_VARIANTS_BUILDER_FUSIONS_H
#define TW_VARIANTS_BUILDER_FUSIONS_H

#include "graph/fusion.h"
#include "variants/builder/workers.h"
#include "variants/model/build.h"

typedef struct tw_fusion_request {
    const tw_fusion_recipe *recipe;
    const uint32_t *programs; // each member's, in the build's `pass_programs`
    tw_location at;
    tw_hash key; // equal for requests that give the same
} tw_fusion_request;
typedef TW_LIST(tw_fusion_request) tw_fusion_requests;

// Gives the request's index in the list, to which it is added if it is new.
uint32_t tw_add_fusion_request(tw_arena *arena, tw_fusion_requests *requests,
                               tw_fusion_request request);

// Fills the build's `fused_programs`, and adds their sets and modules. False after an error.
bool tw_build_fusions(tw_workers *workers, tw_fusion_requests requests, tw_build *build);

#endif
