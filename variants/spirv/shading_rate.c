// glslang ends gl_MeshPrimitivesEXT with a shading rate, whether or not the shader writes one. A
// mesh stage that only culls primitives would then need a device that has shading rates.
#include "variants/spirv/rewrite.h"
#include "variants/spirv/varying_types.h"

#include <string.h>

// The decoration of a block's last member, if that is the rate; else NULL.
static const tw_instruction *find_rate(const tw_spirv *module) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpMemberDecorate && at->words[3] == SpvDecorationBuiltIn &&
            at->words[4] == SpvBuiltInPrimitiveShadingRateKHR && at->words[2] &&
            tw_spirv_definition(module, at->words[1])->count == at->words[2] + 3)
            return at;
    }
    return NULL;
}

// Anything but a chain to another member may reach it.
static bool may_reach(const tw_spirv *module, uint32_t variable, uint32_t member) {
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        uint32_t index = member;
        if (at->opcode == SpvOpAccessChain && at->count > 5 && at->words[3] == variable &&
            tw_spirv_evaluate(module, at->words[5], &index) && index != member)
            continue;
        for (uint32_t k = 1; k < at->count; k++)
            if (at->is_id[k] && at->words[k] == variable)
                return true;
    }
    return false;
}

static bool is_used(const tw_spirv *module, uint32_t block, uint32_t member) {
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_spirv_definition(module, module->globals.items[i]);
        if (tw_spirv_element(module, variable)->result == block &&
            (variable->count > 4 || may_reach(module, variable->result, member)))
            return true;
    }
    return false;
}

static bool is_about_rate(const tw_instruction *at, uint32_t block, uint32_t member) {
    if (at->opcode == SpvOpCapability)
        return at->words[1] == SpvCapabilityFragmentShadingRateKHR;
    if (at->opcode == SpvOpExtension)
        return !strcmp((const char *)&at->words[1], "SPV_KHR_fragment_shading_rate");
    return (at->opcode == SpvOpMemberDecorate || at->opcode == SpvOpMemberName) &&
           at->words[1] == block && at->words[2] == member;
}

tw_words tw_drop_unused_shading_rate(tw_arena *arena, const tw_spirv *module) {
    const tw_instruction *rate =
        tw_spirv_model(module) == SpvExecutionModelMeshEXT ? find_rate(module) : NULL;
    if (!rate || is_used(module, rate->words[1], rate->words[2]))
        return (tw_words){0};
    tw_words out = {0};
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS);
    TW_EACH (const tw_instruction, at, module->instructions) {
        const uint32_t count = at->count - (at->result == rate->words[1]);
        if (!is_about_rate(at, rate->words[1], rate->words[2]))
            *tw_words_append(arena, &out, at->words, count) =
                tw_spirv_first_word(at->opcode, count);
    }
    return out;
}
