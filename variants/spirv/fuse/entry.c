#include "variants/spirv/fuse/entry.h"

#include "variants/spirv/fuse/store_texel.h"

#include <GLSL.std.450.h>

#define EMIT(e, list, ...) tw_emit_words(e, &(e)->list, TW_WORDS(__VA_ARGS__))

typedef struct writer {
    tw_fused_module *fused;
    tw_emitter *e;
    uint32_t block, boolean;
    uint32_t uv, frag_coord, view_index; // values, or 0 until they are needed
} writer;

// `decoration` is Location or BuiltIn.
static uint32_t declare(tw_emitter *e, SpvStorageClass storage, uint32_t type,
                        SpvDecoration decoration, uint32_t operand) {
    const uint32_t pointer = tw_pointer_type(e, storage, type), id = e->bound++;
    EMIT(e, declarations, SpvOpVariable, pointer, id, storage);
    EMIT(e, annotations, SpvOpDecorate, id, decoration, operand);
    if (decoration == SpvDecorationBuiltIn && operand == SpvBuiltInViewIndex)
        EMIT(e, annotations, SpvOpDecorate, id, SpvDecorationFlat);
    if (decoration == SpvDecorationBuiltIn && operand == SpvBuiltInFragDepth)
        EMIT(e, annotations, SpvOpDecorate, id, SpvDecorationInvariant);
    return *TW_PUSH(e->arena, &e->interface) = id;
}

static uint32_t load_input(tw_emitter *e, uint32_t type, SpvDecoration decoration,
                           uint32_t operand) {
    const uint32_t variable = declare(e, SpvStorageClassInput, type, decoration, operand);
    return TW_OP(e, SpvOpLoad, type, variable);
}

static void store_output(tw_emitter *e, uint32_t type, SpvDecoration decoration, uint32_t operand,
                         uint32_t value) {
    const uint32_t variable = declare(e, SpvStorageClassOutput, type, decoration, operand);
    EMIT(e, code, SpvOpStore, variable, value);
}

static uint32_t load(tw_emitter *e, tw_private variable) {
    if (!variable.array_type)
        return TW_OP(e, SpvOpLoad, variable.type, variable.id);
    const uint32_t array = TW_OP(e, SpvOpLoad, variable.array_type, variable.id);
    return TW_OP(e, SpvOpCompositeExtract, variable.type, array, variable.element);
}

// Rows are words, so that an integer's clear value keeps its bits.
static uint32_t row_type(tw_emitter *e) {
    return tw_int_type(e, 4);
}

static uint32_t declare_block(tw_emitter *e, const tw_fusion_recipe *recipe) {
    const tw_fusion_member *last = &recipe->members.items[recipe->members.count - 1];
    const uint32_t rows = last->first_row + TW_ROWS_BEFORE_CLEARS + last->interface->outputs.count;
    const uint32_t row = row_type(e), length = tw_word_constant(e, tw_int_type(e, 1), rows);
    const uint32_t array = e->bound++, block = e->bound++, variable = e->bound++;
    EMIT(e, declarations, SpvOpTypeArray, array, row, length);
    EMIT(e, declarations, SpvOpTypeStruct, block, array);
    const uint32_t pointer = tw_pointer_type(e, SpvStorageClassUniform, block);
    EMIT(e, declarations, SpvOpVariable, pointer, variable, SpvStorageClassUniform);
    EMIT(e, annotations, SpvOpDecorate, array, SpvDecorationArrayStride, 16);
    EMIT(e, annotations, SpvOpMemberDecorate, block, 0, SpvDecorationOffset, 0);
    EMIT(e, annotations, SpvOpDecorate, block, SpvDecorationBlock);
    EMIT(e, annotations, SpvOpDecorate, variable, SpvDecorationDescriptorSet, last->interface->set);
    EMIT(e, annotations, SpvOpDecorate, variable, SpvDecorationBinding, recipe->block_binding);
    return variable;
}

static uint32_t load_row(const writer *w, uint32_t index, uint32_t type) {
    tw_emitter *e = w->e;
    const uint32_t integer = tw_int_type(e, 1), row = row_type(e);
    const uint32_t pointer = tw_pointer_type(e, SpvStorageClassUniform, row);
    const uint32_t zero = tw_word_constant(e, integer, 0),
                   place = tw_word_constant(e, integer, index);
    const uint32_t address = TW_OP(e, SpvOpAccessChain, pointer, w->block, zero, place);
    const uint32_t words = TW_OP(e, SpvOpLoad, row, address);
    return type == row ? words : TW_OP(e, SpvOpBitcast, type, words);
}

static uint32_t half_of(tw_emitter *e, uint32_t row, uint32_t first) {
    return TW_OP(e, SpvOpVectorShuffle, tw_float_type(e, 2), row, row, first, first + 1);
}

static uint32_t both(tw_emitter *e, float value) {
    const uint32_t type = tw_float_type(e, 2), each = tw_float_constant(e, value);
    return tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantComposite, type, 0, each, each));
}

// Gives the member its `uv`, and gives whether the pixel is in its area. It runs outside that too,
// since derivatives at the edge need it to, but with a `uv` no further out than theirs.
static uint32_t enter_area(const writer *w, uint32_t index) {
    tw_emitter *e = w->e;
    const uint32_t first_row = w->fused->recipe->members.items[index].first_row;
    const uint32_t pair = tw_float_type(e, 2), row = tw_float_type(e, 4), one = both(e, 1);
    const uint32_t area = load_row(w, first_row + TW_ROW_OF_AREA, row), glsl = tw_glsl_functions(e);
    uint32_t uv = TW_OP(e, SpvOpFMul, pair, w->uv, half_of(e, area, 0));
    uv = TW_OP(e, SpvOpFAdd, pair, uv, half_of(e, area, 2));
    const tw_private *own = &w->fused->members[index].uv;
    if (own->id) {
        const uint32_t pixel = half_of(e, load_row(w, first_row + TW_ROW_OF_PIXELS, row), 0);
        const uint32_t low = TW_OP(e, SpvOpFNegate, pair, pixel);
        const uint32_t high = TW_OP(e, SpvOpFAdd, pair, one, pixel);
        const uint32_t held = TW_OP(e, SpvOpExtInst, pair, glsl, GLSLstd450FClamp, uv, low, high);
        EMIT(e, code, SpvOpStore, own->id, held);
    }
    const uint32_t half = both(e, 0.5F), conditions = tw_vector_type(e, w->boolean, 2);
    uint32_t distance = TW_OP(e, SpvOpFSub, pair, uv, half);
    distance = TW_OP(e, SpvOpExtInst, pair, glsl, GLSLstd450FAbs, distance);
    const uint32_t within = TW_OP(e, SpvOpFOrdLessThanEqual, conditions, distance, half);
    return TW_OP(e, SpvOpAll, w->boolean, within);
}

// `value` is the one that all members share.
static void pass_builtin(tw_emitter *e, tw_private to, SpvBuiltIn builtin, uint32_t type,
                         uint32_t *value) {
    if (!to.id)
        return;
    *value = *value ? *value : load_input(e, type, SpvDecorationBuiltIn, builtin);
    const uint32_t own = to.type == type ? *value : TW_OP(e, SpvOpBitcast, to.type, *value);
    EMIT(e, code, SpvOpStore, to.id, own);
}

// Gives whether the member draws the pixel.
static uint32_t run_member(writer *w, uint32_t index) {
    tw_emitter *e = w->e;
    const tw_imported_member *member = &w->fused->members[index];
    const uint32_t inside = enter_area(w, index);
    pass_builtin(e, member->frag_coord, SpvBuiltInFragCoord, tw_float_type(e, 4), &w->frag_coord);
    pass_builtin(e, member->view_index, SpvBuiltInViewIndex, tw_int_type(e, 1), &w->view_index);
    if (member->discarded.id) {
        const uint32_t no = tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantFalse, w->boolean, 0));
        EMIT(e, code, SpvOpStore, member->discarded.id, no);
    }
    TW_OP(e, SpvOpFunctionCall, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeVoid, 0)),
          member->function);
    if (!member->discarded.id)
        return inside;
    const uint32_t kept = TW_OP(e, SpvOpLogicalNot, w->boolean, load(e, member->discarded));
    return TW_OP(e, SpvOpLogicalAnd, w->boolean, inside, kept);
}

static void hand_on_colors(const writer *w, uint32_t index, uint32_t draws) {
    tw_emitter *e = w->e;
    const tw_fusion_member *member = &w->fused->recipe->members.items[index];
    const tw_imported_member *made = &w->fused->members[index];
    const uint32_t conditions = tw_vector_type(e, w->boolean, 4);
    draws = TW_OP(e, SpvOpCompositeConstruct, conditions, draws, draws, draws, draws);
    for (uint32_t i = 0; i < member->interface->outputs.count; i++) {
        const tw_format_info *format = member->interface->outputs.items[i].format;
        const uint32_t type = tw_texel_type(e, format, 4);
        uint32_t color = load_row(w, member->first_row + TW_ROWS_BEFORE_CLEARS + i, type);
        if (made->outputs[i].id) {
            const uint32_t drawn =
                tw_pad_texel(e, format, load(e, made->outputs[i]), made->outputs[i].rows);
            color = TW_OP(e, SpvOpSelect, type, draws, drawn, color);
        }
        if (member->locations[i] != TW_NONE)
            store_output(e, type, SpvDecorationLocation, member->locations[i], color);
        if (made->texels[i].id) {
            const uint32_t texel = tw_emit_stored_texel(e, format, color);
            EMIT(e, code, SpvOpStore, made->texels[i].id, texel);
        }
    }
}

static void draw_over(tw_emitter *e, const tw_imported_member *last, uint32_t draws) {
    const uint32_t outside = e->bound++, inside = e->bound++;
    EMIT(e, code, SpvOpSelectionMerge, inside, SpvSelectionControlMaskNone);
    EMIT(e, code, SpvOpBranchConditional, draws, inside, outside);
    EMIT(e, code, SpvOpLabel, outside);
    EMIT(e, code, SpvOpKill);
    EMIT(e, code, SpvOpLabel, inside);
    for (uint32_t i = 0; i < TW_MAX_COLOR_ATTACHMENTS; i++)
        if (last->outputs[i].id)
            store_output(e, last->outputs[i].type, SpvDecorationLocation, i,
                         load(e, last->outputs[i]));
}

uint32_t tw_write_fused_entry(tw_fused_module *fused) {
    tw_emitter *e = &fused->e;
    const tw_fusion_recipe *recipe = fused->recipe;
    const uint32_t nothing = tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeVoid, 0));
    const uint32_t signature = tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeFunction, 0, nothing));
    writer w = {fused, e, declare_block(e, recipe)};
    w.boolean = tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeBool, 0));
    const uint32_t function =
        TW_OP(e, SpvOpFunction, nothing, SpvFunctionControlMaskNone, signature);
    const uint32_t label = e->bound++, last = recipe->members.count - 1;
    EMIT(e, code, SpvOpLabel, label);
    w.uv = load_input(e, tw_float_type(e, 2), SpvDecorationLocation, 0);
    uint32_t extent = half_of(e, load_row(&w, TW_ROW_OF_PIXELS, tw_float_type(e, 4)), 2);
    extent = TW_OP(e, SpvOpConvertFToS, fused->extent.type, extent);
    EMIT(e, code, SpvOpStore, fused->extent.id, extent);
    for (uint32_t i = 0; i <= last; i++) {
        const uint32_t draws = run_member(&w, i);
        if (i == last && recipe->draws_over)
            draw_over(e, &fused->members[i], draws);
        else
            hand_on_colors(&w, i, draws);
    }
    const tw_private depth = fused->members[last].frag_depth;
    if (depth.id)
        store_output(e, depth.type, SpvDecorationBuiltIn, SpvBuiltInFragDepth, load(e, depth));
    EMIT(e, code, SpvOpReturn);
    EMIT(e, code, SpvOpFunctionEnd);
    return function;
}
