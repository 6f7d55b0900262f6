// The stages of joining, in the order that they run.
#ifndef TW_PACK_JOIN_STAGES_H
#define TW_PACK_JOIN_STAGES_H

#include "pack/join/joiner.h"

// Takes the setting's pieces, and leaves out the passes that feed no result.
void tw_join_select(tw_joiner *joiner, const uint32_t *values);

// Points reads at a fallback, a resolved image or last frame's image.
void tw_join_redirect(tw_joiner *joiner);

// After tracing: notes the passes that only gates show to feed no result, since all who see their
// work run only after another pass has replaced it. If there are any, select again.
bool tw_join_find_unseen(tw_joiner *joiner);

// Moves the old or the new contents of an effect in place to an image of their own.
void tw_join_rename(tw_joiner *joiner);

// Draws a copy's source straight into its target.
void tw_join_remove_copies(tw_joiner *joiner);

// The same for one pass, which is then still to be swept. False if nothing has changed.
bool tw_join_remove_copy(tw_joiner *joiner, uint32_t copy);

// Has the passes that only read a copy read its source.
void tw_join_read_sources(tw_joiner *joiner);

// Gives a sampler a copy of what its own pass still writes or stores.
void tw_join_add_snapshots(tw_joiner *joiner);

// Lets each `sample` be an input attachment that has such a choice, and an image that suits it.
void tw_join_read_own_pixels(tw_joiner *joiner);

// Orders the passes, cuts them into steps, chooses their pieces and finds the price. False if the
// pack lacks some pass's piece for any such steps.
bool tw_join_schedule(tw_joiner *joiner);

// Part of that, before the steps have attachments: moves them so that async passes overlap others.
void tw_join_order_for_overlap(tw_joiner *joiner);

// Tries each kind in turn on the scheduled passes, and keeps what makes them cheaper.
void tw_join_rewrite(tw_joiner *joiner);

// Part of that: takes images off their scale wherever that allows an `own-pixel`. False if nothing
// has changed.
bool tw_join_line_up(tw_joiner *joiner);

// The kinds, in that order.
void tw_join_try_copies(tw_joiner *joiner);
void tw_join_try_widening(tw_joiner *joiner);
void tw_join_try_slots(tw_joiner *joiner);
void tw_join_try_fusions(tw_joiner *joiner);

void tw_join_add_dependencies(tw_joiner *joiner, tw_joined_step *step, uint32_t support);
void tw_join_place_barriers(tw_joiner *joiner, uint32_t support);

// Settles usage and lifetimes, and makes the plan's tables.
void tw_join_write(tw_joiner *joiner, tw_packed_found_plan *found);

#endif
