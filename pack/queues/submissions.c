// Decides which steps run on the async queue, and cuts each queue's jobs at its waits and signals.
#include "pack/queues/planner.h"

static void judge_steps(const tw_lane_planner *planner) {
    const tw_lane_outline *outline = planner->outline;
    tw_lane_step *steps = planner->lanes->steps;
    for (uint32_t s = 0; s < outline->step_count; s++)
        steps[s].verdict = outline->wants_async[s] ? TW_LANE_GRANTED : TW_LANE_UNASKED;
    for (uint32_t t = outline->touch_count; t--;) {
        const tw_lane_touch *touch = &outline->touches[t];
        const tw_lane_resource *resource = &outline->resources[touch->part.resource];
        tw_lane_step *step = &steps[touch->step];
        step->early = planner->early + t;
        if (step->verdict != TW_LANE_GRANTED)
            continue;
        if (resource->is_screen)
            step->verdict = TW_LANE_USES_SCREEN;
        else if (resource->is_depth && touch->kind == TW_TOUCH_WRITE && !touch->is_command)
            step->verdict = TW_LANE_WRITES_DEPTH;
    }
}

// Finds what each async step may run beside. One that has nothing would only cost waits, so it
// goes back to the main queue, and this gives false.
static bool measure_overlap(const tw_lane_planner *planner) {
    bool all_overlap = true;
    for (uint32_t s = 0; s < planner->outline->step_count; s++) {
        tw_lane_step *step = &planner->lanes->steps[s];
        if (step->verdict != TW_LANE_GRANTED)
            continue;
        const uint32_t own = tw_node_of_step(s), start = planner->nodes[own].after;
        bool overlaps = false;
        uint32_t n = start + 1;
        for (; n < planner->closing; n++) {
            const tw_lane_node *node = &planner->nodes[n];
            if (!node->exists || node->lane == TW_ASYNC_LANE)
                continue;
            if (node->after >= own)
                break;
            overlaps |= n % 2 == 0;
        }
        step->from = start / 2 < s ? start / 2 : s;
        step->until = (n - 1) / 2;
        if (!overlaps)
            step->verdict = TW_LANE_OVERLAPS_NOTHING;
        all_overlap &= overlaps;
    }
    return all_overlap;
}

static tw_lane_job job_of(const tw_lane_planner *planner, uint32_t node) {
    if (node == 0)
        return (tw_lane_job){TW_JOB_OPENING, 0};
    const tw_job_kind kind = node % 2 ? TW_JOB_EARLY : TW_JOB_STEP;
    return (tw_lane_job){node == planner->closing ? TW_JOB_CLOSING : kind, (node - 1) / 2};
}

// The queue's first node from this one on; past the closing if there is none.
static uint32_t next_node(const tw_lane_planner *planner, tw_lane lane, uint32_t n) {
    while (n <= planner->closing && !(planner->nodes[n].exists && planner->nodes[n].lane == lane))
        n++;
    return n;
}

// Each of the async queue's comes as soon as what it waits for has.
static bool cut_submissions(const tw_lane_planner *planner) {
    tw_lanes *lanes = planner->lanes;
    tw_lane_node *nodes = planner->nodes;
    uint32_t next[2] = {0, next_node(planner, TW_ASYNC_LANE, 0)}, most = 2;
    for (uint32_t n = 0; n <= planner->closing; n++)
        most += nodes[n].waits + nodes[n].signals;
    tw_lane_job *job;
    if (!TW_LANE_NEW(planner->outline, job, planner->closing) ||
        !TW_LANE_NEW(planner->outline, lanes->submissions, most))
        return false;
    while (next[TW_MAIN_LANE] <= planner->closing) {
        const tw_lane lane = next[TW_ASYNC_LANE] < planner->closing &&
                                     nodes[next[TW_ASYNC_LANE]].after < next[TW_MAIN_LANE]
                                 ? TW_ASYNC_LANE
                                 : TW_MAIN_LANE;
        uint32_t n = next[lane];
        tw_lane_submission *made = &lanes->submissions[lanes->submission_count];
        *made = (tw_lane_submission){lane, job, .waits_for = TW_LANE_NONE, .cause = TW_LANE_NONE};
        if (nodes[n].waits) {
            made->waits_for = nodes[nodes[n].after].submission;
            made->cause = nodes[n].cause;
        }
        do {
            *job++ = job_of(planner, n);
            made->job_count++;
            made->signals = nodes[n].signals;
            nodes[n].submission = lanes->submission_count;
            n = next_node(planner, lane, n + 1);
        } while (n <= planner->closing && !made->signals && !nodes[n].waits);
        next[lane] = n;
        lanes->submission_count++;
    }
    return true;
}

// No memory may be shared with what the other queue could be using.
static void lengthen_lives(const tw_lane_planner *planner) {
    for (uint32_t t = 0; t < planner->outline->touch_count; t++) {
        const tw_lane_touch *touch = &planner->outline->touches[t];
        const tw_lane_step *step = &planner->lanes->steps[touch->step];
        tw_lane_sharing *sharing = &planner->lanes->resources[touch->part.resource];
        if (step->verdict != TW_LANE_GRANTED ||
            !planner->outline->resources[touch->part.resource].is_temporary)
            continue;
        if (step->from < sharing->first_step)
            sharing->first_step = step->from;
        if (step->until - 1 > sharing->last_step)
            sharing->last_step = step->until - 1;
    }
}

static bool start_planner(tw_lane_planner *planner) {
    const tw_lane_outline *outline = planner->outline;
    tw_lanes *lanes = planner->lanes;
    if (!TW_LANE_NEW(outline, lanes->steps, outline->step_count) ||
        !TW_LANE_NEW(outline, lanes->resources, outline->resource_count))
        return false;
    uint32_t most_cells = 0;
    for (uint32_t r = 0; r < outline->resource_count; r++) {
        const uint32_t cells = outline->resources[r].mips * outline->resources[r].layers;
        most_cells = cells > most_cells ? cells : most_cells;
        lanes->resources[r].first_step = TW_LANE_NONE;
    }
    return TW_LANE_NEW(outline, planner->nodes, planner->closing) &&
           TW_LANE_NEW(outline, planner->early, outline->touch_count) &&
           TW_LANE_NEW(outline, planner->crosses, outline->resource_count) &&
           TW_LANE_NEW(outline, planner->cells, most_cells);
}

bool tw_plan_lanes(const tw_lane_outline *outline, tw_lanes *lanes) {
    *lanes = (tw_lanes){0};
    tw_lane_planner planner = {outline, lanes, .closing = 2 * outline->step_count + 1};
    if (!start_planner(&planner))
        return false;
    judge_steps(&planner);
    do
        tw_find_waits(&planner);
    while (!measure_overlap(&planner));
    if (next_node(&planner, TW_ASYNC_LANE, 0) > planner.closing)
        return true;
    lengthen_lives(&planner);
    return cut_submissions(&planner) && tw_find_transfers(&planner);
}
