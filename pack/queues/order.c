// List scheduling of whole steps. What the nearest async work needs goes first, then that work,
// then all that can run beside it, and only then what needs it. An attachment keeps its place among
// the other uses of its image, even where it is only read, so no load or store changes.
#include "pack/queues/planner.h"

typedef enum relation { APART, EXCLUSIVE, ORDERED } relation;

typedef struct ordered_step {
    uint32_t first_touch;
    uint32_t blockers; // steps that must come first, and have no place yet
    uint32_t needs;    // it waits for this many of the async steps that have theirs
    // Of the async steps that need it, the least number of steps that one needs in all; or none.
    uint32_t urgency;
    bool is_async, is_placed;
} ordered_step;

typedef struct orderer {
    const tw_lane_outline *outline;
    ordered_step *steps;
    uint32_t *ancestors, words; // a row of bits for each step
    uint32_t started, awaited;  // counts of async steps
} orderer;

static relation relate(const orderer *state, uint32_t a, uint32_t b) {
    const tw_lane_touch *touches = state->outline->touches;
    relation found = APART;
    for (uint32_t i = state->steps[a].first_touch; i < state->steps[a + 1].first_touch; i++) {
        for (uint32_t j = state->steps[b].first_touch; j < state->steps[b + 1].first_touch; j++) {
            if (!tw_parts_overlap(touches[i].part, touches[j].part))
                continue;
            if (touches[i].kind != TW_TOUCH_READ || touches[j].kind != TW_TOUCH_READ)
                return ORDERED;
            if (tw_is_exclusive(&state->outline->resources[touches[i].part.resource]))
                found = EXCLUSIVE;
        }
    }
    return found;
}

static void survey(const orderer *state) {
    const tw_lane_outline *outline = state->outline;
    ordered_step *steps = state->steps;
    for (uint32_t s = 0, t = 0; s < outline->step_count; s++) {
        steps[s].is_async = outline->wants_async[s];
        for (; t < outline->touch_count && outline->touches[t].step == s; t++)
            steps[s].is_async &= !outline->resources[outline->touches[t].part.resource].is_screen;
        steps[s + 1].first_touch = t;
    }
}

static bool has_bit(const uint32_t *row, uint32_t bit) {
    return row[bit / 32] >> bit % 32 & 1;
}

static void trace_back(const orderer *state, uint32_t later) {
    ordered_step *steps = state->steps;
    uint32_t *row = state->ancestors + (size_t)later * state->words, count = 0;
    for (uint32_t s = 0; s < later; s++) {
        if (relate(state, s, later) != ORDERED)
            continue;
        steps[later].blockers++;
        row[s / 32] |= 1u << s % 32;
        for (uint32_t i = 0; i <= s / 32; i++)
            row[i] |= state->ancestors[(size_t)s * state->words + i];
    }
    steps[later].urgency = TW_LANE_NONE;
    for (uint32_t s = 0; s < later; s++)
        count += has_bit(row, s);
    for (uint32_t s = 0; s < later && steps[later].is_async; s++)
        if (has_bit(row, s) && count < steps[s].urgency)
            steps[s].urgency = count;
}

// Lower goes first.
static uint64_t rank(const orderer *state, const ordered_step *step) {
    const uint64_t waits_for = step->needs > state->awaited ? step->needs : 0;
    return step->is_async ? 0 : waits_for << 32 | step->urgency;
}

static void place(orderer *state, uint32_t chosen) {
    ordered_step *placed = &state->steps[chosen];
    placed->is_placed = true;
    state->started += placed->is_async;
    if (!placed->is_async && placed->needs > state->awaited)
        state->awaited = placed->needs;
    for (uint32_t s = 0; s < state->outline->step_count; s++) {
        const relation found = state->steps[s].is_placed ? APART : relate(state, chosen, s);
        state->steps[s].blockers -= found == ORDERED;
        if (found != APART && placed->is_async)
            state->steps[s].needs = state->started;
    }
}

const uint32_t *tw_order_for_overlap(const tw_lane_outline *outline) {
    orderer state = {outline, .words = outline->step_count / 32 + 1};
    uint32_t *order;
    if (!TW_LANE_NEW(outline, state.steps, outline->step_count) ||
        !TW_LANE_NEW(outline, state.ancestors, (size_t)state.words * outline->step_count) ||
        !TW_LANE_NEW(outline, order, outline->step_count))
        return NULL;
    survey(&state);
    for (uint32_t s = 0; s < outline->step_count; s++)
        trace_back(&state, s);
    for (uint32_t i = 0; i < outline->step_count; i++) {
        uint64_t best = UINT64_MAX;
        for (uint32_t s = 0; s < outline->step_count; s++) {
            const ordered_step *step = &state.steps[s];
            if (step->is_placed || step->blockers || rank(&state, step) >= best)
                continue;
            best = rank(&state, step);
            order[i] = s;
        }
        place(&state, order[i]);
    }
    return order;
}
