// Bindings and locations for declarations that leave them out, the same in every variant.
#ifndef TW_VARIANTS_SLOTS_H
#define TW_VARIANTS_SLOTS_H

#include "variants/builder.h"

// Assigns them over requests that are all for one shader, and have all compiled.
void tw_assign_slots(tw_arena *arena, tw_requests requests);

// The binding or location of something that a stage of the request declares.
uint32_t tw_slot_of(const tw_request *request, tw_stage stage, const tw_global *global);

#endif
