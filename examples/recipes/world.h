// Stands in for your engine's scene, in the recipes that draw one.
#ifndef RECIPES_WORLD_H
#define RECIPES_WORLD_H

#include <stdbool.h>
#include <stddef.h>
#include <vulkan/vulkan.h>

typedef struct vertex {
    float position[3], normal[3]; // in the world
} vertex;

typedef struct object {
    uint32_t first_vertex, vertex_count;
    float color[4];
    bool cutout; // its shader discards, as for leaves or a fence
} object;

typedef struct world {
    VkBuffer vertices;
    const object *objects;
    uint32_t object_count;
    float camera[16]; // from the world to clip space, by columns
} world;

static const VkVertexInputBindingDescription world_binding = {0, sizeof(vertex)};
static const VkVertexInputAttributeDescription world_attributes[] = {
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(vertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(vertex, normal)}};
static const VkPipelineVertexInputStateCreateInfo world_input = {
    VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = &world_binding, .vertexAttributeDescriptionCount = 2,
    .pVertexAttributeDescriptions = world_attributes};

// With a pipeline of world.vert bound.
static inline void world_draw(const world *scene, const object *drawn, const float view[16],
                              VkCommandBuffer commands, VkPipelineLayout layout) {
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, 64, view);
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 64, 16, drawn->color);
    vkCmdBindVertexBuffers(commands, 0, 1, &scene->vertices, &(VkDeviceSize){0});
    vkCmdDraw(commands, drawn->vertex_count, 1, drawn->first_vertex, 0);
}

#endif
