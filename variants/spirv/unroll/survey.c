#include "variants/spirv/unroll/survey.h"

#include <string.h>

// What a counter of `loop` can be while the loop's own counter is within `values`.
static tw_range range_in_step(const tw_flow *flow, const tw_counted_loop *loop, tw_range values,
                              tw_loop_counter counter) {
    if (counter.id == loop->counter.id)
        return values;
    tw_sum start = flow->sums[counter.start];
    if (!loop->starts_at_constant || start.base)
        return TW_ANY_VALUE;
    int64_t one =
        (int32_t)start.offset + (values.low - loop->start) / loop->counter.step * counter.step;
    int64_t other =
        (int32_t)start.offset + (values.high - loop->start) / loop->counter.step * counter.step;
    tw_range range = tw_range_union((tw_range){one, one}, (tw_range){other, other});
    return range.low < INT32_MIN || range.high > INT32_MAX ? TW_ANY_VALUE : range;
}

static tw_range range_of_counter(const tw_survey *survey, tw_loop_counter counter) {
    tw_range start = survey->ranges[counter.start];
    if (tw_range_is_empty(start) || start.low < -TW_HORIZON || start.high > TW_HORIZON)
        return TW_ANY_VALUE;
    return counter.step > 0 ? (tw_range){start.low, TW_HORIZON}
                            : (tw_range){-TW_HORIZON, start.high};
}

static tw_range whole_range(const tw_spirv *module, const tw_instruction *value) {
    bool is_boolean = tw_spirv_definition(module, value->type)->opcode == SpvOpTypeBool;
    return is_boolean ? (tw_range){0, 1} : TW_ANY_VALUE;
}

// `a && b` becomes a phi that takes `a` along the edge on which `a` is false.
static tw_range range_on_edge(const tw_survey *survey, uint32_t id, uint32_t from, uint32_t to) {
    const tw_basic_block *block = &survey->flow->blocks.items[from];
    const uint32_t *targets = block->successors.items;
    if (block->terminator->opcode != SpvOpBranchConditional || block->terminator->words[1] != id ||
        targets[0] == targets[1])
        return survey->ranges[id];
    return (tw_range){targets[0] == to, targets[0] == to};
}

static tw_range range_of_phi(const tw_survey *survey, const tw_instruction *phi) {
    const tw_flow *flow = survey->flow;
    tw_loop_counter counter = tw_as_counter(flow, phi);
    if (counter.id)
        return range_of_counter(survey, counter);
    tw_range range = TW_NO_VALUE;
    for (uint32_t i = 3; i < phi->count; i += 2) {
        uint32_t from = flow->block_of[phi->words[i + 1]];
        if (from >= flow->block_of[phi->result])
            return whole_range(flow->module, phi);
        if (survey->reached[from] && !survey->overruns[from])
            range = tw_range_union(
                range, range_on_edge(survey, phi->words[i], from, flow->block_of[phi->result]));
    }
    return range;
}

static bool can_take(const tw_survey *survey, const tw_instruction *branch, uint32_t edge) {
    if (branch->opcode != SpvOpBranchConditional)
        return true;
    tw_range condition = survey->ranges[branch->words[1]];
    return tw_range_is_empty(condition) || (edge == 0 ? condition.high != 0 : condition.low != 1);
}

// Marks the blocks that this one leads to inside the loop, which ends before the block `end`.
static void leave_block(tw_survey *survey, uint32_t index, uint32_t header, uint32_t end) {
    const tw_basic_block *block = &survey->flow->blocks.items[index];
    if (!survey->reached[index] || survey->overruns[index])
        return;
    for (uint32_t edge = 0; edge < block->successors.count; edge++) {
        uint32_t target = block->successors.items[edge];
        if (target < end && can_take(survey, block->terminator, edge)) {
            survey->reached[target] = true;
            survey->repeats |= target == header;
        }
    }
}

static void evaluate(tw_survey *survey, const tw_instruction *at) {
    if (at->result)
        survey->ranges[at->result] = at->opcode == SpvOpPhi
                                         ? range_of_phi(survey, at)
                                         : tw_range_of(survey->flow->module, survey->ranges, at);
}

tw_survey tw_start_survey(tw_arena *arena, const tw_flow *flow) {
    const tw_spirv *module = flow->module;
    tw_survey survey = {.flow = flow,
                        .ranges = TW_NEW(arena, tw_range, module->bound),
                        .reached = TW_NEW(arena, bool, flow->blocks.count),
                        .doomed = TW_NEW(arena, bool, flow->blocks.count),
                        .overruns = TW_NEW(arena, bool, flow->blocks.count)};
    for (uint32_t id = 0; id < module->bound; id++)
        survey.ranges[id] = TW_ANY_VALUE;
    for (uint32_t i = 0; i < module->first_function; i++)
        evaluate(&survey, &module->instructions.items[i]);
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        survey.reached[i] = true;
        for (const tw_instruction *at = flow->blocks.items[i].label;
             at < flow->blocks.items[i].terminator; at++)
            evaluate(&survey, at);
    }
    return survey;
}

static void walk(tw_survey *survey, const tw_counted_loop *loop, tw_range values) {
    const tw_flow *flow = survey->flow;
    const tw_basic_block *blocks = flow->blocks.items;
    uint32_t header = loop->header, end = blocks[header].merge;
    memset(survey->reached + header, 0, (end - header) * sizeof *survey->reached);
    survey->reached[header] = true;
    survey->repeats = false;
    for (uint32_t block = header; block < end; block++) {
        for (const tw_instruction *at = blocks[block].label; at < blocks[block].terminator; at++) {
            tw_loop_counter counter =
                block == header ? tw_as_counter(flow, at) : (tw_loop_counter){0};
            if (counter.id)
                survey->ranges[counter.id] = range_in_step(flow, loop, values, counter);
            else
                evaluate(survey, at);
        }
        leave_block(survey, block, header, end);
    }
}

static bool reads_inside(const tw_survey *survey, const tw_counted_loop *loop,
                         const tw_array_index *index) {
    const tw_flow *flow = survey->flow;
    if (!survey->reached[flow->block_of[index->chain->result]])
        return false;
    // Code that fetches the next trip's element reads one too far on its last, and ignores it.
    tw_sum sum = flow->sums[index->id];
    if (sum.base == loop->counter.id && (int32_t)sum.offset == loop->counter.step &&
        !tw_range_misses(survey->ranges[sum.base], index->length))
        return true;
    return !tw_range_is_empty(survey->ranges[index->chain->result]);
}

// SPIR-V has no way out of a continue construct but its last branch.
static bool can_leave_from(const tw_flow *flow, uint32_t block) {
    uint32_t header = flow->blocks.items[block].loop;
    return block != header && block < flow->blocks.items[header].continues;
}

// Whether a path from the block can end its trip without getting to a doomed one.
static bool can_escape(const tw_survey *survey, uint32_t header, uint32_t index) {
    const tw_basic_block *block = &survey->flow->blocks.items[index];
    for (uint32_t edge = 0; edge < block->successors.count; edge++) {
        uint32_t target = block->successors.items[edge];
        bool ends_trip = target == header || !tw_in_construct(survey->flow, header, target);
        if (can_take(survey, block->terminator, edge) && (ends_trip || !survey->doomed[target]))
            return true;
    }
    return !block->successors.count;
}

// The loop may as well be left as soon as an overrun is certain.
static void find_overruns(tw_survey *survey, const tw_counted_loop *loop) {
    const tw_flow *flow = survey->flow;
    uint32_t header = loop->header, end = flow->blocks.items[header].merge;
    for (uint32_t i = 0; i < loop->indices.count; i++)
        survey->overruns[flow->block_of[loop->indices.items[i].chain->result]] = true;
    memcpy(survey->doomed + header, survey->reached + header,
           (end - header) * sizeof *survey->doomed);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t block = end; block-- > header;) {
            if (survey->doomed[block] && !survey->overruns[block] &&
                can_escape(survey, header, block)) {
                survey->doomed[block] = false;
                changed = true;
            }
        }
    }
    for (uint32_t block = header; block < end; block++)
        survey->overruns[block] = survey->doomed[block] && can_leave_from(flow, block);
}

void tw_survey_loop(tw_survey *survey, const tw_counted_loop *loop, tw_range values) {
    uint32_t header = loop->header, end = survey->flow->blocks.items[header].merge;
    memset(survey->overruns + header, 0, (end - header) * sizeof *survey->overruns);
    walk(survey, loop, values);
    survey->reads = false;
    for (uint32_t i = 0; i < loop->indices.count; i++)
        survey->reads |= reads_inside(survey, loop, &loop->indices.items[i]);
    if (survey->reads)
        return;
    find_overruns(survey, loop);
    walk(survey, loop, values);
    for (uint32_t block = header; block < end; block++)
        survey->overruns[block] &= survey->reached[block];
}
