// An `equal` depth test needs every pass to compute the same depth, to the last bit. Our optimiser
// keeps arithmetic as it is, and the Invariant decoration asks the same consistency of the driver.
#include "variants/spirv/rewrite.h"

static bool is_decoration(const tw_instruction *at, SpvDecoration decoration) {
    return (at->opcode == SpvOpDecorate && at->words[2] == decoration) ||
           (at->opcode == SpvOpMemberDecorate && at->words[3] == decoration);
}

static bool decides_depth(const tw_instruction *at) {
    uint32_t builtin = at->words[at->count - 1];
    return is_decoration(at, SpvDecorationBuiltIn) &&
           (builtin == SpvBuiltInPosition || builtin == SpvBuiltInFragDepth);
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

tw_words tw_make_depth_invariant(tw_arena *arena, const tw_spirv *module) {
    tw_words out = {0};
    const uint32_t *copied = module->header;
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (!decides_depth(at))
            continue;
        tw_words_append(arena, &out, copied, (uint32_t)(at->words - copied));
        add_invariant(arena, module, at, &out);
        copied = at->words;
    }
    if (!out.count)
        return (tw_words){(uint32_t *)module->header, module->word_count};
    tw_words_append(arena, &out, copied, (uint32_t)(module->header + module->word_count - copied));
    return out;
}
