// The traffic model and the merging rules, written apart from the compiler's, with a search that
// tries every order and every cut.
#ifndef TW_TESTS_COMPILER_TRAFFIC_MODEL_H
#define TW_TESTS_COMPILER_TRAFFIC_MODEL_H

#include "graph/platform.h"
#include "tests/compiler/random_frame.h"

// The least traffic and price of bins together, for frames of at most 16 passes at an even extent.
// On a platform with GMEM, attachments must tie the passes of each render pass together.
uint64_t least_cost(const random_frame *frame, const tw_platform *platform,
                    const uint32_t extent[2]);

#endif
