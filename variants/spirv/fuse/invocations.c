#include "variants/spirv/fuse/invocations.h"

#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/ties/own_texel.h"
#include "variants/spirv/ties/tie.h"

#define Z 2

typedef struct surveyor {
    const tw_spirv *module; // flattened
    uint64_t *behind;       // by id: the bit of the global variable that it is, or is loaded from
    bool *is_whole_id;      // by id: it is all three components of gl_GlobalInvocationID
    tw_invocation_survey found;
} surveyor;

static bool copies(SpvOp opcode) {
    return opcode == SpvOpLoad || opcode == SpvOpCopyObject;
}

// Word k of the instruction is the whole id.
static bool leaves_z_alone(surveyor *s, const tw_instruction *at, uint32_t k) {
    uint32_t index = Z;
    switch (at->opcode) {
    case SpvOpCompositeExtract:
        return at->words[4] != Z;
    case SpvOpAccessChain:
        return at->count == 5 &&
               tw_spirv_definition(s->module, at->words[4])->opcode == SpvOpConstant &&
               tw_spirv_evaluate(s->module, at->words[4], &index) && index != Z;
    case SpvOpVectorShuffle:
        index += k == 4 ? tw_rows_of(s->module, at->words[3]) : 0;
        for (uint32_t i = 5; i < at->count; i++)
            if (at->words[i] == index)
                return false;
        return true;
    default:
        return s->is_whole_id[at->result] =
                   (copies(at->opcode) || at->opcode == SpvOpBitcast ||
                    at->opcode == SpvOpConvertUToF || at->opcode == SpvOpConvertSToF) &&
                   tw_rows_of(s->module, at->result) == 3;
    }
}

static void follow_global(surveyor *s, const tw_instruction *at, uint32_t k) {
    const uint64_t bit = s->behind[at->words[k]];
    if (copies(at->opcode) || at->opcode == SpvOpImage)
        s->behind[at->result] = bit;
    else if (at->opcode != SpvOpImageQuerySize && at->opcode != SpvOpImageQuerySizeLod &&
             at->opcode != SpvOpImageQueryLevels && !tw_is_invocations_texel(s->module, at))
        s->found.strays |= bit;
}

// A phi may name a value that comes later, so everything is looked at twice.
static void survey(surveyor *s) {
    const tw_instruction *all = s->module->instructions.items;
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = s->module->first_function; i < s->module->instructions.count; i++) {
            const tw_instruction *at = &all[i];
            if (at->opcode == SpvOpControlBarrier || at->opcode == SpvOpMemoryBarrier)
                s->found.fault = TW_INVOCATIONS_WAIT;
            for (uint32_t k = 1; k < at->count; k++) {
                if (!at->is_id[k] || at->words[k] == at->result)
                    continue;
                if (s->is_whole_id[at->words[k]] && !leaves_z_alone(s, at, k))
                    s->found.fault = TW_INVOCATIONS_USE_Z;
                if (s->behind[at->words[k]])
                    follow_global(s, at, k);
            }
        }
    }
}

tw_invocation_survey tw_survey_invocations(tw_arena *arena, tw_words words) {
    tw_spirv module, flat;
    if (!tw_spirv_parse(arena, words, &module) || module.globals.count > TW_MOST_SURVEYED_GLOBALS ||
        tw_optimise(arena, &module, (tw_optimise_options){TW_FLATTEN, false, true}, &words) ||
        !tw_spirv_parse(arena, words, &flat))
        return (tw_invocation_survey){UINT64_MAX, TW_INVOCATIONS_UNFOLLOWED};
    const uint32_t bound = module.bound + flat.bound;
    surveyor s = {&flat, TW_NEW(arena, uint64_t, bound), TW_NEW(arena, bool, bound)};
    for (uint32_t i = 0; i < module.globals.count; i++)
        if (tw_spirv_definition(&module, module.globals.items[i])->words[3] ==
            SpvStorageClassUniformConstant)
            s.behind[module.globals.items[i]] = (uint64_t)1 << i;
    const tw_instruction *id = tw_spirv_builtin(&flat, SpvBuiltInGlobalInvocationId);
    if (id)
        s.is_whole_id[id->result] = true;
    survey(&s);
    return s.found;
}
