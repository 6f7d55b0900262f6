// The uniform block that tells a fused shader its members' areas, variants and clear values.
#ifndef TW_RUNTIME_RESOURCES_FUSION_BLOCKS_H
#define TW_RUNTIME_RESOURCES_FUSION_BLOCKS_H

#include "runtime/state/graph.h"

#define TW_RT_ROW_BYTES ((size_t)16)

tw_result tw_rt_create_fusion_blocks(tw_rt_build *build);

// A carrier's, in the open frame.
VkDescriptorBufferInfo tw_rt_fusion_block(const tw_graph *graph, const tw_rt_pass *carrier);

// Writes one member's rows of that.
void tw_rt_write_fusion_rows(const tw_graph *graph, const tw_rt_pass *member, uint32_t variant);

#endif
