#include "variants/spirv/effects.h"

static bool has_mode(const tw_spirv *module, SpvExecutionMode mode) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpExecutionMode && at->words[2] == (uint32_t)mode)
            return true;
    }
    return false;
}

static bool points_to_memory(const tw_spirv *module, uint32_t pointer) {
    const tw_instruction *type =
        tw_spirv_definition(module, tw_spirv_definition(module, pointer)->type);
    uint32_t storage = type->words[2];
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPhysicalStorageBuffer || storage == SpvStorageClassImage;
}

// The pointer that an instruction writes through, or 0.
static uint32_t written_pointer(const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (opcode == SpvOpStore || opcode == SpvOpCopyMemory || opcode == SpvOpAtomicStore)
        return at->words[1];
    bool modifies = (opcode >= SpvOpAtomicExchange && opcode <= SpvOpAtomicXor) ||
                    opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
                    opcode == SpvOpAtomicFMaxEXT;
    return modifies ? at->words[3] : 0;
}

typedef struct walk {
    tw_arena *arena;
    const tw_spirv *module;
    bool *reached;      // by the id of a block or a function
    tw_indices pending; // those that are still to be read
    uint32_t frag_depth, effects;
} walk;

static void reach(walk *w, uint32_t id) {
    if (!w->reached[id])
        *TW_PUSH(w->arena, &w->pending) = id;
    w->reached[id] = true;
}

// A keyword may stand in an `if`, so a branch on a constant goes one way only.
static void follow(walk *w, const tw_instruction *at) {
    if (at->opcode == SpvOpFunctionCall) {
        reach(w, at->words[3]);
    } else if (at->opcode == SpvOpBranch) {
        reach(w, at->words[1]);
    } else if (at->opcode == SpvOpBranchConditional) {
        SpvOp condition = tw_spirv_definition(w->module, at->words[1])->opcode;
        if (condition != SpvOpConstantFalse)
            reach(w, at->words[2]);
        if (condition != SpvOpConstantTrue)
            reach(w, at->words[3]);
    } else if (at->opcode == SpvOpSwitch) {
        for (uint32_t i = 2; i < at->count; i++)
            if (at->is_id[i])
                reach(w, at->words[i]);
    }
}

// Of a function, its first block.
static void read_block(walk *w, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(w->module, id);
    while (at->opcode != SpvOpLabel && at->opcode != SpvOpFunctionEnd)
        at++;
    if (at->opcode == SpvOpFunctionEnd)
        return;
    while ((++at)->opcode != SpvOpLabel && at->opcode != SpvOpFunctionEnd) {
        uint32_t pointer = written_pointer(at);
        if (at->opcode == SpvOpImageWrite || (pointer && points_to_memory(w->module, pointer)))
            w->effects |= TW_WRITES_MEMORY;
        if (pointer && pointer == w->frag_depth)
            w->effects |= TW_RAISES_DEPTH | TW_LOWERS_DEPTH;
        follow(w, at);
    }
}

uint32_t tw_find_fragment_effects(tw_arena *arena, const tw_spirv *module) {
    if (has_mode(module, SpvExecutionModeEarlyFragmentTests))
        return 0;
    const tw_instruction *frag_depth = tw_spirv_builtin(module, SpvBuiltInFragDepth);
    walk w = {arena, module, TW_NEW(arena, bool, module->bound),
              .frag_depth = frag_depth ? frag_depth->result : 0};
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpEntryPoint && at->words[1] == SpvExecutionModelFragment)
            reach(&w, at->words[2]);
    }
    for (uint32_t i = 0; i < w.pending.count; i++)
        read_block(&w, w.pending.items[i]);
    bool unchanged = has_mode(module, SpvExecutionModeDepthUnchanged);
    if (unchanged || has_mode(module, SpvExecutionModeDepthLess))
        w.effects &= ~(uint32_t)TW_RAISES_DEPTH;
    if (unchanged || has_mode(module, SpvExecutionModeDepthGreater))
        w.effects &= ~(uint32_t)TW_LOWERS_DEPTH;
    return w.effects;
}
