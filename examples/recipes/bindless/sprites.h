// Draws sprites of any textures in one call, from a table. See docs/recipes/bindless.md.
#ifndef RECIPES_BINDLESS_SPRITES_H
#define RECIPES_BINDLESS_SPRITES_H

#include <tilewright/tilewright.h>
#include <vulkan/vulkan.h>

enum { TABLE_SIZE = 4096 };

typedef struct sprite {
    float rectangle[4]; // x, y, width and height in clip space
    uint32_t texture;   // its slot in the table
} sprite;

typedef struct sprite_renderer {
    VkDevice device;
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet table;
    tw_pipeline_id pipeline;
    const sprite *sprites; // yours to set for each frame
    uint32_t sprite_count;
} sprite_renderer;

// Chain these to your VkDeviceCreateInfo before tw_pack_prepare_device.
VkPhysicalDeviceDescriptorIndexingFeatures table_features(void);

// Before the graph, whose `desc` it adds to. Destroy it whether or not this succeeds.
VkResult sprites_create(sprite_renderer *renderer, tw_graph_desc *desc);
tw_result sprites_start(sprite_renderer *renderer, tw_graph *graph);
// After the graph.
void sprites_destroy(sprite_renderer *renderer);

// At any time, for a slot that no frame in flight draws with.
void sprites_set_texture(sprite_renderer *renderer, uint32_t slot, VkImageView view,
                         VkSampler sampler);

#endif
