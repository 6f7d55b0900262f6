#include "variants/spirv/ties/kinds.h"

#include <string.h>

static const char sampled[] = "a sampled image", input[] = "a subpass input",
                  storage_image[] = "a storage image", storage_block[] = "a storage buffer",
                  uniform_block[] = "a uniform block", structure[] = "an acceleration structure";

static const char *declared_kind(const tw_spirv *module, const tw_tie *tie) {
    const uint32_t storage = tie->variable->words[3];
    if (tie->type->opcode == SpvOpTypeArray || tie->type->opcode == SpvOpTypeRuntimeArray)
        return "an array of descriptors";
    if (tie->image) {
        const uint32_t *image = tie->image->words;
        return image[TW_IMAGE_DIM] == SpvDimSubpassData ? input
               : image[TW_IMAGE_DIM] == SpvDimBuffer    ? "a texel buffer"
               : image[TW_IMAGE_SAMPLED] == 2           ? storage_image
                                                        : sampled;
    }
    if (storage == SpvStorageClassPushConstant)
        return "the push constants";
    if (tie->type->opcode != SpvOpTypeStruct)
        return tie->type->opcode == SpvOpTypeSampler ? "a sampler" : structure;
    return storage == SpvStorageClassStorageBuffer ||
                   tw_spirv_decoration(module, tie->type->result, SpvDecorationBufferBlock)
               ? storage_block
               : uniform_block;
}

static const char *shape_name(tw_arena *arena, uint32_t dim, bool arrayed, bool multisampled) {
    static const char *const dims[] = {"1D", "2D", "3D", "cube"};
    return tw_format(arena, "a %s%s %s", multisampled ? "multisampled " : "",
                     dim < TW_COUNT(dims) ? dims[dim] : "rectangle", arrayed ? "array" : "image");
}

static const char *wanted_shape(tw_arena *arena, const tw_binding *binding) {
    const VkImageViewType view = binding->view_type;
    const bool is_cube = view == VK_IMAGE_VIEW_TYPE_CUBE || view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    return shape_name(arena,
                      is_cube                         ? SpvDimCube
                      : view == VK_IMAGE_VIEW_TYPE_3D ? SpvDim3D
                                                      : SpvDim2D,
                      view == VK_IMAGE_VIEW_TYPE_2D_ARRAY || view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
                      binding->samples > 1);
}

static const char *differ(tw_arena *arena, const char *declared, const char *wanted) {
    return strcmp(declared, wanted) != 0
               ? tw_format(arena, "it is %s, and the pass has %s", declared, wanted)
               : NULL;
}

static const char *find_image_mismatch(tw_arena *arena, const tw_spirv *module, const tw_tie *tie) {
    static const char *const texels[] = {"an image of floats", "an image of unsigned integers",
                                         "an image of signed integers"};
    const uint32_t *image = tie->image->words;
    const tw_format_info *format = tie->binding->format;
    const tw_instruction *scalar = tw_spirv_definition(module, image[TW_IMAGE_SCALAR]);
    const char *declared = scalar->count < 3 || scalar->words[2] != 32 ? "not an image of 32 bits"
                           : scalar->opcode == SpvOpTypeFloat          ? texels[0]
                                                              : texels[1 + !!scalar->words[3]];
    const char *fault = differ(arena, declared,
                               format->depth_bits            ? texels[0]
                               : format->encoding == TW_UINT ? texels[1]
                               : format->encoding == TW_SINT ? texels[2]
                                                             : texels[0]);
    // A `read` takes this pixel's view and sample, whatever the shader has declared.
    if (fault || (tw_is_read(tie->binding) &&
                  (image[TW_IMAGE_DIM] == SpvDim2D || image[TW_IMAGE_DIM] == SpvDimSubpassData)))
        return fault;
    return differ(
        arena, shape_name(arena, image[TW_IMAGE_DIM], image[TW_IMAGE_ARRAYED], image[TW_IMAGE_MS]),
        wanted_shape(arena, tie->binding));
}

const char *tw_find_mismatch(tw_arena *arena, const tw_spirv *module, const tw_tie *tie) {
    static const char *const wanted[] = {[TW_BINDING_SAMPLED] = sampled,
                                         [TW_BINDING_STORAGE_IMAGE] = storage_image,
                                         [TW_BINDING_STORAGE_BUFFER] = storage_block,
                                         [TW_BINDING_UNIFORM_BUFFER] = uniform_block,
                                         [TW_BINDING_ACCELERATION_STRUCTURE] = structure};
    const char *declared = declared_kind(module, tie);
    const char *fault = NULL;
    if (!tw_is_read(tie->binding))
        fault = differ(arena, declared, wanted[tie->binding->kind]);
    else if (declared != input && declared != sampled)
        fault = differ(arena, declared, "an image under `read`");
    return fault || !tie->image ? fault : find_image_mismatch(arena, module, tie);
}
