// Has a shader do what an image's format doesn't: clamp, leave out channels, filter or resolve.
#include "variants/spirv/emit.h"
#include "variants/spirv/resolve.h"
#include "variants/spirv/rewrite.h"

#include <float.h>
#include <string.h>

// Instructions of GLSL.std.450.
enum { ROUND = 1, FLOOR = 8, CEIL = 9, FMIN = 37, FMAX = 40, FCLAMP = 43, FMIX = 46 };

typedef struct rewriter {
    tw_emitter *e;
    const tw_spirv *module;
    const tw_texel_rules **rules; // by id: of the image that it stands for; NULL for anything else
} rewriter;

static const tw_texel_rules no_rules = {0};

static uint32_t float_constants(rewriter *r, const float *values, uint32_t rows) {
    uint32_t words[3 + 4] = {SpvOpConstantComposite, tw_float_type(r->e, rows)};
    for (uint32_t i = 0; i < rows; i++)
        words[3 + i] = tw_float_constant(r->e, values[i]);
    return rows > 1 ? tw_emit_declaration(r->e, 2, words, 3 + rows) : words[3];
}

// ---- Ranges and channels ----

static const tw_instruction *scalar_of(const rewriter *r, uint32_t type, uint32_t *rows) {
    const tw_instruction *whole = tw_spirv_definition(r->module, type);
    *rows = whole->opcode == SpvOpTypeVector ? whole->words[3] : 1;
    return *rows > 1 ? tw_spirv_definition(r->module, whole->words[2]) : whole;
}

// Row i of the value is channel `first + i * step`.
static uint32_t clamp(rewriter *r, uint32_t value, uint32_t type, tw_value_range range,
                      uint32_t first, uint32_t step) {
    uint32_t rows;
    const tw_instruction *scalar = scalar_of(r, type, &rows);
    if (!range || scalar->opcode != SpvOpTypeFloat)
        return value;
    float least[4];
    for (uint32_t i = 0; i < rows; i++) {
        bool is_free = range == TW_NOT_NEGATIVE && first + i * step == 3;
        least[i] = is_free ? -FLT_MAX : range == TW_MINUS_ONE_TO_ONE ? -1.0F : 0.0F;
    }
    // A module may have 16-bit outputs without 16-bit arithmetic.
    uint32_t wide = tw_float_type(r->e, rows), set = tw_glsl_functions(r->e),
             low = float_constants(r, least, rows);
    if (wide != type)
        value = TW_OP(r->e, SpvOpFConvert, wide, value);
    if (range == TW_NOT_NEGATIVE) {
        value = TW_OP(r->e, SpvOpExtInst, wide, set, FMAX, value, low);
    } else {
        uint32_t high = float_constants(r, (float[]){1, 1, 1, 1}, rows);
        value = TW_OP(r->e, SpvOpExtInst, wide, set, FCLAMP, value, low, high);
    }
    return wide == type ? value : TW_OP(r->e, SpvOpFConvert, type, value);
}

static uint32_t drop_channels(rewriter *r, uint32_t value, uint32_t type, uint32_t channels,
                              uint32_t first, uint32_t step) {
    uint32_t rows;
    const tw_instruction *scalar = scalar_of(r, type, &rows);
    if (!channels || rows != 4 || scalar->words[2] != 32)
        return value;
    uint32_t zero = tw_word_constant(r->e, scalar->result, 0);
    uint32_t one = scalar->opcode == SpvOpTypeFloat ? tw_float_constant(r->e, 1)
                                                    : tw_word_constant(r->e, scalar->result, 1);
    uint32_t missing = tw_emit_declaration(
        r->e, 2, TW_WORDS(SpvOpConstantComposite, type, 0, zero, zero, zero, one));
    uint32_t words[9] = {SpvOpVectorShuffle, type, 0, value, missing};
    for (uint32_t i = 0; i < 4; i++)
        words[5 + i] = first + i * step < channels ? i : 4 + first + i * step;
    return tw_emit_value(r->e, words, TW_COUNT(words));
}

static void clamp_output(rewriter *r, const tw_instruction *variable, const tw_edit *edit) {
    const tw_instruction *type = tw_spirv_pointee(r->module, variable);
    uint32_t pointer = variable->result;
    if (type->opcode == SpvOpTypeArray) {
        type = tw_spirv_definition(r->module, type->words[2]);
        uint32_t to_element = tw_emit_declaration(
            r->e, 1, TW_WORDS(SpvOpTypePointer, 0, SpvStorageClassOutput, type->result));
        uint32_t index = tw_word_constant(r->e, tw_int_type(r->e, 1), edit->element);
        pointer = TW_OP(r->e, SpvOpAccessChain, to_element, pointer, index);
    }
    if (type->opcode != SpvOpTypeVector && type->opcode != SpvOpTypeFloat)
        return;
    uint32_t value = TW_OP(r->e, SpvOpLoad, type->result, pointer);
    value = clamp(r, value, type->result, edit->rules.written, edit->component, 1);
    tw_emit_words(r->e, &r->e->code, TW_WORDS(SpvOpStore, pointer, value));
}

// ---- Filtering ----

// Copies an instruction with a new result, and a new coordinate.
static uint32_t repeat_at(rewriter *r, const tw_instruction *at, uint32_t coordinate) {
    uint32_t *words = tw_words_append(r->e->arena, &r->e->code, at->words, at->count);
    words[4] = coordinate;
    return words[2] = r->e->bound++;
}

// Along one axis: the centres of the two texels around a coordinate, and the second one's weight.
typedef struct axis {
    uint32_t centres[2], weight;
} axis;

// A min or max filter leaves out a texel whose weight is 0. Samplers have 8 bits of weight, so a
// coordinate at a texel's centre gives that texel alone, despite its rounding error.
static uint32_t snap(rewriter *r, uint32_t place) {
    uint32_t real = tw_float_type(r->e, 1), set = tw_glsl_functions(r->e),
             steps = tw_float_constant(r->e, 256);
    place = TW_OP(r->e, SpvOpFMul, real, place, steps);
    place = TW_OP(r->e, SpvOpExtInst, real, set, ROUND, place);
    return TW_OP(r->e, SpvOpFDiv, real, place, steps);
}

// `divisor` is that of a projective coordinate, or 0.
static axis find_axis(rewriter *r, uint32_t coordinate, uint32_t sizes, uint32_t index,
                      uint32_t divisor, VkSamplerReductionMode reduction) {
    uint32_t real = tw_float_type(r->e, 1), integer = tw_int_type(r->e, 1),
             vector = tw_float_type(r->e, 4);
    uint32_t set = tw_glsl_functions(r->e), half = tw_float_constant(r->e, 0.5F);
    uint32_t size = TW_OP(r->e, SpvOpCompositeExtract, integer, sizes, index);
    size = TW_OP(r->e, SpvOpConvertSToF, real, size);
    if (divisor)
        size = TW_OP(r->e, SpvOpFDiv, real, size, divisor);
    uint32_t place = TW_OP(r->e, SpvOpCompositeExtract, real, coordinate, index);
    place = TW_OP(r->e, SpvOpFMul, real, place, size);
    place = TW_OP(r->e, SpvOpFSub, real, place, half);
    place = reduction ? snap(r, place) : place;
    uint32_t before = TW_OP(r->e, SpvOpExtInst, real, set, FLOOR, place);
    uint32_t weight = TW_OP(r->e, SpvOpFSub, real, place, before);
    axis found = {.weight =
                      TW_OP(r->e, SpvOpCompositeConstruct, vector, weight, weight, weight, weight)};
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t offset = tw_float_constant(r->e, reduction ? 0.5F : 0.5F + (float)i);
        uint32_t texel =
            reduction && i ? TW_OP(r->e, SpvOpExtInst, real, set, CEIL, place) : before;
        uint32_t centre = TW_OP(r->e, SpvOpFAdd, real, texel, offset);
        found.centres[i] = TW_OP(r->e, SpvOpFDiv, real, centre, size);
    }
    return found;
}

static uint32_t mix_taps(rewriter *r, const tw_instruction *at, uint32_t coordinate,
                         const axis *axes, uint32_t count, VkSamplerReductionMode reduction) {
    if (!count--)
        return repeat_at(r, at, coordinate);
    uint32_t type = tw_spirv_definition(r->module, at->words[4])->type, taps[2],
             set = tw_glsl_functions(r->e);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t moved =
            TW_OP(r->e, SpvOpCompositeInsert, type, axes[count].centres[i], coordinate, count);
        taps[i] = mix_taps(r, at, moved, axes, count, reduction);
    }
    if (reduction)
        return TW_OP(r->e, SpvOpExtInst, at->type, set,
                     reduction == VK_SAMPLER_REDUCTION_MODE_MIN ? FMIN : FMAX, taps[0], taps[1]);
    return TW_OP(r->e, SpvOpExtInst, at->type, set, FMIX, taps[0], taps[1], axes[count].weight);
}

// Each tap goes through the sampler, at a texel's centre, so wrapping and offsets stay its work.
static uint32_t interpolate(rewriter *r, const tw_instruction *at, bool projective,
                            VkSamplerReductionMode reduction) {
    const tw_spirv *module = r->module;
    const tw_instruction *sampled =
        tw_spirv_definition(module, tw_spirv_definition(module, at->words[3])->type);
    const tw_instruction *image_type = tw_spirv_definition(module, sampled->words[2]);
    uint32_t count = image_type->words[3] == SpvDim3D ? 3 : 2, coordinate = at->words[4];
    uint32_t size_type = tw_int_type(r->e, count + image_type->words[5]),
             real = tw_float_type(r->e, 1);
    uint32_t first_mip = tw_word_constant(r->e, tw_int_type(r->e, 1), 0);
    uint32_t image = TW_OP(r->e, SpvOpImage, image_type->result, at->words[3]);
    uint32_t sizes = TW_OP(r->e, SpvOpImageQuerySizeLod, size_type, image, first_mip);
    uint32_t divisor = projective ? TW_OP(r->e, SpvOpCompositeExtract, real, coordinate, count) : 0;
    tw_need_capability(r->e, SpvCapabilityImageQuery);
    axis axes[3];
    for (uint32_t i = 0; i < count; i++)
        axes[i] = find_axis(r, coordinate, sizes, i, divisor, reduction);
    return mix_taps(r, at, coordinate, axes, count, reduction);
}

// ---- The walk ----

static bool is_projective(SpvOp opcode) {
    return opcode == SpvOpImageSampleProjImplicitLod || opcode == SpvOpImageSampleProjExplicitLod;
}

static bool is_sample(SpvOp opcode) {
    return opcode == SpvOpImageSampleImplicitLod || opcode == SpvOpImageSampleExplicitLod ||
           is_projective(opcode);
}

static bool gives_texels(SpvOp opcode) {
    return is_sample(opcode) || opcode == SpvOpImageFetch || opcode == SpvOpImageGather ||
           opcode == SpvOpImageRead;
}

static void rewrite_read(rewriter *r, const tw_instruction *at, const tw_texel_rules *rules) {
    uint32_t value = rules->interpolates && is_sample(at->opcode)
                         ? interpolate(r, at, is_projective(at->opcode), rules->interpolates - 1)
                     : rules->resolved_samples > 1 ? tw_emit_resolve(r->e, at, rules)
                                                   : repeat_at(r, at, at->words[4]);
    uint32_t first = 0, step = at->opcode != SpvOpImageGather;
    if (!step)
        tw_spirv_evaluate(r->module, at->words[5], &first);
    value = clamp(r, value, at->type, rules->read, first, step);
    value = drop_channels(r, value, at->type, rules->channels, first, step);
    tw_emit_words(r->e, &r->e->code, TW_WORDS(SpvOpCopyObject, at->type, at->result, value));
}

static void rewrite(rewriter *r, const tw_instruction *at) {
    const tw_texel_rules *read = gives_texels(at->opcode) ? r->rules[at->words[3]] : NULL;
    if (read &&
        (read->read || read->channels || read->interpolates || read->resolved_samples > 1)) {
        rewrite_read(r, at, read);
    } else if (at->opcode == SpvOpImageWrite && r->rules[at->words[1]]) {
        uint32_t texel = clamp(r, at->words[3], tw_spirv_definition(r->module, at->words[3])->type,
                               r->rules[at->words[1]]->written, 0, 1);
        tw_words_append(r->e->arena, &r->e->code, at->words, at->count)[3] = texel;
    } else {
        tw_words_append(r->e->arena, &r->e->code, at->words, at->count);
    }
}

// Gives whether `to` changed. Where rules meet that differ, none are left.
static bool pass_on(rewriter *r, uint32_t from, uint32_t to) {
    const tw_texel_rules *given = r->rules[from], *before = r->rules[to];
    if (given)
        r->rules[to] = !before ? given : memcmp(given, before, sizeof *given) ? &no_rules : before;
    return r->rules[to] != before;
}

static void follow_images(rewriter *r) {
    const tw_spirv *module = r->module;
    const tw_instruction *all = module->instructions.items;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
            const tw_instruction *at = &all[i];
            if (at->opcode == SpvOpLoad || at->opcode == SpvOpImage ||
                at->opcode == SpvOpCopyObject)
                changed |= pass_on(r, at->words[3], at->result);
            if (at->opcode != SpvOpFunctionCall)
                continue;
            const tw_instruction *next = tw_spirv_definition(module, at->words[3]) + 1;
            for (uint32_t word = 4; word < at->count; next++)
                if (next->opcode == SpvOpFunctionParameter)
                    changed |= pass_on(r, at->words[word++], next->result);
        }
    }
}

tw_words tw_apply_texel_rules(tw_arena *arena, const tw_spirv *module, tw_indices globals,
                              const tw_edit *edits, uint32_t edit_count) {
    tw_emitter e = tw_start_emitter(arena, module);
    rewriter r = {&e, module, TW_NEW(arena, const tw_texel_rules *, module->bound)};
    for (uint32_t i = 0; i < module->globals.count; i++)
        r.rules[module->globals.items[i]] = &no_rules;
    TW_LIST(const tw_edit *) outputs = {0};
    for (const tw_edit *edit = edits; edit < edits + edit_count; edit++) {
        const tw_instruction *variable = tw_spirv_definition(module, globals.items[edit->ordinal]);
        if (!variable || !tw_has_texel_rules(edit->rules))
            continue;
        if (variable->words[3] == SpvStorageClassOutput)
            *TW_PUSH(arena, &outputs) = edit;
        else
            r.rules[variable->result] = &edit->rules;
    }
    follow_images(&r);

    uint32_t entry = 0, function = 0;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        entry = at->opcode == SpvOpEntryPoint ? at->words[2] : entry;
        function = at->opcode == SpvOpFunction ? at->result : function;
        for (uint32_t n = 0; at->opcode == SpvOpReturn && function == entry && n < outputs.count;
             n++)
            clamp_output(&r, tw_spirv_definition(module, globals.items[outputs.items[n]->ordinal]),
                         outputs.items[n]);
        if (i >= module->first_function)
            rewrite(&r, at);
    }
    return tw_emitted_module(&e);
}
