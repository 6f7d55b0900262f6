// Where each pass of the current plan draws.
#ifndef TW_RUNTIME_RESOURCES_VIEWPORTS_H
#define TW_RUNTIME_RESOURCES_VIEWPORTS_H

#include "runtime/state/graph.h"

// Works out the current plan's extents, render areas and viewports.
void tw_rt_lay_out_plan(const tw_graph *graph);

#endif
