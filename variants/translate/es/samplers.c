#include "variants/translate/es/es.h"

typedef struct pair {
    const tw_instruction *image, *sampler; // variables; no sampler where texels are only fetched
    uint32_t element;  // of an array of samplers that is indexed by a constant; else TW_NONE
    uint32_t span;     // how many samplers each image is paired with
    uint32_t type;     // the sampled image's
    uint32_t variable; // the combined one
} pair;

typedef struct combiner {
    tw_editor edit;
    const tw_spirv *module;
    TW_LIST(pair) pairs;
} combiner;

static bool is_separate(const tw_spirv *module, const tw_instruction *variable) {
    if (!variable || variable->words[3] != SpvStorageClassUniformConstant)
        return false;
    const tw_instruction *type = tw_held_type(module, variable);
    return type->opcode == SpvOpTypeSampler ||
           (type->opcode == SpvOpTypeImage && type->words[7] == 1);
}

static const char *name_pair(const combiner *combine, const pair *wanted) {
    tw_text name = {combine->edit.arena};
    tw_append(&name, "%s_%s", tw_given_name(combine->module, wanted->image->result, TW_NONE),
              wanted->sampler ? tw_given_name(combine->module, wanted->sampler->result, TW_NONE)
                              : "texels");
    if (wanted->element != TW_NONE)
        tw_append(&name, "_%u", wanted->element);
    for (uint32_t i = 0; i < combine->pairs.count; i++) {
        const pair *other = &combine->pairs.items[i];
        if (other->image == wanted->image && other->sampler == wanted->sampler &&
            other->element == wanted->element)
            tw_append(&name, "_2"); // one of the two compares
    }
    return name.data;
}

static bool is_array(const combiner *combine, const pair *both) {
    return both->span > 1 ||
           tw_spirv_pointee(combine->module, both->image)->opcode == SpvOpTypeArray;
}

static pair declare_pair(combiner *combine, pair wanted) {
    tw_editor *edit = &combine->edit;
    uint32_t type = wanted.type, image = wanted.image->result;
    if (is_array(combine, &wanted))
        type = TW_TYPE(
            edit, SpvOpTypeArray, type,
            tw_uint_constant(edit, tw_held_count(combine->module, wanted.image) * wanted.span));
    wanted.variable =
        tw_add_variable(edit, type, SpvStorageClassUniformConstant, name_pair(combine, &wanted));
    TW_DECORATE(edit, wanted.variable, SpvDecorationDescriptorSet,
                tw_decoration_or(combine->module, image, SpvDecorationDescriptorSet, 0));
    TW_DECORATE(edit, wanted.variable, SpvDecorationBinding,
                tw_decoration_or(combine->module, image, SpvDecorationBinding, 0));
    return *TW_PUSH(edit->arena, &combine->pairs) = wanted;
}

// An image's own type says that it compares if any of its samplers does.
static uint32_t image_type(combiner *combine, const tw_instruction *image, bool compares) {
    const uint32_t *own = tw_held_type(combine->module, image)->words;
    return TW_TYPE(&combine->edit, SpvOpTypeImage, own[2], own[3], compares, own[5], own[6], own[7],
                   own[8]);
}

static bool is_compared(const tw_spirv *module, const tw_instruction *sampled) {
    TW_EACH_INSTRUCTION (at, module) {
        bool compares = at->opcode == SpvOpImageSampleDrefImplicitLod ||
                        at->opcode == SpvOpImageSampleDrefExplicitLod ||
                        at->opcode == SpvOpImageSampleProjDrefImplicitLod ||
                        at->opcode == SpvOpImageSampleProjDrefExplicitLod ||
                        at->opcode == SpvOpImageDrefGather;
        for (const tw_instruction *from = compares ? tw_spirv_definition(module, at->words[3])
                                                   : NULL;
             from; from = tw_derived_from(module, from))
            if (from == sampled)
                return true;
    }
    return false;
}

static pair pair_for_sampling(combiner *combine, const tw_instruction *at) {
    const tw_spirv *module = combine->module;
    pair wanted = {tw_root_variable(module, at->words[3]), tw_root_variable(module, at->words[4]),
                   TW_NONE, 1};
    wanted.type = TW_TYPE(&combine->edit, SpvOpTypeSampledImage,
                          image_type(combine, wanted.image, is_compared(module, at)));
    const tw_instruction *index = tw_spirv_definition(module, tw_first_index(module, at->words[4]));
    if (index && index->opcode == SpvOpConstant)
        wanted.element = index->words[3];
    else if (index)
        wanted.span = tw_held_count(module, wanted.sampler);
    for (uint32_t i = 0; i < combine->pairs.count; i++) {
        const pair *known = &combine->pairs.items[i];
        if (known->image == wanted.image && known->sampler == wanted.sampler &&
            known->element == wanted.element && known->type == wanted.type)
            return *known;
    }
    return declare_pair(combine, wanted);
}

// Any sampler will do that does not compare.
static pair pair_for_fetching(combiner *combine, const tw_instruction *image) {
    uint32_t type =
        TW_TYPE(&combine->edit, SpvOpTypeSampledImage, image_type(combine, image, false));
    for (uint32_t i = 0; i < combine->pairs.count; i++)
        if (combine->pairs.items[i].image == image && combine->pairs.items[i].type == type)
            return combine->pairs.items[i];
    return declare_pair(combine, (pair){image, NULL, TW_NONE, 1, type});
}

static uint32_t as_uint(tw_editor *edit, uint32_t value) {
    return TW_VALUE(edit, SpvOpBitcast, tw_uint_type(edit), value);
}

// `sampler` is 0 for a fetch.
static uint32_t load_pair(combiner *combine, pair both, uint32_t image, uint32_t sampler) {
    tw_editor *edit = &combine->edit;
    const tw_spirv *module = combine->module;
    if (!is_array(combine, &both))
        return TW_VALUE(edit, SpvOpLoad, both.type, both.variable);
    uint32_t index = tw_first_index(module, image), type = tw_uint_type(edit);
    if (both.span > 1) {
        uint32_t within = sampler ? tw_first_index(module, sampler) : tw_uint_constant(edit, 0);
        if (index) {
            uint32_t first = TW_VALUE(edit, SpvOpIMul, type, as_uint(edit, index),
                                      tw_uint_constant(edit, both.span));
            within = TW_VALUE(edit, SpvOpIAdd, type, first, as_uint(edit, within));
        }
        index = within;
    }
    uint32_t pointer =
        TW_VALUE(edit, SpvOpAccessChain,
                 TW_TYPE(edit, SpvOpTypePointer, SpvStorageClassUniformConstant, both.type),
                 both.variable, index);
    if (tw_is_non_uniform(module, image) || (sampler && tw_is_non_uniform(module, sampler)))
        TW_DECORATE(edit, pointer, SpvDecorationNonUniform);
    return TW_VALUE(edit, SpvOpLoad, both.type, pointer);
}

// Whether this is a separate image or sampler, or a pointer to one.
static bool is_half_of_pair(const tw_spirv *module, const tw_instruction *at) {
    while (at && at->opcode != SpvOpVariable && at->opcode != SpvOpSampledImage)
        at = tw_derived_from(module, at);
    return at && at->opcode == SpvOpVariable && is_separate(module, at);
}

static bool takes_bare_image(const tw_instruction *at) {
    return at->opcode == SpvOpImageFetch ||
           (at->opcode >= SpvOpImageQuerySizeLod && at->opcode <= SpvOpImageQuerySamples);
}

void tw_combine_samplers(tw_translator *translate) {
    const tw_spirv *module = &translate->module;
    combiner combine = {tw_begin_edits(translate->arena, &translate->module), module};
    tw_editor *edit = &combine.edit;
    TW_EACH_INSTRUCTION (at, module) {
        if (is_half_of_pair(module, at))
            tw_remove(edit, at);
        if (at->opcode != SpvOpSampledImage)
            continue;
        if (!is_separate(module, tw_root_variable(module, at->words[3])) ||
            !is_separate(module, tw_root_variable(module, at->words[4]))) {
            tw_refuse(translate, "declare combined samplers",
                      "OpenGL ES has no separate samplers, and one is chosen at run time");
            return;
        }
        tw_replace(edit, at);
        pair both = pair_for_sampling(&combine, at);
        TW_EMIT(edit, SpvOpCopyObject, both.type, at->result,
                load_pair(&combine, both, at->words[3], at->words[4]));
    }
    TW_EACH_INSTRUCTION (at, module) {
        if (!takes_bare_image(at) ||
            !is_half_of_pair(module, tw_spirv_definition(module, at->words[3])))
            continue;
        tw_replace(edit, at);
        pair both = pair_for_fetching(&combine, tw_root_variable(module, at->words[3]));
        uint32_t image = TW_VALUE(edit, SpvOpImage, image_type(&combine, both.image, false),
                                  load_pair(&combine, both, at->words[3], 0));
        tw_put_copy(edit, at)[3] = image;
    }
    tw_end_edits(edit);
}
