#include "variants/spirv/fuse/pressure.h"

#include "variants/spirv/optimise/optimise.h"

// Pointers and descriptors take none.
static uint32_t words_in(const tw_spirv *module, uint32_t id) {
    const tw_instruction *type = tw_spirv_definition(module, id);
    uint32_t sum = 0;
    switch (type->opcode) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return type->words[2] > 32 ? 2 : 1;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return type->words[3] * words_in(module, type->words[2]);
    case SpvOpTypeArray:
        return tw_spirv_array_length(module, type) * words_in(module, type->words[2]);
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < type->count; i++)
            sum += words_in(module, type->words[i]);
        return sum;
    default:
        return 0;
    }
}

// By instruction: the last that needs its result. What enters a loop is needed to the loop's end.
static uint32_t *find_last_uses(tw_arena *arena, const tw_spirv *module) {
    const tw_instruction *all = module->instructions.items;
    uint32_t *last = TW_NEW(arena, uint32_t, module->instructions.count);
    for (uint32_t i = module->first_function; i < module->instructions.count; i++)
        for (uint32_t w = 1; w < all[i].count; w++)
            if (all[i].is_id[w] && module->definitions[all[i].words[w]] != TW_NONE)
                last[module->definitions[all[i].words[w]]] = i;
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const uint32_t end =
            all[i].opcode == SpvOpLoopMerge ? module->definitions[all[i].words[1]] : 0;
        for (uint32_t earlier = module->first_function; end && earlier < i; earlier++)
            if (last[earlier] > i && last[earlier] < end)
                last[earlier] = end;
    }
    return last;
}

uint32_t tw_register_pressure(tw_arena *arena, tw_words words) {
    tw_spirv module;
    if (!tw_spirv_parse(arena, words, &module) ||
        tw_optimise(arena, &module, (tw_optimise_options){TW_OPTIMISE_FULLY}, &words) ||
        !tw_spirv_parse(arena, words, &module))
        return UINT16_MAX;
    const uint32_t *last = find_last_uses(arena, &module);
    uint32_t *freed = TW_NEW(arena, uint32_t, module.instructions.count), live = 0, most = 0;
    for (uint32_t i = module.first_function; i < module.instructions.count; i++) {
        const tw_instruction *at = &module.instructions.items[i];
        const uint32_t size = at->type && last[i] > i ? words_in(&module, at->type) : 0;
        live += size - freed[i];
        freed[last[i]] += size;
        most = live > most ? live : most;
    }
    return most;
}
