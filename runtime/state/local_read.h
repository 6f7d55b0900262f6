// A step under local read is one rendering. It is described as one subpass that has all of the
// step's attachments, each in a layout that serves every use of it.
#ifndef TW_RUNTIME_STATE_LOCAL_READ_H
#define TW_RUNTIME_STATE_LOCAL_READ_H

#include "runtime/base/pack.h"
#include "runtime/device/newer_vulkan.h"

// How one of the pack's subpasses sees that rendering. It is a key; all zero without local read.
typedef struct tw_rt_mapping {
    uint32_t is_local, color_count;
    VkFormat formats[TW_PACKED_MAX_COLORS], depth_format, stencil_format;
    uint32_t locations[TW_PACKED_MAX_COLORS], inputs[TW_PACKED_MAX_COLORS];
    uint32_t depth_input, stencil_input;
} tw_rt_mapping;

// A mapping as Vulkan takes it. The first three are a chain.
typedef struct tw_rt_mapped {
    VkPipelineRenderingCreateInfo rendering;
    tw_vk_location_info locations;
    tw_vk_input_index_info inputs;
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineColorBlendAttachmentState blends[TW_PACKED_MAX_COLORS];
} tw_rt_mapped;

// The subpass's colour or depth reference to the attachment; or NULL.
static inline const tw_packed_reference *tw_rt_drawn_in(const tw_packed_subpass *subpass,
                                                        uint32_t attachment) {
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == attachment)
            return &subpass->colors[i];
    }
    return subpass->depth.attachment == attachment ? &subpass->depth : NULL;
}

// While its pass runs. `whole` is the step's rendering, or NULL.
static inline VkImageLayout tw_rt_layout_of_use(const tw_packed_subpass *whole,
                                                const tw_packed_use *use) {
    const tw_packed_reference *drawn =
        whole && use->attachment != TW_PACKED_NONE ? tw_rt_drawn_in(whole, use->attachment) : NULL;
    return (VkImageLayout)(drawn ? drawn->layout : use->layout);
}

// Blending and clears count the rendering's attachments, and not locations.
static inline uint32_t tw_rt_attachment_at(const tw_rt_mapping *mapping, uint32_t location) {
    for (uint32_t i = 0; i < mapping->color_count; i++) {
        if (mapping->locations[i] == location)
            return i;
    }
    return location;
}

#endif
