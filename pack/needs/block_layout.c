// Whether a module's blocks are laid out as Vulkan 1.1 allows. No capability says so. Source: the
// Vulkan specification's "Offset and Stride Assignment".
#include "pack/needs/needs.h"

#define SLOT 16u // bytes: the unit of extended alignment, which a vector may not straddle

typedef struct rules {
    const tw_spirv *module;
    bool extended; // arrays, matrices and structs align to a slot, as in a plain uniform block
} rules;

// A type, with what the nearest member says of any matrix in it.
typedef struct placed {
    const tw_instruction *type;
    uint32_t matrix_stride;
    bool row_major;
} placed;

static uint64_t round_up(uint64_t bytes, uint32_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

static uint32_t operand_of(const uint32_t *decoration) {
    return decoration ? *decoration : 0;
}

static bool is_array(const tw_instruction *type) {
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

// Of an array, a matrix or a vector.
static placed element_of(const rules *r, placed whole) {
    whole.type = tw_spirv_definition(r->module, whole.type->words[2]);
    return whole;
}

static placed member_of(const rules *r, const tw_instruction *structure, uint32_t member) {
    placed result = {tw_spirv_definition(r->module, structure->words[2 + member])}, inner = result;
    while (is_array(inner.type))
        inner = element_of(r, inner);
    if (inner.type->opcode != SpvOpTypeMatrix)
        return result;
    uint32_t id = structure->result;
    result.matrix_stride =
        operand_of(tw_spirv_member_decoration(r->module, id, member, SpvDecorationMatrixStride));
    result.row_major = tw_spirv_member_decoration(r->module, id, member, SpvDecorationRowMajor);
    return result;
}

static uint32_t offset_of(const rules *r, const tw_instruction *structure, uint32_t member) {
    return operand_of(
        tw_spirv_member_decoration(r->module, structure->result, member, SpvDecorationOffset));
}

static uint32_t stride_of(const rules *r, const tw_instruction *array) {
    return operand_of(tw_spirv_decoration(r->module, array->result, SpvDecorationArrayStride));
}

static uint32_t scalar_bytes(const rules *r, placed at) {
    while (at.type->opcode == SpvOpTypeMatrix || at.type->opcode == SpvOpTypeVector)
        at = element_of(r, at);
    if (at.type->opcode == SpvOpTypeInt || at.type->opcode == SpvOpTypeFloat)
        return at.type->words[2] / 8;
    return at.type->opcode == SpvOpTypePointer ? 8 : 4;
}

// Of a vector, or of one of the vectors that a matrix is stored as.
static uint32_t vector_length(const rules *r, placed at) {
    return at.type->opcode == SpvOpTypeMatrix && !at.row_major ? element_of(r, at).type->words[3]
                                                               : at.type->words[3];
}

static uint32_t alignment_of(const rules *r, placed at) {
    uint32_t bytes = 1;
    if (at.type->opcode == SpvOpTypeVector || at.type->opcode == SpvOpTypeMatrix)
        bytes = scalar_bytes(r, at) * (vector_length(r, at) == 2 ? 2 : 4);
    else if (is_array(at.type))
        bytes = alignment_of(r, element_of(r, at));
    else if (at.type->opcode != SpvOpTypeStruct)
        return scalar_bytes(r, at);
    for (uint32_t i = 0; at.type->opcode == SpvOpTypeStruct && i + 2 < at.type->count; i++) {
        uint32_t member = alignment_of(r, member_of(r, at.type, i));
        bytes = member > bytes ? member : bytes;
    }
    return r->extended && at.type->opcode != SpvOpTypeVector && bytes < SLOT ? SLOT : bytes;
}

// Up to its last byte, without the padding after that.
static uint64_t size_of(const rules *r, placed at) {
    uint64_t end = 0;
    switch (at.type->opcode) {
    case SpvOpTypeVector:
        return (uint64_t)scalar_bytes(r, at) * at.type->words[3];
    case SpvOpTypeMatrix:
        end = at.row_major ? element_of(r, at).type->words[3] : at.type->words[3];
        return (end - 1) * at.matrix_stride + (uint64_t)scalar_bytes(r, at) * vector_length(r, at);
    case SpvOpTypeArray:
        return (uint64_t)(tw_spirv_array_length(r->module, at.type) - 1) * stride_of(r, at.type) +
               size_of(r, element_of(r, at));
    case SpvOpTypeRuntimeArray:
        return 0;
    case SpvOpTypeStruct:
        for (uint32_t i = 0; i + 2 < at.type->count; i++) {
            uint64_t last = offset_of(r, at.type, i) + size_of(r, member_of(r, at.type, i));
            end = last > end ? last : end;
        }
        return end;
    default:
        return scalar_bytes(r, at);
    }
}

static bool fits(const rules *r, placed at, uint64_t offset);

// Elements that start at the same place in a slot fare alike.
static bool array_fits(const rules *r, placed at, uint64_t offset) {
    uint32_t stride = stride_of(r, at.type);
    uint32_t length =
        at.type->opcode == SpvOpTypeArray ? tw_spirv_array_length(r->module, at.type) : SLOT;
    bool valid = stride % alignment_of(r, at) == 0;
    for (uint64_t i = 0; valid && i < length && (i == 0 || i * stride % SLOT); i++)
        valid = fits(r, element_of(r, at), offset + i * stride);
    return valid;
}

static bool struct_fits(const rules *r, const tw_instruction *structure, uint64_t offset) {
    uint64_t padding = 0, next = 0; // after the last member, if that is no scalar or vector
    for (uint32_t i = 0; i + 2 < structure->count; i++) {
        placed member = member_of(r, structure, i);
        uint32_t start = offset_of(r, structure, i);
        SpvOp opcode = member.type->opcode;
        uint32_t alignment =
            opcode == SpvOpTypeVector ? scalar_bytes(r, member) : alignment_of(r, member);
        if (start % alignment || (start >= padding && start < next) ||
            !fits(r, member, offset + start))
            return false;
        bool padded =
            opcode == SpvOpTypeStruct || opcode == SpvOpTypeMatrix || is_array(member.type);
        padding = padded ? start + size_of(r, member) : 0;
        next = round_up(padding, alignment);
    }
    return true;
}

static bool fits(const rules *r, placed at, uint64_t offset) {
    if (at.type->opcode == SpvOpTypeVector)
        return offset % SLOT == 0 || offset % SLOT + size_of(r, at) <= SLOT;
    if (at.type->opcode == SpvOpTypeMatrix)
        return at.matrix_stride % alignment_of(r, at) == 0;
    if (is_array(at.type))
        return array_fits(r, at, offset);
    return at.type->opcode != SpvOpTypeStruct || struct_fits(r, at.type, offset);
}

// `pointer` is a pointer type. Those to a block, or to an array of blocks, are checked.
static const char *need_of(const tw_spirv *module, const tw_instruction *pointer) {
    SpvStorageClass storage = (SpvStorageClass)pointer->words[2];
    rules base = {module, false}, extended = {module, true};
    placed block = {tw_spirv_definition(module, pointer->words[3])};
    while (is_array(block.type))
        block = element_of(&base, block);
    if (block.type->opcode != SpvOpTypeStruct)
        return "";
    bool plain = tw_spirv_decoration(module, block.type->result, SpvDecorationBlock);
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
        (!plain && !tw_spirv_decoration(module, block.type->result, SpvDecorationBufferBlock)))
        return "";
    bool uniform = plain && storage == SpvStorageClassUniform;
    if (uniform && fits(&extended, block, 0))
        return "";
    if (fits(&base, block, 0))
        return uniform ? "uniformBufferStandardLayout" : "";
    return storage == SpvStorageClassWorkgroup ? "workgroupMemoryExplicitLayoutScalarBlockLayout"
                                               : "scalarBlockLayout";
}

void tw_add_layout_needs(tw_arena *arena, const tw_spirv *module, tw_strings *needs) {
    for (uint32_t i = 0; i < module->first_function; i++)
        if (module->instructions.items[i].opcode == SpvOpTypePointer)
            tw_add_need(arena, needs, need_of(module, &module->instructions.items[i]));
}
