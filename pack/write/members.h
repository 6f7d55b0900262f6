// In a pack, each member of a fused pass is a pass of its own.
#ifndef TW_PACK_WRITE_MEMBERS_H
#define TW_PACK_WRITE_MEMBERS_H

#include "compiler/model/plan.h"

// How many records the step's first `passes` passes take.
uint32_t tw_pass_records(const tw_step *step, uint32_t passes);

#endif
