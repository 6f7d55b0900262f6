// Metal has no descriptor sets: buffers, textures and samplers each count from 0.
#include "variants/translate/languages.h"

#include "variants/translate/slots.h"

#define BUFFERS (TW_SLOT_UNIFORM_BUFFER | TW_SLOT_STORAGE_BUFFER | TW_SLOT_ACCELERATION_STRUCTURE)
#define TEXTURES (TW_SLOT_TEXTURE | TW_SLOT_IMAGE)

#define MAX_BUFFERS 31
#define MAX_TEXTURES 128
#define MAX_SAMPLERS 16
#define USUAL_VIEW_MASK_BUFFER 24 // SPIRV-Cross's, with the buffer of sizes after it

static uint32_t first_buffer(const tw_translator *translate) {
    bool has_push_constants = translate->layout.push_constants.name;
    for (uint32_t i = 0; i < translate->module.globals.count; i++)
        has_push_constants |=
            tw_global_variable(&translate->module, i)->words[3] == SpvStorageClassPushConstant;
    return has_push_constants;
}

// An image's atomics go through a buffer over the same memory. Those come after the layout's own
// buffers. This gives the one of `wanted`, or the slot after them all if that is NULL.
static uint32_t atomic_buffer(const tw_translator *translate, const tw_descriptor *wanted) {
    const tw_layout *layout = &translate->layout;
    uint32_t slot = first_buffer(translate) + tw_count_slots(layout, NULL, BUFFERS, false);
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        const tw_descriptor *at = &layout->descriptors.items[i];
        if (at == wanted)
            break;
        slot += tw_descriptor_kinds(at) == TW_SLOT_IMAGE &&
                (!at->format || at->format == VK_FORMAT_R32_UINT ||
                 at->format == VK_FORMAT_R32_SINT || at->format == VK_FORMAT_R32_SFLOAT);
    }
    return slot;
}

static bool has_atomics(const tw_spirv *module, const tw_instruction *variable) {
    TW_EACH_INSTRUCTION (at, module)
        if (at->opcode == SpvOpImageTexelPointer &&
            tw_root_variable(module, at->result) == variable)
            return true;
    return false;
}

// The kinds of slot that earlier variables take at the same binding.
static uint32_t kinds_taken(const tw_translator *translate, uint32_t index) {
    const tw_spirv *module = &translate->module;
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < index; i++)
        if (tw_descriptor_of(translate, module->globals.items[i]) ==
            tw_descriptor_of(translate, module->globals.items[index]))
            kinds |= tw_variable_kinds(module, tw_global_variable(module, i));
    return kinds;
}

static void check_slot(tw_translator *translate, uint32_t variable, const char *kind, uint32_t end,
                       uint32_t limit) {
    if (end > limit)
        tw_refuse(translate, "use fewer; slots are counted over all of the shader's variants",
                  "'%s' needs %s %u, and Metal has %u",
                  tw_given_name(&translate->module, variable, TW_NONE), kind, end - 1, limit);
}

static void check_slots(tw_translator *translate, const tw_instruction *variable,
                        const spvc_msl_resource_binding *slots) {
    const tw_spirv *module = &translate->module;
    const char *name = tw_given_name(module, variable->result, TW_NONE);
    uint32_t kinds = tw_variable_kinds(module, variable), id = variable->result;
    uint32_t count = tw_held_count(module, variable);
    bool is_atomic = has_atomics(module, variable);
    if (!count)
        tw_refuse(translate, "give it a length", "the array '%s' has no length to count slots by",
                  name);
    if (is_atomic && tw_spirv_pointee(module, variable)->opcode == SpvOpTypeArray)
        tw_refuse(translate, "declare each image by itself",
                  "SPIRV-Cross has no atomics on an array of images, such as '%s'", name);
    if (kinds & BUFFERS || is_atomic)
        check_slot(translate, id, "buffer", slots->msl_buffer + count, MAX_BUFFERS);
    if (kinds & TEXTURES)
        check_slot(translate, id, "texture", slots->msl_texture + count, MAX_TEXTURES);
    if (kinds & TW_SLOT_SAMPLER)
        check_slot(translate, id, "sampler", slots->msl_sampler + count, MAX_SAMPLERS);
}

static uint32_t take_slots(uint32_t *next, uint32_t count) {
    *next += count;
    return *next - count;
}

// `spare` has the first free slots, for a second texture or sampler at one binding.
static bool bind_variable(tw_translator *translate, spvc_compiler compiler, uint32_t index,
                          spvc_msl_resource_binding *spare) {
    const tw_layout *layout = &translate->layout;
    const tw_instruction *variable = tw_global_variable(&translate->module, index);
    const tw_descriptor *descriptor = tw_descriptor_of(translate, variable->result);
    if (!descriptor)
        return true;
    uint32_t kinds = tw_variable_kinds(&translate->module, variable);
    spvc_msl_resource_binding slots = {translate->model,
                                       descriptor->set,
                                       descriptor->binding,
                                       kinds & BUFFERS
                                           ? first_buffer(translate) +
                                                 tw_count_slots(layout, descriptor, BUFFERS, false)
                                           : atomic_buffer(translate, descriptor),
                                       tw_count_slots(layout, descriptor, TEXTURES, false),
                                       tw_count_slots(layout, descriptor, TW_SLOT_SAMPLER, false)};
    // SPIRV-Cross casts one buffer to each of its declarations.
    uint32_t repeated = kinds & kinds_taken(translate, index) & ~(uint32_t)BUFFERS;
    if (repeated) {
        uint32_t count = tw_held_count(&translate->module, variable);
        slots.desc_set = spare->desc_set;
        slots.binding = index;
        spvc_compiler_set_decoration(compiler, variable->result, SpvDecorationDescriptorSet,
                                     slots.desc_set);
        spvc_compiler_set_decoration(compiler, variable->result, SpvDecorationBinding, index);
        if (repeated & TEXTURES)
            slots.msl_texture = take_slots(&spare->msl_texture, count);
        if (repeated & TW_SLOT_SAMPLER)
            slots.msl_sampler = take_slots(&spare->msl_sampler, count);
        if (has_atomics(&translate->module, variable))
            slots.msl_buffer = take_slots(&spare->msl_buffer, count);
    }
    check_slots(translate, variable, &slots);
    return !spvc_compiler_msl_add_resource_binding(compiler, &slots);
}

static bool has_opcode(const tw_spirv *module, SpvOp opcode) {
    TW_EACH_INSTRUCTION (at, module)
        if (at->opcode == opcode)
            return true;
    return false;
}

// SPIRV-Cross adds a buffer for the views to draw, and one for the lengths of buffers.
static void place_added_buffers(tw_translator *translate, spvc_compiler_options options,
                                uint32_t first_free) {
    uint32_t views = first_free > USUAL_VIEW_MASK_BUFFER ? first_free : USUAL_VIEW_MASK_BUFFER;
    bool has_views = tw_has_capability(&translate->module, SpvCapabilityMultiView) ||
                     (translate->partner &&
                      tw_has_capability(&translate->partner->module, SpvCapabilityMultiView));
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_MSL_MULTIVIEW, has_views);
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VIEW_MASK_BUFFER_INDEX, views);
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_BUFFER_SIZE_BUFFER_INDEX,
                                   views + 1);
    if (has_views)
        *TW_PUSH(translate->arena, &translate->needs) =
            tw_format(translate->arena,
                      "the first view and the number of views in buffer %u, and each instance "
                      "drawn once for each view",
                      views);
    if ((has_views && views >= MAX_BUFFERS) ||
        (has_opcode(&translate->module, SpvOpArrayLength) && views + 1 >= MAX_BUFFERS))
        tw_refuse(translate, "use fewer buffers",
                  "none of Metal's %u buffers is left for the views or for .length()", MAX_BUFFERS);
}

static bool configure(tw_translator *translate, spvc_compiler compiler,
                      spvc_compiler_options options) {
    const tw_layout *layout = &translate->layout;
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VERSION,
                                   SPVC_MAKE_MSL_VERSION(2, 3, 0));
    spvc_msl_resource_binding push_constants = {translate->model, SPVC_MSL_PUSH_CONSTANT_DESC_SET,
                                                SPVC_MSL_PUSH_CONSTANT_BINDING};
    spvc_msl_resource_binding spare = {.desc_set = tw_count_sets(layout),
                                       .msl_buffer = atomic_buffer(translate, NULL),
                                       .msl_texture = tw_count_slots(layout, NULL, TEXTURES, false),
                                       .msl_sampler =
                                           tw_count_slots(layout, NULL, TW_SLOT_SAMPLER, false)};
    for (uint32_t i = 0; i < translate->module.globals.count; i++)
        if (!bind_variable(translate, compiler, i, &spare))
            return false;
    place_added_buffers(translate, options, spare.msl_buffer);
    return !spvc_compiler_msl_add_resource_binding(compiler, &push_constants);
}

const char *tw_write_msl(tw_translator *translate) {
    return tw_write_text(translate, SPVC_BACKEND_MSL, configure);
}
