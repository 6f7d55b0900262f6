#include "variants/spirv/screen_uv.h"

#include "variants/spirv/optimise/optimise.h"

#include <string.h>

#define MOST_WORDS 32 // of a value; a larger one is never known
#define MOST_IDS 4096

typedef union word {
    uint32_t bits;
    int32_t whole;
    float real;
} word;

// A value, or a variable's contents, with its scalars in a row.
typedef struct value {
    word words[MOST_WORDS];
    uint32_t known;        // a bit for each word
    uint32_t base, offset; // of a pointer: its variable, and its first word there
} value;

typedef struct machine {
    const tw_spirv *module;
    value *values; // by id
    bool is_lost;
} machine;

static const tw_instruction *type_of(const machine *m, uint32_t id) {
    return tw_spirv_definition(m->module, tw_spirv_definition(m->module, id)->type);
}

static uint32_t size_of(const machine *m, const tw_instruction *type) {
    uint64_t size = 0;
    if (type->opcode == SpvOpTypeVector || type->opcode == SpvOpTypeArray)
        size = (uint64_t)size_of(m, tw_spirv_definition(m->module, type->words[2])) *
               (type->opcode == SpvOpTypeVector ? type->words[3]
                                                : tw_spirv_array_length(m->module, type));
    else if (type->opcode == SpvOpTypeStruct)
        for (uint32_t i = 2; i < type->count && size <= MOST_WORDS; i++)
            size += size_of(m, tw_spirv_definition(m->module, type->words[i]));
    else
        size = type->opcode == SpvOpTypeBool ||
               ((type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat) &&
                type->words[2] == 32);
    return size && size <= MOST_WORDS ? (uint32_t)size : MOST_WORDS + 1;
}

// Steps into a member, and gives its first word; past MOST_WORDS if there is none.
static uint32_t enter(const machine *m, const tw_instruction **type, uint32_t index) {
    const tw_instruction *outer = *type;
    const uint32_t whole = size_of(m, outer);
    if (whole > MOST_WORDS || index >= whole)
        return MOST_WORDS + 1;
    const bool is_struct = outer->opcode == SpvOpTypeStruct;
    *type = tw_spirv_definition(m->module, outer->words[is_struct ? 2 + index : 2]);
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset +=
            size_of(m, is_struct ? tw_spirv_definition(m->module, outer->words[2 + i]) : *type);
    return offset < whole ? offset : MOST_WORDS + 1;
}

static void move(value *to, uint32_t at, const value *from, uint32_t start, uint32_t count) {
    for (uint32_t i = 0; i < count && at + i < MOST_WORDS; i++) {
        const bool is_known = start + i < MOST_WORDS && from->known >> (start + i) & 1;
        to->words[at + i] = is_known ? from->words[start + i] : (word){0};
        to->known = (to->known & ~(1u << (at + i))) | (uint32_t)is_known << (at + i);
    }
}

static bool calculate(SpvOp opcode, word a, word b, word *result) {
    // clang-format off
    switch (opcode) {
    case SpvOpBitcast: *result = a; return true;
    case SpvOpConvertSToF: result->real = (float)a.whole; return true;
    case SpvOpConvertUToF: result->real = (float)a.bits; return true;
    case SpvOpFNegate: result->real = -a.real; return true;
    case SpvOpFAdd: result->real = a.real + b.real; return true;
    case SpvOpFSub: result->real = a.real - b.real; return true;
    case SpvOpFMul: case SpvOpVectorTimesScalar: result->real = a.real * b.real; return true;
    case SpvOpFDiv: result->real = b.real == 0 ? 0 : a.real / b.real; return b.real != 0;
    case SpvOpIAdd: result->bits = a.bits + b.bits; return true;
    case SpvOpISub: result->bits = a.bits - b.bits; return true;
    case SpvOpIMul: result->bits = a.bits * b.bits; return true;
    case SpvOpBitwiseAnd: case SpvOpLogicalAnd: result->bits = a.bits & b.bits; return true;
    case SpvOpBitwiseOr: case SpvOpLogicalOr: result->bits = a.bits | b.bits; return true;
    case SpvOpIEqual: result->bits = a.bits == b.bits; return true;
    case SpvOpINotEqual: result->bits = a.bits != b.bits; return true;
    default: break;
    }
    if (a.whole < 0 || b.whole < 0)
        return false;
    switch (opcode) {
    case SpvOpSDiv: case SpvOpUDiv: result->bits = b.bits ? a.bits / b.bits : 0; return b.bits;
    case SpvOpSMod: case SpvOpUMod: result->bits = b.bits ? a.bits % b.bits : 0; return b.bits;
    case SpvOpShiftLeftLogical: result->bits = a.bits << b.bits % 32; return b.bits < 32;
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic: result->bits = a.bits >> b.bits % 32; return b.bits < 32;
    case SpvOpSLessThan: case SpvOpULessThan: result->bits = a.bits < b.bits; return true;
    case SpvOpSGreaterThan: case SpvOpUGreaterThan: result->bits = a.bits > b.bits; return true;
    default: return false;
    }
    // clang-format on
}

// Whatever it doesn't know gives an unknown value, unless it could write through a pointer.
static void operate(machine *m, const tw_instruction *at, uint32_t size, value *result) {
    for (uint32_t k = 1; k < at->count; k++)
        m->is_lost |= at->is_id[k] && m->values[at->words[k]].base;
    const uint32_t last = at->count - 1;
    if (at->count < 4 || at->count > 5 || !at->is_id[3] || !at->is_id[last])
        return;
    const value *a = &m->values[at->words[3]], *b = &m->values[at->words[last]];
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t k = at->opcode == SpvOpVectorTimesScalar ? 0 : i;
        if (a->known >> i & b->known >> k & 1 &&
            calculate(at->opcode, a->words[i], b->words[k], &result->words[i]))
            result->known |= 1u << i;
    }
}

static void point(machine *m, const tw_instruction *at, value *result) {
    const value *from = &m->values[at->words[3]];
    const tw_instruction *type =
        tw_spirv_pointee(m->module, tw_spirv_definition(m->module, at->words[3]));
    *result = (value){.base = from->base, .offset = from->offset};
    for (uint32_t i = 4; i < at->count && result->base && !m->is_lost; i++) {
        const value *index = &m->values[at->words[i]];
        result->offset += enter(m, &type, index->words->bits);
        m->is_lost |= !(index->known & 1) || result->offset > MOST_WORDS;
    }
}

static void compose(machine *m, const tw_instruction *at, uint32_t size, value *result) {
    const bool inserts = at->opcode == SpvOpCompositeInsert;
    if (at->opcode == SpvOpCompositeExtract || inserts) {
        const tw_instruction *type = type_of(m, at->words[3 + inserts]);
        uint32_t offset = 0;
        for (uint32_t i = 4 + inserts; i < at->count && offset <= MOST_WORDS; i++)
            offset += enter(m, &type, at->words[i]);
        move(result, 0, &m->values[at->words[3 + inserts]], inserts ? 0 : offset, size);
        if (inserts)
            move(result, offset, &m->values[at->words[3]], 0, size_of(m, type));
    } else if (at->opcode == SpvOpVectorShuffle) {
        const uint32_t rows = size_of(m, type_of(m, at->words[3]));
        for (uint32_t i = 0; i < size; i++) {
            const uint32_t row = at->words[5 + i] % (MOST_WORDS + rows + 1), second = row >= rows;
            if (row == at->words[5 + i])
                move(result, i, &m->values[at->words[3 + second]], row - second * rows, 1);
        }
    } else {
        for (uint32_t i = 3, offset = 0; i < at->count; i++) {
            const uint32_t count = size_of(m, type_of(m, at->words[i]));
            move(result, offset, &m->values[at->words[i]], 0, count);
            offset += count;
        }
    }
}

static void evaluate(machine *m, const tw_instruction *at, uint32_t size, value *result) {
    switch (at->opcode) {
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
        result->words->bits = at->count > 3 ? at->words[3] : at->opcode == SpvOpConstantTrue;
        result->known = 1;
        break;
    case SpvOpConstantNull:
        result->known = UINT32_MAX;
        break;
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle:
    case SpvOpCopyObject:
        compose(m, at, size, result);
        break;
    case SpvOpSelect:
        for (uint32_t i = 0; i < size; i++) {
            const value *test = &m->values[at->words[3]];
            const uint32_t k = size_of(m, type_of(m, at->words[3])) > 1 ? i : 0;
            if (test->known >> k & 1)
                move(result, i, &m->values[at->words[test->words[k].bits ? 4 : 5]], i, 1);
        }
        break;
    case SpvOpLoad:
        move(result, 0, &m->values[m->values[at->words[3]].base], m->values[at->words[3]].offset,
             size);
        break;
    default:
        operate(m, at, size, result);
    }
}

static void execute(machine *m, const tw_instruction *at) {
    value result = {0};
    const uint32_t size = at->type ? size_of(m, tw_spirv_definition(m->module, at->type)) : 0;
    if (at->opcode == SpvOpVariable) {
        if (size_of(m, tw_spirv_pointee(m->module, at)) <= MOST_WORDS &&
            (at->words[3] == SpvStorageClassInput || at->words[3] == SpvStorageClassOutput ||
             at->words[3] == SpvStorageClassPrivate || at->words[3] == SpvStorageClassFunction)) {
            result = m->values[at->count > 4 ? at->words[4] : 0];
            result.base = at->result;
        }
    } else if (at->opcode == SpvOpAccessChain || at->opcode == SpvOpInBoundsAccessChain) {
        point(m, at, &result);
    } else if (at->opcode == SpvOpStore) {
        const value *to = &m->values[at->words[1]];
        if (to->base)
            move(&m->values[to->base], to->offset, &m->values[at->words[2]], 0,
                 size_of(m, type_of(m, at->words[2])));
    } else if (size && size <= MOST_WORDS) {
        evaluate(m, at, size, &result);
    } else {
        operate(m, at, 0, &result);
    }
    if (at->result)
        m->values[at->result] = result;
}

// The label that a branch takes, or 0.
static uint32_t follow(const machine *m, const tw_instruction *at) {
    const value *test = &m->values[at->words[1]];
    if (at->opcode == SpvOpBranch)
        return at->words[1];
    if (!(test->known & 1))
        return 0;
    if (at->opcode == SpvOpBranchConditional)
        return at->words[test->words->bits ? 2 : 3];
    for (uint32_t i = 3; i + 1 < at->count; i += 2)
        if (at->words[i] == test->words->bits)
            return at->words[i + 1];
    return at->words[2];
}

// It takes no way back, so a phi never sees another of its own block.
static bool run(machine *m, uint32_t vertex) {
    const tw_spirv *module = m->module;
    memset(m->values, 0, module->bound * sizeof *m->values);
    for (uint32_t i = 0; i < module->first_function; i++)
        if (module->instructions.items[i].type)
            execute(m, &module->instructions.items[i]);
    move(&m->values[tw_spirv_builtin(module, SpvBuiltInVertexIndex)->result], 0,
         &(value){{{vertex}}, 1}, 0, 1);
    uint32_t from = 0, block = 0;
    for (uint32_t i = module->first_function + 1; i < module->instructions.count && !m->is_lost;
         i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpLabel) {
            from = block;
            block = at->result;
        } else if (at->opcode == SpvOpPhi) {
            for (uint32_t k = 3; k < at->count; k += 2)
                if (at->words[k + 1] == from)
                    m->values[at->result] = m->values[at->words[k]];
        } else if (at->opcode >= SpvOpBranch && at->opcode <= SpvOpSwitch) {
            const uint32_t label = follow(m, at);
            if (!label || module->definitions[label] < i)
                return false;
            i = module->definitions[label] - 1;
        } else if (at->opcode >= SpvOpKill && at->opcode <= SpvOpUnreachable) {
            return at->opcode == SpvOpReturn;
        } else {
            execute(m, at);
        }
    }
    return false;
}

// It is a variable of its own, or the first member of a block.
static uint32_t find_position(const tw_spirv *module) {
    const tw_instruction *alone = tw_spirv_builtin(module, SpvBuiltInPosition);
    TW_EACH (const uint32_t, id, module->globals) {
        const tw_instruction *type = tw_spirv_pointee(module, tw_spirv_definition(module, *id));
        const uint32_t *builtin =
            tw_spirv_member_decoration(module, type->result, 0, SpvDecorationBuiltIn);
        if (builtin && *builtin == SpvBuiltInPosition)
            return *id;
    }
    return alone ? alone->result : 0;
}

static bool is_screen_uv(const value *uv, const value *position) {
    return (uv->known & 3) == 3 && (position->known & 11) == 11 && position->words[3].real == 1 &&
           uv->words[0].real == position->words[0].real * 0.5F + 0.5F &&
           uv->words[1].real == position->words[1].real * 0.5F + 0.5F;
}

void tw_find_screen_uvs(tw_arena *arena, const tw_spirv *module, tw_reflection *reflection) {
    tw_words words;
    tw_spirv flat;
    if (!tw_spirv_builtin(module, SpvBuiltInVertexIndex) || module->bound > MOST_IDS ||
        tw_optimise(arena, module, (tw_optimise_options){TW_FLATTEN, false, true}, &words) ||
        !tw_spirv_parse(arena, words, &flat) || flat.bound > MOST_IDS ||
        !tw_spirv_builtin(&flat, SpvBuiltInVertexIndex))
        return;
    machine m = {&flat, TW_NEW(arena, value, flat.bound + module->bound)};
    const uint32_t position = find_position(&flat);
    for (uint32_t vertex = 0; vertex < 3; vertex++) {
        const bool ran = run(&m, vertex);
        TW_EACH (tw_global, output, reflection->globals) {
            if (output->kind != TW_GLOBAL_OUTPUT || output->locations != 1 || output->rows < 2)
                continue;
            output->access |= vertex ? 0 : TW_ACCESS_SCREEN_UV;
            if (!ran || !is_screen_uv(&m.values[module->globals.items[output->ordinal]],
                                      &m.values[position]))
                output->access &= ~(uint32_t)TW_ACCESS_SCREEN_UV;
        }
    }
}
