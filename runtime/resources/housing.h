// Giving plans their images and memory. The heaps are always as large as the largest held plan
// needs. An image can't move, so when they change, every plan gets new temporaries.
//
// The caller holds the memory lock from tw_rt_house_plans to tw_rt_close_housing.
#ifndef TW_RUNTIME_RESOURCES_HOUSING_H
#define TW_RUNTIME_RESOURCES_HOUSING_H

#include "runtime/state/graph.h"

typedef struct tw_rt_tenant {
    tw_rt_plan *plan;
    tw_rt_plan_targets *made; // NULL if it stays where it is
} tw_rt_tenant;

// Set the first four fields, and leave the rest at zero.
typedef struct tw_rt_housing {
    tw_rt_targets *targets;
    tw_rt_plan *added; // one that isn't held yet, or NULL
    bool in_background;
    bool replaces_current; // so a plan that is released needs no room

    tw_rt_tenant *tenants;
    uint32_t count;
    tw_rt_heaps *heaps;
} tw_rt_housing;

// Makes all that is needed, and changes no plan.
tw_result tw_rt_house_plans(tw_rt_housing *housing);

// Hands what was made to the plans, as their `arriving` targets.
void tw_rt_commit_housing(tw_rt_housing *housing);

// Destroys what was made and not committed, or what the commit replaced.
void tw_rt_close_housing(tw_rt_housing *housing);

// These are for the thread that steers, which holds the plans lock.
void tw_rt_adopt_targets(tw_graph *graph, tw_rt_plan *plan);
void tw_rt_retire_plan_targets(tw_graph *graph, tw_rt_plan_targets *own);

// For targets that were never adopted, on any thread. NULL is allowed.
void tw_rt_destroy_plan_targets(tw_rt_build *build, tw_rt_plan_targets *own);

#endif
