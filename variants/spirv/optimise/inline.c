// A function that returns early becomes the one case of a switch, which each return breaks out of.
// From inside a loop or another switch, a return sets a flag and breaks one level at a time.
#include "variants/spirv/optimise/inline.h"

#define MOST_DEPTH 256 // of calls

typedef struct inliner {
    tw_ir *ir;
    tw_id_notes *notes;
    tw_ir_block *block; // being filled
    const tw_instruction *line;
    uint32_t depth, loops;
    bool returns_once; // the entry point must
    const char *fault;
} inliner;

typedef struct construct {
    uint32_t merge, continue_target; // labels in the module
    bool is_breakable;
    bool is_left; // by a return
} construct;

// One copy of a function.
typedef struct instance {
    const tw_instruction *function;
    TW_LIST(construct) open;
    tw_ir_ops phis;
    uint32_t label;                // in the module, of the block in hand
    tw_ir_block *exit;             // NULL if returns stay returns
    uint32_t value;                // that it returns, if it does so in one place
    uint32_t result, has_returned; // variables; or 0
    bool is_wrapped;
} instance;

static uint32_t copy_of(const inliner *in, uint32_t id) {
    return in->notes[id].copy ? in->notes[id].copy : id;
}

static tw_ir_op *append(inliner *in, SpvOp opcode, uint32_t type, uint32_t count,
                        const uint32_t *operands) {
    tw_ir_op *op = tw_new_op(in->ir, opcode, type, count, operands);
    op->line = in->line;
    tw_insert_op(in->block, NULL, op);
    return op;
}

static void start_block(inliner *in, tw_ir_block *block) {
    in->block = *TW_PUSH(in->ir->arena, &in->ir->blocks) = block;
}

static void hoist(const inliner *in, tw_ir_op *variable) {
    tw_ir_block *first = in->ir->blocks.items[0];
    tw_insert_op(first, first->first, variable);
}

static uint32_t new_variable(inliner *in, uint32_t type, uint8_t flags) {
    uint32_t pointer =
        tw_declare_op(in->ir, SpvOpTypePointer, 0, TW_OPERANDS(SpvStorageClassFunction, type));
    tw_ir_op *variable =
        tw_new_op(in->ir, SpvOpVariable, pointer, TW_OPERANDS(SpvStorageClassFunction));
    variable->flags = flags;
    hoist(in, variable);
    return variable->id;
}

static uint32_t boolean(const inliner *in, bool value) {
    return tw_declare_op(in->ir, value ? SpvOpConstantTrue : SpvOpConstantFalse,
                         tw_declare_op(in->ir, SpvOpTypeBool, 0, 0, NULL), 0, NULL);
}

static void set_merge(const inliner *in, tw_ir_op *merge) {
    in->block->merge = merge;
    merge->block = in->block;
}

static tw_ir_op *copy_op(const inliner *in, const tw_instruction *at) {
    const uint32_t start = 1 + (uint32_t) !!at->type + !!at->result, count = at->count - start;
    tw_ir_op *op = tw_allocate(in->ir->arena, 1, sizeof *op + count * sizeof(uint32_t));
    *op = (tw_ir_op){(uint16_t)at->opcode,
                     (uint16_t)count,
                     .flags = in->notes[at->result].flags,
                     .type = at->type,
                     .id = copy_of(in, at->result),
                     .in = (uint32_t *)(op + 1),
                     .is_id = at->is_id + start,
                     .line = in->line,
                     .name = in->notes[at->result].name};
    for (uint32_t i = 0; i < count; i++)
        op->in[i] = op->is_id[i] ? copy_of(in, at->words[start + i]) : at->words[start + i];
    if (op->id)
        in->ir->values.items[op->id].op = op;
    return op;
}

// A variable in a loop must not seem to carry its value round, so it starts as undefined.
static void start_value(inliner *in, uint32_t variable, uint32_t value) {
    const tw_ir *ir = in->ir;
    const uint32_t type = tw_op_of(ir, tw_op_of(ir, variable)->type)->in[1];
    if (value || (in->loops && tw_op_of(ir, type)->opcode != SpvOpTypeRayQueryKHR))
        append(in, SpvOpStore, 0,
               TW_OPERANDS(variable, value ? value : tw_undefined(in->ir, type)));
}

// Gives its ids new ones, and tells whether it returns from inside a construct.
static bool prepare(inliner *in, const tw_instruction *function, const tw_instruction *call) {
    uint32_t outermost = 0, parameter = 4;
    bool returns_early = false;
    for (const tw_instruction *at = function + 1; at->opcode != SpvOpFunctionEnd; at++) {
        if (at->opcode == SpvOpFunctionParameter && call)
            in->notes[at->result].copy = copy_of(in, call->words[parameter++]);
        else if (at->result && call)
            in->notes[at->result].copy = tw_ir_fresh_id(in->ir);
        if (at->opcode == SpvOpLabel && at->result == outermost)
            outermost = 0;
        else if (!outermost && (at->opcode == SpvOpLoopMerge || at->opcode == SpvOpSelectionMerge))
            outermost = at->words[1];
        returns_early |= outermost && (at->opcode == SpvOpReturn || at->opcode == SpvOpReturnValue);
    }
    return returns_early;
}

// Where a return goes from the constructs that are open.
static uint32_t way_out(const inliner *in, instance *copy) {
    for (uint32_t i = copy->open.count; i--;) {
        if (!copy->open.items[i].is_breakable)
            continue;
        copy->open.items[i].is_left = true;
        return copy_of(in, copy->open.items[i].merge);
    }
    return copy->exit->id;
}

static void copy_return(inliner *in, instance *copy, const tw_instruction *at) {
    if (at->opcode == SpvOpReturnValue && copy->result)
        append(in, SpvOpStore, 0, TW_OPERANDS(copy->result, copy_of(in, at->words[1])));
    else if (at->opcode == SpvOpReturnValue)
        copy->value = copy_of(in, at->words[1]);
    const uint32_t target = way_out(in, copy);
    if (target != copy->exit->id)
        append(in, SpvOpStore, 0, TW_OPERANDS(copy->has_returned, boolean(in, true)));
    append(in, SpvOpBranch, 0, TW_OPERANDS(target));
}

static void copy_label(inliner *in, instance *copy, const tw_instruction *at) {
    start_block(in, tw_new_block(in->ir, copy_of(in, at->result)));
    copy->label = at->result;
    if (!copy->open.count || copy->open.items[copy->open.count - 1].merge != at->result)
        return;
    const construct closed = copy->open.items[--copy->open.count];
    in->loops -= closed.continue_target != 0;
    if (!closed.is_left)
        return;
    for (at++; tw_spirv_is_debug(at->opcode);)
        at++;
    if (at->opcode == SpvOpPhi)
        in->fault = "it has a return from a loop that has phis after it";
    tw_ir_block *rest = tw_new_block(in->ir, 0);
    const uint32_t type = tw_declare_op(in->ir, SpvOpTypeBool, 0, 0, NULL);
    const uint32_t flag = append(in, SpvOpLoad, type, TW_OPERANDS(copy->has_returned))->id;
    set_merge(in, tw_new_op(in->ir, SpvOpSelectionMerge, 0, TW_OPERANDS(rest->id, 0)));
    append(in, SpvOpBranchConditional, 0, TW_OPERANDS(flag, way_out(in, copy), rest->id));
    start_block(in, rest);
}

static void copy_function(inliner *in, const tw_instruction *function, const tw_instruction *call,
                          bool returns_once);

static void copy_instruction(inliner *in, instance *copy, const tw_instruction *at) {
    if (at->opcode == SpvOpLine || at->opcode == SpvOpNoLine) {
        in->line = at->opcode == SpvOpLine ? at : NULL;
    } else if (at->opcode == SpvOpLabel) {
        copy_label(in, copy, at);
    } else if (at->opcode == SpvOpFunctionCall) {
        const bool is_last = !in->returns_once && !copy->exit && at[1].opcode == SpvOpReturn &&
                             at->type == copy->function->type;
        copy_function(in, tw_spirv_definition(in->ir->module, at->words[3]), at, !is_last);
    } else if (copy->exit && (at->opcode == SpvOpReturn || at->opcode == SpvOpReturnValue)) {
        copy_return(in, copy, at);
    } else if (at->opcode == SpvOpLoopMerge || at->opcode == SpvOpSelectionMerge) {
        const bool is_loop = at->opcode == SpvOpLoopMerge;
        if (is_loop && in->block->id != copy_of(in, copy->label))
            in->fault = "it has a call in the header of a loop";
        *TW_PUSH(in->ir->arena, &copy->open) = (construct){at->words[1], is_loop ? at->words[2] : 0,
                                                           is_loop || at[1].opcode == SpvOpSwitch};
        in->loops += is_loop;
        set_merge(in, copy_op(in, at));
    } else if (at->opcode == SpvOpVariable) {
        tw_ir_op *variable = copy_op(in, at);
        variable->count = 1;
        hoist(in, variable);
        start_value(in, variable->id, at->count > 4 ? at->words[4] : 0);
    } else if (at->opcode != SpvOpFunctionParameter) {
        tw_insert_op(in->block, NULL, copy_op(in, at));
        if (at->opcode == SpvOpPhi) {
            for (uint32_t i = 4; i < at->count; i += 2)
                in->block->last->in[i - 3] = at->words[i];
            *TW_PUSH(in->ir->arena, &copy->phis) = in->block->last;
        }
    }
    in->notes[copy->label].end = in->block->id;
}

static void wrap(inliner *in, instance *copy, uint32_t first_label) {
    tw_ir *ir = in->ir;
    const tw_instruction *function = copy->function;
    if (tw_op_of(ir, function->type)->opcode != SpvOpTypeVoid) {
        copy->result =
            new_variable(in, function->type, in->notes[function->result].flags & TW_IR_RELAXED);
        start_value(in, copy->result, 0);
    }
    copy->has_returned = new_variable(in, tw_declare_op(ir, SpvOpTypeBool, 0, 0, NULL), 0);
    start_value(in, copy->has_returned, boolean(in, false));
    const uint32_t word = tw_declare_op(ir, SpvOpTypeInt, 0, TW_OPERANDS(32, 0));
    set_merge(in, tw_new_op(ir, SpvOpSelectionMerge, 0, TW_OPERANDS(copy->exit->id, 0)));
    append(in, SpvOpSwitch, 0,
           TW_OPERANDS(tw_declare_op(ir, SpvOpConstant, word, TW_OPERANDS(0)), first_label));
}

static void give_result(inliner *in, const instance *copy, const tw_instruction *call) {
    tw_ir *ir = in->ir;
    uint32_t value = copy->value;
    if (tw_op_of(ir, call->type)->opcode == SpvOpTypeVoid)
        return;
    if (copy->result)
        value = append(in, SpvOpLoad, call->type, TW_OPERANDS(copy->result))->id;
    value = value ? value : tw_undefined(ir, call->type);
    if (in->notes[call->result].flags & TW_IR_NON_UNIFORM) {
        value = append(in, SpvOpCopyObject, call->type, TW_OPERANDS(value))->id;
        in->block->last->flags = TW_IR_NON_UNIFORM;
    }
    ir->values.items[copy_of(in, call->result)].replacement = value;
}

// `call` is NULL for the entry point. Without `returns_once`, its returns end the entry point.
static void copy_function(inliner *in, const tw_instruction *function, const tw_instruction *call,
                          bool returns_once) {
    tw_ir *ir = in->ir;
    const tw_instruction *at = function, *line = in->line;
    while (at->opcode != SpvOpLabel && at->opcode != SpvOpFunctionEnd)
        at++;
    if (at->opcode != SpvOpLabel || in->notes[function->result].is_open)
        in->fault = "it has a function that is recursive or has no body";
    else if (in->depth == MOST_DEPTH || ir->values.count > TW_IR_MOST_IDS)
        in->fault = "it has too many calls";
    if (in->fault)
        return;
    in->notes[function->result].is_open = true;
    in->depth++;
    instance copy = {function, .is_wrapped = prepare(in, function, call) && returns_once};
    if (returns_once && (call || copy.is_wrapped))
        copy.exit = tw_new_block(ir, 0);
    if (!call && copy.is_wrapped)
        start_block(in, tw_new_block(ir, 0));
    if (copy.is_wrapped)
        wrap(in, &copy, copy_of(in, at->result));
    else if (call)
        append(in, SpvOpBranch, 0, TW_OPERANDS(copy_of(in, at->result)));
    for (; at->opcode != SpvOpFunctionEnd && !in->fault; at++)
        copy_instruction(in, &copy, at);
    for (uint32_t p = 0; p < copy.phis.count; p++)
        for (uint32_t i = 1; i < copy.phis.items[p]->count; i += 2)
            copy.phis.items[p]->in[i] = in->notes[copy.phis.items[p]->in[i]].end;
    if (copy.open.count && !in->fault)
        in->fault = "it has blocks that are not in the order of their constructs";
    in->line = line;
    if (copy.exit || call)
        start_block(in, copy.exit ? copy.exit : tw_new_block(ir, 0));
    if (call)
        give_result(in, &copy, call);
    else if (copy.exit)
        append(in, SpvOpReturn, 0, 0, NULL);
    in->depth--;
    in->notes[function->result].is_open = false;
}

const char *tw_inline_entry(tw_ir *ir, tw_id_notes *notes, bool returns_once) {
    inliner in = {ir, notes, .returns_once = returns_once};
    copy_function(&in, ir->entry, NULL, returns_once);
    return in.fault;
}
