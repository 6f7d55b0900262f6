// A plan on a device: its resources, passes and steps.
#ifndef TW_RUNTIME_STATE_PLAN_H
#define TW_RUNTIME_STATE_PLAN_H

#include "runtime/base/pack.h"
#include "runtime/device/arena.h"
#include "runtime/device/rate_maps.h"
#include "runtime/state/local_read.h"

#include <string.h>

// What the passes of every plan ask of a buffer's size.
typedef struct tw_rt_buffer_bounds {
    uint32_t least_bytes;
    bool is_uniform, is_storage;
    bool is_async; // a pass that may run on a queue of another family uses it
} tw_rt_buffer_bounds;

typedef struct tw_rt_resource {
    const tw_packed_resource *packed;
    const char *name;
    tw_packed_format format;       // zero for a buffer
    VkFormatFeatureFlags features; // that the device has for that format
    VkFlags usage;
    bool turns;                      // with the screen
    const tw_packed_size_rule *rule; // of its size, or NULL
    tw_rt_buffer_bounds *bounds;     // for a buffer with a rule
    bool is_used;                    // by some pass or barrier, so that an import must be bound
    bool is_concurrent;              // an image that both queues may read at once
    bool is_map;                     // a rate map that the device uses
    bool is_optional;                // an import that is nothing but a map that the device ignores
} tw_rt_resource;

// The fixed-function state that a pass or a sweep gives its pipelines.
typedef struct tw_rt_fixed_state {
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineDepthStencilStateCreateInfo depth_stencil;
    VkPipelineColorBlendAttachmentState blend[TW_PACKED_MAX_COLORS];
    float blend_constants[4];
} tw_rt_fixed_state;

// One call's barriers. The arrays hold synchronization2's structs under dynamic rendering, and
// Vulkan 1.1's otherwise.
typedef struct tw_rt_barriers {
    uint32_t image_count, buffer_count, capacity;
    VkPipelineStageFlags before, after; // of them all
    VkMemoryBarrier2 memory;            // none while it has no destination stage
    void *images, *buffers;
} tw_rt_barriers;

// The barriers that open a list of commands. From frame to frame only a few images change in them.
typedef struct tw_rt_kept_barriers {
    tw_rt_barriers barriers; // `capacity` is their number, or 0 if they can't be kept
    uint64_t stamp;          // tw_rt_stamp_of_barriers, when they were worked out
    bool has_import;
    uint32_t changing_count;
    struct tw_rt_changing_image {
        VkImage *image;
        uint32_t resource;
    } * changing;
} tw_rt_kept_barriers;

// A subpass, for dynamic rendering.
typedef struct tw_rt_rendering {
    VkRenderingInfo info;
    VkRenderingAttachmentInfo *attachments; // the colours, then depth and stencil
} tw_rt_rendering;

typedef struct tw_rt_pass {
    tw_pass_info info; // first, so that a callback's context leads here
    const tw_packed_pass *packed;
    const struct tw_rt_plan *plan;
    const tw_packed_subpass *subpass; // NULL unless it is a raster pass
    struct tw_rt_form *form;
    bool clears; // some attachment, again
    bool turns;  // with the screen

    VkFormat color_formats[TW_PACKED_MAX_COLORS];
    VkFormat guest_formats[TW_PACKED_MAX_COLORS]; // what shaders see in their place, unless 0
    uint32_t integer_colors;                      // bit i: attachment i can't blend
    uint32_t opaque_colors; // bit i: attachment i's need has no alpha, though its format may
    bool has_depth, has_stencil, may_write_depth, may_write_stencil;
    bool has_colors; // a pass without any may still share a subpass that has some
    VkPipelineRenderingCreateInfo rendering;
    tw_rt_fixed_state state;
    VkPipelineColorBlendStateCreateInfo blend;

    VkSampler *samplers; // for each binding
    VkDescriptorSet sets[TW_MAX_FRAMES_IN_FLIGHT];
    uint64_t set_stamps[TW_MAX_FRAMES_IN_FLIGHT];    // the graph's `stamp` when each was written
    uint64_t import_stamps[TW_MAX_FRAMES_IN_FLIGHT]; // and its `import_stamp`
    const void **written; // for each binding, and each set: the backing that it was written with
    bool binds_changing;  // some binding may differ from frame to frame

    // At the current extent and scales.
    VkViewport viewport;
    VkRect2D scissor;
    float area_rows[TW_PACKED_AREA_ROWS][4]; // of a fused pass, whose viewport is always whole
    VkExtent3D covered;                      // by its dispatch
    tw_pass_context context;                 // the thread that records the pass fills in the rest

    tw_rt_mapping mapping;
    const tw_rt_mapped *mapped; // NULL without local read
    bool in_secondaries; // it, or a pass that shares its subpass or rendering, is `secondary`
    const VkCommandBufferInheritanceInfo *inheritance; // if so
    VkCommandBuffer primary;                           // while a `secondary` pass's callback runs
} tw_rt_pass;

// The pass of a plan that draws for this one.
static inline tw_rt_pass *tw_rt_drawing_pass(const tw_rt_pass *pass) {
    while (pass->packed->fusion == TW_PACKED_RIDER)
        pass++;
    return (tw_rt_pass *)pass;
}

static inline bool tw_rt_is_captured(const tw_packed_pass *pass) {
    return pass->capture && pass->fusion == TW_PACKED_RIDER;
}

// What the passes of one name share in all plans where one pipeline serves them. It lasts as long
// as the build.
typedef struct tw_rt_form {
    tw_rt_pass pass; // of no plan: it has only what pipelines are made from
    tw_packed_pass packed;
    tw_packed_subpass subpass;
    struct tw_rt_form *next;
    uint32_t users; // plans. Without any, it isn't listed and new pipelines pass it over
} tw_rt_form;

typedef struct tw_rt_step {
    const tw_packed_step *packed;
    tw_rt_pass *passes;
    tw_step_info info;
    VkRenderPass render_pass;    // null unless it is a raster step that uses one
    VkClearValue *clears;        // for each attachment
    VkImageView *views;          // likewise: working memory for the thread that records it
    uint64_t views_stamp;        // the graph's, when all of them were looked up
    tw_rt_rendering *renderings; // for each subpass, if it is a raster step without a render pass
    const tw_packed_subpass *whole; // under local read, it has one rendering: this
    VkCommandBuffer *secondaries;   // the runtime's own: so many for each frame in flight
    uint32_t secondary_count;
    tw_rt_kept_barriers opening;
    bool attaches_changing;
    bool captures;      // some rider of it has a capture
    bool is_switchable; // the application decides whether some pass of it runs
    bool needs_layout;  // its size, or which of its passes run, has changed
    bool clears_storage;
    bool lacks_passes; // the frame leaves some out
    bool is_left_out;  // it records none, and no render pass for a fix-up
    bool held; // it stays skipped in this frame, as what it writes has an earlier scale's size
    bool has_closing_subpass; // an empty one, after the pack's

    // At the current extent, scales and areas.
    VkExtent2D extent; // of its attachments, as they are stored
    VkRect2D render_area;
    bool within_area;              // its attachments take their `area_load`
    VkRenderPass area_render_pass; // that has those; or null

    // The rate map that it attaches after the pack's attachments, or NULL.
    const tw_packed_use *map;
    union {
        VkRenderingFragmentShadingRateAttachmentInfoKHR rates;
        VkRenderingFragmentDensityMapAttachmentInfoEXT densities;
    } map_info; // for its renderings
} tw_rt_step;

// Of `views`, and of its framebuffers.
static inline uint32_t tw_rt_view_count(const tw_rt_step *step) {
    return step->packed->attachments.count + (step->map != NULL);
}

// Under dynamic rendering, each of these is a rendering.
static inline const tw_packed_subpass *tw_rt_rendered(const tw_packed *pack,
                                                      const tw_rt_step *step) {
    return step->whole ? step->whole : TW_PACKED_AT(pack, subpasses, step->packed->subpasses);
}

static inline uint32_t tw_rt_rendering_count(const tw_rt_step *step) {
    return step->whole ? 1 : step->packed->subpasses.count;
}

typedef enum tw_rt_recording { TW_RT_UNRECORDED, TW_RT_RECORDED, TW_RT_FAILED } tw_rt_recording;

// What a plan's temporaries need of one memory type.
typedef struct tw_rt_heap_needs {
    VkDeviceSize size, alignment;
    bool addressed;
} tw_rt_heap_needs;

typedef struct tw_rt_plan {
    tw_rt_arena *arena;
    const tw_packed *tables; // that its records are in
    const tw_packed_plan *packed;
    bool refused; // only a stored one can be: the device can't run it
    tw_rt_resource *resources;
    tw_rt_step *steps;
    tw_rt_pass *passes;
    uint32_t pass_count;
    tw_rt_pass **pass_by_name; // NULL for one that it leaves out
    // In the current frame, for each step; a plan without steps still has one.
    tw_rt_recording *recordings;
    tw_rt_kept_barriers closing;
    uint32_t *lasting, lasting_count; // those of its resources that outlive a frame
    bool has_imports;
    uint32_t present; // among its resources, or none
    bool converts;    // that has its planned format, and the output another
    bool can_turn;    // it can draw a pre-rotated screen without an intermediate image
    uint32_t first_present_step;
    VkPipelineStageFlags present_wait_stages;
    struct tw_rt_lanes *lanes; // NULL if the main queue runs it all
    uint32_t *step_numbers;    // in the order of its submissions
    VkQueryPool timestamps;
    uint64_t last_run; // the graph's `stamp`, when it last became the current plan

    tw_packed_found_plan *found; // NULL for a stored one, which is only looked at and never runs
    uint32_t *key;               // tw_rt_write_plan_key
    // A plan that holds only at the full scales has another for when they are lowered. The two are
    // made, held and dropped as one, which `full` stands for: it has the key and the preparations.
    struct tw_rt_plan *full, *lowered; // `full` may be this one, and `lowered` NULL
    tw_rt_heap_needs *heap_needs;      // by memory type; under the memory lock

    // The plans lock guards changes from here on.
    struct tw_rt_plan *next;
    // Any thread may make new targets for it. They wait in `arriving` for the thread that steers.
    struct tw_rt_plan_targets *targets, *arriving;
    uint32_t preparations; // prepared settings that have it
    bool is_running;
    bool is_released; // it goes as soon as it doesn't run

} tw_rt_plan;

// Whether its image or buffer may differ from one frame to the next.
static inline bool tw_rt_is_changing(const tw_packed_resource *resource) {
    return resource->role == TW_PACKED_ROLE_PRESENT || resource->role == TW_PACKED_ROLE_IMPORTED ||
           resource->role == TW_PACKED_ROLE_HISTORY || resource->role == TW_PACKED_ROLE_PREVIOUS;
}

// Whether it is the graph's own, and outlives a frame.
static inline bool tw_rt_is_lasting(const tw_packed_resource *resource) {
    return resource->role != TW_PACKED_ROLE_TEMPORARY && resource->role != TW_PACKED_ROLE_PRESENT &&
           resource->role != TW_PACKED_ROLE_IMPORTED;
}

static inline bool tw_rt_filters(const tw_rt_resource *resource) {
    return resource->features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
}

static inline VkImageLayout tw_rt_layout_of(const tw_rt_resource *resource, VkImageLayout planned) {
    return resource->is_map ? planned : tw_rt_layout_without_maps(planned);
}

static inline bool tw_rt_has_address(const tw_rt_resource *resource) {
    return resource->usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
}

static inline bool tw_rt_same_extent(VkExtent3D a, VkExtent3D b) {
    return a.width == b.width && a.height == b.height && a.depth == b.depth;
}

static inline bool tw_rt_is_integer(const tw_packed_format *format) {
    return format->encoding == TW_PACKED_UINT || format->encoding == TW_PACKED_SINT;
}

static inline tw_part tw_rt_whole(const tw_rt_plan *plan, uint32_t resource) {
    const tw_packed_resource *packed = plan->resources[resource].packed;
    return (tw_part){resource, 0, packed->mips, 0, packed->layers};
}

// What an image of this extent has of a part. The last mip stands for any that lie past it.
static inline VkImageSubresourceRange tw_rt_range(const tw_rt_resource *resource, VkExtent3D extent,
                                                  const tw_part *part) {
    VkImageSubresourceRange range = {resource->format.aspects, part->mip, part->mip_count,
                                     part->layer, part->layer_count};
    if (resource->packed->least_mips) {
        const uint32_t mips = tw_rt_mip_count(resource->packed, extent);
        range.baseMipLevel = tw_rt_min(part->mip, mips - 1);
        range.levelCount = tw_rt_min(part->mip_count, mips - range.baseMipLevel);
    }
    return range;
}

static inline uint32_t tw_rt_view_mask(const tw_packed_step *step) {
    return step->views > 1 ? UINT32_MAX >> (32 - step->views) : 0;
}

// For dependencies and barriers within a render pass.
static inline VkDependencyFlags tw_rt_local_dependency(uint32_t views) {
    return VK_DEPENDENCY_BY_REGION_BIT | (views > 1 ? VK_DEPENDENCY_VIEW_LOCAL_BIT : 0);
}

// The one aspect that shaders and read-backs see.
static inline VkImageAspectFlags tw_rt_main_aspect(const tw_packed_format *format) {
    return format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                       : format->aspects;
}

static inline VkClearValue tw_rt_clear_value(tw_packed_clear clear) {
    VkClearValue value;
    memcpy(&value, clear.words, sizeof value);
    return value;
}

static inline uint32_t tw_rt_layer_count(const tw_packed *pack, const tw_packed_step *step) {
    return step->views > 1 ? 1
                           : TW_PACKED_AT(pack, attachments, step->attachments)->part.layer_count;
}

// The resource name whose given size its own size follows, or none.
static inline uint32_t tw_rt_size_source(const tw_rt_resource *resource) {
    return resource->rule ? resource->rule->source : TW_PACKED_NONE;
}

static inline bool tw_rt_is_resizable(const tw_rt_resource *resource) {
    return tw_rt_size_source(resource) == resource->packed->declared;
}

// `extent` counts its tiles or words, if its size has a rule. In a tiny window it stays as long as
// its shaders' blocks.
static inline VkDeviceSize tw_rt_buffer_bytes(const tw_rt_resource *resource, VkExtent3D extent) {
    if (!resource->rule)
        return tw_packed_number(resource->packed->buffer_bytes);
    const uint64_t units = (uint64_t)extent.width * extent.height;
    const VkDeviceSize bytes = resource->rule->header_bytes +
                               resource->rule->unit_bytes * (units >> 32 ? 1ull << 32 : units);
    return bytes > resource->bounds->least_bytes ? bytes : resource->bounds->least_bytes;
}

#endif
