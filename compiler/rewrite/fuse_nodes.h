// Makes one node of two that have no obstacle.
#ifndef TW_COMPILER_REWRITE_FUSE_NODES_H
#define TW_COMPILER_REWRITE_FUSE_NODES_H

#include "compiler/rewrite/fusion_pair.h"

// The dataflow is stale afterwards.
void tw_fuse_nodes(tw_work *work, tw_fusion_pair pair);

#endif
