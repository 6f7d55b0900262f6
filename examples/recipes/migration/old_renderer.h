// Stands in for the renderer that you have: three passes in plain Vulkan, with no Tilewright.
#ifndef RECIPES_MIGRATION_OLD_RENDERER_H
#define RECIPES_MIGRATION_OLD_RENDERER_H

#include "../world.h"

typedef struct old_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} old_image;

typedef struct old_pass {
    VkExtent2D extent;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkPipeline pipeline;
} old_pass;

typedef struct old_renderer {
    // Set these, and zero the rest.
    VkDevice device;
    const world *scene;
    float exposure;
    VkExtent2D extent;
    VkImageView screen; // R8G8B8A8_SRGB; it ends a frame ready to be copied

    old_image hdr, glow, depth; // the first two end their passes ready to be sampled
    old_pass scene_pass, glow_pass, tonemap_pass;
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet glow_set, tonemap_set;
    VkPipelineLayout scene_layout, screen_layout;
} old_renderer;

// It exits if Vulkan fails.
void old_create(old_renderer *old);
void old_destroy(old_renderer *old);

// Each records a whole render pass.
void old_draw_scene(const old_renderer *old, VkCommandBuffer commands);
void old_draw_glow(const old_renderer *old, VkCommandBuffer commands);
void old_draw_tonemap(const old_renderer *old, VkCommandBuffer commands);

// The parts of old_draw_scene that don't depend on whose render pass it is.
VkPipeline old_create_scene_pipeline(const old_renderer *old, VkRenderPass render_pass,
                                     uint32_t subpass, const void *next);
void old_draw_objects(const old_renderer *old, VkCommandBuffer commands, VkPipelineLayout layout);

#endif
