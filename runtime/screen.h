// How a frame reaches a screen that is pre-rotated, or has a format that its shaders can't store.
//
// Images are upright. The render passes that draw the screen turn with it if nothing else looks at
// their attachments, since only then can their shaders be kept from noticing. Otherwise the frame
// ends in a stand-in, which is painted onto the screen.
#ifndef TW_RUNTIME_SCREEN_H
#define TW_RUNTIME_SCREEN_H

#include "runtime/commands.h"

// Fills in the plan's `can_turn`, and its resources' `turns`.
void tw_rt_find_what_turns(const tw_rt_build *build, tw_rt_plan *plan);
bool tw_rt_step_turns(const tw_packed *pack, const tw_rt_plan *plan, const tw_packed_step *step);

tw_rt_turn tw_rt_turn_of(const tw_output_desc *output);

static inline bool tw_rt_has_stand_in(const tw_rt_targets *targets, const tw_rt_plan *plan) {
    return plan->present != TW_PACKED_NONE &&
           (plan->converts || (targets->turn.quarters && !plan->can_turn));
}

// How one of the plan's resources is stored.
static inline uint32_t tw_rt_quarter_turns(const tw_rt_targets *targets,
                                           const tw_rt_resource *resource) {
    return resource->turns ? targets->turn.quarters : 0;
}

// Checks that the device can end the plan on these targets, and compiles what that takes.
tw_result tw_rt_prepare_screen(const tw_rt_targets *targets, const tw_rt_plan *plan);

// Paints the stand-in, which the plan has left for shaders to read, onto the screen.
tw_result tw_rt_paint_screen(tw_rt_recorder *r);

#endif
