#include "variants/translate/translator.h"

#include "support/text.h"

typedef enum resource_class {
    UNIFORM_BUFFER = 1,
    STORAGE_BUFFER = 2,
    TEXTURE = 4,
    IMAGE = 8,
    SAMPLER = 16,
} resource_class;

static uint32_t classes_of(const tw_descriptor *descriptor) {
    switch (descriptor->type) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
        return UNIFORM_BUFFER;
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
        return STORAGE_BUFFER;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        return IMAGE;
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        return SAMPLER;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        return TEXTURE | SAMPLER;
    default:
        return TEXTURE;
    }
}

// The first slot after those that earlier descriptors of these classes take. With `sparse`, a
// descriptor keeps its own binding wherever that is still free.
static uint32_t slot_of(const tw_layout *layout, const tw_descriptor *wanted, uint32_t classes,
                        bool sparse) {
    uint32_t next = 0;
    for (const tw_descriptor *at = layout->descriptors.items;; at++) {
        if (sparse && classes_of(at) & classes && at->binding > next)
            next = at->binding;
        if (at == wanted)
            return next;
        if (classes_of(at) & classes)
            next += at->count ? at->count : 1;
    }
}

const tw_descriptor *tw_descriptor_of(const tw_translator *translate, uint32_t variable) {
    const uint32_t *set =
        tw_spirv_decoration(&translate->module, variable, SpvDecorationDescriptorSet);
    const uint32_t *binding =
        tw_spirv_decoration(&translate->module, variable, SpvDecorationBinding);
    for (uint32_t i = 0; set && binding && i < translate->known->layout.descriptors.count; i++) {
        const tw_descriptor *descriptor = &translate->known->layout.descriptors.items[i];
        if (descriptor->set == *set && descriptor->binding == *binding)
            return descriptor;
    }
    return NULL;
}

static void bind_as(const tw_translator *translate, uint32_t variable, uint32_t original) {
    const tw_descriptor *descriptor = tw_descriptor_of(translate, original);
    if (descriptor)
        spvc_compiler_set_decoration(translate->compiler, variable, SpvDecorationBinding,
                                     slot_of(&translate->known->layout, descriptor,
                                             classes_of(descriptor) & ~(uint32_t)SAMPLER, true));
}

bool tw_bind_for_opengl(const tw_translator *translate) {
    spvc_compiler compiler = translate->compiler;
    for (uint32_t i = 0; i < translate->module.globals.count; i++)
        bind_as(translate, translate->module.globals.items[i], translate->module.globals.items[i]);
    // OpenGL has no separate samplers. An image's first pairing gets its binding.
    spvc_variable_id for_fetches = 0;
    const spvc_combined_image_sampler *pairs = NULL;
    size_t count = 0;
    if (spvc_compiler_build_dummy_sampler_for_combined_images(compiler, &for_fetches) ||
        spvc_compiler_build_combined_image_samplers(compiler) ||
        spvc_compiler_get_combined_image_samplers(compiler, &pairs, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *sampler = pairs[i].sampler_id == for_fetches
                                  ? "texels"
                                  : spvc_compiler_get_name(compiler, pairs[i].sampler_id);
        spvc_compiler_set_name(compiler, pairs[i].combined_id,
                               tw_format(translate->arena, "%s_%s",
                                         spvc_compiler_get_name(compiler, pairs[i].image_id),
                                         sampler));
        size_t first = 0;
        while (pairs[first].image_id != pairs[i].image_id)
            first++;
        if (first == i)
            bind_as(translate, pairs[i].combined_id, pairs[i].image_id);
    }
    return true;
}

bool tw_bind_for_metal(const tw_translator *translate) {
    const tw_layout *layout = &translate->known->layout;
    spvc_msl_resource_binding binding = {spvc_compiler_get_execution_model(translate->compiler),
                                         SPVC_MSL_PUSH_CONSTANT_DESC_SET,
                                         SPVC_MSL_PUSH_CONSTANT_BINDING};
    // Push constants are buffer 0.
    uint32_t first_buffer = layout->push_constants.name ? 1 : 0;
    if (first_buffer && spvc_compiler_msl_add_resource_binding(translate->compiler, &binding))
        return false;
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        const tw_descriptor *descriptor = &layout->descriptors.items[i];
        binding.desc_set = descriptor->set;
        binding.binding = descriptor->binding;
        binding.msl_buffer =
            first_buffer + slot_of(layout, descriptor, UNIFORM_BUFFER | STORAGE_BUFFER, false);
        binding.msl_texture = slot_of(layout, descriptor, TEXTURE | IMAGE, false);
        binding.msl_sampler = slot_of(layout, descriptor, SAMPLER, false);
        if (spvc_compiler_msl_add_resource_binding(translate->compiler, &binding))
            return false;
    }
    return true;
}

void tw_move_push_constants(const tw_spirv *module, uint32_t *copy) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        uint32_t word = at->opcode == SpvOpTypePointer ? 2 : at->opcode == SpvOpVariable ? 3 : 0;
        if (word && at->words[word] == SpvStorageClassPushConstant)
            copy[at->words - module->header + word] = SpvStorageClassStorageBuffer;
    }
}

void tw_bind_moved_push_constants(const tw_translator *translate) {
    const tw_layout *layout = &translate->known->layout;
    uint32_t space = 0;
    for (uint32_t i = 0; i < layout->descriptors.count; i++)
        if (layout->descriptors.items[i].set >= space)
            space = layout->descriptors.items[i].set + 1;
    for (uint32_t i = 0; i < translate->module.globals.count; i++) {
        uint32_t id = translate->module.globals.items[i];
        if (tw_spirv_definition(&translate->module, id)->words[3] != SpvStorageClassPushConstant)
            continue;
        spvc_compiler_set_decoration(translate->compiler, id, SpvDecorationDescriptorSet, space);
        spvc_compiler_set_decoration(translate->compiler, id, SpvDecorationBinding, 0);
        spvc_compiler_set_decoration(translate->compiler, id, SpvDecorationNonWritable, 0);
    }
}
