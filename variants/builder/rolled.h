// The code that `report --registers` compares each entry of `unroll` with.
#ifndef TW_VARIANTS_BUILDER_ROLLED_H
#define TW_VARIANTS_BUILDER_ROLLED_H

#include "variants/builder/request.h"

// Fills in each shader's `unrollings`, and the build's `rolled_modules`. It takes one more run of
// the back end for each, however many variants there are.
void tw_build_rolled_modules(tw_job_queue *jobs, tw_requests sets, tw_build *build);

#endif
