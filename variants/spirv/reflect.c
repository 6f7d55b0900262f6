#include "variants/spirv/reflection.h"

#include "graph/format.h"
#include "variants/spirv/varying_types.h"

#include <stdlib.h>
#include <string.h>

typedef struct reflector {
    tw_arena *arena;
    const tw_spirv *module;
    spvc_compiler compiler;
    const tw_table *declarations;
} reflector;

static const struct resource_kind {
    spvc_resource_type resource;
    tw_global_kind kind;
    VkDescriptorType type;
} resource_kinds[] = {
    {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, TW_GLOBAL_DESCRIPTOR, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, TW_GLOBAL_DESCRIPTOR, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {SPVC_RESOURCE_TYPE_SUBPASS_INPUT, TW_GLOBAL_DESCRIPTOR, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT},
    {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, TW_GLOBAL_DESCRIPTOR, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, TW_GLOBAL_DESCRIPTOR,
     VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, TW_GLOBAL_DESCRIPTOR, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, TW_GLOBAL_DESCRIPTOR, VK_DESCRIPTOR_TYPE_SAMPLER},
    {SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, TW_GLOBAL_DESCRIPTOR,
     VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR},
    {SPVC_RESOURCE_TYPE_PUSH_CONSTANT, TW_GLOBAL_PUSH_CONSTANTS},
    {SPVC_RESOURCE_TYPE_STAGE_INPUT, TW_GLOBAL_INPUT},
    {SPVC_RESOURCE_TYPE_STAGE_OUTPUT, TW_GLOBAL_OUTPUT},
};

// GLSL's format qualifiers, in the order of SpvImageFormat.
static const char *const image_formats[] = {"",          "rgba32f",      "rgba16f",
                                            "r32f",      "rgba8",        "rgba8_snorm",
                                            "rg32f",     "rg16f",        "r11f_g11f_b10f",
                                            "r16f",      "rgba16",       "rgb10_a2",
                                            "rg16",      "rg8",          "r16",
                                            "r8",        "rgba16_snorm", "rg16_snorm",
                                            "rg8_snorm", "r16_snorm",    "r8_snorm",
                                            "rgba32i",   "rgba16i",      "rgba8i",
                                            "r32i",      "rg32i",        "rg16i",
                                            "rg8i",      "r16i",         "r8i",
                                            "rgba32ui",  "rgba16ui",     "rgba8ui",
                                            "r32ui",     "rgb10_a2ui",   "rg32ui",
                                            "rg16ui",    "rg8ui",        "r16ui",
                                            "r8ui"};

SpvImageFormat tw_image_format_named(const char *qualifier) {
    for (size_t i = 0; qualifier && i < TW_COUNT(image_formats); i++)
        if (!strcmp(qualifier, image_formats[i]))
            return (SpvImageFormat)i;
    return SpvImageFormatUnknown;
}

static const char *keep(const reflector *reflect, const char *name) {
    return tw_copy(reflect->arena, name, strlen(name));
}

static spvc_type type_of(const reflector *reflect, spvc_type_id id) {
    return spvc_compiler_get_type_handle(reflect->compiler, id);
}

static tw_scalar scalar_of(spvc_type type) {
    switch (spvc_type_get_basetype(type)) {
    case SPVC_BASETYPE_STRUCT:
        return TW_SCALAR_NONE;
    case SPVC_BASETYPE_FP16:
    case SPVC_BASETYPE_FP32:
    case SPVC_BASETYPE_FP64:
        return TW_SCALAR_FLOAT;
    case SPVC_BASETYPE_INT8:
    case SPVC_BASETYPE_INT16:
    case SPVC_BASETYPE_INT32:
    case SPVC_BASETYPE_INT64:
        return TW_SCALAR_INT;
    default:
        return TW_SCALAR_UINT;
    }
}

// Over all its dimensions: 1 if it is no array, 0 if its length is left to run time.
static uint32_t element_count(const reflector *reflect, const tw_instruction *type) {
    uint32_t count = 1;
    for (; type->opcode == SpvOpTypeArray;
         type = tw_spirv_definition(reflect->module, type->words[2]))
        count *= tw_spirv_array_length(reflect->module, type);
    return type->opcode == SpvOpTypeRuntimeArray ? 0 : count;
}

static const tw_instruction *type_of_variable(const reflector *reflect, spvc_variable_id id) {
    return tw_spirv_pointee(reflect->module, tw_spirv_definition(reflect->module, id));
}

// The innermost of an array of arrays, or the type itself.
static spvc_type_id innermost_array(const reflector *reflect, spvc_type_id id) {
    while (spvc_type_get_num_array_dimensions(type_of(reflect, id)) > 1)
        id = tw_spirv_definition(reflect->module, id)->words[2];
    return id;
}

static tw_member reflect_member(const reflector *reflect, spvc_type_id parent, unsigned index) {
    spvc_compiler compiler = reflect->compiler;
    spvc_type_id id = spvc_type_get_member_type(type_of(reflect, parent), index);
    spvc_type type = type_of(reflect, id);
    size_t size = 0;
    spvc_compiler_get_declared_struct_member_size(compiler, type_of(reflect, parent), index, &size);
    tw_member member = {
        .name = keep(reflect, spvc_compiler_get_member_name(compiler, parent, index)),
        .type_name = "",
        .offset = spvc_compiler_get_member_decoration(compiler, parent, index, SpvDecorationOffset),
        .size = (uint32_t)size,
        .scalar = scalar_of(type),
        .bits = spvc_type_get_bit_width(type),
        .rows = spvc_type_get_vector_size(type),
        .columns = spvc_type_get_columns(type),
        .row_major =
            spvc_compiler_has_member_decoration(compiler, parent, index, SpvDecorationRowMajor)};
    if (member.columns > 1)
        spvc_compiler_type_struct_member_matrix_stride(compiler, type_of(reflect, parent), index,
                                                       &member.matrix_stride);
    if (spvc_type_get_num_array_dimensions(type)) {
        member.array_length = element_count(reflect, tw_spirv_definition(reflect->module, id));
        member.array_stride = spvc_compiler_get_decoration(compiler, innermost_array(reflect, id),
                                                           SpvDecorationArrayStride);
    }
    if (spvc_type_get_storage_class(type) == SpvStorageClassPhysicalStorageBuffer) {
        member.scalar = TW_SCALAR_UINT;
        member.bits = 64;
    }
    return member;
}

static void reflect_members(const reflector *reflect, spvc_type_id id, uint32_t depth,
                            tw_block *block) {
    spvc_type parent = type_of(reflect, id);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(parent); i++) {
        tw_member *member = TW_PUSH(reflect->arena, &block->members);
        *member = reflect_member(reflect, id, i);
        member->depth = depth;
        if (!depth && member->offset + member->size > block->size)
            block->size = member->offset + member->size;
        if (member->scalar != TW_SCALAR_NONE)
            continue;
        spvc_type_id inner =
            spvc_type_get_base_type_id(type_of(reflect, spvc_type_get_member_type(parent, i)));
        member->type_name = keep(reflect, spvc_compiler_get_name(reflect->compiler, inner));
        reflect_members(reflect, inner, depth + 1, block);
    }
}

static VkImageViewType view_type_of(spvc_type image) {
    bool arrayed = spvc_type_get_image_arrayed(image);
    switch (spvc_type_get_image_dimension(image)) {
    case SpvDim1D:
        return arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    case SpvDim3D:
        return VK_IMAGE_VIEW_TYPE_3D;
    case SpvDimCube:
        return arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
    default:
        return arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    }
}

static void reflect_image(const reflector *reflect, spvc_type image, tw_descriptor *descriptor) {
    descriptor->view_type = view_type_of(image);
    descriptor->scalar = scalar_of(type_of(reflect, spvc_type_get_image_sampled_type(image)));
    descriptor->shadow = spvc_type_get_image_is_depth(image);
    descriptor->multisampled = spvc_type_get_image_multisampled(image);
    if (spvc_type_get_image_dimension(image) == SpvDimBuffer)
        descriptor->type = descriptor->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                               ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                               : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    size_t format = spvc_type_get_image_storage_format(image);
    for (uint32_t i = 0; format < TW_COUNT(image_formats) && i < tw_format_count; i++)
        if (!descriptor->format && tw_formats[i].qualifier &&
            !strcmp(tw_formats[i].qualifier, image_formats[format]))
            descriptor->format = tw_formats[i].format;
}

static bool is_writable(const reflector *reflect, spvc_variable_id id, VkDescriptorType type) {
    if (type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
        return !spvc_compiler_has_decoration(reflect->compiler, id, SpvDecorationNonWritable);
    if (type != VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
        return false;
    const SpvDecoration *decorations = NULL;
    size_t count = 0;
    spvc_compiler_get_buffer_block_decorations(reflect->compiler, id, &decorations, &count);
    for (size_t i = 0; i < count; i++)
        if (decorations[i] == SpvDecorationNonWritable)
            return false;
    return true;
}

static void reflect_descriptor(const reflector *reflect, const spvc_reflected_resource *resource,
                               tw_global *global) {
    tw_descriptor *descriptor = &global->descriptor;
    spvc_type type = type_of(reflect, resource->type_id);
    global->slot =
        spvc_compiler_get_decoration(reflect->compiler, resource->id, SpvDecorationBinding);
    descriptor->set =
        spvc_compiler_get_decoration(reflect->compiler, resource->id, SpvDecorationDescriptorSet);
    global->input_index = spvc_compiler_get_decoration(reflect->compiler, resource->id,
                                                       SpvDecorationInputAttachmentIndex);
    descriptor->count = element_count(reflect, type_of_variable(reflect, resource->id));
    if (is_writable(reflect, resource->id, descriptor->type))
        global->access |= TW_ACCESS_WRITABLE;
    spvc_basetype base = spvc_type_get_basetype(type);
    if (base == SPVC_BASETYPE_STRUCT)
        reflect_members(reflect, resource->base_type_id, 0, &descriptor->block);
    if (base == SPVC_BASETYPE_IMAGE || base == SPVC_BASETYPE_SAMPLED_IMAGE)
        reflect_image(reflect, type, descriptor);
}

// A block's members may each have a location: it then takes all from the least to the greatest.
static void span_members(const tw_spirv *module, const tw_instruction *block, tw_global *global) {
    uint32_t first = TW_NONE, end = 0;
    for (uint32_t i = 2; i < block->count; i++) {
        const uint32_t *location =
            tw_spirv_member_decoration(module, block->result, i - 2, SpvDecorationLocation);
        if (!location)
            return;
        uint32_t at = *location, after = at + tw_spirv_locations(module, block->words[i]);
        first = at < first ? at : first;
        end = after > end ? after : end;
    }
    global->slot = first;
    global->locations = end - first;
}

static void reflect_varying(const reflector *reflect, const spvc_reflected_resource *resource,
                            tw_global *global) {
    spvc_type type = type_of(reflect, resource->type_id);
    global->slot =
        spvc_compiler_get_decoration(reflect->compiler, resource->id, SpvDecorationLocation);
    global->component =
        spvc_compiler_get_decoration(reflect->compiler, resource->id, SpvDecorationComponent);
    global->scalar = scalar_of(type);
    global->bits = spvc_type_get_bit_width(type);
    global->rows = spvc_type_get_vector_size(type);
    const tw_instruction *variable = tw_spirv_definition(reflect->module, resource->id);
    const tw_instruction *whole = tw_varying_type(reflect->module, variable);
    global->per_primitive = tw_varying_is(reflect->module, variable, SpvDecorationPatch) ||
                            tw_varying_is(reflect->module, variable, SpvDecorationPerPrimitiveEXT);
    global->locations = tw_spirv_locations(reflect->module, whole->result);
    if (whole->opcode == SpvOpTypeStruct)
        span_members(reflect->module, whole, global);
}

static const tw_declaration *declaration_of(const reflector *reflect, const tw_global *global) {
    return tw_declaration_named(reflect->declarations, tw_global_name(global));
}

// A module may have been stripped of its names.
static void name_by_place(const reflector *reflect, tw_global *global) {
    tw_descriptor *descriptor = &global->descriptor;
    if (global->kind == TW_GLOBAL_DESCRIPTOR)
        descriptor->name =
            tw_format(reflect->arena, "set%u_binding%u", descriptor->set, global->slot);
    else if (global->kind == TW_GLOBAL_PUSH_CONSTANTS)
        descriptor->name = "push_constants";
    else
        descriptor->name = tw_format(reflect->arena, "%sput%u",
                                     global->kind == TW_GLOBAL_INPUT ? "in" : "out", global->slot);
    descriptor->block.name = descriptor->block.name ? descriptor->name : NULL;
}

static tw_global reflect_global(const reflector *reflect, const struct resource_kind *kind,
                                const spvc_reflected_resource *resource) {
    spvc_compiler compiler = reflect->compiler;
    tw_global global = {.kind = kind->kind, .descriptor.type = kind->type};
    const char *name = spvc_compiler_get_name(compiler, resource->id);
    if (spvc_compiler_has_decoration(compiler, resource->base_type_id, SpvDecorationBlock) ||
        spvc_compiler_has_decoration(compiler, resource->base_type_id, SpvDecorationBufferBlock))
        global.descriptor.block.name =
            keep(reflect, *name && !tw_spirv_names_blocks(reflect->module)
                              ? name
                              : spvc_compiler_get_name(compiler, resource->base_type_id));
    global.descriptor.name =
        *name || !global.descriptor.block.name ? keep(reflect, name) : global.descriptor.block.name;
    while (reflect->module->globals.items[global.ordinal] != resource->id)
        global.ordinal++;
    if (kind->kind == TW_GLOBAL_INPUT || kind->kind == TW_GLOBAL_OUTPUT)
        reflect_varying(reflect, resource, &global);
    else
        reflect_descriptor(reflect, resource, &global);
    if (!*global.descriptor.name)
        name_by_place(reflect, &global);
    const tw_declaration *declaration = declaration_of(reflect, &global);
    global.automatic = kind->kind != TW_GLOBAL_PUSH_CONSTANTS &&
                       (declaration ? !declaration->has_slot
                                    : reflect->declarations->count && strstr(name, "@count"));
    if (global.automatic && declaration && !strchr(name, '.'))
        global.register_class = declaration->register_class;
    return global;
}

static uint32_t order_of(const reflector *reflect, const tw_global *global) {
    const tw_declaration *declaration = declaration_of(reflect, global);
    return declaration ? declaration->order : TW_NONE;
}

static void add_in_order(const reflector *reflect, tw_reflection *reflection, tw_global global) {
    tw_global *at = TW_PUSH(reflect->arena, &reflection->globals);
    uint32_t order = order_of(reflect, &global);
    for (; at > reflection->globals.items && order_of(reflect, at - 1) > order; at--)
        at[0] = at[-1];
    *at = global;
}

static void reflect_all(const reflector *reflect, spvc_resources resources,
                        tw_reflection *reflection) {
    size_t count = 0;
    for (size_t kind = 0; kind < TW_COUNT(resource_kinds); kind++) {
        const spvc_reflected_resource *list = NULL;
        spvc_resources_get_resource_list_for_type(resources, resource_kinds[kind].resource, &list,
                                                  &count);
        for (size_t i = 0; i < count; i++)
            add_in_order(reflect, reflection,
                         reflect_global(reflect, &resource_kinds[kind], &list[i]));
    }
}

const char *tw_reflect(tw_arena *arena, const tw_spirv *module, const tw_table *declarations,
                       tw_reflection *reflection) {
    // Functions are most of a module, and say nothing that is asked here.
    const uint32_t *end = module->instructions.items[module->first_function].words;
    reflector reflect = {arena, module, .declarations = declarations};
    spvc_context context = NULL;
    spvc_parsed_ir parsed = NULL;
    spvc_resources resources = NULL;
    if (spvc_context_create(&context))
        return "out of memory";
    const char *complaint = NULL;
    if (spvc_context_parse_spirv(context, module->header, (size_t)(end - module->header),
                                 &parsed) ||
        spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &reflect.compiler) ||
        spvc_compiler_create_shader_resources(reflect.compiler, &resources))
        complaint = keep(&reflect, spvc_context_get_last_error_string(context));
    else
        reflect_all(&reflect, resources, reflection);
    spvc_context_destroy(context);
    return complaint;
}

const char *tw_global_name(const tw_global *global) {
    return global->descriptor.block.name ? global->descriptor.block.name : global->descriptor.name;
}
