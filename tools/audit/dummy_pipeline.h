// A pipeline in place of one that the application would make, for a pass that lists no shader or
// only a fragment stage.
#ifndef TW_TOOLS_AUDIT_DUMMY_PIPELINE_H
#define TW_TOOLS_AUDIT_DUMMY_PIPELINE_H

#include "pack/format.h"
#include "tools/gpu/gpu.h"

#include <tilewright/tilewright.h>

// `state` is the pass's, or a sweep's. `variant` gives the fragment stage, or is NULL. Null after
// an error.
VkPipeline tw_create_dummy_pipeline(tw_gpu *gpu, tw_graph *graph, const tw_pass_info *pass,
                                    const tw_packed_state *state, const tw_pipeline_desc *variant);

#endif
