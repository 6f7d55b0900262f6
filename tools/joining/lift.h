// Turns what the joiner made into a plan as the compiler has them, for the plan checker. Only what
// a pack doesn't hold, such as what shaders do, is taken from the pieces.
#ifndef TW_TOOLS_JOINING_LIFT_H
#define TW_TOOLS_JOINING_LIFT_H

#include "tools/joining/view.h"

// `frame` is the setting's. NULL if the joined plan has a pass or a resource that the frame lacks.
// Its `rewrites` are only its fusions' links.
tw_plan *tw_lift_plan(tw_arena *arena, const tw_pieces_view *view,
                      const tw_packed_found_plan *found, const tw_frame *frame);

#endif
