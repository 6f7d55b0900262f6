// Each of these adds to the advice found, and compiles at most `trials` frames.
#ifndef TW_COMPILER_ADVICE_KINDS_H
#define TW_COMPILER_ADVICE_KINDS_H

#include "compiler/advice/adviser.h"

void tw_advise_on_edits(tw_adviser *state, uint32_t trials);
void tw_advise_on_tile_bits(tw_adviser *state, uint32_t trials);
void tw_advise_on_queues(tw_adviser *state, uint32_t trials);

#endif
