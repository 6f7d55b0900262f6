// The dynamic rendering back end.
#ifndef TW_RUNTIME_RECORD_RENDERING_H
#define TW_RUNTIME_RECORD_RENDERING_H

#include "runtime/record/recorder.h"

// Works out a step's renderings, but for their attachments and area.
tw_result tw_rt_prepare_renderings(const tw_rt_plan *plan, tw_rt_step *step);

// Gives a step of the current plan its render area, and its attachments all but their views.
void tw_rt_update_renderings(const tw_graph *graph, const tw_rt_step *step);

// Orders a rendering after the step's earlier ones.
void tw_rt_follow_renderings(tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass);

// All that a render pass may do to it. Resolves count as colour output, whatever they resolve.
tw_packed_scope tw_rt_attachment_scope(const tw_rt_resource *resource);

#endif
