#include "variants/spirv/unroll/counters.h"

#include "variants/spirv/unroll/plan.h"
#include "variants/spirv/unroll/writer.h"

#include <math.h>
#include <string.h>

#define MAX_TERMS 48      // of an index's expression, which bounds the recursion
#define MAX_WHOLE 1048576 // floats add whole numbers exactly far beyond this

// How an expression changes from one trip of a loop to the next.
typedef struct stride {
    const tw_flow *flow;
    uint32_t header;
    uint32_t terms;
    bool fails;    // it isn't by a constant, or the first value can't be had before the loop
    bool converts; // it comes from a counter that is a float
    tw_hash shape; // the same for equal expressions
} stride;

typedef struct new_counter {
    tw_hash shape;
    uint32_t header, expression;
    int32_t step;
    uint32_t id, start, next;
} new_counter;
typedef TW_LIST(new_counter) new_counters;

static bool is_inside(const tw_flow *flow, uint32_t header, uint32_t id) {
    return flow->block_of[id] != TW_NONE && tw_in_construct(flow, header, flow->block_of[id]);
}

// The word of a header's phi that has its first value, or else its next. The block's follows it.
static uint32_t edge_of(const tw_flow *flow, const tw_instruction *phi, bool first) {
    return (flow->block_of[phi->words[4]] < flow->block_of[phi->result]) == first ? 3 : 5;
}

static bool is_headers_phi(const tw_flow *flow, uint32_t header, const tw_instruction *at) {
    const uint32_t words_with_two_edges = 7;
    return at->opcode == SpvOpPhi && at->count == words_with_two_edges &&
           flow->block_of[at->result] == header;
}

// NAN for anything but a small whole constant: a 32-bit float, or an integer.
static float whole_constant(const tw_spirv *module, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(module, id);
    if (at->opcode != SpvOpConstant || at->count != 4)
        return NAN;
    const tw_instruction *type = tw_spirv_definition(module, at->type);
    float value = type->opcode == SpvOpTypeInt ? (float)(int32_t)at->words[3] : NAN;
    if (type->opcode == SpvOpTypeFloat && type->words[2] == 32)
        memcpy(&value, &at->words[3], sizeof value);
    return value > -MAX_WHOLE && value < MAX_WHOLE && value == (float)(int32_t)value ? value : NAN;
}

// Of a float that counts in whole numbers from a constant; else 0.
static int32_t step_of_float(const tw_flow *flow, const tw_instruction *phi) {
    const tw_spirv *module = flow->module;
    const tw_instruction *next = tw_spirv_definition(module, phi->words[edge_of(flow, phi, false)]);
    bool adds = next->opcode == SpvOpFAdd;
    if ((!adds && next->opcode != SpvOpFSub) || next->words[3] != phi->result)
        return 0;
    float step = whole_constant(module, next->words[4]);
    if (isnan(step) || isnan(whole_constant(module, phi->words[edge_of(flow, phi, true)])))
        return 0;
    return (int32_t)(adds ? step : -step);
}

// The indices are verified already, so any memory but the shader's own variables is read-only.
static bool is_fixed_uniform(const tw_spirv *module, const tw_instruction *pointer) {
    for (; tw_is_access_chain(pointer); pointer = tw_spirv_definition(module, pointer->words[3]))
        for (uint32_t i = 4; i < pointer->count; i++)
            if (tw_spirv_definition(module, pointer->words[i])->opcode != SpvOpConstant)
                return false;
    return pointer->opcode == SpvOpVariable && pointer->words[3] != SpvStorageClassFunction &&
           pointer->words[3] != SpvStorageClassPrivate;
}

// Whether it may be worked out before the loop, even one that makes no trip.
static bool can_hoist(const tw_flow *flow, const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (opcode == SpvOpLoad)
        return is_fixed_uniform(flow->module, tw_spirv_definition(flow->module, at->words[3]));
    return tw_is_access_chain(at) || opcode == SpvOpExtInst || opcode == SpvOpCompositeExtract ||
           (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) ||
           (opcode >= SpvOpShiftRightLogical && opcode <= SpvOpNot);
}

static int64_t step_of(stride *walk, uint32_t id);

static int64_t step_of_product(stride *walk, const tw_instruction *at) {
    int64_t step = 0;
    for (uint32_t side = 0; side < 2; side++) {
        int64_t own = step_of(walk, at->words[3 + side]);
        float factor = whole_constant(walk->flow->module, at->words[4 - side]);
        walk->fails |= own && (isnan(factor) || own > MAX_WHOLE || own < -MAX_WHOLE);
        step += own && !walk->fails ? own * (int64_t)factor : 0;
    }
    return step;
}

static int64_t step_of_other(stride *walk, const tw_instruction *at) {
    const tw_flow *flow = walk->flow;
    if ((at->opcode == SpvOpConvertFToU || at->opcode == SpvOpConvertFToS) &&
        tw_is_integer(flow->module, at->type)) {
        const tw_instruction *source = tw_spirv_definition(flow->module, at->words[3]);
        if (is_headers_phi(flow, walk->header, source)) {
            int32_t step = step_of_float(flow, source);
            tw_mix_number(&walk->shape, source->result);
            walk->converts = true;
            walk->fails |= !step;
            return step;
        }
    }
    walk->fails |= !can_hoist(flow, at);
    for (uint32_t i = 3; i < at->count && !walk->fails; i++) {
        if (at->is_id[i])
            walk->fails |= step_of(walk, at->words[i]) != 0;
        else
            tw_mix_number(&walk->shape, at->words[i]);
    }
    return 0;
}

static int64_t step_of(stride *walk, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(walk->flow->module, id);
    bool is_leaf = !is_inside(walk->flow, walk->header, id) || at->opcode == SpvOpPhi;
    tw_mix_number(&walk->shape, is_leaf ? id : (uint64_t)at->opcode << 32 | at->type);
    walk->fails |= ++walk->terms > MAX_TERMS;
    if (walk->fails || !is_inside(walk->flow, walk->header, id))
        return 0;
    switch (at->opcode) {
    case SpvOpPhi: {
        tw_loop_counter counter = tw_as_counter(walk->flow, at);
        walk->fails |= !counter.id || walk->flow->block_of[id] != walk->header;
        return counter.step;
    }
    case SpvOpIAdd:
    case SpvOpISub: {
        int64_t left = step_of(walk, at->words[3]), right = step_of(walk, at->words[4]);
        return at->opcode == SpvOpIAdd ? left + right : left - right;
    }
    case SpvOpIMul:
        return step_of_product(walk, at);
    case SpvOpBitcast: // what moves is always a 32-bit integer
    case SpvOpCopyObject:
        return step_of(walk, at->words[3]);
    default:
        return step_of_other(walk, at);
    }
}

// In the innermost loop around the access that moves it. The step is 0 if none does by a constant.
static new_counter counter_for(const tw_flow *flow, const tw_array_index *index) {
    const tw_instruction *moved = tw_spirv_definition(flow->module, flow->sums[index->id].base);
    if (!moved || moved->opcode == SpvOpPhi || !tw_is_integer(flow->module, moved->type))
        return (new_counter){0};
    for (uint32_t block = flow->block_of[index->chain->result]; block != TW_NONE;
         block = flow->blocks.items[block].parent) {
        if (flow->blocks.items[block].continues == TW_NONE)
            continue;
        stride walk = {flow, block, .shape = {block}};
        int64_t step = step_of(&walk, moved->result);
        if (walk.fails || step > MAX_WHOLE || step < -MAX_WHOLE)
            break;
        bool gains = walk.converts || (index->length && index->length <= TW_MAX_WINDOWED_LENGTH);
        if (step)
            return (new_counter){walk.shape, block, moved->result, gains ? (int32_t)step : 0};
    }
    return (new_counter){0};
}

// Writes the expression as it is on the loop's first trip.
static uint32_t write_first_value(tw_body_writer *writer, uint32_t header, uint32_t id) {
    const tw_flow *flow = writer->flow;
    const tw_instruction *at = tw_spirv_definition(flow->module, id);
    if (!is_inside(flow, header, id))
        return id;
    if (at->opcode == SpvOpPhi)
        return at->words[edge_of(flow, at, true)];
    uint32_t *words = tw_copy(writer->arena, at->words, at->count * sizeof *words);
    for (uint32_t i = 3; i < at->count; i++)
        if (at->is_id[i])
            words[i] = write_first_value(writer, header, words[i]);
    words[2] = tw_new_id(writer);
    tw_emit(writer, at->opcode, words + 1, at->count - 1);
    return words[2];
}

// Where more instructions can go at the end of the block with this label.
static const tw_instruction *end_of(const tw_flow *flow, uint32_t label) {
    const tw_basic_block *block = &flow->blocks.items[flow->block_of[label]];
    return block->merge == TW_NONE ? block->terminator : block->terminator - 1;
}

// Writes whatever part of the counter belongs just before `at`.
static void write_counter(tw_body_writer *writer, const new_counter *counter,
                          const tw_instruction *at) {
    const tw_flow *flow = writer->flow;
    const tw_instruction *phi = flow->blocks.items[counter->header].label;
    while (phi->opcode != SpvOpPhi)
        phi++;
    uint32_t before = phi->words[edge_of(flow, phi, true) + 1];
    uint32_t latch = phi->words[edge_of(flow, phi, false) + 1];
    uint32_t type = tw_spirv_definition(flow->module, counter->expression)->type;
    if (at == end_of(flow, before)) {
        uint32_t first = write_first_value(writer, counter->header, counter->expression);
        TW_EMIT(writer, SpvOpCopyObject, type, counter->start, first);
    }
    if (at == phi)
        TW_EMIT(writer, SpvOpPhi, type, counter->id, counter->start, before, counter->next, latch);
    if (at == end_of(flow, latch))
        TW_EMIT(writer, SpvOpIAdd, type, counter->next, counter->id,
                tw_integer_constant(writer, type, counter->step));
}

// `replaced` gives, by id, the counter that an expression becomes.
static tw_words write_module(tw_body_writer *writer, new_counters counters,
                             const uint32_t *replaced) {
    const tw_flow *flow = writer->flow;
    for (const tw_instruction *at = flow->blocks.items[0].label + 1; at < flow->function_end;
         at++) {
        if (at->opcode == SpvOpVariable)
            continue;
        for (uint32_t i = 0; i < counters.count; i++)
            write_counter(writer, &counters.items[i], at);
        if (replaced[at->result]) {
            TW_EMIT(writer, SpvOpCopyObject, at->type, at->result, replaced[at->result]);
            continue;
        }
        tw_emit(writer, at->opcode, at->words + 1, at->count - 1);
        tw_copy_decorations(writer, at->result, at->result);
    }
    return tw_finish_body(writer);
}

tw_words tw_add_counters(tw_arena *arena, const tw_flow *flow, tw_array_indices indices,
                         tw_indices settled) {
    tw_body_writer writer = tw_start_body(arena, flow);
    new_counters counters = {0};
    tw_table known = {0};
    uint32_t *replaced = TW_NEW(arena, uint32_t, flow->module->bound);
    for (uint32_t i = 0; i < indices.count; i++) {
        new_counter counter = counter_for(flow, &indices.items[i]);
        if (!counter.step || tw_is_settled(flow, settled, counter.header))
            continue;
        const new_counter *same = tw_table_find(&known, counter.shape);
        if (!same) {
            counter.id = tw_new_id(&writer);
            counter.start = tw_new_id(&writer);
            counter.next = tw_new_id(&writer);
            *TW_PUSH(arena, &counters) = counter;
            tw_table_add(arena, &known, counter.shape, tw_copy(arena, &counter, sizeof counter));
        }
        replaced[counter.expression] = same ? same->id : counter.id;
    }
    return counters.count ? write_module(&writer, counters, replaced) : (tw_words){0};
}
