// Where each pass of the current plan draws.
#ifndef TW_RUNTIME_RESOURCES_VIEWPORTS_H
#define TW_RUNTIME_RESOURCES_VIEWPORTS_H

#include "runtime/state/graph.h"

// Works out the current plan's extents, render areas and viewports.
void tw_rt_lay_out_plan(const tw_graph *graph);

// The same for its steps alone, and for which passes they record, after a change of skips or turns.
void tw_rt_lay_out_steps(const tw_graph *graph);

// The same for one of its steps, after a change of area.
void tw_rt_lay_out_step(const tw_graph *graph, tw_rt_step *step);

// In a pack of pieces, a pass may take its area under some settings and not under others.
static inline bool tw_rt_has_given_area(const tw_rt_build *build, const tw_packed_pass *pass) {
    return build->controls[pass->name].has_area && (pass->has_area || pass->takes_area);
}

// Whether a pass that the plan took to cover its colour attachments has been given an area, so that
// they must be cleared first.
static inline bool tw_rt_clears_around(const tw_rt_build *build, const tw_packed_pass *pass) {
    return pass->covers && !pass->fusion && !pass->has_area && tw_rt_has_given_area(build, pass);
}

#endif
