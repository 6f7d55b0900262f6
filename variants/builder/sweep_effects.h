// What the fragment stages that each of a pass's sweeps may run do to early depth.
#ifndef TW_VARIANTS_BUILDER_SWEEP_EFFECTS_H
#define TW_VARIANTS_BUILDER_SWEEP_EFFECTS_H

#include "variants/builder/request.h"

// For `effects` in tw_pass_facts. The requests are the pass's, and have compiled.
const uint32_t *tw_find_sweep_effects(tw_arena *arena, const tw_frame *frame, const tw_pass *pass,
                                      tw_requests requests);

#endif
