// Whether passes may share a render pass, and what it would cost.
#ifndef TW_PACK_JOIN_MERGE_H
#define TW_PACK_JOIN_MERGE_H

#include "pack/join/joiner.h"

#define TW_JOIN_REFUSED UINT64_MAX

// As far as the two alone decide. Each pair in a render pass must agree.
bool tw_join_may_merge(const tw_joiner *joiner, const tw_joined_pass *a, const tw_joined_pass *b);

// Its traffic and the price of its bins, or TW_JOIN_REFUSED.
uint64_t tw_join_price(tw_joiner *joiner, tw_joined_step *step);

// Whether the tile has room for the attachments that the step has been given.
bool tw_join_fits_tile(const tw_joiner *joiner, const tw_joined_step *step);

#endif
