// How much memory a stage touches, and which specialization constants decide that.
#include "variants/spirv/reflection.h"

#include <string.h>

static const tw_instruction *part_of(const tw_spirv *module, const tw_instruction *type,
                                     uint32_t member) {
    return tw_spirv_definition(module, type->words[2 + member]);
}

static uint32_t operand_or_zero(const uint32_t *operand) {
    return operand ? *operand : 0;
}

// A type inside a block, with what its struct says of it.
typedef struct placed {
    const tw_instruction *type;
    uint64_t offset;
    uint32_t matrix_stride;
    bool row_major;
} placed;

static uint32_t scalar_bytes(const tw_spirv *module, const tw_instruction *type) {
    while (type->opcode == SpvOpTypeVector || type->opcode == SpvOpTypeMatrix)
        type = part_of(module, type, 0);
    if (type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat)
        return type->words[2] / 8;
    return type->opcode == SpvOpTypePointer ? 8 : 4;
}

// Of a struct, an array, a matrix or a vector.
static placed step_into(const tw_spirv *module, placed whole, uint32_t index) {
    uint32_t id = whole.type->result, scalar = scalar_bytes(module, whole.type);
    if (whole.type->opcode == SpvOpTypeStruct)
        return (placed){
            part_of(module, whole.type, index),
            whole.offset +
                operand_or_zero(tw_spirv_member_decoration(module, id, index, SpvDecorationOffset)),
            operand_or_zero(
                tw_spirv_member_decoration(module, id, index, SpvDecorationMatrixStride)),
            tw_spirv_member_decoration(module, id, index, SpvDecorationRowMajor) != NULL};
    uint64_t stride = 0;
    if (whole.type->opcode == SpvOpTypeMatrix)
        stride = whole.row_major ? scalar : whole.matrix_stride;
    else if (whole.type->opcode == SpvOpTypeVector)
        stride = whole.row_major && whole.matrix_stride ? whole.matrix_stride : scalar;
    else
        stride = operand_or_zero(tw_spirv_decoration(module, id, SpvDecorationArrayStride));
    whole.type = part_of(module, whole.type, 0);
    whole.offset += index * stride;
    return whole;
}

// The last part that is sure to exist, or TW_NONE for a scalar.
static uint32_t last_index(const tw_spirv *module, const tw_instruction *type) {
    switch (type->opcode) {
    case SpvOpTypeStruct:
        return type->count - 3;
    case SpvOpTypeArray:
        return tw_spirv_array_length(module, type) - 1;
    case SpvOpTypeRuntimeArray:
        return 0;
    case SpvOpTypeMatrix:
    case SpvOpTypeVector:
        return type->words[3] - 1;
    default:
        return TW_NONE;
    }
}

// Where its last byte ends, without padding.
static uint64_t end_of(const tw_spirv *module, placed whole) {
    for (uint32_t last; (last = last_index(module, whole.type)) != TW_NONE;)
        whole = step_into(module, whole, last);
    return whole.offset + scalar_bytes(module, whole.type);
}

// An index that only the run decides may reach any element that the type declares.
static uint64_t reach_of_chain(const tw_spirv *module, placed at, const tw_instruction *chain) {
    for (uint32_t i = 4; i < chain->count; i++) {
        uint32_t index = 0, last = last_index(module, at.type);
        if (!tw_spirv_evaluate(module, chain->words[i], &index) || index > INT32_MAX ||
            (index > last && at.type->opcode != SpvOpTypeRuntimeArray))
            index = last;
        at = step_into(module, at, index);
    }
    return end_of(module, at);
}

static uint64_t reach_of_buffer(const tw_spirv *module, uint32_t id) {
    placed block = {tw_spirv_pointee(module, tw_spirv_definition(module, id))};
    uint64_t reach = 0;
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode != SpvOpAccessChain || at->words[3] != id)
            continue;
        uint64_t end = reach_of_chain(module, block, at);
        reach = end > reach ? end : reach;
    }
    return reach;
}

typedef struct footprint {
    uint64_t bytes, alignment;
} footprint;

static uint64_t round_up(uint64_t bytes, uint64_t alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

static footprint append_to(footprint whole, footprint part) {
    return (footprint){round_up(whole.bytes, part.alignment) + part.bytes,
                       part.alignment > whole.alignment ? part.alignment : whole.alignment};
}

// Vulkan bounds shared memory by the layout of a storage buffer.
static footprint footprint_of(const tw_spirv *module, const tw_instruction *type) {
    uint64_t scalar = scalar_bytes(module, type);
    if (type->opcode == SpvOpTypeVector)
        return (footprint){scalar * type->words[3], scalar * (type->words[3] == 2 ? 2 : 4)};
    if (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeMatrix) {
        footprint part = footprint_of(module, part_of(module, type, 0));
        uint64_t count = (uint64_t)last_index(module, type) + 1;
        return (footprint){round_up(part.bytes, part.alignment) * count, part.alignment};
    }
    if (type->opcode != SpvOpTypeStruct)
        return (footprint){scalar, scalar};
    footprint whole = {0, 1};
    for (uint32_t i = 0; i < type->count - 2; i++)
        whole = append_to(whole, footprint_of(module, part_of(module, type, i)));
    return (footprint){round_up(whole.bytes, whole.alignment), whole.alignment};
}

static uint32_t count_shared_bytes(const tw_spirv *module, const uint32_t *access) {
    footprint all = {0, 1};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_spirv_definition(module, module->globals.items[i]);
        if (variable->words[3] != SpvStorageClassWorkgroup || !access[variable->result])
            continue;
        const tw_instruction *type = tw_spirv_pointee(module, variable);
        if (!tw_spirv_decoration(module, type->result, SpvDecorationBlock)) {
            all = append_to(all, footprint_of(module, type));
            continue;
        }
        // Shared blocks all start at the same byte.
        uint64_t end = end_of(module, (placed){type});
        all.bytes = end > all.bytes ? end : all.bytes;
    }
    return all.bytes < UINT32_MAX ? (uint32_t)all.bytes : UINT32_MAX;
}

// Carries tw_constant_effect bits from a declaration to those that it is made of.
static void pass_down(const tw_spirv *module, const tw_instruction *at, uint32_t *sizing) {
    uint32_t id = at->result, own = sizing[id];
    if (at->opcode == SpvOpVariable && at->words[3] != SpvStorageClassPrivate) {
        sizing[tw_spirv_pointee(module, at)->result] |= TW_SIZES;
    } else if (at->opcode == SpvOpTypeStruct) {
        bool is_placed = tw_spirv_member_decoration(module, id, 0, SpvDecorationOffset) ||
                         tw_spirv_member_decoration(module, id, 0, SpvDecorationLocation);
        for (uint32_t i = 2; i < at->count; i++)
            sizing[at->words[i]] |=
                own | (is_placed ? TW_SIZES : 0) | (is_placed && i + 1 < at->count ? TW_PLACES : 0);
    } else if (at->opcode == SpvOpTypeArray || at->opcode == SpvOpTypeRuntimeArray) {
        bool has_stride = tw_spirv_decoration(module, id, SpvDecorationArrayStride);
        sizing[at->words[2]] |= own | (has_stride ? TW_PLACES : 0);
        if (at->opcode == SpvOpTypeArray)
            sizing[at->words[3]] |= own;
    } else if (at->opcode == SpvOpSpecConstantOp || at->opcode == SpvOpSpecConstantComposite) {
        for (uint32_t i = 3; i < at->count; i++)
            if (at->is_id[i])
                sizing[at->words[i]] |= own | (own & TW_PLACES ? TW_MISPLACES : 0);
    }
}

// An index into a buffer of the pass decides how large that buffer must be.
static void mark_indices(const tw_spirv *module, const tw_reflection *reflection,
                         uint32_t *sizing) {
    for (uint32_t g = 0; g < reflection->globals.count; g++) {
        const tw_global *global = &reflection->globals.items[g];
        for (uint32_t i = module->first_function; global->reach && i < module->instructions.count;
             i++) {
            const tw_instruction *at = &module->instructions.items[i];
            if (at->opcode != SpvOpAccessChain ||
                at->words[3] != module->globals.items[global->ordinal])
                continue;
            for (uint32_t k = 4; k < at->count; k++)
                sizing[at->words[k]] |= TW_SIZES;
        }
    }
}

static void add_constant(tw_arena *arena, const tw_spirv *module, uint32_t id, const char *name,
                         uint32_t sizing, tw_reflection *reflection) {
    const uint32_t *constant_id = tw_spirv_decoration(module, id, SpvDecorationSpecId);
    if (!constant_id)
        return;
    const tw_instruction *type = tw_spirv_definition(module, tw_spirv_definition(module, id)->type);
    *TW_PUSH(arena, &reflection->globals) =
        (tw_global){.kind = TW_GLOBAL_CONSTANT,
                    .descriptor.name = name,
                    .slot = *constant_id,
                    .scalar = type->opcode == SpvOpTypeFloat ? TW_SCALAR_FLOAT : TW_SCALAR_INT,
                    .bits = type->opcode == SpvOpTypeBool ? 1 : type->words[2],
                    .sizing = sizing};
}

const char *const tw_local_size_ids[3] = {"local_size_x_id", "local_size_y_id", "local_size_z_id"};

static void list_constants(tw_arena *arena, const tw_spirv *module, tw_reflection *reflection) {
    if (!tw_spirv_has_decoration(module, SpvDecorationSpecId))
        return;
    uint32_t *sizing = TW_NEW(arena, uint32_t, module->bound);
    mark_indices(module, reflection, sizing);
    const tw_instruction *all = module->instructions.items;
    for (uint32_t i = module->first_function; i--;)
        pass_down(module, &all[i], sizing);
    for (uint32_t i = 0; i < module->first_function; i++)
        if (all[i].opcode == SpvOpName)
            add_constant(arena, module, all[i].words[1], (const char *)&all[i].words[2],
                         sizing[all[i].words[1]], reflection);
    const tw_instruction *size = tw_spirv_builtin(module, SpvBuiltInWorkgroupSize);
    for (uint32_t axis = 0; size && axis < 3; axis++)
        add_constant(arena, module, size->words[3 + axis], tw_local_size_ids[axis],
                     sizing[size->words[3 + axis]] | TW_SIZES, reflection);
}

static void find_local_size(const tw_spirv *module, uint32_t *local_size) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpExecutionMode && at->words[2] == SpvExecutionModeLocalSize)
            for (uint32_t axis = 0; axis < 3; axis++)
                local_size[axis] = at->words[3 + axis];
    }
}

void tw_find_sizes(tw_arena *arena, const tw_spirv *module, const uint32_t *access,
                   tw_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        tw_global *global = &reflection->globals.items[i];
        const char *block = global->descriptor.block.name;
        if (global->kind == TW_GLOBAL_DESCRIPTOR && block && !strncmp(block, "tw_", 3))
            global->reach = reach_of_buffer(module, module->globals.items[global->ordinal]);
    }
    find_local_size(module, reflection->local_size);
    reflection->shared_bytes = count_shared_bytes(module, access);
    list_constants(arena, module, reflection);
}
