// Follows which queue has each image, and hands it over where its contents are wanted on the other.
#include "pack/queues/planner.h"

#include <string.h>

static bool extend(tw_lane_transfer *last, const tw_lane_transfer *next) {
    return last->layout == next->layout && last->from == next->from && last->to == next->to &&
           tw_extend_part(&last->part, next->part);
}

static bool add_transfer(tw_lane_planner *planner, tw_lane_transfer added) {
    tw_lanes *lanes = planner->lanes;
    if (lanes->transfer_count == planner->transfer_capacity) {
        const tw_lane_transfer *old = lanes->transfers;
        planner->transfer_capacity = 2 * lanes->transfer_count + 4;
        if (!TW_LANE_NEW(planner->outline, lanes->transfers, planner->transfer_capacity))
            return false;
        if (old)
            memcpy(lanes->transfers, old, lanes->transfer_count * sizeof *old);
    }
    tw_lane_transfer *last = &lanes->transfers[lanes->transfer_count++];
    for (*last = added; last > lanes->transfers && extend(last - 1, last); last--)
        lanes->transfer_count--;
    return true;
}

static bool follow_touch(tw_lane_planner *planner, const tw_lane_touch *touch, uint32_t number) {
    const tw_lane_node *node = &planner->nodes[number];
    for (uint32_t i = 0; i < tw_lane_cell_count(touch->part); i++) {
        tw_lane_cell *cell = tw_lane_cell_at(planner, touch->part, i);
        // The opening, which is node 0, has what outlives a frame.
        const uint32_t other = cell->touched[!node->lane], own = cell->touched[node->lane];
        const bool crosses = node->lane == TW_ASYNC_LANE ? other >= own : other > own;
        if (crosses && other > node->after)
            planner->lanes->resources[touch->part.resource].concurrent = true;
        if (crosses && cell->layout && !touch->discards &&
            !add_transfer(planner,
                          (tw_lane_transfer){tw_lane_cell_part(touch->part, i), cell->layout,
                                             planner->nodes[other].submission, node->submission}))
            return false;
        cell->touched[node->lane] = number;
        if (touch->kind == TW_TOUCH_ATTACH || touch->kind == TW_TOUCH_BARRIER)
            cell->layout = touch->new_layout;
    }
    return true;
}

static bool follow_image(tw_lane_planner *planner, uint32_t index) {
    const tw_lane_outline *outline = planner->outline;
    const tw_lane_resource *image = &outline->resources[index];
    const tw_lane_touch home = {TW_TOUCH_READ, .part = {index, 0, image->mips, 0, image->layers}};
    const uint32_t first = planner->lanes->transfer_count;
    tw_start_lane_cells(planner, index);
    for (uint32_t t = 0; t < outline->touch_count; t++)
        if (outline->touches[t].part.resource == index &&
            !follow_touch(planner, &outline->touches[t], tw_node_of_touch(planner, t)))
            return false;
    if (planner->lanes->resources[index].concurrent)
        planner->lanes->transfer_count = first;
    return image->is_temporary || follow_touch(planner, &home, planner->closing);
}

bool tw_find_transfers(tw_lane_planner *planner) {
    for (uint32_t r = 0; r < planner->outline->resource_count; r++) {
        const tw_lane_resource *resource = &planner->outline->resources[r];
        if (planner->crosses[r] && resource->is_image && !resource->is_constant &&
            !follow_image(planner, r))
            return false;
    }
    return true;
}
