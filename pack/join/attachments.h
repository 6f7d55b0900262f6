// What a step attaches, loads and stores, and what that costs.
#ifndef TW_PACK_JOIN_ATTACHMENTS_H
#define TW_PACK_JOIN_ATTACHMENTS_H

#include "pack/join/joiner.h"

// Lists the attachments of the step's passes. False if two of the passes meet off the tile.
bool tw_join_attach(tw_joiner *joiner, tw_joined_step *step);

// Then chooses the piece of each pass in which just those are inputs. False if there is none.
bool tw_join_choose_pieces(const tw_joiner *joiner, const tw_joined_step *step);

// Loads, stores, clears and the render area; then the step's traffic.
void tw_join_load_and_store(tw_joiner *joiner, tw_joined_step *step);

static inline bool tw_join_may_load(const tw_joined_attachment *attachment) {
    return attachment->record.load == TW_PACKED_LOAD || attachment->within_area;
}

tw_packed_scope tw_join_load_scope(const tw_joiner *joiner, const tw_joined_attachment *attachment);

// Empty for a `none` that the device honours.
tw_packed_scope tw_join_store_scope(const tw_joiner *joiner, const tw_joined_attachment *attachment,
                                    uint32_t support);

#endif
