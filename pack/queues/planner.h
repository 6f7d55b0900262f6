// What the files that plan submissions share. They number the jobs that a frame may have as nodes,
// in the plan's order: the opening, each step's early commands and the step, and the closing.
#ifndef TW_PACK_QUEUES_PLANNER_H
#define TW_PACK_QUEUES_PLANNER_H

#include "pack/queues/queues.h"

typedef struct tw_lane_node {
    bool exists, waits, signals;
    tw_lane lane;
    uint32_t needs; // the last node of the other queue that must finish first; 0 is the opening
    uint32_t cause;
    uint32_t after; // the last that has, by this node's wait or an earlier one
    uint32_t submission;
} tw_lane_node;

// One mip of one layer. Nodes are listed by queue, and are 0 where there is none.
typedef struct tw_lane_cell {
    uint32_t written[2], touched[2];
    uint32_t layout;
} tw_lane_cell;

typedef struct tw_lane_planner {
    const tw_lane_outline *outline;
    tw_lanes *lanes;
    tw_lane_node *nodes;
    uint32_t closing;    // the last node
    bool *early;         // by touch
    bool *crosses;       // by resource: the async queue uses it
    tw_lane_cell *cells; // of the resource at hand
    uint32_t transfer_capacity;
} tw_lane_planner;

#define TW_LANE_NEW(outline, pointer, count) \
    ((pointer) = (outline)->allocate((outline)->context, (size_t)(count) + 1, sizeof *(pointer)))

static inline uint32_t tw_node_of_step(uint32_t step) {
    return 2 * step + 2;
}

static inline uint32_t tw_node_of_touch(const tw_lane_planner *planner, uint32_t touch) {
    const uint32_t step = planner->outline->touches[touch].step;
    return tw_node_of_step(step) - (planner->early[touch] || step == planner->outline->step_count);
}

static inline uint32_t tw_lane_cell_count(tw_part part) {
    return part.mip_count * part.layer_count;
}

// Mips come first.
static inline tw_part tw_lane_cell_part(tw_part part, uint32_t i) {
    return (tw_part){part.resource, part.mip + i % part.mip_count, 1,
                     part.layer + i / part.mip_count, 1};
}

static inline tw_lane_cell *tw_lane_cell_at(const tw_lane_planner *planner, tw_part part,
                                            uint32_t i) {
    const tw_part one = tw_lane_cell_part(part, i);
    return &planner->cells[one.layer * planner->outline->resources[part.resource].mips + one.mip];
}

static inline void tw_start_lane_cells(const tw_lane_planner *planner, uint32_t index) {
    const tw_lane_resource *resource = &planner->outline->resources[index];
    for (uint32_t i = 0; i < resource->mips * resource->layers; i++)
        planner->cells[i] = (tw_lane_cell){.layout = resource->layout};
}

// Gives each node its lane and its wait, for the steps that are granted.
void tw_find_waits(tw_lane_planner *planner);

// Once nodes have their submissions. False without memory.
bool tw_find_transfers(tw_lane_planner *planner);

#endif
