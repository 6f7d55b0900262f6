// glslang declares all that the source does, used or not. Without the unused, variants that differ
// only there are equal before the optimiser, which is where the time goes.
#include "variants/spirv/rewrite.h"

// An output that nothing writes may still have an input to match.
static bool is_needed_unused(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode == SpvOpVariable)
        return at->words[3] == SpvStorageClassOutput;
    return !at->result || at->opcode == SpvOpString || at->opcode == SpvOpExtInstImport ||
           at->opcode == SpvOpExtInst ||
           (at->opcode >= SpvOpSpecConstantTrue && at->opcode <= SpvOpSpecConstantOp) ||
           (at->opcode == SpvOpConstantComposite &&
            tw_spirv_decoration(module, at->result, SpvDecorationBuiltIn));
}

static bool mark_operands(const tw_instruction *at, bool *needed) {
    bool changed = false;
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i] && !needed[at->words[i]])
            changed = needed[at->words[i]] = true;
    return changed;
}

static bool is_kept(const tw_spirv *module, const tw_instruction *at, const bool *needed) {
    if (tw_spirv_is_annotation(at->opcode))
        return needed[at->words[1]];
    return at >= module->instructions.items + module->first_function || needed[at->result] ||
           is_needed_unused(module, at);
}

static const bool *find_needed(tw_arena *arena, const tw_spirv *module) {
    bool *needed = TW_NEW(arena, bool, module->bound);
    // Nearly all that an instruction uses comes before it, so this takes two or three rounds.
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = module->instructions.count; i--;) {
            const tw_instruction *at = &module->instructions.items[i];
            if (at->opcode != SpvOpEntryPoint && is_kept(module, at, needed))
                changed |= mark_operands(at, needed);
        }
    }
    return needed;
}

// Dynamic rendering refuses a module that has the capability, even if it has no such input.
static bool is_idle_capability(const tw_spirv *module, const tw_instruction *at,
                               const bool *needed) {
    if (at->opcode != SpvOpCapability || at->words[1] != SpvCapabilityInputAttachment)
        return false;
    TW_EACH (const tw_instruction, type, module->instructions)
        if (type->opcode == SpvOpTypeImage && type->words[3] == SpvDimSubpassData &&
            needed[type->result])
            return false;
    return true;
}

tw_words tw_prune(tw_arena *arena, const tw_spirv *module, bool strip, uint32_t *ordinals) {
    const bool *needed = find_needed(arena, module);
    for (uint32_t i = 0, kept = 0; ordinals && i < module->globals.count; i++)
        ordinals[i] = needed[module->globals.items[i]] ? kept++ : TW_NONE;
    uint32_t *ids = TW_NEW(arena, uint32_t, module->bound), bound = 1;
    for (uint32_t id = 1; id < module->bound; id++)
        ids[id] = needed[id] ? bound++ : 0;

    tw_words out = {0};
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] =
        bound;
    const tw_instruction *end = module->instructions.items + module->instructions.count;
    for (const tw_instruction *at = module->instructions.items; at < end; at++) {
        // A string may be debugPrintfEXT's format.
        if (!is_kept(module, at, needed) || is_idle_capability(module, at, needed) ||
            (strip && tw_spirv_is_debug(at->opcode) && at->opcode != SpvOpString))
            continue;
        // Only the entry point, in its interface, lists ids that are gone.
        uint32_t *words = tw_words_append(arena, &out, at->words, at->count), count = 1;
        for (uint32_t i = 1; i < at->count; i++)
            if (!at->is_id[i] || ids[at->words[i]])
                words[count++] = at->is_id[i] ? ids[at->words[i]] : at->words[i];
        words[0] = tw_spirv_first_word(at->opcode, count);
        out.count -= at->count - count;
    }
    return out;
}
