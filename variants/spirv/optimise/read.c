// Reads a module's declarations, and what its decorations say of other instructions.
#include "variants/spirv/optimise/inline.h"
#include "variants/spirv/optimise/passes.h"

#include <string.h>

static uint8_t flag_of(const tw_instruction *decoration) {
    switch (decoration->words[2]) {
    case SpvDecorationRelaxedPrecision:
        return TW_IR_RELAXED;
    case SpvDecorationNoContraction:
        return TW_IR_PRECISE;
    case SpvDecorationNonUniform:
        return TW_IR_NON_UNIFORM;
    case SpvDecorationRestrictPointer:
        return TW_IR_RESTRICT;
    case SpvDecorationBuiltIn: // a reported intersection shortens the ray
        return decoration->words[3] == SpvBuiltInHelperInvocation ||
                       decoration->words[3] == SpvBuiltInRayTmaxKHR
                   ? TW_IR_CHANGES
                   : 0;
    case SpvDecorationBufferBlock:
    case SpvDecorationVolatile:
        return TW_IR_CHANGES;
    default:
        return 0;
    }
}

// False if it says something of an instruction in a function that we would lose. What a parameter
// or a variable promises of the memory behind it, that memory's own declaration says too.
static bool note_decoration(tw_ir *ir, const tw_instruction *at, tw_id_notes *notes) {
    const uint32_t target = at->words[1], place = ir->module->definitions[target];
    if (place == TW_NONE)
        return true;
    const SpvOp opcode = ir->module->instructions.items[place].opcode;
    const uint8_t flag = flag_of(at);
    ir->has_volatile |= at->words[2] == SpvDecorationVolatile;
    if (place < ir->module->first_function) {
        notes[target].flags |= opcode == SpvOpVariable ? flag : flag & TW_IR_CHANGES;
        return true;
    }
    notes[target].flags |= flag & ~TW_IR_CHANGES;
    return (flag && flag != TW_IR_CHANGES) || opcode == SpvOpFunctionParameter ||
           at->words[2] == SpvDecorationAliasedPointer;
}

static void add_declaration(tw_ir *ir, const tw_instruction *at, tw_id_notes notes) {
    const uint32_t start = at->type ? 3 : 2;
    tw_ir_op *op = *TW_PUSH(ir->arena, &ir->declarations) = TW_NEW(ir->arena, tw_ir_op, 1);
    *op = (tw_ir_op){(uint16_t)at->opcode,       (uint16_t)(at->count - start),
                     .flags = notes.flags,       .type = at->type,
                     .id = at->result,           .in = (uint32_t *)at->words + start,
                     .is_id = at->is_id + start, .name = notes.name};
    ir->values.items[op->id].op = op;
    if (tw_grammar_of(at->opcode)->effect == TW_COMPUTES || at->opcode == SpvOpTypePointer ||
        (at->opcode >= SpvOpTypeBool && at->opcode <= SpvOpTypeVector)) {
        tw_ir_op **slot = tw_find_equal(ir, &ir->declared, op);
        *slot = *slot ? *slot : op;
    }
}

static const char *read_declaration(tw_ir *ir, const tw_instruction *at, tw_id_notes *notes) {
    switch (at->opcode) {
    case SpvOpEntryPoint:
        if (ir->entry)
            return "it has several entry points";
        ir->entry = tw_spirv_definition(ir->module, at->words[2]);
        return NULL;
    case SpvOpName:
        notes[at->words[1]].name = at;
        return NULL;
    case SpvOpDecorate:
        return note_decoration(ir, at, notes) ? NULL : "it has an unknown decoration";
    case SpvOpMemberDecorate:
        ir->has_volatile |= at->words[3] == SpvDecorationVolatile;
        if (at->words[3] == SpvDecorationRelaxedPrecision && at->words[2] < 64)
            ir->relaxed_members[at->words[1]] |= (uint64_t)1 << at->words[2];
        return NULL;
    case SpvOpCapability:
        return at->words[1] == SpvCapabilityVariablePointers ||
                       at->words[1] == SpvCapabilityVariablePointersStorageBuffer
                   ? "it has variable pointers"
                   : NULL;
    case SpvOpExtInstImport:
        if (!strcmp((const char *)&at->words[2], "GLSL.std.450"))
            ir->glsl = at->result;
        break;
    case SpvOpExtInst:
        return "it has an extended instruction outside any function";
    default:
        break;
    }
    if (at->result)
        add_declaration(ir, at, notes[at->result]);
    return NULL;
}

const char *tw_read_ir(tw_ir *ir, tw_optimise_options options) {
    const tw_spirv *module = ir->module;
    if (!module->is_known)
        return "it has an unknown instruction";
    ir->values.capacity = 4 * module->bound;
    ir->values.count = module->bound;
    ir->values.items = TW_NEW(ir->arena, tw_ir_value, ir->values.capacity);
    ir->relaxed_members = TW_NEW(ir->arena, uint64_t, module->bound);
    tw_id_notes *notes = TW_NEW(ir->arena, tw_id_notes, module->bound);
    for (uint32_t i = 0; i < module->first_function; i++) {
        const char *unknown = read_declaration(ir, &module->instructions.items[i], notes);
        if (unknown)
            return unknown;
    }
    return ir->entry ? tw_inline_entry(ir, notes, options.level == TW_FLATTEN)
                     : "it has no entry point";
}
