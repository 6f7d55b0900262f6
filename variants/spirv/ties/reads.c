#include "variants/spirv/ties/reads.h"

#include "graph/texel.h"

#include <GLSL.std.450.h>

void tw_declare_read(tw_emitter *e, tw_tie *tie) {
    const tw_binding *binding = tie->binding;
    const bool is_input = binding->kind == TW_BINDING_INPUT;
    tie->new_type = tie->new_image = tw_emit_declaration(
        e, 1,
        TW_WORDS(SpvOpTypeImage, 0, tie->image->words[TW_IMAGE_SCALAR],
                 is_input ? SpvDimSubpassData : SpvDim2D, 0,
                 !is_input && binding->view_type == VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                 binding->samples > 1, is_input ? 2 : 1, SpvImageFormatUnknown));
    if (!is_input) {
        tie->new_type =
            tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeSampledImage, 0, tie->new_image));
        return;
    }
    tw_need_capability(e, SpvCapabilityInputAttachment);
    tw_emit_words(e, &e->annotations,
                  TW_WORDS(SpvOpDecorate, tie->variable->result, SpvDecorationInputAttachmentIndex,
                           binding->input_index));
}

// It is declared with `type` if the module lacks it.
static uint32_t load_builtin(tw_emitter *e, SpvBuiltIn builtin, uint32_t type) {
    const tw_instruction *known = tw_spirv_builtin(e->module, builtin);
    uint32_t id = known ? known->result : 0;
    for (const uint32_t *at = e->annotations.items;
         at && at < e->annotations.items + e->annotations.count; at += *at >> 16)
        id = at[2] == SpvDecorationBuiltIn && at[3] == builtin ? at[1] : id;
    if (!id) {
        const uint32_t pointer = tw_pointer_type(e, SpvStorageClassInput, type);
        id = *TW_PUSH(e->arena, &e->interface) = e->bound++;
        tw_emit_words(e, &e->declarations,
                      TW_WORDS(SpvOpVariable, pointer, id, SpvStorageClassInput));
        tw_emit_words(e, &e->annotations,
                      TW_WORDS(SpvOpDecorate, id, SpvDecorationBuiltIn, builtin));
        if (builtin == SpvBuiltInSampleId || builtin == SpvBuiltInViewIndex)
            tw_emit_words(e, &e->annotations, TW_WORDS(SpvOpDecorate, id, SpvDecorationFlat));
    }
    const uint32_t own = known ? tw_spirv_pointee(e->module, known)->result : type;
    const uint32_t value = TW_OP(e, SpvOpLoad, own, id);
    return own == type ? value : TW_OP(e, SpvOpBitcast, type, value);
}

// The one that the shader names, or else the invocation's.
static uint32_t sample_of(tw_emitter *e, const tw_binding *binding, const tw_instruction *at) {
    if (binding->rules.resolved_samples) // texel rules turn the read into a resolve
        return tw_word_constant(e, tw_int_type(e, 1), 0);
    if (at->count > 6 && at->words[5] == SpvImageOperandsSampleMask)
        return at->words[6];
    tw_need_capability(e, SpvCapabilitySampleRateShading);
    return load_builtin(e, SpvBuiltInSampleId, tw_int_type(e, 1));
}

static uint32_t own_pixel(tw_emitter *e, const tw_ties *ties, const tw_tie *tie, uint32_t image) {
    const tw_binding *binding = tie->binding;
    const bool has_layers = binding->view_type == VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    const uint32_t one = tw_int_type(e, 1), pair = tw_int_type(e, 2);
    const uint32_t zero = tw_word_constant(e, one, 0);
    uint32_t pixel = load_builtin(e, SpvBuiltInFragCoord, tw_float_type(e, 4)), layer = zero;
    pixel = TW_OP(e, SpvOpVectorShuffle, tw_float_type(e, 2), pixel, pixel, 0, 1);
    pixel = TW_OP(e, SpvOpConvertFToS, pair, pixel);
    if (has_layers && ties->views > 1) {
        tw_need_capability(e, SpvCapabilityMultiView);
        layer = load_builtin(e, SpvBuiltInViewIndex, one);
    }
    if (binding->may_be_texel) {
        const uint32_t type = tw_int_type(e, 2 + has_layers), unit = tw_word_constant(e, one, 1);
        const uint32_t units =
            tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantComposite, pair, 0, unit, unit));
        uint32_t last = binding->samples > 1 ? TW_OP(e, SpvOpImageQuerySize, type, image)
                                             : TW_OP(e, SpvOpImageQuerySizeLod, type, image, zero);
        tw_need_capability(e, SpvCapabilityImageQuery);
        last = TW_OP(e, SpvOpVectorShuffle, pair, last, last, 0, 1);
        last = TW_OP(e, SpvOpISub, pair, last, units);
        pixel = TW_OP(e, SpvOpExtInst, pair, tw_glsl_functions(e), GLSLstd450SMin, pixel, last);
    }
    return has_layers ? TW_OP(e, SpvOpCompositeConstruct, tw_int_type(e, 3), pixel, layer) : pixel;
}

// Channels past `channels` are what Vulkan gives for those that a format lacks.
static uint32_t constant_texel(tw_emitter *e, const tw_tie *tie, uint32_t channels) {
    const tw_binding *binding = tie->binding;
    const uint32_t scalar = tie->image->words[TW_IMAGE_SCALAR];
    uint32_t words[3 + 4] = {SpvOpConstantComposite, tw_vector_type(e, scalar, 4)};
    for (uint32_t i = 0; i < 4; i++) {
        const double value =
            i < channels ? tw_round_to_format(binding->format, i, binding->constant.channels[i])
                         : i == 3;
        words[3 + i] = tw_is_integer(e->module, scalar)
                           ? tw_word_constant(e, scalar, (uint32_t)(int64_t)value)
                           : tw_float_constant(e, (float)value);
    }
    return tw_emit_declaration(e, 2, words, TW_COUNT(words));
}

static uint32_t load_texel(tw_emitter *e, const tw_ties *ties, const tw_tie *tie,
                           const tw_instruction *at, uint32_t type) {
    const uint32_t sample = tie->binding->samples > 1 ? sample_of(e, tie->binding, at) : 0;
    const uint32_t zero = tw_word_constant(e, tw_int_type(e, 1), 0);
    uint32_t image = TW_OP(e, SpvOpLoad, tie->new_type, tie->variable->result);
    if (tie->binding->kind == TW_BINDING_INPUT) {
        const uint32_t here = tw_emit_declaration(
            e, 2, TW_WORDS(SpvOpConstantComposite, tw_int_type(e, 2), 0, zero, zero));
        return sample
                   ? TW_OP(e, SpvOpImageRead, type, image, here, SpvImageOperandsSampleMask, sample)
                   : TW_OP(e, SpvOpImageRead, type, image, here);
    }
    image = TW_OP(e, SpvOpImage, tie->new_image, image);
    const uint32_t pixel = own_pixel(e, ties, tie, image);
    return TW_OP(e, SpvOpImageFetch, type, image, pixel,
                 sample ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask,
                 sample ? sample : zero);
}

void tw_emit_read(tw_emitter *e, const tw_ties *ties, const tw_tie *tie, const tw_instruction *at) {
    const tw_binding *binding = tie->binding;
    const uint32_t type = tw_vector_type(e, tie->image->words[TW_IMAGE_SCALAR], 4);
    const uint32_t channels = binding->rules.channels     ? binding->rules.channels
                              : binding->format->channels ? binding->format->channels
                                                          : 1;
    uint32_t texel = binding->kind == TW_BINDING_CONSTANT ? constant_texel(e, tie, channels)
                                                          : load_texel(e, ties, tie, at, type);
    // Drivers differ in what follows a depth value.
    if (binding->format->depth_bits) {
        const uint32_t rest = constant_texel(e, tie, 0);
        texel = TW_OP(e, SpvOpVectorShuffle, type, texel, rest, 0, 5, 6, 7);
    }
    const uint32_t rows = tw_rows_of(e->module, at->result);
    const uint32_t shuffle[] = {SpvOpVectorShuffle, at->type, at->result, texel, texel, 0, 1, 2, 3};
    if (rows == 1)
        tw_emit_words(e, &e->code, TW_WORDS(SpvOpCompositeExtract, at->type, at->result, texel, 0));
    else
        tw_emit_words(e, &e->code, shuffle, 5 + rows);
}
