// An `equal` depth test needs every pass to compute the same depth, to the last bit. But linking
// prunes a stage differently for each pass and variant, and whether the optimiser fuses or regroups
// an operation depends on what else uses it. So it is kept from touching the arithmetic of such a
// stage at all, and the Invariant decoration asks the same consistency of the driver.
#include "variants/spirv/rewrite.h"

// While all arithmetic is NoContraction, this marks what the shader itself called `precise`. Only
// OpenCL's modules have a use for it, and it follows an instruction through inlining and unrolling.
#define PRECISE_MARK SpvDecorationMaxByteOffset

static bool is_decoration(const tw_instruction *at, SpvDecoration decoration) {
    return (at->opcode == SpvOpDecorate && at->words[2] == decoration) ||
           (at->opcode == SpvOpMemberDecorate && at->words[3] == decoration);
}

static bool decides_depth(const tw_instruction *at) {
    uint32_t builtin = at->words[at->count - 1];
    return is_decoration(at, SpvDecorationBuiltIn) &&
           (builtin == SpvBuiltInPosition || builtin == SpvBuiltInFragDepth);
}

static bool is_float_arithmetic(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpExtInst && (at->opcode < SpvOpFNegate || at->opcode > SpvOpDot))
        return false;
    const tw_instruction *type = tw_spirv_definition(module, at->type);
    while (type->opcode == SpvOpTypeVector || type->opcode == SpvOpTypeMatrix)
        type = tw_spirv_definition(module, type->words[2]);
    return type->opcode == SpvOpTypeFloat;
}

// Gives the target of a BuiltIn decoration the Invariant one too.
static void add_invariant(tw_arena *arena, const tw_spirv *module, const tw_instruction *builtin,
                          tw_words *out) {
    uint32_t target = builtin->words[1], count = builtin->count - 1;
    if (builtin->opcode == SpvOpDecorate
            ? tw_spirv_decoration(module, target, SpvDecorationInvariant)
            : tw_spirv_member_decoration(module, target, builtin->words[2], SpvDecorationInvariant))
        return;
    uint32_t *words = tw_words_append(arena, out, builtin->words, count);
    words[0] = tw_spirv_first_word(builtin->opcode, count);
    words[count - 1] = SpvDecorationInvariant;
}

static void hold_all(tw_arena *arena, const tw_spirv *module, tw_words *out) {
    bool *precise = TW_NEW(arena, bool, module->bound);
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationNoContraction) {
            precise[at->words[1]] = true;
            uint32_t mark[] = {tw_spirv_first_word(SpvOpDecorate, 4), at->words[1], PRECISE_MARK,
                               0};
            tw_words_append(arena, out, mark, TW_COUNT(mark));
        } else if (!precise[at->result] && is_float_arithmetic(module, at)) {
            uint32_t hold[] = {tw_spirv_first_word(SpvOpDecorate, 3), at->result,
                               SpvDecorationNoContraction};
            tw_words_append(arena, out, hold, TW_COUNT(hold));
        }
    }
}

bool tw_hold_arithmetic(tw_arena *arena, const tw_spirv *module, tw_words *words) {
    const tw_instruction *all = module->instructions.items, *first = NULL;
    for (uint32_t i = 0; !first && i < module->first_function; i++)
        if (decides_depth(&all[i]) || is_decoration(&all[i], SpvDecorationInvariant))
            first = &all[i];
    if (!first)
        return false;
    *words = (tw_words){0};
    tw_words_append(arena, words, module->header, TW_SPIRV_HEADER_WORDS);
    for (const tw_instruction *at = all; at < all + module->instructions.count; at++) {
        if (at == first)
            hold_all(arena, module, words);
        if (decides_depth(at))
            add_invariant(arena, module, at, words);
        tw_words_append(arena, words, at->words, at->count);
    }
    return true;
}

tw_words tw_release_arithmetic(tw_arena *arena, const tw_spirv *module) {
    const tw_instruction *all = module->instructions.items;
    bool *precise = TW_NEW(arena, bool, module->bound);
    for (uint32_t i = 0; i < module->first_function; i++)
        if (is_decoration(&all[i], PRECISE_MARK))
            precise[all[i].words[1]] = true;
    tw_words out = {0};
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS);
    for (const tw_instruction *at = all; at < all + module->instructions.count; at++)
        if (!is_decoration(at, PRECISE_MARK) &&
            (!is_decoration(at, SpvDecorationNoContraction) || precise[at->words[1]]))
            tw_words_append(arena, &out, at->words, at->count);
    return out;
}
