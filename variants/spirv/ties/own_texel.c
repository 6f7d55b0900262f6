#include "variants/spirv/ties/own_texel.h"

#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/ties/tie.h"

#include <string.h>

#define MOST_STEPS 64

// A component of one of the stage's inputs, perhaps cut to a whole number.
typedef struct input_part {
    uint32_t variable, component; // `variable` is 0 if it is anything else
    bool is_cut;
    bool is_whole; // it has been made a float again
} input_part;

// The operand that a component comes from, with the component's place in that; or 0.
static uint32_t step_back(const tw_spirv *module, const tw_instruction *at, input_part *part) {
    uint32_t i = 3;
    switch (at->opcode) {
    case SpvOpVectorShuffle:
        part->component = at->words[5 + part->component];
        // fall through
    case SpvOpCompositeConstruct:
        for (; i + 1 < (at->opcode == SpvOpVectorShuffle ? 5 : at->count) &&
               part->component >= tw_rows_of(module, at->words[i]);
             i++)
            part->component -= tw_rows_of(module, at->words[i]);
        return at->words[i];
    case SpvOpCompositeExtract:
        part->component = at->words[4];
        return tw_rows_of(module, at->words[3]) > 1 ? at->words[3] : 0;
    case SpvOpAccessChain:
        return at->count == 5 &&
                       tw_spirv_definition(module, at->words[4])->opcode == SpvOpConstant &&
                       tw_spirv_evaluate(module, at->words[4], &part->component)
                   ? at->words[3]
                   : 0;
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        part->is_cut = true;
        return tw_is_integer(module, at->type) ? at->words[3] : 0;
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        part->is_whole = true;
        return at->words[3];
    case SpvOpBitcast:
        return tw_is_integer(module, at->type) &&
                       tw_is_integer(module, tw_spirv_definition(module, at->words[3])->type)
                   ? at->words[3]
                   : 0;
    default:
        return at->opcode == SpvOpLoad || at->opcode == SpvOpCopyObject ? at->words[3] : 0;
    }
}

static input_part trace(const tw_spirv *module, uint32_t id, uint32_t component) {
    input_part part = {.component = component};
    for (int step = 0; id && step < MOST_STEPS; step++) {
        const tw_instruction *at = tw_spirv_definition(module, id);
        if (at->opcode == SpvOpVariable) {
            part.variable = at->words[3] == SpvStorageClassInput ? id : 0;
            break;
        }
        id = at->opcode == SpvOpAccessChain || part.component < tw_rows_of(module, id)
                 ? step_back(module, at, &part)
                 : 0;
    }
    return part;
}

// The input whose first two components the coordinate's are, or 0.
static uint32_t source_of(const tw_spirv *module, uint32_t coordinate, bool is_cut) {
    const input_part x = trace(module, coordinate, 0), y = trace(module, coordinate, 1);
    if (!x.variable || x.variable != y.variable || x.component != 0 || y.component != 1 ||
        x.is_cut != is_cut || y.is_cut != is_cut || x.is_whole || y.is_whole)
        return 0;
    const uint32_t *builtin = tw_spirv_decoration(module, x.variable, SpvDecorationBuiltIn);
    if (is_cut)
        return builtin && *builtin == SpvBuiltInFragCoord ? x.variable : 0;
    const tw_instruction *type = tw_spirv_pointee(module, tw_spirv_definition(module, x.variable));
    return !builtin && type->opcode == SpvOpTypeVector &&
                   !tw_spirv_decoration(module, x.variable, SpvDecorationFlat)
               ? x.variable
               : 0;
}

static bool is_own_layer(const tw_spirv *module, uint32_t coordinate) {
    const tw_instruction *view = tw_spirv_builtin(module, SpvBuiltInViewIndex);
    return view && trace(module, coordinate, 2).variable == view->result;
}

static bool is_own_invocation(const tw_spirv *module, uint32_t coordinate) {
    const tw_instruction *id = tw_spirv_builtin(module, SpvBuiltInGlobalInvocationId);
    bool is_own = id && tw_rows_of(module, coordinate) == 2;
    for (uint32_t axis = 0; is_own && axis < 2; axis++) {
        const input_part part = trace(module, coordinate, axis);
        is_own = part.variable == id->result && part.component == axis;
    }
    return is_own;
}

static bool is_zero(const tw_instruction *at) {
    return at->opcode == SpvOpConstantNull || (at->opcode == SpvOpConstant && !at->words[3]);
}

static tw_pixel_verdict judge_opcode(SpvOp opcode) {
    switch (opcode) {
    case SpvOpImageFetch:
        return TW_PIXEL_FETCHED;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
        return TW_PIXEL_BY_UV;
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
        return TW_PIXEL_ELSEWHERE;
    case SpvOpImageGather:
    case SpvOpImageDrefGather:
        return TW_PIXEL_GATHERED;
    default:
        return opcode > SpvOpImageSampleExplicitLod && opcode < SpvOpImageFetch ? TW_PIXEL_COMPARED
               : opcode >= SpvOpImageQueryFormat && opcode <= SpvOpImageQuerySamples
                   ? TW_PIXEL_QUERIED
                   : TW_PIXEL_UNFOLLOWED;
    }
}

// The view has one mip, so a sampler gives the same at any level of detail.
tw_pixel_verdict tw_judge_texel(const tw_spirv *module, const tw_instruction *at, bool has_layers,
                                uint32_t *varying) {
    const tw_pixel_verdict verdict = judge_opcode(at->opcode);
    const bool fetches = verdict == TW_PIXEL_FETCHED;
    if (!fetches && verdict != TW_PIXEL_BY_UV)
        return verdict;
    const uint32_t operands = at->count > 5 ? at->words[5] : 0, coordinate = at->words[4];
    if (operands & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        return TW_PIXEL_OFFSET;
    const uint32_t harmless =
        SpvImageOperandsLodMask | (fetches ? SpvImageOperandsSampleMask
                                           : SpvImageOperandsBiasMask | SpvImageOperandsGradMask);
    if (operands & ~harmless)
        return TW_PIXEL_UNFOLLOWED;
    const uint32_t source = source_of(module, coordinate, fetches);
    if (!source || (has_layers && !is_own_layer(module, coordinate)) ||
        (fetches && operands & SpvImageOperandsLodMask &&
         !is_zero(tw_spirv_definition(module, at->words[6]))))
        return TW_PIXEL_ELSEWHERE;
    *varying = fetches ? *varying : source;
    return verdict;
}

bool tw_is_invocations_texel(const tw_spirv *module, const tw_instruction *at) {
    switch (at->opcode) {
    case SpvOpImageWrite:
        return at->count == 4 && is_own_invocation(module, at->words[2]);
    case SpvOpImageRead:
        return at->count == 5 && is_own_invocation(module, at->words[4]);
    case SpvOpImageFetch:
        return (at->count == 5 || (at->words[5] == SpvImageOperandsLodMask &&
                                   is_zero(tw_spirv_definition(module, at->words[6])))) &&
               is_own_invocation(module, at->words[4]);
    default:
        return false;
    }
}

// ---- A whole module

typedef struct surveyor {
    tw_arena *arena;
    const tw_spirv *module; // flattened
    tw_global **behind;     // by id: the image that it is, or is loaded from
    uint32_t *places;       // by id: an input's place in the list of globals
    const tw_instruction *line;
} surveyor;

static void judge_use(surveyor *s, tw_global *image, const tw_instruction *at) {
    uint32_t varying = 0;
    tw_pixel_verdict verdict = tw_judge_texel(
        s->module, at, image->descriptor.view_type != VK_IMAGE_VIEW_TYPE_2D, &varying);
    if (verdict == TW_PIXEL_BY_UV) {
        if (image->pixel.verdict == verdict && image->pixel_varying != s->places[varying])
            verdict = TW_PIXEL_ELSEWHERE;
        image->pixel_varying = s->places[varying];
    }
    if (verdict <= image->pixel.verdict)
        return;
    image->pixel = (tw_pixel_use){verdict};
    if (!s->line)
        return;
    const char *file = (const char *)&tw_spirv_definition(s->module, s->line->words[1])->words[2];
    image->pixel =
        (tw_pixel_use){verdict, tw_copy(s->arena, file, strlen(file)), s->line->words[2]};
}

static void survey(surveyor *s, const tw_instruction *at) {
    if (at->opcode == SpvOpLine)
        s->line = at;
    for (uint32_t k = 1; k < at->count; k++) {
        tw_global *image = at->is_id[k] ? s->behind[at->words[k]] : NULL;
        if (!image || at->words[k] == at->result)
            continue;
        if (at->opcode == SpvOpLoad || at->opcode == SpvOpImage || at->opcode == SpvOpCopyObject)
            s->behind[at->result] = image;
        else if (k == 3)
            judge_use(s, image, at);
        else
            image->pixel.verdict = TW_PIXEL_UNFOLLOWED;
    }
}

static bool is_candidate(const tw_global *global, uint32_t set) {
    return global->kind == TW_GLOBAL_DESCRIPTOR && global->descriptor.set == set &&
           global->descriptor.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER &&
           global->access & TW_ACCESS_USED && strncmp(global->descriptor.name, "tw_read_", 8) != 0;
}

void tw_find_pixel_uses(tw_arena *arena, const tw_spirv *module, uint32_t set,
                        tw_reflection *reflection) {
    bool has_candidate = false;
    TW_EACH (const tw_global, global, reflection->globals)
        has_candidate |= is_candidate(global, set);
    if (!has_candidate)
        return;
    tw_words words;
    tw_spirv flat;
    const bool is_flat =
        !tw_optimise(arena, module, (tw_optimise_options){TW_FLATTEN, true, true}, &words) &&
        tw_spirv_parse(arena, words, &flat);
    const uint32_t bound = module->bound + (is_flat ? flat.bound : 0);
    surveyor s = {arena, &flat, TW_NEW(arena, tw_global *, bound), TW_NEW(arena, uint32_t, bound)};
    TW_EACH (tw_global, global, reflection->globals) {
        if (global->kind == TW_GLOBAL_INPUT)
            s.places[module->globals.items[global->ordinal]] =
                (uint32_t)(global - reflection->globals.items);
        if (!is_candidate(global, set))
            continue;
        s.behind[module->globals.items[global->ordinal]] = global;
        global->pixel.verdict = is_flat ? TW_PIXEL_UNUSED : TW_PIXEL_UNFOLLOWED;
    }
    for (uint32_t i = is_flat ? flat.first_function : 0; is_flat && i < flat.instructions.count;
         i++)
        survey(&s, &flat.instructions.items[i]);
}
