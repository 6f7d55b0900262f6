#include "variants/spirv/fuse/entry.h"

#include "variants/spirv/fuse/blend.h"
#include "variants/spirv/fuse/rows.h"
#include "variants/spirv/fuse/store_texel.h"

#include <GLSL.std.450.h>

typedef struct writer {
    tw_fused_module *fused;
    tw_emitter *e;
    uint32_t boolean;
    uint32_t uv;                                 // a value
    uint32_t frag_coord, view_index, invocation; // variables, or 0 until they are needed
} writer;

// A member while its code is written.
typedef struct turn {
    const tw_fusion_member *member;
    const tw_imported_member *made;
    uint32_t inside, uv; // values: whether the pixel is in its area, and its own `uv`
    tw_private draws;    // whether it draws the pixel
} turn;

static void store_output(tw_emitter *e, uint32_t type, SpvDecoration decoration, uint32_t operand,
                         uint32_t value) {
    const uint32_t variable =
        tw_declare_varying(e, SpvStorageClassOutput, type, decoration, operand);
    TW_EMIT(e, code, SpvOpStore, variable, value);
}

static uint32_t load(tw_emitter *e, tw_private variable) {
    if (!variable.array_type)
        return TW_OP(e, SpvOpLoad, variable.type, variable.id);
    const uint32_t array = TW_OP(e, SpvOpLoad, variable.array_type, variable.id);
    return TW_OP(e, SpvOpCompositeExtract, variable.type, array, variable.element);
}

static uint32_t load_builtin(tw_emitter *e, SpvBuiltIn builtin, uint32_t type, uint32_t *variable) {
    if (!*variable)
        *variable =
            tw_declare_varying(e, SpvStorageClassInput, type, SpvDecorationBuiltIn, builtin);
    return TW_OP(e, SpvOpLoad, type, *variable);
}

static uint32_t load_row(const writer *w, uint32_t index, uint32_t type) {
    tw_emitter *e = w->e;
    const uint32_t address = tw_row_address(e, SpvStorageClassUniform, w->fused->rows, index);
    const uint32_t words = TW_OP(e, SpvOpLoad, tw_row_type(e), address);
    return type == tw_row_type(e) ? words : TW_OP(e, SpvOpBitcast, type, words);
}

static uint32_t load_clear(const writer *w, const turn *t, uint32_t output) {
    return load_row(w, t->member->first_row + TW_ROWS_BEFORE_CLEARS + output,
                    t->made->colors[output].type);
}

static uint32_t half_of(tw_emitter *e, uint32_t row, uint32_t first) {
    return TW_OP(e, SpvOpVectorShuffle, tw_float_type(e, 2), row, row, first, first + 1);
}

static uint32_t both(tw_emitter *e, float value) {
    const uint32_t type = tw_float_type(e, 2), each = tw_float_constant(e, value);
    return tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantComposite, type, 0, each, each));
}

// A member runs outside its area too, since derivatives at the edge need it to, but with a `uv` no
// further out than theirs.
static void enter_area(const writer *w, turn *t) {
    tw_emitter *e = w->e;
    const uint32_t first_row = t->member->first_row;
    const uint32_t pair = tw_float_type(e, 2), row = tw_float_type(e, 4), one = both(e, 1);
    const uint32_t area = load_row(w, first_row + TW_ROW_OF_AREA, row), glsl = tw_glsl_functions(e);
    uint32_t uv = TW_OP(e, SpvOpFMul, pair, w->uv, half_of(e, area, 0));
    uv = TW_OP(e, SpvOpFAdd, pair, uv, half_of(e, area, 2));
    const uint32_t pixel = half_of(e, load_row(w, first_row + TW_ROW_OF_PIXELS, row), 0);
    const uint32_t low = TW_OP(e, SpvOpFNegate, pair, pixel);
    const uint32_t high = TW_OP(e, SpvOpFAdd, pair, one, pixel);
    t->uv = TW_OP(e, SpvOpExtInst, pair, glsl, GLSLstd450FClamp, uv, low, high);
    const uint32_t half = both(e, 0.5F), conditions = tw_vector_type(e, w->boolean, 2);
    uint32_t distance = TW_OP(e, SpvOpFSub, pair, uv, half);
    distance = TW_OP(e, SpvOpExtInst, pair, glsl, GLSLstd450FAbs, distance);
    const uint32_t within = TW_OP(e, SpvOpFOrdLessThanEqual, conditions, distance, half);
    t->inside = TW_OP(e, SpvOpAll, w->boolean, within);
}

static void pass_builtin(tw_emitter *e, tw_private to, SpvBuiltIn builtin, uint32_t type,
                         uint32_t *variable) {
    if (!to.id)
        return;
    const uint32_t value = load_builtin(e, builtin, type, variable);
    const uint32_t own = to.type == type ? value : TW_OP(e, SpvOpBitcast, to.type, value);
    TW_EMIT(e, code, SpvOpStore, to.id, own);
}

static uint32_t invocation_type(tw_emitter *e) {
    return tw_vector_type(e, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeInt, 0, 32, 0)), 3);
}

// Gives whether it draws the pixel.
static uint32_t call_stage(writer *w, const turn *t, const tw_imported_stage *stage) {
    tw_emitter *e = w->e;
    if (stage->uv.id)
        TW_EMIT(e, code, SpvOpStore, stage->uv.id, t->uv);
    pass_builtin(e, stage->frag_coord, SpvBuiltInFragCoord, tw_float_type(e, 4), &w->frag_coord);
    pass_builtin(e, stage->view_index, SpvBuiltInViewIndex, tw_int_type(e, 1), &w->view_index);
    pass_builtin(e, stage->invocation, SpvBuiltInGlobalInvocationId, invocation_type(e),
                 &w->invocation);
    if (stage->discarded.id) {
        const uint32_t no = tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantFalse, w->boolean, 0));
        TW_EMIT(e, code, SpvOpStore, stage->discarded.id, no);
    }
    TW_OP(e, SpvOpFunctionCall, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeVoid, 0)),
          stage->function);
    if (!stage->discarded.id)
        return t->inside;
    const uint32_t kept = TW_OP(e, SpvOpLogicalNot, w->boolean, load(e, stage->discarded));
    return TW_OP(e, SpvOpLogicalAnd, w->boolean, t->inside, kept);
}

// It sets the member's `colors`, as a compute stage does by itself.
static void run_stage(writer *w, const turn *t, const tw_imported_stage *stage) {
    tw_emitter *e = w->e;
    const uint32_t draws = call_stage(w, t, stage);
    TW_EMIT(e, code, SpvOpStore, t->draws.id, draws);
    for (uint32_t i = 0; i < t->member->interface->outputs.count; i++) {
        const tw_private output = stage->outputs[i];
        const uint32_t color = output.id
                                   ? tw_pad_texel(e, tw_output_format(t->member->interface, i),
                                                  load(e, output), output.rows)
                                   : load_clear(w, t, i);
        TW_EMIT(e, code, SpvOpStore, t->made->colors[i].id, color);
    }
}

// Every invocation takes the same branch.
static void run_chosen_stage(writer *w, const turn *t) {
    tw_emitter *e = w->e;
    const tw_imported_stage *const *stages = t->made->variants.items;
    const uint32_t count = t->made->variants.count;
    if (count == 1) {
        run_stage(w, t, stages[0]);
        return;
    }
    const uint32_t row = load_row(w, t->member->first_row + TW_ROW_OF_VARIANT, tw_row_type(e));
    const uint32_t chosen = TW_OP(e, SpvOpCompositeExtract, tw_int_type(e, 1), row, 0);
    const uint32_t labels = e->bound, end = labels + count;
    e->bound = end + 1;
    uint32_t *words = TW_NEW(e->arena, uint32_t, 3 + 2 * (size_t)count), length = 0;
    words[length++] = SpvOpSwitch;
    words[length++] = chosen;
    words[length++] = labels;
    bool *is_first = TW_NEW(e->arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = 0;
        while (stages[first] != stages[i])
            first++;
        is_first[first] = true;
        if (first) {
            words[length++] = i;
            words[length++] = labels + first;
        }
    }
    TW_EMIT(e, code, SpvOpSelectionMerge, end, SpvSelectionControlMaskNone);
    tw_emit_words(e, &e->code, words, length);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_first[i])
            continue;
        TW_EMIT(e, code, SpvOpLabel, labels + i);
        run_stage(w, t, stages[i]);
        TW_EMIT(e, code, SpvOpBranch, end);
    }
    TW_EMIT(e, code, SpvOpLabel, end);
}

// It runs in just the invocations that its own dispatch would have had.
static void dispatch_member(writer *w, turn *t) {
    tw_emitter *e = w->e;
    for (uint32_t i = 0; i < tw_output_count(t->member->interface); i++) {
        const uint32_t clear = load_clear(w, t, i);
        TW_EMIT(e, code, SpvOpStore, t->made->colors[i].id, clear);
    }
    uint32_t own =
        load_builtin(e, SpvBuiltInGlobalInvocationId, invocation_type(e), &w->invocation);
    own = half_of(e, TW_OP(e, SpvOpConvertUToF, tw_float_type(e, 3), own), 0);
    const uint32_t counts =
        half_of(e, load_row(w, t->member->first_row + TW_ROW_OF_AREA, tw_float_type(e, 4)), 0);
    const uint32_t within =
        TW_OP(e, SpvOpFOrdLessThan, tw_vector_type(e, w->boolean, 2), own, counts);
    t->inside = TW_OP(e, SpvOpAll, w->boolean, within);
    const uint32_t inside = e->bound++, end = e->bound++;
    TW_EMIT(e, code, SpvOpSelectionMerge, end, SpvSelectionControlMaskNone);
    TW_EMIT(e, code, SpvOpBranchConditional, t->inside, inside, end);
    TW_EMIT(e, code, SpvOpLabel, inside);
    run_chosen_stage(w, t);
    TW_EMIT(e, code, SpvOpBranch, end);
    TW_EMIT(e, code, SpvOpLabel, end);
}

// What the attachment would be given.
static uint32_t lay_color(const writer *w, const turn *t, uint32_t index, uint32_t drawn) {
    tw_emitter *e = w->e;
    const tw_fused_color *how = &t->member->colors[index];
    const tw_format_info *format = tw_output_format(t->member->interface, index);
    const bool is_first = how->member == TW_NONE;
    const uint32_t under = is_first ? load_clear(w, t, index)
                                    : load(e, w->fused->members[how->member].texels[how->color]);
    if (!tw_color_replaces(how->state))
        drawn = tw_emit_blend(e, format, how->state, drawn,
                              is_first && how->state.blends ? tw_emit_stored_texel(e, format, under)
                                                            : under);
    uint32_t draws = load(e, t->draws);
    draws = TW_OP(e, SpvOpCompositeConstruct, tw_vector_type(e, w->boolean, 4), draws, draws, draws,
                  draws);
    return TW_OP(e, SpvOpSelect, t->made->colors[index].type, draws, drawn, under);
}

static void hand_on_colors(const writer *w, const turn *t) {
    tw_emitter *e = w->e;
    const tw_fusion_member *member = t->member;
    for (uint32_t i = 0; i < tw_output_count(member->interface); i++) {
        uint32_t color = load(e, t->made->colors[i]);
        if (!w->fused->recipe->is_compute)
            color = lay_color(w, t, i, color);
        if (!w->fused->recipe->is_compute && member->locations[i] != TW_NONE)
            store_output(e, t->made->colors[i].type, SpvDecorationLocation, member->locations[i],
                         color);
        if (t->made->texels[i].id) {
            const uint32_t texel =
                tw_emit_stored_texel(e, tw_output_format(member->interface, i), color);
            TW_EMIT(e, code, SpvOpStore, t->made->texels[i].id, texel);
        }
    }
}

// Such a member has one variant, or is the carrier.
static void draw_over(writer *w, const turn *t) {
    tw_emitter *e = w->e;
    const tw_imported_stage *last = t->made->variants.items[0];
    const uint32_t draws = call_stage(w, t, last), outside = e->bound++, inside = e->bound++;
    TW_EMIT(e, code, SpvOpSelectionMerge, inside, SpvSelectionControlMaskNone);
    TW_EMIT(e, code, SpvOpBranchConditional, draws, inside, outside);
    TW_EMIT(e, code, SpvOpLabel, outside);
    TW_EMIT(e, code, SpvOpKill);
    TW_EMIT(e, code, SpvOpLabel, inside);
    for (uint32_t i = 0; i < TW_MAX_COLOR_ATTACHMENTS; i++)
        if (last->outputs[i].id)
            store_output(e, last->outputs[i].type, SpvDecorationLocation, i,
                         load(e, last->outputs[i]));
    if (last->frag_depth.id)
        store_output(e, last->frag_depth.type, SpvDecorationBuiltIn, SpvBuiltInFragDepth,
                     load(e, last->frag_depth));
}

static void run_member(writer *w, uint32_t index) {
    const tw_fusion_recipe *recipe = w->fused->recipe;
    turn t = {&recipe->members.items[index], &w->fused->members[index],
              .draws = tw_add_private(w->e, w->boolean, 1)};
    if (recipe->is_compute) {
        dispatch_member(w, &t);
    } else {
        enter_area(w, &t);
        if (index + 1 == recipe->members.count && recipe->draws_over) {
            draw_over(w, &t);
            return;
        }
        run_chosen_stage(w, &t);
    }
    hand_on_colors(w, &t);
}

uint32_t tw_write_fused_entry(tw_fused_module *fused) {
    tw_emitter *e = &fused->e;
    const tw_fusion_recipe *recipe = fused->recipe;
    writer w = {fused, e, tw_condition_type(e)};
    const uint32_t function = tw_begin_entry(e);
    if (!recipe->is_compute) {
        const uint32_t pair = tw_float_type(e, 2);
        const uint32_t input =
            tw_declare_varying(e, SpvStorageClassInput, pair, SpvDecorationLocation, 0);
        w.uv = TW_OP(e, SpvOpLoad, pair, input);
    }
    uint32_t extent = half_of(e, load_row(&w, TW_ROW_OF_PIXELS, tw_float_type(e, 4)), 2);
    extent = TW_OP(e, SpvOpConvertFToS, fused->extent.type, extent);
    TW_EMIT(e, code, SpvOpStore, fused->extent.id, extent);
    for (uint32_t i = 0; i < recipe->members.count; i++)
        run_member(&w, i);
    tw_end_entry(e);
    return function;
}
