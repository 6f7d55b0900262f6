// Writes the function, and the declarations that it still needs.
#include "variants/spirv/optimise/passes.h"

#include <string.h>

typedef struct writer {
    tw_ir *ir;
    bool keeps_debug, keeps_interface;
    bool *needed; // by id
    tw_words out, names, decorations, body;
    const tw_instruction *line;
} writer;

// A sampled image must be made in the block that uses it.
static void bring_sampled_images(tw_ir *ir, tw_ir_op *op) {
    const tw_ir_op *image = op->count && tw_operand_is_id(op, 0) ? tw_op_of(ir, op->in[0]) : NULL;
    if (!image || image->opcode != SpvOpSampledImage || image->block == op->block)
        return;
    tw_ir_op *copy = tw_emit_op(ir, op, SpvOpSampledImage, image->type, image->count, image->in);
    copy->flags = image->flags;
    op->in[0] = copy->id;
}

static void put_op(const writer *w, tw_words *to, const tw_ir_op *op) {
    const uint32_t start = 1 + (uint32_t) !!op->type + !!op->id;
    uint32_t *words = tw_words_extend(w->ir->arena, to, start + op->count);
    words[0] = tw_spirv_first_word((SpvOp)op->opcode, start + op->count);
    if (op->type)
        w->needed[words[1] = op->type] = true;
    if (op->id)
        words[start - 1] = op->id;
    for (uint32_t i = 0; i < op->count; i++) {
        words[start + i] = op->in[i];
        if (tw_operand_is_id(op, i))
            w->needed[words[start + i] = tw_current(w->ir, op->in[i])] = true;
    }
}

static void put_words(const writer *w, tw_words *to, SpvOp opcode, uint32_t count,
                      const uint32_t *in) {
    *tw_words_extend(w->ir->arena, to, 1) = tw_spirv_first_word(opcode, 1 + count);
    if (count)
        tw_words_append(w->ir->arena, to, in, count);
}

// Vulkan wants to be told whether a variable's addresses may alias.
static bool holds_addresses(const tw_ir *ir, const tw_ir_op *variable) {
    const tw_ir_op *type = tw_op_of(ir, tw_op_of(ir, variable->type)->in[1]);
    while (type->opcode == SpvOpTypeArray)
        type = tw_op_of(ir, type->in[0]);
    return type->opcode == SpvOpTypePointer;
}

static void put_notes(writer *w, const tw_ir_op *op) {
    static const SpvDecoration by_flag[] = {SpvDecorationRelaxedPrecision,
                                            SpvDecorationNoContraction, SpvDecorationNonUniform};
    for (uint32_t i = 0; op->flags && i < TW_COUNT(by_flag); i++)
        if (op->flags >> i & 1)
            put_words(w, &w->decorations, SpvOpDecorate, TW_OPERANDS(op->id, by_flag[i]));
    if (op->opcode == SpvOpVariable && holds_addresses(w->ir, op))
        put_words(w, &w->decorations, SpvOpDecorate,
                  TW_OPERANDS(op->id, op->flags & TW_IR_RESTRICT ? SpvDecorationRestrictPointer
                                                                 : SpvDecorationAliasedPointer));
    if (w->keeps_debug && op->name)
        tw_words_append(w->ir->arena, &w->names, op->name->words, op->name->count)[1] = op->id;
}

static void put_line(writer *w, const tw_ir_op *op) {
    if (!w->keeps_debug || !op->line || op->line == w->line || op->opcode == SpvOpVariable ||
        op->opcode == SpvOpPhi)
        return;
    w->line = op->line;
    w->needed[op->line->words[1]] = true;
    tw_words_append(w->ir->arena, &w->body, op->line->words, op->line->count);
}

static void put_function(writer *w) {
    const tw_ir *ir = w->ir;
    const tw_instruction *entry = ir->entry;
    tw_words_append(ir->arena, &w->body, entry->words, entry->count);
    w->needed[entry->type] = w->needed[entry->result] = w->needed[entry->words[4]] = true;
    TW_EACH_BLOCK (block, ir) {
        put_words(w, &w->body, SpvOpLabel, TW_OPERANDS(block->id));
        w->line = NULL;
        TW_EACH_OP (op, block) {
            put_line(w, op);
            if (op == block->last && block->merge)
                put_op(w, &w->body, block->merge);
            put_op(w, &w->body, op);
            put_notes(w, op);
        }
    }
    put_words(w, &w->body, SpvOpFunctionEnd, 0, NULL);
}

static bool is_interface(const tw_instruction *at) {
    return (at->opcode == SpvOpVariable && at->words[3] != SpvStorageClassPrivate) ||
           (at->opcode >= SpvOpSpecConstantTrue && at->opcode <= SpvOpSpecConstant);
}

// An output that nothing writes may still have an input to match.
static void mark_declarations(const writer *w) {
    const tw_ir *ir = w->ir;
    for (uint32_t i = 0; i < ir->module->first_function; i++) {
        const tw_instruction *at = &ir->module->instructions.items[i];
        const bool is_size = at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationBuiltIn &&
                             at->words[3] == SpvBuiltInWorkgroupSize;
        const bool has_needs =
            is_size || at->opcode == SpvOpExecutionModeId ||
            (w->keeps_interface && is_interface(at)) ||
            (at->opcode == SpvOpSource && w->keeps_debug) ||
            (at->opcode == SpvOpVariable && at->words[3] == SpvStorageClassOutput);
        for (uint32_t k = 1; has_needs && k < at->count; k++)
            if (at->is_id[k])
                w->needed[at->words[k]] = true;
    }
    // Only a pointer to a buffer's own type refers ahead.
    for (bool again = true; again;) {
        again = false;
        for (uint32_t i = ir->declarations.count; i--;) {
            const tw_ir_op *op = ir->declarations.items[i];
            w->needed[op->type] |= w->needed[op->id];
            for (uint32_t k = 0; w->needed[op->id] && k < op->count; k++) {
                if (!tw_operand_is_id(op, k) || w->needed[op->in[k]])
                    continue;
                w->needed[op->in[k]] = true;
                again |= tw_op_of(ir, op->in[k])->opcode == SpvOpTypePointer &&
                         op->opcode <= SpvOpTypeStruct;
            }
        }
    }
}

static bool is_kept(const writer *w, const tw_instruction *at) {
    const tw_spirv *module = w->ir->module;
    if (at->opcode == SpvOpLine || at->opcode == SpvOpNoLine ||
        (tw_spirv_is_debug(at->opcode) && at->opcode != SpvOpString && !w->keeps_debug))
        return false;
    if (tw_spirv_is_annotation(at->opcode) || at->opcode == SpvOpTypeForwardPointer)
        return w->needed[at->words[1]] &&
               (module->definitions[at->words[1]] < module->first_function ||
                at->words[1] == w->ir->entry->result);
    return !at->result || w->needed[at->result];
}

static void put_entry_point(writer *w, const tw_instruction *at) {
    const uint32_t start = w->out.count;
    for (uint32_t i = 0; i < at->count; i++)
        if (!at->is_id[i] || w->needed[at->words[i]])
            tw_words_append(w->ir->arena, &w->out, &at->words[i], 1);
    w->out.items[start] = tw_spirv_first_word(SpvOpEntryPoint, w->out.count - start);
}

static void flush(writer *w, tw_words *section) {
    if (section->count)
        tw_words_append(w->ir->arena, &w->out, section->items, section->count);
    section->count = 0;
}

tw_words tw_write_ir(tw_ir *ir, tw_optimise_options options) {
    const tw_spirv *module = ir->module;
    TW_EACH_BLOCK (block, ir)
        TW_EACH_OP (op, block)
            bring_sampled_images(ir, op);
    writer w = {ir, options.keeps_debug, options.keeps_interface,
                TW_NEW(ir->arena, bool, ir->values.count)};
    put_function(&w);
    mark_declarations(&w);
    tw_words_append(ir->arena, &w.out, module->header, TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] =
        ir->values.count;
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        const bool declares =
            (at->result && at->opcode != SpvOpExtInstImport && at->opcode != SpvOpString) ||
            at->opcode == SpvOpTypeForwardPointer;
        if (declares || at->opcode == SpvOpModuleProcessed ||
            (tw_spirv_is_annotation(at->opcode) && !tw_spirv_is_debug(at->opcode)))
            flush(&w, &w.names);
        if (declares)
            flush(&w, &w.decorations);
        if (at->opcode == SpvOpEntryPoint)
            put_entry_point(&w, at);
        else if (is_kept(&w, at))
            tw_words_append(ir->arena, &w.out, at->words, at->count);
    }
    for (uint32_t i = 0; i < ir->declarations.count; i++)
        if (ir->declarations.items[i]->id >= module->bound &&
            w.needed[ir->declarations.items[i]->id])
            put_op(&w, &w.out, ir->declarations.items[i]);
    flush(&w, &w.body);
    return w.out;
}
