// How a frame reaches a screen that is pre-rotated, or has a format that its shaders can't store.
//
// Images are upright. The render passes that draw the screen turn with it if nothing else looks at
// their attachments, since only then can their shaders be kept from noticing. Otherwise the frame
// ends in an intermediate image, which a shader blit copies to the screen.
#ifndef TW_RUNTIME_RESOURCES_TURNING_H
#define TW_RUNTIME_RESOURCES_TURNING_H

#include "runtime/state/targets.h"

static inline bool tw_rt_has_intermediate(tw_rt_turn turn, const tw_rt_plan *plan) {
    return plan->present != TW_PACKED_NONE &&
           (plan->converts || (turn.quarters && !plan->can_turn));
}

// How one of the plan's resources is stored.
static inline uint32_t tw_rt_quarter_turns(const tw_rt_targets *targets,
                                           const tw_rt_resource *resource) {
    return resource->turns ? targets->turn.quarters : 0;
}

tw_rt_turn tw_rt_turn_of(const tw_output_desc *output);
bool tw_rt_step_turns(const tw_packed *pack, const tw_rt_plan *plan, const tw_packed_step *step);

// Fills in the plan's `can_turn`, and its resources' `turns`.
void tw_rt_find_what_turns(const tw_rt_build *build, tw_rt_plan *plan);

#endif
