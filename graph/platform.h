// A platform profile: what a family of GPUs can do.
#ifndef TW_GRAPH_PLATFORM_H
#define TW_GRAPH_PLATFORM_H

#include "graph/gmem.h"
#include "graph/stage.h"
#include "support/diagnostics.h"

typedef enum tw_format_feature {
    TW_CAN_SAMPLE = 1,
    TW_CAN_FILTER = 2,
    TW_CAN_ATTACH = 4,
    TW_CAN_BLEND = 8,
    TW_CAN_STORE = 16,
    TW_CAN_MULTISAMPLE = 32,
} tw_format_feature;

typedef struct tw_platform {
    const char *name;
    const char *summary;
    tw_strings tags;
    const char *gpu; // the one whose driver stands for it, as "adreno-640"; or NULL
    tw_location gpu_at;

    // The tile. 0 turns each of these off, and a plan keeps to all that are on.
    uint32_t tile_bits;         // of colour, for a sample
    uint32_t tile_slot_bits;    // Mali's: the least of those that a blendable format takes
    uint32_t tile_buffer_bytes; // Apple's: of colour, for all samples of a whole tile
    tw_gmem gmem;               // Adreno's
    uint32_t bin_price;         // the bytes of traffic that one more bin for one pass is worth

    uint32_t max_attachments; // colour images in one render pass
    bool merge_reads;         // a pass may join a render pass that writes what it `read`s
    bool store_op_none;
    bool lrz;  // has Adreno's early depth, which some passes defeat
    bool afbc; // has Arm's framebuffer compression, which some uses lose

    uint32_t extent[2]; // the default output extent
    VkFormat present_format;
    uint32_t *format_features; // tw_format_feature bits for each of tw_formats

    uint32_t vulkan_version;   // VK_API_VERSION_1_1 or later
    VkShaderStageFlags stages; // the basic ones too
    bool float16, subgroups;
    bool scalar_loads; // a load from an address that a subgroup shares is made once
    uint32_t max_extent, max_samples, max_views;
    uint32_t max_descriptor_sets, max_push_constant_bytes;
    uint32_t max_storage_buffers, max_storage_images, max_sampled_images; // each for one stage
    uint32_t max_uniform_buffers, max_input_attachments, max_samplers;    // likewise
    uint32_t max_color_attachments;                                       // of one pass
    uint32_t max_layers, max_extent_3d;
    uint32_t max_uniform_bytes, max_storage_bytes;    // that one descriptor spans
    uint32_t max_vertex_inputs, max_varyings;         // in locations
    uint32_t max_group_invocations, max_shared_bytes; // of a workgroup
} tw_platform;

static inline bool tw_prices_bins(const tw_platform *platform) {
    return platform->gmem.bytes && platform->bin_price;
}

// Mesh and ray-tracing modules are built for Vulkan 1.2.
static inline VkShaderStageFlags tw_stages_of_version(uint32_t vulkan_version) {
    return vulkan_version < VK_API_VERSION_1_2
               ? VK_SHADER_STAGE_ALL_GRAPHICS | VK_SHADER_STAGE_COMPUTE_BIT
               : VK_SHADER_STAGE_ALL;
}

// The profile with every format feature that some device has.
#define TW_ANY_DEVICE "<platforms/common/any.yaml>"

// A built-in profile's name, or the path of a YAML file. NULL after an error.
const tw_platform *tw_platform_load(tw_arena *arena, tw_diagnostics *diagnostics, const char *name);

// The field for tw_limit_keys[index].
uint32_t *tw_platform_limit(tw_platform *platform, uint32_t index);

// Of the built-in profiles.
tw_strings tw_platform_names(tw_arena *arena);
bool tw_platform_has_tag(const tw_platform *platform, const char *tag);

#endif
