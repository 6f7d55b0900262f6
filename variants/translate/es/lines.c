// SPIRV-Cross does this too, but not for arrays of storage images, nor for the size of any array.
#include "variants/translate/es/es.h"

#define HALF 0x3F000000 // 0.5f: the middle of the one row

static bool is_line(const tw_instruction *type) {
    return type->opcode == SpvOpTypeImage && type->words[3] == SpvDim1D;
}

static uint32_t component(tw_editor *edit, uint32_t value, uint32_t index) {
    const tw_instruction *type = tw_type_of(edit->module, value);
    return type->opcode != SpvOpTypeVector
               ? value
               : TW_VALUE(edit, SpvOpCompositeExtract, type->words[2], value, index);
}

// (x) becomes (x, y), and (x, more) becomes (x, y, more).
static uint32_t add_row(tw_editor *edit, uint32_t value, uint32_t y, bool has_more, bool projects) {
    uint32_t scalar = tw_scalar_type(edit->module, tw_type_of(edit->module, value))->result;
    uint32_t parts[3] = {component(edit, value, 0), TW_CONSTANT(edit, SpvOpConstant, scalar, y),
                         has_more ? component(edit, value, 1) : 0};
    if (projects)
        parts[1] = TW_VALUE(edit, SpvOpFMul, scalar, parts[1], parts[2]);
    return tw_construct(edit, TW_TYPE(edit, SpvOpTypeVector, scalar, 2 + has_more),
                        (tw_indices){parts, 2 + has_more});
}

// `words` are the image operands' mask and what follows it.
static void widen_operands(tw_editor *edit, uint32_t *words) {
    uint32_t mask = *words++;
    words += !!(mask & SpvImageOperandsBiasMask) + !!(mask & SpvImageOperandsLodMask);
    for (int i = 0; i < 2 && mask & SpvImageOperandsGradMask; i++, words++)
        *words = add_row(edit, *words, 0, false, false);
    if (!(mask & SpvImageOperandsConstOffsetMask))
        return;
    uint32_t scalar = tw_type_of(edit->module, *words)->result;
    *words = TW_CONSTANT(edit, SpvOpConstantComposite, TW_TYPE(edit, SpvOpTypeVector, scalar, 2),
                         *words, TW_CONSTANT(edit, SpvOpConstant, scalar, 0));
}

static void rewrite_access(tw_editor *edit, const tw_instruction *at, const tw_instruction *image) {
    uint32_t *words = tw_copy(edit->arena, at->words, at->count * sizeof *words);
    uint32_t place = at->result ? 4 : 2;
    bool projects = at->opcode >= SpvOpImageSampleProjImplicitLod &&
                    at->opcode <= SpvOpImageSampleProjDrefExplicitLod;
    bool is_real = tw_scalar_type(edit->module, tw_type_of(edit->module, words[place]))->opcode ==
                   SpvOpTypeFloat;
    tw_replace(edit, at);
    words[place] =
        add_row(edit, words[place], is_real ? HALF : 0,
                projects || (image->words[5] && at->opcode != SpvOpImageQueryLod), projects);
    uint32_t mask = place;
    while (mask < at->count && at->is_id[mask])
        mask++;
    if (mask < at->count)
        widen_operands(edit, words + mask);
    tw_put_words(edit, edit->code, words, at->count);
}

static void rewrite_size(tw_editor *edit, const tw_instruction *at, bool is_array) {
    uint32_t scalar =
        tw_scalar_type(edit->module, tw_spirv_definition(edit->module, at->type))->result;
    uint32_t *words = tw_copy(edit->arena, at->words, at->count * sizeof *words);
    words[1] = TW_TYPE(edit, SpvOpTypeVector, scalar, 2 + is_array);
    tw_replace(edit, at);
    uint32_t size = tw_put_value(edit, words, at->count);
    if (is_array)
        TW_EMIT(edit, SpvOpVectorShuffle, at->type, at->result, size, size, 0, 2);
    else
        TW_EMIT(edit, SpvOpCompositeExtract, at->type, at->result, size, 0);
}

static const tw_instruction *image_type(const tw_spirv *module, const tw_instruction *at) {
    const tw_instruction *type = tw_type_of(module, at->words[at->result ? 3 : 1]);
    if (type->opcode == SpvOpTypePointer)
        return tw_spirv_definition(module, type->words[3]);
    return type->opcode == SpvOpTypeSampledImage ? tw_spirv_definition(module, type->words[2])
                                                 : type;
}

void tw_give_images_rows(tw_translator *translate) {
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, edit.module) {
        bool is_size = at->opcode == SpvOpImageQuerySize || at->opcode == SpvOpImageQuerySizeLod;
        bool is_access =
            (at->opcode >= SpvOpImageSampleImplicitLod && at->opcode <= SpvOpImageWrite) ||
            at->opcode == SpvOpImageQueryLod || at->opcode == SpvOpImageTexelPointer;
        const tw_instruction *image = is_size || is_access ? image_type(edit.module, at) : at;
        if (!is_line(image))
            continue;
        if (is_size) {
            rewrite_size(&edit, at, image->words[5]);
        } else if (is_access) {
            rewrite_access(&edit, at, image);
        } else {
            tw_replace(&edit, at);
            tw_put_copy(&edit, at)[3] = SpvDim2D;
        }
    }
    tw_end_edits(&edit);
}
