// Packs a plan's passes, with their uses and bindings.
#ifndef TW_PACK_WRITE_PASSES_H
#define TW_PACK_WRITE_PASSES_H

#include "pack/write/packing.h"

// A fused pass gives a record for each member, and its carrier's is the last.
void tw_put_pass(const tw_packing *state, const tw_plan_pass *pass);

#endif
