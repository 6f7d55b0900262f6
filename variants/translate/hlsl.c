// A register space stands for a set. An array takes one binding in Vulkan, and a register for each
// element in HLSL, so later bindings make way for it.
#include "variants/translate/languages.h"

#include "support/text.h"
#include "variants/translate/slots.h"

#include <string.h>

typedef enum register_class { B = 1, T = 2, U = 4, S = 8 } register_class;

// In the space after the last set.
enum { PUSH_CONSTANTS_REGISTER, GROUP_COUNT_REGISTER, BASE_VERTEX_REGISTER };

// Between the spaces of two declarations at one binding, which HLSL does not let overlap.
#define ALIAS_SPACES 100

typedef struct place {
    uint32_t space, number;
} place;

// A storage buffer is a `t` where it is readonly, which may differ by stage and by variant.
static uint32_t classes_of(uint32_t kinds) {
    return (kinds & TW_SLOT_UNIFORM_BUFFER ? B : 0) | (kinds & TW_SLOT_STORAGE_BUFFER ? T | U : 0) |
           (kinds & (TW_SLOT_TEXTURE | TW_SLOT_ACCELERATION_STRUCTURE) ? T : 0) |
           (kinds & TW_SLOT_IMAGE ? U : 0) | (kinds & TW_SLOT_SAMPLER ? S : 0);
}

static uint32_t variable_classes(const tw_spirv *module, const tw_instruction *variable) {
    uint32_t classes = classes_of(tw_variable_kinds(module, variable));
    if (classes != (T | U))
        return classes;
    const tw_instruction *type = tw_held_type(module, variable);
    for (uint32_t i = 0; i + 2 < type->count; i++)
        if (!tw_spirv_member_decoration(module, type->result, i, SpvDecorationNonWritable))
            return tw_spirv_decoration(module, variable->result, SpvDecorationNonWritable) ? T : U;
    return T;
}

static bool shares_registers(const tw_descriptor *a, const tw_descriptor *b) {
    return a->set == b->set &&
           classes_of(tw_descriptor_kinds(a)) & classes_of(tw_descriptor_kinds(b));
}

// An array without a length takes the rest of its space.
static bool needs_own_space(const tw_layout *layout, uint32_t index) {
    const tw_descriptor *all = layout->descriptors.items;
    for (uint32_t i = index + 1; !all[index].count && i < layout->descriptors.count; i++)
        if (shares_registers(&all[index], &all[i]))
            return true;
    return false;
}

// By descriptor.
static const place *place_descriptors(tw_arena *arena, const tw_layout *layout) {
    const tw_descriptor *all = layout->descriptors.items;
    place *places = TW_NEW(arena, place, layout->descriptors.count);
    uint32_t last_space = tw_count_sets(layout);
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        if (needs_own_space(layout, i)) {
            places[i] = (place){++last_space, 0};
            continue;
        }
        places[i] = (place){all[i].set, all[i].binding};
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            uint32_t end = places[earlier].number + all[earlier].count;
            if (places[earlier].space == all[i].set && shares_registers(&all[earlier], &all[i]) &&
                end > places[i].number)
                places[i].number = end;
        }
    }
    return places;
}

static uint32_t count_aliases_before(const tw_translator *translate, uint32_t index) {
    const tw_spirv *module = &translate->module;
    const tw_instruction *variable = tw_global_variable(module, index);
    uint32_t count = 0;
    for (uint32_t i = 0; i < index; i++)
        count += tw_descriptor_of(translate, module->globals.items[i]) ==
                     tw_descriptor_of(translate, variable->result) &&
                 variable_classes(module, tw_global_variable(module, i)) &
                     variable_classes(module, variable);
    return count;
}

static void set_register(spvc_compiler compiler, uint32_t id, place at) {
    spvc_compiler_set_decoration(compiler, id, SpvDecorationDescriptorSet, at.space);
    spvc_compiler_set_decoration(compiler, id, SpvDecorationBinding, at.number);
}

static void assign_registers(tw_translator *translate, spvc_compiler compiler) {
    const tw_spirv *module = &translate->module;
    const place *places = place_descriptors(translate->arena, &translate->layout);
    uint32_t extra = tw_count_sets(&translate->layout);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(module, i);
        const tw_descriptor *descriptor = tw_descriptor_of(translate, variable->result);
        if (descriptor) {
            place at = places[descriptor - translate->layout.descriptors.items];
            at.space += ALIAS_SPACES * count_aliases_before(translate, i);
            set_register(compiler, variable->result, at);
        } else if (variable->words[3] == SpvStorageClassPushConstant ||
                   variable->words[3] == SpvStorageClassStorageBuffer) {
            set_register(compiler, variable->result, (place){extra, PUSH_CONSTANTS_REGISTER});
        }
    }
    // HLSL has no gl_NumWorkGroups. Where a module reads it, this adds a constant buffer.
    uint32_t group_count = spvc_compiler_hlsl_remap_num_workgroups_builtin(compiler);
    if (group_count)
        set_register(compiler, group_count, (place){extra, GROUP_COUNT_REGISTER});
}

static bool configure(tw_translator *translate, spvc_compiler compiler,
                      spvc_compiler_options options) {
    const tw_spirv *module = &translate->module;
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 62);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_POINT_COORD_COMPAT, true);
    spvc_compiler_options_set_bool(
        options, SPVC_COMPILER_OPTION_HLSL_ENABLE_16BIT_TYPES,
        tw_has_capability(module, SpvCapabilityStorageBuffer16BitAccess) ||
            tw_has_capability(module, SpvCapabilityUniformAndStorageBuffer16BitAccess) ||
            tw_has_capability(module, SpvCapabilityStoragePushConstant16));
    assign_registers(translate, compiler);
    return true;
}

// A cbuffer starts each element of an array at a multiple of 16 bytes, and push constants need not.
static void move_push_constants(tw_translator *translate) {
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    for (uint32_t i = 0; i < edit.module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(edit.module, i);
        if (variable->words[3] != SpvStorageClassPushConstant)
            continue;
        tw_redeclare(&edit, variable, tw_spirv_pointee(edit.module, variable)->result,
                     SpvStorageClassStorageBuffer, 0);
        TW_DECORATE(&edit, variable->result, SpvDecorationNonWritable);
        translate->push_constants_in_buffer = true;
        translate->complaint = NULL;
    }
    tw_end_edits(&edit);
}

// SPIRV-Cross's C interface has no way to give this buffer a register.
static const char *place_base_vertex(const tw_translator *translate, const char *text) {
    static const char declaration[] = "cbuffer SPIRV_Cross_VertexInfo";
    const char *at = strstr(text, declaration);
    return !at ? text
               : tw_format(translate->arena, "%.*s%s : register(b%u, space%u)%s", (int)(at - text),
                           text, declaration, BASE_VERTEX_REGISTER,
                           tw_count_sets(&translate->layout), at + strlen(declaration));
}

const char *tw_write_hlsl(tw_translator *translate) {
    const char *text = tw_write_text(translate, SPVC_BACKEND_HLSL, configure);
    if (!text && strstr(translate->complaint, "cbuffer"))
        move_push_constants(translate);
    if (translate->push_constants_in_buffer)
        text = tw_write_text(translate, SPVC_BACKEND_HLSL, configure);
    return text ? place_base_vertex(translate, text) : NULL;
}
