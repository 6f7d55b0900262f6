// The rewrites of a joined plan. The compiler has decided all that shaders and formats bear on, and
// the pack has that as traits and as pieces. What is left depends on which passes a setting has.
#ifndef TW_PACK_JOIN_REWRITES_H
#define TW_PACK_JOIN_REWRITES_H

#include "pack/join/joiner.h"

// Lets each `sample` be an input attachment that has such a choice, and an image that suits it.
void tw_join_read_own_pixels(tw_joiner *joiner);

// Tries each kind in turn on the scheduled passes, and keeps what makes them cheaper.
void tw_join_rewrite(tw_joiner *joiner);

// ---- Between the kinds

// Changes traced passes. False if it has found nothing to do.
typedef bool tw_join_edit(tw_joiner *joiner, void *context);

// Schedules the edited passes, and goes back unless they are cheaper. The passes and the resources
// move if it succeeds.
bool tw_join_try(tw_joiner *joiner, tw_join_edit *edit, void *context);

// Whether so much effort or memory has gone that an edit must look no further.
bool tw_join_is_spent(const tw_joiner *joiner);

// The plan holds only while the screen has the format of this image, or that in another order.
void tw_join_count_on_screen(tw_joiner *joiner, tw_packed_part image, bool pinned);

// Takes images off their scale wherever that allows an `own-pixel`. False if nothing has changed.
bool tw_join_line_up(tw_joiner *joiner);

void tw_join_try_copies(tw_joiner *joiner);
void tw_join_try_widening(tw_joiner *joiner);
void tw_join_try_slots(tw_joiner *joiner);
void tw_join_try_fusions(tw_joiner *joiner);

#endif
