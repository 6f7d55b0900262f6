// Variation spreads through operands, and through branches: where two paths from a varying branch
// meet, the phis vary, and what a loop computes varies after it if pixels leave on different trips.
#include "variants/spirv/unroll/uniformity.h"

#include <string.h>

typedef struct variable_uses {
    uint32_t stores;
    uint32_t last_load; // a block
} variable_uses;

typedef struct analysis {
    const tw_flow *flow;
    const tw_spirv *module;
    tw_variation *values; // by id; a local variable's stands for all that it holds
    variable_uses *uses;  // by id
    // By block:
    tw_variation *joins; // paths from a varying branch meet here
    tw_variation *exits; // pixels leave the loop that it heads on different trips
    bool *followed;      // its branch varies, and that has been spread
    uint32_t *paths;     // while following a branch: the last block where the way here was in doubt
    bool changed;
} analysis;

static void spread(analysis *analyse, tw_variation *to, tw_variation from) {
    if (to->source || !from.source)
        return;
    *to = from;
    analyse->changed = true;
}

// The variable, or other pointer, that an access chain starts from.
static const tw_instruction *root_of(const tw_spirv *module, uint32_t pointer) {
    const tw_instruction *at = tw_spirv_definition(module, pointer);
    while (tw_is_access_chain(at) || at->opcode == SpvOpCopyObject)
        at = tw_spirv_definition(module, at->words[3]);
    return at;
}

// SpvStorageClassMax for what isn't a pointer.
static SpvStorageClass storage_of(const tw_spirv *module, const tw_instruction *value) {
    const tw_instruction *type = tw_spirv_definition(module, value->type);
    return type && type->opcode == SpvOpTypePointer ? (SpvStorageClass)type->words[2]
                                                    : SpvStorageClassMax;
}

// The decoration's last word, on `target` or its first member; else TW_NONE.
static uint32_t decoration_of(const tw_spirv *module, uint32_t target, SpvDecoration decoration) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if ((at->opcode == SpvOpDecorate && at->words[1] == target && at->words[2] == decoration) ||
            (at->opcode == SpvOpMemberDecorate && at->words[1] == target && at->words[2] == 0 &&
             at->words[3] == decoration))
            return at->words[at->count - 1];
    }
    return TW_NONE;
}

static const tw_instruction *block_type_of(const tw_spirv *module, const tw_instruction *root) {
    const tw_instruction *type = tw_pointee(module, root->result);
    while (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray)
        type = tw_spirv_definition(module, type->words[2]);
    return type;
}

static bool is_read_only(const tw_spirv *module, const tw_instruction *root) {
    return decoration_of(module, root->result, SpvDecorationNonWritable) != TW_NONE ||
           decoration_of(module, block_type_of(module, root)->result, SpvDecorationNonWritable) !=
               TW_NONE;
}

static bool memory_varies(const tw_spirv *module, const tw_instruction *root) {
    switch (storage_of(module, root)) {
    case SpvStorageClassUniformConstant:
    case SpvStorageClassPushConstant:
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        return false;
    case SpvStorageClassUniform:
        return decoration_of(module, block_type_of(module, root)->result,
                             SpvDecorationBufferBlock) != TW_NONE &&
               !is_read_only(module, root);
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
        return !is_read_only(module, root);
    case SpvStorageClassInput: {
        uint32_t builtin = decoration_of(module, root->result, SpvDecorationBuiltIn);
        return builtin != SpvBuiltInBaseVertex && builtin != SpvBuiltInBaseInstance &&
               builtin != SpvBuiltInDrawIndex && builtin != SpvBuiltInNumWorkgroups;
    }
    default:
        return true;
    }
}

static bool is_subgroup_operation(SpvOp opcode) {
    return (opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap) ||
           (opcode >= SpvOpSubgroupBallotKHR && opcode <= SpvOpSubgroupReadInvocationKHR);
}

// Whether the result can vary though the operands don't. What isn't known here does.
static bool starts_variation(const tw_spirv *module, const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (opcode == SpvOpLoad)
        return memory_varies(module, root_of(module, at->words[3]));
    if (opcode == SpvOpExtInst) // interpolateAtOffset and the like read an input
        return at->count > 5 && storage_of(module, tw_spirv_definition(module, at->words[5])) ==
                                    SpvStorageClassInput;
    bool is_pure = opcode == SpvOpUndef || opcode == SpvOpVariable || opcode == SpvOpPhi ||
                   opcode == SpvOpLabel || opcode == SpvOpCopyLogical ||
                   (opcode >= SpvOpAccessChain && opcode <= SpvOpFwidthCoarse);
    return !is_pure || opcode == SpvOpImageRead;
}

// How an operand looks from `block`.
static tw_variation seen_from(const analysis *analyse, uint32_t id, uint32_t block) {
    const tw_flow *flow = analyse->flow;
    if (analyse->values[id].source || flow->block_of[id] == TW_NONE)
        return analyse->values[id];
    for (uint32_t at = flow->block_of[id]; at != TW_NONE; at = flow->blocks.items[at].parent)
        if (analyse->exits[at].source && !tw_in_construct(flow, at, block))
            return analyse->exits[at];
    return analyse->values[id];
}

// The local variable that the operand lets this instruction write, or 0.
static uint32_t written_variable(const tw_spirv *module, const tw_instruction *at,
                                 uint32_t operand) {
    if (!at->is_id[operand] || at->words[operand] == at->result || at->opcode == SpvOpLoad ||
        tw_is_access_chain(at))
        return 0;
    SpvStorageClass storage = storage_of(module, tw_spirv_definition(module, at->words[operand]));
    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate)
        return 0;
    return root_of(module, at->words[operand])->result;
}

static void follow_operands(analysis *analyse, const tw_instruction *at, uint32_t block) {
    tw_variation variation = {0};
    for (uint32_t i = 1; i < at->count && !variation.source; i++) {
        bool is_edge = at->opcode == SpvOpPhi && i % 2 == 0;
        // A pointer varies by its indices alone. What the variable holds counts when it is loaded.
        bool is_variable =
            tw_is_access_chain(at) && i == 3 &&
            tw_spirv_definition(analyse->module, at->words[i])->opcode == SpvOpVariable;
        if (at->is_id[i] && !is_edge && !is_variable)
            variation = seen_from(analyse, at->words[i], block);
    }
    if (!variation.source && at->opcode == SpvOpLoad)
        variation = analyse->values[root_of(analyse->module, at->words[3])->result];
    if (!variation.source && at->opcode == SpvOpPhi && !tw_phi_agrees(analyse->flow, at))
        variation = analyse->joins[block];
    if (at->result)
        spread(analyse, &analyse->values[at->result], variation);
    for (uint32_t i = 1; i < at->count && variation.source; i++) {
        uint32_t variable = written_variable(analyse->module, at, i);
        if (variable)
            spread(analyse, &analyse->values[variable], variation);
    }
}

// Whether it is the one store of a constant table, which glslang puts before each use.
static bool fills_table(const analysis *analyse, const tw_instruction *at) {
    return at->opcode == SpvOpStore && analyse->uses[at->words[1]].stores == 1 &&
           analyse->flow->block_of[at->words[2]] == TW_NONE;
}

// Only some pixels run the blocks from `first` up to `end`. A local array written there varies,
// unless it is read nowhere else and no later trip comes back to it.
static void follow_stores(analysis *analyse, uint32_t first, uint32_t end, tw_variation cause) {
    const tw_basic_block *blocks = analyse->flow->blocks.items;
    bool repeats = blocks[first].loop != TW_NONE;
    for (uint32_t block = first + 1; block < end; block++) {
        for (const tw_instruction *at = blocks[block].label; at < blocks[block].terminator; at++) {
            for (uint32_t i = 1; i < at->count && !fills_table(analyse, at); i++) {
                uint32_t variable = written_variable(analyse->module, at, i);
                if (variable && (repeats || analyse->uses[variable].last_load >= end))
                    spread(analyse, &analyse->values[variable], cause);
            }
        }
    }
}

// Whether `path` meets another one at `block`.
static bool arrive(analysis *analyse, uint32_t block, uint32_t path, tw_variation cause) {
    bool meets = analyse->paths[block] != TW_NONE && analyse->paths[block] != path;
    analyse->paths[block] = meets ? block : path;
    if (meets)
        spread(analyse, &analyse->joins[block], cause);
    return meets;
}

static void follow_branch(analysis *analyse, uint32_t start, tw_variation cause) {
    const tw_flow *flow = analyse->flow;
    memset(analyse->paths, 0xFF, flow->blocks.count * sizeof *analyse->paths);
    uint32_t last_join = start;
    for (uint32_t block = start; block < flow->blocks.count; block++) {
        if (block != start && analyse->paths[block] == TW_NONE)
            continue;
        const tw_indices *successors = &flow->blocks.items[block].successors;
        for (uint32_t i = 0; i < successors->count; i++) {
            uint32_t target = successors->items[i];
            // The branch's own edges are named apart from every block.
            uint32_t path = block == start ? flow->blocks.count + target : analyse->paths[block];
            if (target > block && arrive(analyse, target, path, cause) && target > last_join)
                last_join = target;
            // Pixels that go round again reach the loop's end later than those that leave now.
            if (target <= start)
                arrive(analyse, flow->blocks.items[target].merge, path, cause);
        }
    }
    for (uint32_t header = start; header != TW_NONE; header = flow->blocks.items[header].parent) {
        const tw_basic_block *loop = &flow->blocks.items[header];
        if (loop->continues != TW_NONE && analyse->paths[loop->merge] == loop->merge) {
            spread(analyse, &analyse->exits[header], cause);
            follow_stores(analyse, header, loop->merge, cause);
        }
    }
    follow_stores(analyse, start, last_join, cause);
}

static void follow_block(analysis *analyse, uint32_t index) {
    const tw_basic_block *block = &analyse->flow->blocks.items[index];
    for (const tw_instruction *at = block->label + 1; at < block->terminator; at++)
        if (at->opcode != SpvOpSelectionMerge && at->opcode != SpvOpLoopMerge)
            follow_operands(analyse, at, index);
    if (block->successors.count < 2 || analyse->followed[index])
        return;
    tw_variation condition = seen_from(analyse, block->terminator->words[1], index);
    if (condition.source) {
        analyse->followed[index] = true;
        follow_branch(analyse, index, (tw_variation){condition.source, block->terminator});
    }
}

static void find_sources(analysis *analyse, uint32_t index) {
    const tw_basic_block *block = &analyse->flow->blocks.items[index];
    for (const tw_instruction *at = block->label; at < block->terminator; at++) {
        if (at->result && starts_variation(analyse->module, at))
            analyse->values[at->result].source = at;
        if (at->opcode == SpvOpLoad)
            analyse->uses[root_of(analyse->module, at->words[3])->result].last_load = index;
        for (uint32_t i = 1; i < at->count; i++)
            analyse->uses[written_variable(analyse->module, at, i)].stores++;
    }
}

const tw_variation *tw_find_variation(tw_arena *arena, const tw_flow *flow) {
    uint32_t block_count = flow->blocks.count;
    analysis analyse = {.flow = flow,
                        .module = flow->module,
                        .values = TW_NEW(arena, tw_variation, flow->module->bound),
                        .uses = TW_NEW(arena, variable_uses, flow->module->bound),
                        .joins = TW_NEW(arena, tw_variation, block_count),
                        .exits = TW_NEW(arena, tw_variation, block_count),
                        .followed = TW_NEW(arena, bool, block_count),
                        .paths = TW_NEW(arena, uint32_t, block_count),
                        .changed = true};
    for (uint32_t block = 0; block < block_count; block++)
        find_sources(&analyse, block);
    while (analyse.changed) {
        analyse.changed = false;
        for (uint32_t block = 0; block < block_count; block++)
            follow_block(&analyse, block);
    }
    return analyse.values;
}

static const char *describe_memory(tw_arena *arena, const tw_spirv *module, uint32_t pointer) {
    const tw_instruction *root = root_of(module, pointer);
    const char *name = tw_spirv_name(module, root->result, TW_NONE);
    if (!*name)
        name = tw_spirv_name(module, block_type_of(module, root)->result, TW_NONE);
    switch (storage_of(module, root)) {
    case SpvStorageClassInput:
        return tw_format(arena, "the input '%s'", name);
    case SpvStorageClassOutput:
        return tw_format(arena, "the output '%s'", name);
    case SpvStorageClassWorkgroup:
        return tw_format(arena, "the shared variable '%s'", name);
    default:
        return tw_format(arena, "the buffer '%s', which is not readonly", name);
    }
}

static const char *describe_source(tw_arena *arena, const tw_spirv *module,
                                   const tw_instruction *at) {
    if (at->opcode == SpvOpLoad || at->opcode == SpvOpExtInst)
        return describe_memory(arena, module, at->words[at->opcode == SpvOpLoad ? 3 : 5]);
    if (at->opcode == SpvOpImageRead)
        return "an attachment or a storage image";
    if (at->opcode >= SpvOpAtomicLoad && at->opcode <= SpvOpAtomicXor)
        return "an atomic operation";
    if (is_subgroup_operation(at->opcode))
        return "a subgroup operation, which differs between subgroups";
    return tw_format(arena, "the operation at line %u", tw_line_of(module, at).line);
}

const char *tw_explain_variation(tw_arena *arena, const tw_spirv *module, tw_variation variation) {
    const char *source = describe_source(arena, module, variation.source);
    if (!variation.branch)
        return tw_format(arena, "it depends on %s", source);
    return tw_format(arena, "the branch at line %u decides it, and that depends on %s",
                     tw_line_of(module, variation.branch).line, source);
}
