// The programs of fused passes. Each is its carrier's program, with every variant's stage joined to
// the finished ones of all the riders' variants. So nothing is compiled again, and the members'
// variants don't multiply.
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

// Adds the request if it is new. Gives the place of its first member in `fused_programs`.
uint32_t tw_add_fusion_request(tw_arena *arena, tw_fusion_requests *requests,
                               tw_fusion_request request);

// Fills the build's `fused_programs`, and adds their sets and modules. False after an error.
bool tw_build_fusions(tw_workers *workers, tw_fusion_requests requests, tw_build *build);

#endif
