// OpenGL has no descriptor sets, and a uniform's name stands for one thing in the whole program.
#include "variants/translate/es/es.h"

#include "support/names.h"
#include "variants/translate/slots.h"

#include <string.h>

// `slots` is about the most that drivers have, and `per_stage` what OpenGL ES 3.1 promises.
static const struct kind {
    tw_slot_kind bit;
    const char *name;
    uint32_t slots, per_stage;
} kinds[] = {{TW_SLOT_UNIFORM_BUFFER, "uniform buffers", 72, 12},
             {TW_SLOT_STORAGE_BUFFER, "storage buffers", 32, 4},
             {TW_SLOT_TEXTURE, "textures", 96, 16},
             {TW_SLOT_IMAGE, "storage images", 32, 4}};

typedef struct binder {
    const struct kind *kind;
    bool sparse;
    uint32_t spare;    // the first slot after the layout's and those handed out
    tw_names textures; // to their units
    bool *is_taken;    // by descriptor
} binder;

// A unit holds a texture with its sampler. So the first pairing of an image gets the image's own
// unit, and any others go after the layout's.
static uint32_t find_slot(binder *bind, const tw_translator *stage, const tw_instruction *variable,
                          const tw_descriptor *descriptor) {
    uint32_t slot = tw_count_slots(&stage->layout, descriptor, bind->kind->bit, bind->sparse);
    if (bind->kind->bit != TW_SLOT_TEXTURE)
        return slot;
    const char *name = tw_given_name(&stage->module, variable->result, TW_NONE);
    if (tw_names_find(&bind->textures, name) != TW_NONE)
        return tw_names_find(&bind->textures, name);
    uint32_t count = tw_held_count(&stage->module, variable);
    bool *is_taken = &bind->is_taken[descriptor - stage->layout.descriptors.items];
    if (*is_taken || count > descriptor->count) {
        slot = bind->spare;
        bind->spare += count;
    } else {
        *is_taken = true;
    }
    tw_names_set(stage->arena, &bind->textures, name, slot);
    return slot;
}

// `slots` is by global variable.
static void find_slots(binder *bind, tw_translator *stage, uint32_t *slots) {
    const tw_spirv *module = &stage->module;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(module, i);
        const tw_descriptor *descriptor = tw_descriptor_of(stage, variable->result);
        if (descriptor && tw_variable_kinds(module, variable) & bind->kind->bit)
            slots[i] = find_slot(bind, stage, variable, descriptor);
    }
}

static void bind_kind(tw_translator *first, const struct kind *kind, uint32_t *slots[2]) {
    bool sparse = tw_count_slots(&first->layout, NULL, kind->bit, true) <= kind->slots;
    binder bind = {kind, sparse, tw_count_slots(&first->layout, NULL, kind->bit, sparse),
                   .is_taken = TW_NEW(first->arena, bool, first->layout.descriptors.count)};
    find_slots(&bind, first, slots[0]);
    if (first->partner)
        find_slots(&bind, first->partner, slots[1]);
}

static void check_limits(tw_translator *stage, const struct kind *kind, const uint32_t *slots) {
    const tw_spirv *module = &stage->module;
    uint32_t total = 0;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(module, i);
        if (!tw_descriptor_of(stage, variable->result) ||
            !(tw_variable_kinds(module, variable) & kind->bit))
            continue;
        uint32_t end = slots[i] + tw_held_count(module, variable);
        total += tw_held_count(module, variable);
        if (end > kind->slots)
            tw_refuse(stage, "use fewer; slots are counted over all of the shader's variants",
                      "'%s' needs %u slots for %s, and OpenGL ES has no more than %u to count on",
                      tw_given_name(module, variable->result, TW_NONE), end, kind->name,
                      kind->slots);
    }
    if (total > kind->per_stage)
        *TW_PUSH(stage->arena, &stage->needs) =
            tw_format(stage->arena, "a driver that allows a stage %u %s", total, kind->name);
}

static void set_slots(tw_translator *stage, const uint32_t *slots) {
    for (size_t k = 0; k < TW_COUNT(kinds); k++)
        check_limits(stage, &kinds[k], slots);
    tw_editor edit = tw_begin_edits(stage->arena, &stage->module);
    for (uint32_t i = 0; i < stage->module.globals.count; i++) {
        uint32_t id = stage->module.globals.items[i];
        if (!tw_descriptor_of(stage, id))
            continue;
        tw_undecorate(&edit, id, SpvDecorationBinding);
        TW_DECORATE(&edit, id, SpvDecorationBinding, slots[i]);
    }
    tw_end_edits(&edit);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

// All that goes into the text of a declaration, whatever the ids and the order of annotations.
static uint64_t hash_declaration(const tw_spirv *module, uint32_t id) {
    const tw_instruction *declared = tw_spirv_definition(module, id);
    uint64_t hash = declared->opcode;
    for (uint32_t i = 1; i < declared->count; i++)
        if (!declared->is_id[i] || declared->words[i] != id)
            hash = mix(hash, declared->is_id[i] ? hash_declaration(module, declared->words[i])
                                                : declared->words[i]);
    uint32_t members = declared->opcode == SpvOpTypeStruct ? declared->count - 2 : 0;
    for (uint32_t i = 0; i <= members; i++)
        for (const char *name = tw_given_name(module, id, i < members ? i : TW_NONE); *name; name++)
            hash = mix(hash + i, (unsigned char)*name);
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if ((at->opcode != SpvOpDecorate && at->opcode != SpvOpMemberDecorate) ||
            at->words[1] != id)
            continue;
        uint64_t decoration = at->opcode;
        for (uint32_t word = 2; word < at->count; word++)
            decoration = mix(decoration, at->words[word]);
        hash += decoration;
    }
    return hash;
}

static bool is_uniform(const tw_instruction *variable) {
    return variable->words[3] == SpvStorageClassUniformConstant ||
           variable->words[3] == SpvStorageClassUniform ||
           variable->words[3] == SpvStorageClassStorageBuffer ||
           variable->words[3] == SpvStorageClassPushConstant;
}

// What the linker knows a uniform by: its own name, and its block's.
static const char *link_name(const tw_spirv *module, const tw_instruction *variable,
                             bool of_block) {
    return tw_given_name(
        module, of_block ? tw_held_type(module, variable)->result : variable->result, TW_NONE);
}

static bool clashes(const tw_spirv *vertex, const tw_spirv *fragment, const tw_instruction *own) {
    for (uint32_t i = 0; i < vertex->globals.count; i++) {
        const tw_instruction *other = tw_global_variable(vertex, i);
        bool shares_name = false;
        for (int names = 0; is_uniform(other) && names < 4; names++) {
            const char *name = link_name(fragment, own, names & 1);
            shares_name |= *name && !strcmp(name, link_name(vertex, other, names & 2));
        }
        if (shares_name &&
            hash_declaration(vertex, other->result) != hash_declaration(fragment, own->result))
            return true;
    }
    return false;
}

static void rename_for_fragment(tw_translator *fragment, tw_editor *edit, uint32_t id) {
    const char *old = tw_given_name(&fragment->module, id, TW_NONE);
    if (!*old)
        return;
    const char *name = tw_format(fragment->arena, "fragment_%s", old + (*old == '_'));
    tw_set_name(edit, id, TW_NONE, name);
    for (uint32_t i = 0; i < fragment->patches.count; i++)
        if (!strcmp(fragment->patches.items[i].name, old))
            fragment->patches.items[i].name = name;
}

// Two blocks or images may have one binding, so each stage can keep the declaration that it has.
static void separate_names(const tw_translator *vertex, tw_translator *fragment) {
    const tw_spirv *module = &fragment->module;
    tw_editor edit = tw_begin_edits(fragment->arena, &fragment->module);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(module, i);
        if (!is_uniform(variable) || !clashes(&vertex->module, module, variable))
            continue;
        rename_for_fragment(fragment, &edit, variable->result);
        rename_for_fragment(fragment, &edit, tw_held_type(module, variable)->result);
    }
    tw_end_edits(&edit);
}

void tw_bind_uniforms(tw_translator *first) {
    tw_translator *second = first->partner;
    uint32_t *slots[2] = {
        TW_NEW(first->arena, uint32_t, first->module.globals.count),
        TW_NEW(first->arena, uint32_t, second ? second->module.globals.count : 0)};
    for (size_t k = 0; k < TW_COUNT(kinds); k++)
        bind_kind(first, &kinds[k], slots);
    set_slots(first, slots[0]);
    if (!second)
        return;
    set_slots(second, slots[1]);
    separate_names(first, second);
}
