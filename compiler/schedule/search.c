// Searches a small frame whole, and a large one a window at a time.
#include "compiler/schedule/exact.h"

// Efforts count groups tried, not time, so that a plan is the same on every machine.
#define EXACT_EFFORT 4000000
// The bound leaves out the price of bins, so a frame that is hard with them stays hard for long.
#define PRICED_EFFORT 250000
#define LARGE_EFFORT 20000
#define TIE_EFFORT 40000
#define WINDOW_EFFORT 2000

typedef struct search {
    tw_arena *arena;
    const tw_work *work;
    const tw_sizing *sizing;
    const tw_partition *from;
    uint32_t *step_of; // by node, in `from`
    tw_partition to;
} search;

static uint64_t present_cost(const search *state, const tw_window *window, uint32_t first,
                             uint32_t end, tw_sequence *sequence) {
    uint64_t cost = 0;
    tw_mask later = window->all;
    for (uint32_t step = first; step < end; step++) {
        tw_mask group = tw_window_mask(window, &state->from->items[step]);
        sequence->steps[sequence->count++] = group;
        later &= ~group;
        cost += tw_step_cost(window, group, later);
    }
    return cost;
}

// Appends steps `first` to `end` - 1, improved. True if nothing is better.
static bool improve(search *state, uint32_t first, uint32_t end, uint64_t effort) {
    tw_arena scratch = {0};
    tw_window *window = tw_open_window(&scratch, state->work, state->sizing, state->from, first,
                                       end, state->step_of);
    tw_solver solver = {window, {&scratch}};
    tw_sequence sequence = {0};
    uint64_t cost = present_cost(state, window, first, end, &sequence);
    bool is_exact = effort == EXACT_EFFORT;
    window->effort = is_exact && tw_prices_bins(window->platform) ? PRICED_EFFORT : effort;
    uint64_t least = tw_least_cost(&solver, window->all, 0, cost);
    if (least < cost) {
        sequence.count = 0;
        tw_recall_schedule(&solver, window->all, 0, &sequence);
    }
    bool proven = window->effort > 0;
    if (proven && is_exact) {
        window->effort = TIE_EFFORT;
        tw_break_ties(&solver, state->work, state->sizing, least < cost ? least : cost, &sequence);
    }
    for (uint32_t s = 0; s < sequence.count; s++) {
        tw_indices *step = TW_PUSH(state->arena, &state->to);
        TW_EACH_BIT (i, sequence.steps[s])
            *TW_PUSH(state->arena, step) = window->nodes[i];
    }
    tw_arena_free(&scratch);
    return proven;
}

static search begin(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                    const tw_partition *from) {
    search state = {arena, work, sizing, from, TW_NEW(arena, uint32_t, work->nodes.count)};
    for (uint32_t step = 0; step < from->count; step++)
        TW_EACH (const uint32_t, node, from->items[step])
            state.step_of[*node] = step;
    return state;
}

// Windows of up to `width` passes side by side, the first of them up to `first_width`.
static tw_partition sweep(search state, uint32_t first_width, uint32_t width) {
    for (uint32_t first = 0, end = 0; first < state.from->count; first = end) {
        uint32_t passes = state.from->items[end++].count, limit = first ? width : first_width;
        while (end < state.from->count && passes + state.from->items[end].count <= limit)
            passes += state.from->items[end++].count;
        if (passes <= limit)
            improve(&state, first, end, WINDOW_EFFORT);
        else
            *TW_PUSH(state.arena, &state.to) = state.from->items[first];
    }
    return state.to;
}

static bool search_whole(search state, uint64_t effort, tw_partition *partition) {
    bool proven = !partition->count || improve(&state, 0, partition->count, effort);
    *partition = state.to;
    return proven;
}

bool tw_schedule_search(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                        tw_partition *partition) {
    if (work->nodes.count <= TW_EXACT_PASSES &&
        search_whole(begin(arena, work, sizing, partition), EXACT_EFFORT, partition))
        return true;
    // Each sweep's windows straddle the seams of the one before; narrow ones suit hard frames.
    static const uint32_t widths[][2] = {{24, 24}, {12, 24}, {5, 12}, {18, 24}, {6, 24}};
    for (size_t i = 0; i < TW_COUNT(widths); i++)
        *partition = sweep(begin(arena, work, sizing, partition), widths[i][0], widths[i][1]);
    return work->nodes.count <= TW_WINDOW_PASSES &&
           search_whole(begin(arena, work, sizing, partition), LARGE_EFFORT, partition);
}
