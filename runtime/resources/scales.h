// Resizing images as their scales change.
#ifndef TW_RUNTIME_RESOURCES_SCALES_H
#define TW_RUNTIME_RESOURCES_SCALES_H

#include "runtime/state/graph.h"

// Gives lasting images their sizes, but for those that this frame can read as they are.
tw_result tw_rt_fit_objects(tw_graph *graph);

// As a frame ends: drops each resample's source, or its target if the frame wasn't recorded.
void tw_rt_settle_objects(tw_graph *graph, bool recorded);

// Gives temporaries their sizes, if some may lack them.
tw_result tw_rt_fit_temporaries(tw_graph *graph);

// Takes up the wanted scales, and gives temporaries their sizes.
tw_result tw_rt_apply_scales(tw_graph *graph);

#endif
