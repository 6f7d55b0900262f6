// Finds what each job needs of the other queue, and keeps the waits that no earlier one implies.
#include "pack/queues/planner.h"

// Whether nothing but the main queue has had the part since that queue wrote it.
static bool is_with_main(const tw_lane_planner *planner, tw_part part) {
    for (uint32_t i = 0; i < tw_lane_cell_count(part); i++) {
        const tw_lane_cell *cell = tw_lane_cell_at(planner, part, i);
        if (cell->touched[TW_ASYNC_LANE] > cell->written[TW_MAIN_LANE])
            return false;
    }
    return true;
}

// An async step's commands on what the main queue wrote are recorded there, so that both queues
// can go on to read it. Those on depth always are, as a compute queue can't clear it.
static void choose_early_commands(const tw_lane_planner *planner, uint32_t first) {
    const tw_lane_outline *outline = planner->outline;
    const tw_lane_touch *touches = outline->touches;
    const uint32_t resource = touches[first].part.resource, step = touches[first].step;
    bool early = true;
    uint32_t end = first;
    for (; end < outline->touch_count && touches[end].step == step && touches[end].is_command;
         end++)
        if (touches[end].part.resource == resource)
            early &= !touches[end].discards && is_with_main(planner, touches[end].part);
    if (!early && !outline->resources[resource].is_depth)
        return;
    planner->nodes[tw_node_of_step(step) - 1].exists = true;
    for (uint32_t t = first; t < end; t++)
        planner->early[t] |= touches[t].part.resource == resource;
}

static bool writes(const tw_lane_touch *touch, tw_lane lane, const tw_lane_cell *cell) {
    if (touch->kind != TW_TOUCH_BARRIER)
        return touch->kind != TW_TOUCH_READ;
    // The main queue's later reads of its own write may count on a barrier that it doesn't have.
    return touch->discards || touch->old_layout != touch->new_layout ||
           (lane == TW_ASYNC_LANE && cell->written[TW_MAIN_LANE] >= cell->written[TW_ASYNC_LANE]);
}

static void follow_touch(const tw_lane_planner *planner, uint32_t index) {
    const tw_lane_touch *touch = &planner->outline->touches[index];
    const tw_lane_resource *resource = &planner->outline->resources[touch->part.resource];
    const uint32_t number = tw_node_of_touch(planner, index);
    tw_lane_node *node = &planner->nodes[number];
    // Such a barrier is only for the main queue's later steps. One on an image needs its owner.
    if (planner->early[index] && !resource->is_image && touch->kind == TW_TOUCH_BARRIER)
        return;
    for (uint32_t i = 0; i < tw_lane_cell_count(touch->part); i++) {
        tw_lane_cell *cell = tw_lane_cell_at(planner, touch->part, i);
        const bool alone = tw_is_exclusive(resource) || writes(touch, node->lane, cell);
        const uint32_t needed = (alone ? cell->touched : cell->written)[!node->lane];
        if (needed > node->needs) {
            node->needs = needed;
            node->cause = touch->part.resource;
        }
        if (number > cell->touched[node->lane])
            cell->touched[node->lane] = number;
        if (alone && number > cell->written[node->lane])
            cell->written[node->lane] = number;
    }
}

static void follow_resource(const tw_lane_planner *planner, uint32_t resource) {
    const tw_lane_outline *outline = planner->outline;
    tw_start_lane_cells(planner, resource);
    for (uint32_t t = 0, last_step = TW_LANE_NONE; t < outline->touch_count; t++) {
        const tw_lane_touch *touch = &outline->touches[t];
        if (touch->part.resource != resource)
            continue;
        if (touch->step != last_step && touch->is_command &&
            planner->lanes->steps[touch->step].verdict == TW_LANE_GRANTED)
            choose_early_commands(planner, t);
        last_step = touch->step;
        follow_touch(planner, t);
    }
}

// Early commands take no time, so one signal after a run of them serves all that wait for any.
static uint32_t past_early_commands(const tw_lane_planner *planner, uint32_t signal) {
    for (uint32_t n = signal + 1; n < planner->closing; n++) {
        const tw_lane_node *node = &planner->nodes[n];
        if (!node->exists || node->lane == TW_ASYNC_LANE)
            continue;
        if (n % 2 == 0 || node->waits)
            break;
        signal = n;
    }
    return signal;
}

static void keep_waits(const tw_lane_planner *planner, tw_lane lane) {
    bool has_started = lane == TW_MAIN_LANE;
    for (uint32_t n = 0, after = 0; n <= planner->closing; n++) {
        tw_lane_node *node = &planner->nodes[n];
        if (!node->exists || node->lane != lane)
            continue;
        node->waits = node->needs > after || !has_started;
        has_started = true;
        if (node->waits) {
            after = lane == TW_ASYNC_LANE ? past_early_commands(planner, node->needs) : node->needs;
            planner->nodes[after].signals = true;
        }
        node->after = after;
    }
}

void tw_find_waits(tw_lane_planner *planner) {
    const tw_lane_outline *outline = planner->outline;
    tw_lane_node *closing = &planner->nodes[planner->closing];
    for (uint32_t n = 0; n <= planner->closing; n++)
        planner->nodes[n] =
            (tw_lane_node){.exists = n % 2 == 0 || n == planner->closing, .cause = TW_LANE_NONE};
    for (uint32_t s = 0; s < outline->step_count; s++) {
        if (planner->lanes->steps[s].verdict != TW_LANE_GRANTED)
            continue;
        planner->nodes[tw_node_of_step(s)].lane = TW_ASYNC_LANE;
        closing->needs = tw_node_of_step(s);
    }
    for (uint32_t r = 0; r < outline->resource_count; r++)
        planner->crosses[r] = false;
    for (uint32_t t = 0; t < outline->touch_count; t++) {
        const tw_lane_touch *touch = &outline->touches[t];
        planner->early[t] = false;
        planner->crosses[touch->part.resource] |=
            planner->lanes->steps[touch->step].verdict == TW_LANE_GRANTED;
    }
    for (uint32_t r = 0; r < outline->resource_count; r++)
        if (planner->crosses[r])
            follow_resource(planner, r);
    keep_waits(planner, TW_MAIN_LANE);
    keep_waits(planner, TW_ASYNC_LANE);
}
