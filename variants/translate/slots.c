// Slots are counted over the whole layout, so that no two clash and every variant agrees.
#include "variants/translate/slots.h"

#include "support/text.h"

uint32_t tw_descriptor_kinds(const tw_descriptor *descriptor) {
    switch (descriptor->type) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
        return TW_SLOT_UNIFORM_BUFFER;
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
        return TW_SLOT_STORAGE_BUFFER;
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
        return TW_SLOT_ACCELERATION_STRUCTURE;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        return TW_SLOT_IMAGE;
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        return TW_SLOT_SAMPLER;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        return TW_SLOT_TEXTURE | TW_SLOT_SAMPLER;
    default:
        return TW_SLOT_TEXTURE;
    }
}

// A descriptor type that takes the same kinds of slot as the variable.
static VkDescriptorType type_for(const tw_spirv *module, const tw_instruction *variable) {
    const tw_instruction *type = tw_held_type(module, variable);
    switch (type->opcode) {
    case SpvOpTypeStruct:
        return tw_is_storage_buffer(module, variable) ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                                      : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case SpvOpTypeSampler:
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    case SpvOpTypeSampledImage:
        return tw_spirv_definition(module, type->words[2])->words[3] == SpvDimBuffer
                   ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                   : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case SpvOpTypeImage:
        return tw_is_storage_image(type) ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                         : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    default:
        return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    }
}

uint32_t tw_variable_kinds(const tw_spirv *module, const tw_instruction *variable) {
    return tw_descriptor_kinds(&(tw_descriptor){.type = type_for(module, variable)});
}

static tw_descriptor *find(const tw_layout *layout, const tw_spirv *module, uint32_t variable) {
    uint32_t set = tw_decoration_or(module, variable, SpvDecorationDescriptorSet, 0);
    const uint32_t *binding = tw_spirv_decoration(module, variable, SpvDecorationBinding);
    for (uint32_t i = 0; binding && i < layout->descriptors.count; i++) {
        tw_descriptor *descriptor = &layout->descriptors.items[i];
        if (descriptor->set == set && descriptor->binding == *binding)
            return descriptor;
    }
    return NULL;
}

const tw_descriptor *tw_descriptor_of(const tw_translator *translate, uint32_t variable) {
    return find(&translate->layout, &translate->module, variable);
}

static tw_descriptor describe(tw_arena *arena, const tw_spirv *module,
                              const tw_instruction *variable) {
    uint32_t set = tw_decoration_or(module, variable->result, SpvDecorationDescriptorSet, 0);
    uint32_t binding = tw_decoration_or(module, variable->result, SpvDecorationBinding, 0);
    const char *name = tw_given_name(module, variable->result, TW_NONE);
    return (tw_descriptor){*name ? name : tw_format(arena, "set%u_binding%u", set, binding), set,
                           binding, type_for(module, variable), tw_held_count(module, variable)};
}

void tw_complete_layout(tw_arena *arena, tw_layout *layout, const tw_spirv *module) {
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(module, i);
        if (!tw_spirv_decoration(module, variable->result, SpvDecorationBinding))
            continue;
        tw_descriptor own = describe(arena, module, variable);
        tw_descriptor *listed = find(layout, module, variable->result);
        if (!listed) {
            *TW_PUSH(arena, &layout->descriptors) = own;
            continue;
        }
        if (listed->count && (!own.count || own.count > listed->count))
            listed->count = own.count;
        if ((tw_descriptor_kinds(listed) | tw_descriptor_kinds(&own)) ==
            (TW_SLOT_TEXTURE | TW_SLOT_SAMPLER))
            listed->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
}

uint32_t tw_count_slots(const tw_layout *layout, const tw_descriptor *wanted, uint32_t kinds,
                        bool sparse) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        const tw_descriptor *at = &layout->descriptors.items[i];
        bool counts = tw_descriptor_kinds(at) & kinds;
        if (sparse && counts && at->binding > next)
            next = at->binding;
        if (at == wanted)
            break;
        if (counts)
            next += at->count ? at->count : 1;
    }
    return next;
}

uint32_t tw_count_sets(const tw_layout *layout) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->descriptors.count; i++)
        if (layout->descriptors.items[i].set >= count)
            count = layout->descriptors.items[i].set + 1;
    return count;
}
