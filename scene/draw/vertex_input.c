// Matching a shader's inputs to the vertex streams.
#include "scene/draw/vertex_input.h"

#include "scene/state/scene.h"

#define STREAM_LOCATIONS 8

static const VkVertexInputAttributeDescription full_attributes[STREAM_LOCATIONS] = {
    {0, TW_STREAM_POSITIONS, VK_FORMAT_R32G32B32_SFLOAT, 0},
    {1, TW_STREAM_SURFACE, VK_FORMAT_R32G32B32_SFLOAT, offsetof(tw_full_surface, normal)},
    {2, TW_STREAM_SURFACE, VK_FORMAT_R32G32_SFLOAT, offsetof(tw_full_surface, uv)},
    {3, TW_STREAM_SURFACE, VK_FORMAT_R16G16B16A16_UNORM, offsetof(tw_full_surface, color)},
    {4, TW_STREAM_SURFACE, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(tw_full_surface, tangent)},
    {5, TW_STREAM_SKIN, VK_FORMAT_R8G8B8A8_UINT, offsetof(tw_skin_vertex, joints)},
    {6, TW_STREAM_SKIN, VK_FORMAT_R8G8B8A8_UNORM, offsetof(tw_skin_vertex, weights)},
    {7, TW_STREAM_OBJECTS, VK_FORMAT_R32_UINT, 0},
};

static const VkVertexInputAttributeDescription compact_attributes[STREAM_LOCATIONS] = {
    [1] = {1, TW_STREAM_SURFACE, VK_FORMAT_R16G16B16A16_SNORM,
           offsetof(tw_compact_surface, normal)},
    {2, TW_STREAM_SURFACE, VK_FORMAT_R16G16_SFLOAT, offsetof(tw_compact_surface, uv)},
    {3, TW_STREAM_SURFACE, VK_FORMAT_R16G16B16A16_UNORM, offsetof(tw_compact_surface, color)},
    {4, TW_STREAM_SURFACE, VK_FORMAT_R16G16B16A16_SNORM, offsetof(tw_compact_surface, tangent)},
};

// Vulkan lists its 32-bit formats in threes: unsigned, signed and float.
static tw_texel_kind kind_of(VkFormat format) {
    static const tw_texel_kind kinds[] = {TW_TEXEL_UINT, TW_TEXEL_SINT, TW_TEXEL_FLOAT};
    if (format >= VK_FORMAT_R32_UINT && format <= VK_FORMAT_R32G32B32A32_SFLOAT)
        return kinds[(format - VK_FORMAT_R32_UINT) % 3];
    return format == VK_FORMAT_R8G8B8A8_UINT ? TW_TEXEL_UINT : TW_TEXEL_FLOAT;
}

static VkVertexInputAttributeDescription source_of(const tw_scene *scene, uint32_t location,
                                                   VkFormat declared) {
    if (location >= STREAM_LOCATIONS ||
        kind_of(declared) != kind_of(full_attributes[location].format))
        return (VkVertexInputAttributeDescription){location, TW_STREAM_ZEROS, declared, 0};
    bool compact = scene->desc.flags & TW_SCENE_COMPACT_VERTICES;
    return compact && compact_attributes[location].format ? compact_attributes[location]
                                                          : full_attributes[location];
}

void tw_scene_describe_vertices(const tw_scene *scene, const tw_pack *pack, tw_shader_id shader,
                                tw_scene_vertex_input *input) {
    for (uint32_t stream = TW_STREAM_POSITIONS; stream <= TW_STREAM_SKIN; stream++)
        input->bindings[stream] =
            (VkVertexInputBindingDescription){stream, scene->arrays[stream].item_bytes};
    input->bindings[TW_STREAM_OBJECTS] = (VkVertexInputBindingDescription){
        TW_STREAM_OBJECTS, sizeof(uint32_t), VK_VERTEX_INPUT_RATE_INSTANCE};
    input->bindings[TW_STREAM_ZEROS] = (VkVertexInputBindingDescription){TW_STREAM_ZEROS, 0};

    // Every stream is offered, so that the pipeline survives a reload whose shader reads more.
    uint32_t count = 0;
    for (; count < STREAM_LOCATIONS; count++)
        input->attributes[count] = source_of(scene, count, full_attributes[count].format);
    const tw_input_info *declared;
    for (uint32_t i = 0; (declared = tw_pack_input(pack, shader, i)) != NULL; i++) {
        for (uint32_t j = 0; j < declared->location_count && count < TW_MAX_VERTEX_INPUTS; j++) {
            uint32_t location = declared->location + j;
            input->attributes[location < STREAM_LOCATIONS ? location : count++] =
                source_of(scene, location, declared->format);
        }
    }
    input->info = (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = TW_STREAM_COUNT,
        .pVertexBindingDescriptions = input->bindings, .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = input->attributes};
}
