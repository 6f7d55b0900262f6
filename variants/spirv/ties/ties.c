#include "variants/spirv/ties/ties.h"

#include "variants/spirv/messages.h"
#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/reflection.h"
#include "variants/spirv/ties/kinds.h"
#include "variants/spirv/ties/own_texel.h"
#include "variants/spirv/ties/reads.h"

#include <string.h>

typedef struct tier {
    tw_emitter e;
    const tw_ties *ties;
    TW_LIST(tw_tie) list;
    tw_tie **behind; // by id: the tie that it is, points into or is loaded from
    bool *is_gone;   // by id
    tw_tied_module result;
} tier;

static void refuse(tier *t, const tw_tie *tie, const char *why, const char *hint) {
    if (t->result.failure)
        return;
    t->result.name = tie->name;
    t->result.failure = tw_fail(t->e.arena, (tw_location){0}, hint, TW_MESSAGE_CANNOT_BIND,
                                tie->name, tie->binding->identifier, why);
}

static const tw_binding *binding_of(const tw_spirv *module, const tw_ties *ties,
                                    const tw_instruction *variable, const char **name) {
    const uint32_t id = variable->result;
    const uint32_t *set = tw_spirv_decoration(module, id, SpvDecorationDescriptorSet);
    const uint32_t *number = tw_spirv_decoration(module, id, SpvDecorationBinding);
    const char *own = tw_spirv_name(module, id, TW_NONE);
    const char *block = tw_spirv_name(module, tw_spirv_pointee(module, variable)->result, TW_NONE);
    *name = *own ? own : block;
    if (set && *set == TW_TIED_SET && number && *number < ties->bindings.count)
        return &ties->bindings.items[*number];
    if (!set && variable->words[3] != SpvStorageClassPushConstant)
        return NULL;
    TW_EACH (const tw_binding, binding, ties->bindings)
        if (binding->binds &&
            (!strcmp(binding->binds, own) ||
             (!strcmp(binding->binds, block) && (!*own || tw_spirv_names_blocks(module))))) {
            *name = binding->binds;
            return binding;
        }
    return NULL;
}

static tier find_ties(tw_arena *arena, const tw_spirv *module, const tw_ties *ties) {
    tier t = {tw_start_emitter(arena, module), ties,
              .behind = TW_NEW(arena, tw_tie *, module->bound),
              .is_gone = TW_NEW(arena, bool, module->bound)};
    TW_EACH (const uint32_t, id, module->globals) {
        tw_tie tie = {.variable = tw_spirv_definition(module, *id)};
        if (!(tie.binding = binding_of(module, ties, tie.variable, &tie.name)))
            continue;
        tie.image = tie.type = tw_spirv_pointee(module, tie.variable);
        if (tie.type->opcode == SpvOpTypeSampledImage)
            tie.image = tw_spirv_definition(module, tie.type->words[2]);
        tie.image = tie.image->opcode == SpvOpTypeImage ? tie.image : NULL;
        *TW_PUSH(arena, &t.list) = tie;
    }
    return t;
}

// ---- Declarations

static bool is_basic(SpvImageFormat format) {
    return (format >= SpvImageFormatRgba32f && format <= SpvImageFormatRgba8Snorm) ||
           (format >= SpvImageFormatRgba32i && format <= SpvImageFormatR32i) ||
           (format >= SpvImageFormatRgba32ui && format <= SpvImageFormatR32ui);
}

static void declare_storage_image(tw_emitter *e, tw_tie *tie) {
    const tw_binding *binding = tie->binding;
    const SpvImageFormat format = tw_image_format_named(binding->format->qualifier);
    uint32_t words[TW_IMAGE_WORDS] = {SpvOpTypeImage};
    memcpy(words + 1, tie->image->words + 1, sizeof words - sizeof *words);
    words[TW_IMAGE_FORMAT] = format;
    tie->new_type = tie->new_image = tw_emit_declaration(e, 1, words, TW_IMAGE_WORDS);
    if (format && !is_basic(format))
        tw_need_capability(e, SpvCapabilityStorageImageExtendedFormats);
    if (!format && binding->readable)
        tw_need_capability(e, SpvCapabilityStorageImageReadWithoutFormat);
    if (!format && binding->writable)
        tw_need_capability(e, SpvCapabilityStorageImageWriteWithoutFormat);
}

static void decorate(tw_emitter *e, const tw_tie *tie, SpvDecoration decoration) {
    if (!tw_spirv_decoration(e->module, tie->variable->result, decoration))
        tw_emit_words(e, &e->annotations,
                      TW_WORDS(SpvOpDecorate, tie->variable->result, decoration));
}

static void declare(tier *t, tw_tie *tie) {
    tw_emitter *e = &t->e;
    const tw_binding *binding = tie->binding;
    const uint32_t id = tie->variable->result;
    const char *mismatch = tw_find_mismatch(e->arena, e->module, tie);
    t->behind[id] = tie;
    *TW_PUSH(e->arena, &t->result.variables) = id;
    if (mismatch) {
        refuse(t, tie, mismatch, NULL);
        return;
    }
    tw_emit_words(e, &e->annotations,
                  TW_WORDS(SpvOpDecorate, id, SpvDecorationDescriptorSet, t->ties->set));
    tw_emit_words(e, &e->annotations,
                  TW_WORDS(SpvOpDecorate, id, SpvDecorationBinding,
                           (uint32_t)(binding - t->ties->bindings.items)));
    if (tw_is_read(binding))
        tw_declare_read(e, tie);
    else if (binding->kind == TW_BINDING_STORAGE_IMAGE)
        declare_storage_image(e, tie);
    else if (binding->kind == TW_BINDING_SAMPLED && tie->type == tie->image)
        tie->new_type = tw_emit_declaration(
            e, 1, TW_WORDS(SpvOpTypeSampledImage, 0, tie->new_image = tie->image->result));
    if (!binding->writable &&
        (binding->kind == TW_BINDING_STORAGE_IMAGE || binding->kind == TW_BINDING_STORAGE_BUFFER))
        decorate(e, tie, SpvDecorationNonWritable);
    if (!binding->readable && binding->kind == TW_BINDING_STORAGE_IMAGE)
        decorate(e, tie, SpvDecorationNonReadable);
    if (!tie->new_type || tie->new_type == tie->type->result) {
        tie->new_type = tw_is_read(binding) ? tie->new_type : 0;
        return;
    }
    const uint32_t pointer = tw_pointer_type(e, SpvStorageClassUniformConstant, tie->new_type);
    e->dropped[e->module->definitions[id]] = true;
    tw_emit_words(e, &e->declarations,
                  TW_WORDS(SpvOpVariable, pointer, id, SpvStorageClassUniformConstant));
}

static bool has_own_storage_image(const tier *t) {
    const tw_spirv *module = t->e.module;
    TW_EACH (const uint32_t, id, module->globals) {
        const tw_instruction *type = tw_spirv_pointee(module, tw_spirv_definition(module, *id));
        while (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray)
            type = tw_spirv_definition(module, type->words[2]);
        if (!t->behind[*id] && type->opcode == SpvOpTypeImage && type->words[TW_IMAGE_SAMPLED] == 2)
            return true;
    }
    return false;
}

static void drop_what_is_replaced(tier *t) {
    const bool keeps_formats = has_own_storage_image(t);
    for (uint32_t i = 0; i < t->e.module->first_function; i++) {
        const tw_instruction *at = &t->e.module->instructions.items[i];
        if (tw_spirv_is_annotation(at->opcode))
            t->e.dropped[i] = t->is_gone[at->words[1]] ||
                              (at->opcode == SpvOpDecorate && t->behind[at->words[1]] &&
                               (at->words[2] == SpvDecorationDescriptorSet ||
                                at->words[2] == SpvDecorationBinding ||
                                at->words[2] == SpvDecorationInputAttachmentIndex));
        else if (at->opcode == SpvOpCapability && !keeps_formats)
            t->e.dropped[i] = at->words[1] == SpvCapabilityStorageImageReadWithoutFormat ||
                              at->words[1] == SpvCapabilityStorageImageWriteWithoutFormat;
    }
}

// ---- Code

static bool passes_on(SpvOp opcode) {
    return opcode == SpvOpImage || opcode == SpvOpSampledImage || opcode == SpvOpCopyObject ||
           opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain ||
           opcode == SpvOpImageTexelPointer;
}

static bool is_sampling(SpvOp opcode) {
    return opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageDrefGather &&
           opcode != SpvOpImageFetch;
}

static bool compares(SpvOp opcode) {
    return opcode == SpvOpImageSampleDrefImplicitLod || opcode == SpvOpImageSampleDrefExplicitLod ||
           opcode == SpvOpImageSampleProjDrefImplicitLod ||
           opcode == SpvOpImageSampleProjDrefExplicitLod || opcode == SpvOpImageDrefGather;
}

// The plan's barriers follow what the pass lists, so the code may do no more.
static void check_use(tier *t, const tw_tie *tie, const tw_instruction *at) {
    const tw_binding *binding = tie->binding;
    const SpvOp opcode = at->opcode;
    const bool is_atomic = tw_spirv_is_atomic(opcode);
    if (is_sampling(opcode) && compares(opcode) != binding->sampler.compare)
        refuse(t, tie,
               compares(opcode) ? "it is sampled with a comparison, and the use's sampler has none"
                                : "it is sampled without the comparison that the use's sampler has",
               "set the use's `sampler` as the shader expects it");
    else if (!binding->writable && (opcode == SpvOpStore || opcode == SpvOpImageWrite ||
                                    (is_atomic && opcode != SpvOpAtomicLoad)))
        refuse(t, tie, "it is written, and the pass only reads that",
               "list it under storage_write too");
    else if (!binding->readable &&
             ((opcode == SpvOpLoad && !tie->image) || opcode == SpvOpImageRead || is_atomic))
        refuse(t, tie, "it is read, and the pass only writes that",
               "list it under storage_read too");
    else if (opcode == SpvOpFunctionCall || opcode == SpvOpCopyMemory ||
             (tie->image && (opcode == SpvOpPhi || opcode == SpvOpSelect || opcode == SpvOpStore)))
        refuse(t, tie, "it is passed on or chosen in a way that cannot be followed", NULL);
}

// Where the compiler has made the `read`, the scan has proved more than can be seen from here.
static bool reads_own_texel(const tier *t, const tw_tie *tie, const tw_instruction *at) {
    uint32_t varying = 0;
    const tw_pixel_verdict verdict =
        tw_judge_texel(t->e.module, at, tie->image->words[TW_IMAGE_ARRAYED], &varying);
    if (tie->binding->was_sampled)
        return verdict <= TW_PIXEL_ELSEWHERE;
    return verdict == TW_PIXEL_FETCHED || (verdict == TW_PIXEL_BY_UV && t->ties->has_fullscreen_uv);
}

static void rewrite_read(tier *t, const tw_tie *tie, const tw_instruction *at) {
    const tw_ties *ties = t->ties;
    if (t->behind[at->result])
        t->is_gone[at->result] = true;
    else if (ties->stage != TW_FRAGMENT)
        refuse(t, tie, "`read` is the value at this pixel, and this stage has no pixel",
               "list it under `sample`");
    else if (at->opcode == SpvOpImageRead || reads_own_texel(t, tie, at))
        tw_emit_read(&t->e, ties, tie, at);
    else
        refuse(t, tie, "`read` gives this pixel alone, and the shader may ask for something else",
               "list it under `sample`");
}

// The use's sampler takes the place of the shader's own.
static void check_sampler(tier *t, tw_tie *tie, uint32_t sampler) {
    const tw_instruction *load = tw_spirv_definition(t->e.module, sampler);
    sampler = load->opcode == SpvOpLoad ? load->words[3] : sampler;
    if (tie->sampler && tie->sampler != sampler)
        refuse(t, tie, "it is sampled with two samplers, and a use has one", NULL);
    tie->sampler = sampler;
}

static void rewrite(tier *t, tw_tie *tie, const tw_instruction *at) {
    tw_emitter *e = &t->e;
    const uint32_t variable = tie->variable->result;
    if (passes_on(at->opcode) ||
        (at->opcode == SpvOpLoad && at->words[3] == variable && tie->image))
        t->behind[at->result] = tie;
    if (tw_is_read(tie->binding)) {
        rewrite_read(t, tie, at);
        return;
    }
    check_use(t, tie, at);
    const bool is_combined = tie->new_type && tie->new_type != tie->new_image;
    if (is_combined && at->opcode == SpvOpSampledImage) {
        check_sampler(t, tie, at->words[4]);
        tw_emit_words(e, &e->code, TW_WORDS(SpvOpLoad, tie->new_type, at->result, variable));
    } else if (tie->new_type && (at->opcode == SpvOpLoad || at->opcode == SpvOpCopyObject) &&
               tw_spirv_definition(e->module, at->type)->opcode == SpvOpTypeImage) {
        const uint32_t loaded = TW_OP(e, SpvOpLoad, tie->new_type, variable);
        tw_emit_words(e, &e->code,
                      TW_WORDS(is_combined ? SpvOpImage : SpvOpCopyObject, tie->new_image,
                               at->result, loaded));
    } else {
        tw_words_append(e->arena, &e->code, at->words, at->count);
    }
}

static void rewrite_code(tier *t) {
    const tw_spirv *module = t->e.module;
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        tw_tie *tie = NULL;
        for (uint32_t k = at->count; --k;)
            if (at->is_id[k] && t->behind[at->words[k]] && at->words[k] != at->result)
                tie = t->behind[at->words[k]];
        if (tie)
            rewrite(t, tie, at);
        else
            tw_words_append(t->e.arena, &t->e.code, at->words, at->count);
    }
}

// Inlining shows what each image goes through, and afterwards takes away the samplers that were
// replaced. A module that the optimiser doesn't know stays as it is.
static tw_words flatten(tw_arena *arena, tw_words words, tw_spirv *module) {
    if (tw_spirv_parse(arena, words, module) &&
        !tw_optimise(arena, module, (tw_optimise_options){TW_FLATTEN, true, true}, &words))
        tw_spirv_parse(arena, words, module);
    return words;
}

tw_tied_module tw_tie_declarations(tw_arena *arena, const tw_spirv *module, const tw_ties *ties) {
    const tw_words given = {(uint32_t *)module->header, module->word_count};
    if (!find_ties(arena, module, ties).list.count)
        return (tw_tied_module){given};
    tw_spirv flat;
    flatten(arena, given, &flat);
    tier t = find_ties(arena, &flat, ties);
    TW_EACH (tw_tie, tie, t.list)
        declare(&t, tie);
    if (!t.result.failure)
        rewrite_code(&t);
    if (t.result.failure)
        return t.result;
    drop_what_is_replaced(&t);
    t.result.words = flatten(arena, tw_emitted_module(&t.e), &(tw_spirv){0});
    return t.result;
}
