#include "variants/spirv/unroll/plan.h"

#include "variants/spirv/unroll/unroll.h"

typedef struct planner {
    tw_arena *arena;
    const tw_flow *flow;
    tw_survey survey;
    tw_array_indices indices;
    const tw_unroll *spared;
} planner;

// Marks, by id, the values in a loop that are computed from those already marked.
static void mark_followers(const tw_flow *flow, uint32_t header, bool *follows) {
    const tw_basic_block *blocks = flow->blocks.items;
    for (uint32_t block = header; block < blocks[header].merge; block++) {
        for (const tw_instruction *at = blocks[block].label; at < blocks[block].terminator; at++)
            for (uint32_t i = 3; at->result && i < at->count; i++)
                follows[at->result] |= at->is_id[i] && follows[at->words[i]];
    }
}

static tw_counted_loop follow_counter(planner *plan, uint32_t header, tw_loop_counter counter) {
    const tw_flow *flow = plan->flow;
    tw_sum start = flow->sums[counter.start];
    tw_counted_loop loop = {header, counter, !start.base, (int32_t)start.offset};
    bool *follows = TW_NEW(plan->arena, bool, flow->module->bound);
    follows[counter.id] = true;
    mark_followers(flow, header, follows);
    for (uint32_t i = 0; i < plan->indices.count; i++) {
        const tw_array_index *index = &plan->indices.items[i];
        if (follows[index->id] &&
            tw_in_construct(flow, header, flow->block_of[index->chain->result]))
            *TW_PUSH(plan->arena, &loop.indices) = *index;
    }
    return loop;
}

// The counter's values from `value` on, in the direction of `step`.
static tw_range onward(int64_t value, int32_t step) {
    return step > 0 ? (tw_range){value, TW_HORIZON} : (tw_range){-TW_HORIZON, value};
}

static bool reads(planner *plan, const tw_counted_loop *loop, tw_range values) {
    tw_survey_loop(&plan->survey, loop, values);
    return plan->survey.reads;
}

// The last value, going from `from` in `direction`, at which the loop can read inside the array.
// One short of `from` if there is none, and near the horizon if there is no last.
static int64_t last_reading_value(planner *plan, const tw_counted_loop *loop, int64_t from,
                                  int32_t direction) {
    int64_t inside = from - direction, outside = direction * TW_HORIZON;
    while (inside + direction != outside) {
        int64_t middle = inside + (outside - inside) / 2;
        if (reads(plan, loop, onward(middle, direction)))
            inside = middle;
        else
            outside = middle;
    }
    return inside;
}

static bool is_far(int64_t value) {
    return value >= TW_HORIZON / 2 || value <= -TW_HORIZON / 2;
}

// The description's limit, or TW_NONE if it gives none below the array's length.
static uint32_t limit_of(const tw_counted_loop *loop) {
    uint32_t limit = TW_NONE;
    for (uint32_t i = 0; i < loop->indices.count; i++) {
        const tw_array_index *index = &loop->indices.items[i];
        uint32_t given = index->entry->limit;
        if (given && given < limit && !index->inner && (given < index->length || !index->length))
            limit = given;
    }
    return limit;
}

// For a loop that never runs out of the array: its length if unrolling fixes an offset, as in
// `lights[i % 4]`, and 0 if not, as in `lights[first + i]`.
static uint32_t useful_copies(planner *plan, const tw_counted_loop *loop) {
    tw_survey_loop(&plan->survey, loop, (tw_range){loop->start, loop->start});
    for (uint32_t i = 0; i < loop->indices.count; i++) {
        tw_range index = plan->survey.ranges[loop->indices.items[i].id];
        if (index.low == index.high)
            return loop->indices.items[i].length;
    }
    return 0;
}

// Adds a piece for trips that aren't unrolled. It is a loop only if there can be several.
static void add_remainder(planner *plan, tw_loop_plan *result, tw_range values, bool guarded) {
    tw_survey_loop(&plan->survey, &result->loop, values);
    *TW_PUSH(plan->arena, &result->pieces) = (tw_piece){values, guarded, plan->survey.repeats};
}

// The first trips, one after another.
static void plan_from_constant(planner *plan, tw_loop_plan *result) {
    const tw_counted_loop *loop = &result->loop;
    int32_t step = loop->counter.step;
    int64_t last = last_reading_value(plan, loop, loop->start, step > 0 ? 1 : -1);
    uint32_t limit = limit_of(loop), copies = 0;
    if (!is_far(last))
        copies = (uint32_t)((last - loop->start + step) / step);
    else
        copies = limit != TW_NONE ? limit : useful_copies(plan, loop);
    if (is_far(last) && !copies)
        return;
    copies = copies < limit ? copies : limit;
    int64_t value = loop->start;
    for (; result->copies < copies && result->copies <= TW_MAX_UNROLLED_COPIES; value += step) {
        tw_range one_value = {value, value};
        *TW_PUSH(plan->arena, &result->pieces) = (tw_piece){one_value};
        result->copies++;
        tw_survey_loop(&plan->survey, loop, one_value);
        if (!plan->survey.repeats)
            return;
    }
    result->copies = copies;
    tw_survey_loop(&plan->survey, loop, (tw_range){value, value});
    add_remainder(plan, result,
                  plan->survey.repeats ? onward(value, step) : (tw_range){value, value}, false);
}

// A copy for each value that the counter may pass through inside the array.
static void plan_from_variable(planner *plan, tw_loop_plan *result) {
    const tw_counted_loop *loop = &result->loop;
    int64_t lowest = last_reading_value(plan, loop, TW_HORIZON, -1);
    int64_t highest = last_reading_value(plan, loop, -TW_HORIZON, 1);
    uint32_t limit = limit_of(loop);
    if (highest - lowest >= limit)
        highest = lowest + limit - 1;
    if (is_far(lowest) || is_far(highest) || highest < lowest)
        return;
    result->copies = (uint32_t)(highest - lowest + 1);
    if (result->copies > TW_MAX_UNROLLED_COPIES)
        return;
    int32_t direction = loop->counter.step > 0 ? 1 : -1;
    int64_t value = direction > 0 ? lowest : highest;
    add_remainder(plan, result, onward(value - direction, -direction), true);
    for (; value >= lowest && value <= highest; value += direction)
        *TW_PUSH(plan->arena, &result->pieces) = (tw_piece){{value, value}, .guarded = true};
    add_remainder(plan, result, onward(value, direction), false);
}

static bool is_planned(const tw_loop_plan *plan) {
    return plan->copies || plan->pieces.count;
}

static bool is_spared(const planner *plan, const tw_counted_loop *loop) {
    for (uint32_t i = 0; i < loop->indices.count; i++)
        if (loop->indices.items[i].entry == plan->spared)
            return true;
    return false;
}

// An empty plan if the loop is best left alone.
static tw_loop_plan plan_loop(planner *plan, uint32_t header) {
    const tw_basic_block *block = &plan->flow->blocks.items[header];
    for (const tw_instruction *at = block->label; at < block->terminator; at++) {
        tw_loop_counter counter = tw_as_counter(plan->flow, at);
        if (!counter.id)
            continue;
        tw_loop_plan result = {follow_counter(plan, header, counter)};
        if (is_spared(plan, &result.loop))
            break;
        if (!result.loop.indices.count || is_far(result.loop.start))
            continue;
        if (result.loop.starts_at_constant)
            plan_from_constant(plan, &result);
        else
            plan_from_variable(plan, &result);
        // The ranges must again hold for every trip, for the sake of the loops inside.
        plan->survey = tw_start_survey(plan->arena, plan->flow);
        if (is_planned(&result))
            return result;
    }
    return (tw_loop_plan){0};
}

bool tw_is_settled(const tw_flow *flow, tw_indices settled, uint32_t header) {
    for (uint32_t i = 0; i < settled.count; i++)
        if (settled.items[i] == flow->blocks.items[header].label->result)
            return true;
    return false;
}

tw_loop_plans tw_plan_loops(tw_arena *arena, const tw_flow *flow, tw_array_indices indices,
                            tw_indices settled, const tw_unroll *spared) {
    planner plan = {arena, flow, tw_start_survey(arena, flow), indices, spared};
    tw_loop_plans plans = {0};
    for (uint32_t header = 0; header < flow->blocks.count; header++) {
        const tw_basic_block *block = &flow->blocks.items[header];
        if (block->continues == TW_NONE || tw_is_settled(flow, settled, header))
            continue;
        tw_loop_plan result = plan_loop(&plan, header);
        if (is_planned(&result)) {
            *TW_PUSH(arena, &plans) = result;
            header = block->merge - 1;
        }
    }
    return plans;
}
