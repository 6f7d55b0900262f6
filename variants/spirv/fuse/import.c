#include "variants/spirv/fuse/import.h"

#include "variants/spirv/fuse/capture.h"
#include "variants/spirv/fuse/captured_loads.h"
#include "variants/spirv/fuse/store_texel.h"
#include "variants/spirv/ties/tie.h"

#include <string.h>

typedef struct importer {
    tw_fused_module *fused;
    tw_emitter *e;
    const tw_spirv *module;
    const tw_fusion_member *member;
    uint32_t number; // the member's
    tw_imported_stage *made;
    bool is_carrier, is_last;
    uint32_t *ids; // the new one for each, or 0 until it is needed
    // By id: its decorations and its name go, as it is shared, private or gone.
    bool *is_bare;
    const tw_fused_binding **sources; // by id: it stands for an image that is never made
    tw_private **stored;              // by id: it stands for an image that is this output
    bool *is_aliased;                 // by id: an image that members share, and one of them writes
    tw_captured_place *captured;      // by id
} importer;

tw_private tw_add_private(tw_emitter *e, uint32_t type, uint32_t rows) {
    const uint32_t pointer = tw_pointer_type(e, SpvStorageClassPrivate, type), id = e->bound++;
    tw_emit_words(e, &e->declarations,
                  TW_WORDS(SpvOpVariable, pointer, id, SpvStorageClassPrivate));
    return (tw_private){id, type, rows};
}

static uint32_t new_id(importer *in, uint32_t id) {
    return in->ids[id] = in->ids[id] ? in->ids[id] : in->e->bound++;
}

// Appends the instruction with its new ids, and gives its words.
static uint32_t *copy(importer *in, tw_words *to, const tw_instruction *at) {
    uint32_t *words = tw_words_append(in->e->arena, to, at->words, at->count);
    for (uint32_t i = 1; i < at->count; i++)
        words[i] = at->is_id[i] ? new_id(in, words[i]) : words[i];
    return words;
}

// ---- Declarations ----

static bool is_interface(uint32_t storage) {
    return storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
}

// Structs and arrays may differ in their decorations alone.
static bool is_shared(SpvOp opcode) {
    return (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeSampledImage) ||
           opcode == SpvOpTypePointer || opcode == SpvOpTypeFunction ||
           (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull);
}

static void share(importer *in, const tw_instruction *at) {
    const uint32_t place = at->type ? 2 : 1;
    uint32_t *words = tw_copy(in->e->arena, at->words, at->count * sizeof *words);
    words[0] = at->opcode;
    for (uint32_t i = 1; i < at->count; i++)
        words[i] = at->is_id[i] && i != place ? new_id(in, words[i]) : words[i];
    if (at->opcode == SpvOpTypePointer && is_interface(words[2]))
        words[2] = SpvStorageClassPrivate;
    in->ids[at->result] = tw_emit_declaration(in->e, place, words, at->count);
    in->is_bare[at->result] = true;
}

// NULL for anything but a descriptor in the pass's set.
static const tw_fused_binding *binding_of(const importer *in, uint32_t id) {
    const tw_pass_interface *interface = in->member->interface;
    const uint32_t *set = tw_spirv_decoration(in->module, id, SpvDecorationDescriptorSet);
    const uint32_t *binding = tw_spirv_decoration(in->module, id, SpvDecorationBinding);
    return set && binding && *set == interface->set && *binding < interface->bindings.count
               ? &in->member->bindings[*binding]
               : NULL;
}

// NULL for one that nothing feeds or takes.
static tw_private *role_of(const importer *in, const tw_instruction *variable, uint32_t element) {
    const uint32_t *builtin =
        tw_spirv_decoration(in->module, variable->result, SpvDecorationBuiltIn);
    const uint32_t *location =
        tw_spirv_decoration(in->module, variable->result, SpvDecorationLocation);
    if (builtin)
        return *builtin == SpvBuiltInFragCoord   ? &in->made->frag_coord
               : *builtin == SpvBuiltInViewIndex ? &in->made->view_index
               : *builtin == SpvBuiltInFragDepth ? &in->made->frag_depth
                                                 : &in->made->invocation;
    if (variable->words[3] == SpvStorageClassInput)
        return location && !*location ? &in->made->uv : NULL;
    return location && *location + element < in->member->interface->outputs.count
               ? &in->made->outputs[*location + element]
               : NULL;
}

static void give_roles(const importer *in, const tw_instruction *variable) {
    const tw_instruction *whole = tw_spirv_pointee(in->module, variable);
    const bool is_array = whole->opcode == SpvOpTypeArray;
    const tw_instruction *type =
        is_array ? tw_spirv_definition(in->module, whole->words[2]) : whole;
    for (uint32_t i = 0; i < (is_array ? tw_spirv_array_length(in->module, whole) : 1); i++) {
        tw_private *role = role_of(in, variable, i);
        if (role)
            *role = (tw_private){in->ids[variable->result], in->ids[type->result],
                                 type->opcode == SpvOpTypeVector ? type->words[3] : 1,
                                 is_array ? in->ids[whole->result] : 0, i};
    }
}

static bool is_shared_and_written(const tw_fusion_recipe *recipe, uint32_t binding) {
    uint32_t users = 0;
    bool is_written = false;
    TW_EACH (const tw_fusion_member, member, recipe->members) {
        for (uint32_t i = 0; i < member->interface->bindings.count; i++) {
            const bool uses = member->bindings[i].binding == binding;
            users += uses;
            is_written |= uses && member->interface->bindings.items[i].writable;
        }
    }
    return users > 1 && is_written;
}

// One variable serves all who declare an image alike.
static void import_image(importer *in, const tw_instruction *at, uint32_t binding) {
    const tw_imported_image image = {
        binding, in->ids[at->type], new_id(in, at->result),
        tw_spirv_decoration(in->module, at->result, SpvDecorationRelaxedPrecision) != NULL};
    TW_EACH (const tw_imported_image, other, in->fused->images) {
        if (other->binding == binding && other->type == image.type &&
            other->is_relaxed == image.is_relaxed) {
            in->ids[at->result] = other->id;
            in->is_bare[at->result] = true;
            return;
        }
    }
    *TW_PUSH(in->e->arena, &in->fused->images) = image;
    copy(in, &in->e->declarations, at);
    in->is_aliased[at->result] = is_shared_and_written(in->fused->recipe, binding);
    if (in->is_aliased[at->result])
        TW_EMIT(in->e, annotations, SpvOpDecorate, image.id, SpvDecorationAliased);
}

static void import_variable(importer *in, const tw_instruction *at) {
    const tw_pass_interface *interface = in->member->interface;
    const tw_fused_binding *binding = binding_of(in, at->result);
    const uint32_t index = binding ? (uint32_t)(binding - in->member->bindings) : 0;
    if (binding && interface->bindings.items[index].writable)
        in->stored[at->result] =
            &in->fused->members[in->number].colors[tw_outputs_before(interface, index)];
    if (binding && binding->binding == TW_NONE) {
        in->sources[at->result] = binding;
        in->is_bare[at->result] = true;
        return;
    }
    if (binding && at->words[3] == SpvStorageClassUniformConstant) {
        import_image(in, at, binding->binding);
        return;
    }
    if (in->captured[at->result].type) {
        in->is_bare[at->result] = true;
        return;
    }
    uint32_t *words = copy(in, &in->e->declarations, at);
    if (!is_interface(words[3]))
        return;
    words[3] = SpvStorageClassPrivate;
    in->is_bare[at->result] = true;
    give_roles(in, at);
}

static void import_extension(importer *in, const tw_instruction *at) {
    const tw_words *known = &in->fused->extensions;
    for (uint32_t i = 0; i < known->count; i += known->items[i] >> 16)
        if (!strcmp((const char *)&known->items[i + 1], (const char *)&at->words[1]))
            return;
    copy(in, &in->fused->extensions, at);
}

static void import_declaration(importer *in, const tw_instruction *at) {
    if (at->opcode == SpvOpCapability)
        tw_need_capability(in->e, (SpvCapability)at->words[1]);
    else if (at->opcode == SpvOpExtension)
        import_extension(in, at);
    else if (at->opcode == SpvOpExtInstImport)
        in->ids[at->result] = tw_glsl_functions(in->e);
    else if (at->opcode == SpvOpEntryPoint)
        in->made->function = new_id(in, at->words[2]);
    else if (at->opcode == SpvOpExecutionMode && in->is_last && in->fused->recipe->draws_over &&
             at->words[2] != SpvExecutionModeOriginUpperLeft)
        *TW_PUSH(in->e->arena, &in->fused->modes) = at->words[2];
    else if (at->opcode == SpvOpString || at->opcode == SpvOpSource ||
             at->opcode == SpvOpSourceContinued)
        copy(in, &in->fused->sources, at);
    else if (at->opcode == SpvOpVariable)
        import_variable(in, at);
    else if (is_shared(at->opcode))
        share(in, at);
    else if (at->result)
        copy(in, &in->e->declarations, at);
}

// The application specializes the carrier alone, and the one built-in variable that is not bare is
// a member's own workgroup size.
static bool keeps_decoration(const importer *in, uint32_t target, uint32_t decoration) {
    if (decoration == SpvDecorationSpecId)
        return in->is_carrier;
    if (decoration == SpvDecorationNonWritable || decoration == SpvDecorationNonReadable ||
        decoration == SpvDecorationRestrict || decoration == SpvDecorationAliased)
        return !in->is_aliased[target];
    return decoration != SpvDecorationBuiltIn;
}

static void import_annotation(importer *in, const tw_instruction *at) {
    const bool decorates = at->opcode == SpvOpDecorate;
    if (in->is_bare[at->words[1]] ||
        (decorates && !keeps_decoration(in, at->words[1], at->words[2])))
        return;
    uint32_t *words =
        copy(in, tw_spirv_is_debug(at->opcode) ? &in->fused->names : &in->e->annotations, at);
    const tw_fused_binding *binding =
        decorates && words[2] == SpvDecorationBinding ? binding_of(in, at->words[1]) : NULL;
    if (binding)
        words[3] = binding->binding;
}

// ---- Code ----

static void give_result(importer *in, const tw_instruction *at, uint32_t value, uint32_t type) {
    const uint32_t wanted = in->ids[at->type];
    tw_emit_words(in->e, &in->e->code,
                  TW_WORDS(type == wanted ? SpvOpCopyObject : SpvOpBitcast, wanted,
                           new_id(in, at->result), value));
}

static void give_size(importer *in, const tw_instruction *at) {
    tw_emitter *e = in->e;
    const uint32_t rows = tw_spirv_definition(in->module, at->type)->words[3];
    const uint32_t type = tw_int_type(e, rows);
    uint32_t size = TW_OP(e, SpvOpLoad, in->fused->extent.type, in->fused->extent.id);
    if (rows == 3) {
        const uint32_t views = tw_word_constant(e, tw_int_type(e, 1), in->member->interface->views);
        size = TW_OP(e, SpvOpCompositeConstruct, type, size, views);
    }
    give_result(in, at, size, type);
}

// Its first operand is an image that is never made. The compiler has proved that each fetch is at
// the invocation's own texel.
static bool forward(importer *in, const tw_instruction *at) {
    const tw_fused_binding *source = in->sources[at->words[3]];
    const tw_private *texel = &in->fused->members[source->member].texels[source->color];
    const uint32_t integer = tw_int_type(in->e, 1);
    switch (at->opcode) {
    case SpvOpLoad:
    case SpvOpImage:
    case SpvOpCopyObject:
        in->sources[at->result] = source;
        return in->is_bare[at->result] = true;
    case SpvOpImageFetch:
    case SpvOpImageRead:
        give_result(in, at, TW_OP(in->e, SpvOpLoad, texel->type, texel->id), texel->type);
        return true;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod:
        give_size(in, at);
        return true;
    case SpvOpImageQueryLevels:
        give_result(in, at, tw_word_constant(in->e, integer, 1), integer);
        return true;
    default:
        return false;
    }
}

static void return_discarded(importer *in) {
    tw_emitter *e = in->e;
    tw_private *flag = &in->made->discarded;
    if (!flag->id)
        *flag = tw_add_private(e, tw_condition_type(e), 1);
    const uint32_t yes = tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstantTrue, flag->type, 0));
    tw_emit_words(e, &e->code, TW_WORDS(SpvOpStore, flag->id, yes));
    tw_emit_words(e, &e->code, TW_WORDS(SpvOpReturn));
}

// Later members take what an OpImageWrite stores from the member's `colors`.
static void note_store(importer *in, const tw_instruction *at) {
    tw_emitter *e = in->e;
    const tw_private *color = in->stored[at->words[1]];
    const tw_format_info *format = tw_output_format(
        in->member->interface, (uint32_t)(color - in->fused->members[in->number].colors));
    const uint32_t rows = tw_rows_of(in->module, at->words[3]);
    const uint32_t type = tw_texel_type(e, format, rows);
    uint32_t value = new_id(in, at->words[3]);
    if (in->ids[tw_spirv_definition(in->module, at->words[3])->type] != type)
        value = TW_OP(e, SpvOpBitcast, type, value);
    value = tw_pad_texel(e, format, value, rows);
    TW_EMIT(e, code, SpvOpStore, color->id, value);
}

// False if the instruction has nothing to do with a captured block.
static bool read_captured(importer *in, const tw_instruction *at) {
    const bool is_chain = at->opcode == SpvOpAccessChain || at->opcode == SpvOpInBoundsAccessChain;
    if (!is_chain && at->opcode != SpvOpLoad && at->opcode != SpvOpCopyObject &&
        at->opcode != SpvOpCopyMemory)
        return false;
    const tw_captured_place from = in->captured[at->words[at->opcode == SpvOpCopyMemory ? 2 : 3]];
    const tw_captured_reader reader = {in->e, in->module, in->ids, in->fused->rows};
    if (!from.type)
        return false;
    if (is_chain || at->opcode == SpvOpCopyObject) {
        in->captured[at->result] = tw_follow_captured(&reader, from, at);
        return in->is_bare[at->result] = true;
    }
    const uint32_t value = tw_load_captured(&reader, from);
    if (at->opcode == SpvOpLoad)
        give_result(in, at, value, in->ids[at->type]);
    else
        TW_EMIT(in->e, code, SpvOpStore, new_id(in, at->words[1]), value);
    return true;
}

static void find_captured(importer *in) {
    const tw_captured_blocks blocks =
        tw_find_captured_blocks(in->e->arena, in->module, in->member->interface->set);
    TW_EACH (const tw_captured_block, block, blocks)
        in->captured[block->variable->result] =
            (tw_captured_place){tw_spirv_pointee(in->module, block->variable),
                                16 * (tw_first_captured_row(in->number) + block->first_row)};
}

static bool import_code(importer *in, const tw_instruction *at) {
    if (read_captured(in, at))
        return true;
    if (at->opcode == SpvOpLoad || at->opcode == SpvOpCopyObject)
        in->stored[at->result] = in->stored[at->words[3]];
    if (at->opcode == SpvOpImageWrite) {
        if (!in->stored[at->words[1]])
            return false;
        note_store(in, at);
        if (in->sources[at->words[1]])
            return true;
    }
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i] && in->sources[at->words[i]])
            return i == 3 && forward(in, at);
    if ((at->opcode == SpvOpKill || at->opcode == SpvOpTerminateInvocation) &&
        !(in->is_last && in->fused->recipe->draws_over))
        return_discarded(in);
    else
        copy(in, &in->e->code, at);
    return true;
}

const char *tw_import_stage(tw_fused_module *fused, uint32_t member, const tw_spirv *module,
                            tw_imported_stage *made) {
    tw_emitter *e = &fused->e;
    const tw_fusion_recipe *recipe = fused->recipe;
    importer in = {fused,
                   e,
                   module,
                   &recipe->members.items[member],
                   member,
                   made,
                   member == recipe->carrier,
                   member + 1 == recipe->members.count,
                   TW_NEW(e->arena, uint32_t, module->bound),
                   TW_NEW(e->arena, bool, module->bound),
                   TW_NEW(e->arena, const tw_fused_binding *, module->bound),
                   TW_NEW(e->arena, tw_private *, module->bound),
                   TW_NEW(e->arena, bool, module->bound),
                   TW_NEW(e->arena, tw_captured_place, module->bound)};
    if (in.member->is_captured)
        find_captured(&in);
    const tw_instruction *all = module->instructions.items;
    for (uint32_t i = 0; i < module->first_function; i++)
        import_declaration(&in, &all[i]);
    for (uint32_t i = module->first_function; i < module->instructions.count; i++)
        if (!import_code(&in, &all[i]))
            return "it does more with an image than use its own texel";
    for (uint32_t i = 0; i < module->first_function; i++)
        if (tw_spirv_is_annotation(all[i].opcode))
            import_annotation(&in, &all[i]);
    return NULL;
}
