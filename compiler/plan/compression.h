// Foresees which attachments a phone moves uncompressed.
#ifndef TW_COMPILER_PLAN_COMPRESSION_H
#define TW_COMPILER_PLAN_COMPRESSION_H

#include "compiler/model/plan.h"
#include "graph/adreno.h"

// For each of the plan's resources: why a render pass loads or stores it uncompressed, on an Adreno
// that the platform stands for.
tw_ubwc_obstacle *tw_foresee_ubwc(tw_arena *arena, const tw_platform *platform,
                                  const tw_plan *plan);

#endif
