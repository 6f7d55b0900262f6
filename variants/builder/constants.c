#include "variants/builder/constants.h"

#include "variants/builder/messages.h"
#include "variants/model/keywords.h"

#include <string.h>

// The bits that the runtime gives a constant of this type for each of the keyword's values.
static const uint32_t *pack_values(tw_arena *arena, const tw_built_keyword *keyword) {
    uint32_t *constants = TW_NEW(arena, uint32_t, keyword->values.count);
    for (uint32_t i = 0; i < keyword->values.count; i++) {
        constants[i] = tw_constant_bits(keyword->kind, keyword->values.items[i]);
        float number = (float)(int32_t)constants[i];
        if (keyword->is_float)
            memcpy(&constants[i], &number, sizeof number);
    }
    return constants;
}

static bool has_own_id(const tw_build_context *context, const tw_built_shader *built,
                       const tw_built_keyword *keyword, tw_location at) {
    for (uint32_t i = 0; i < built->keywords.count; i++) {
        const tw_built_keyword *other = &built->keywords.items[i];
        if (other == keyword || other->constant_id != keyword->constant_id)
            continue;
        tw_report_hint(context->diagnostics, at, "give each its own constant_id",
                       TW_MESSAGE_CONSTANT_ID_SHARED, keyword->name, other->name,
                       keyword->constant_id);
        return false;
    }
    return true;
}

static bool merge_constant(const tw_build_context *context, const tw_shader *shader, tw_stage stage,
                           const tw_global *constant, tw_built_shader *built) {
    const tw_keyword *declared = NULL;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (shader->keywords.items[i].specialization &&
            !strcmp(shader->keywords.items[i].name, constant->descriptor.name))
            declared = &shader->keywords.items[i];
    if (!declared)
        return true;
    tw_built_keyword *keyword = built->keywords.items;
    while (strcmp(keyword->name, declared->name) != 0)
        keyword++;
    keyword->stages |= tw_stages[stage].shader_bit;
    bool is_float = constant->scalar == TW_SCALAR_FLOAT;
    if (keyword->constant_id == TW_NONE) {
        keyword->constant_id = constant->slot;
        keyword->is_float = is_float;
        keyword->constants = pack_values(context->arena, keyword);
        return has_own_id(context, built, keyword, declared->at);
    }
    if (keyword->constant_id != constant->slot)
        tw_report(context->diagnostics, declared->at, TW_MESSAGE_CONSTANT_ID_CONFLICT,
                  keyword->name, keyword->constant_id, constant->slot);
    else if (keyword->is_float != is_float)
        tw_report_hint(context->diagnostics, declared->at, "declare it with one type everywhere",
                       TW_MESSAGE_CONSTANT_TYPE_CONFLICT, keyword->name);
    return keyword->constant_id == constant->slot && keyword->is_float == is_float;
}

bool tw_merge_constants(const tw_build_context *context, const tw_shader *shader, tw_stage stage,
                        const tw_reflection *reflection, tw_built_shader *built) {
    for (uint32_t i = 0; i < reflection->globals.count; i++)
        if (reflection->globals.items[i].kind == TW_GLOBAL_CONSTANT &&
            !merge_constant(context, shader, stage, &reflection->globals.items[i], built))
            return false;
    return true;
}
