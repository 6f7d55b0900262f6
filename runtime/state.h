// A graph's state, in three layers that are replaced at different times:
//
//     tw_graph       the device, the frame counter and the constant ring
//     tw_rt_build    all that follows from the pack and the output's format   (a reload)
//     tw_rt_targets  all that also follows from the output's extent           (a resize)
//
// A new layer is made beside the old, which is retired only on success. Arrays named after one of
// the pack's tables are indexed as that table is.
#ifndef TW_RUNTIME_STATE_H
#define TW_RUNTIME_STATE_H

#include "runtime/spirv.h"
#include "runtime/table.h"

// ---- The build ----

typedef struct tw_rt_resource {
    const tw_packed_resource *packed;
    const char *name;
    tw_packed_format format;       // zero for a buffer
    VkFormatFeatureFlags features; // that the device has for that format
    VkFlags usage;
    bool turns; // with the screen
} tw_rt_resource;

// The fixed-function state that a pass or a sweep gives its pipelines.
typedef struct tw_rt_fixed_state {
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineDepthStencilStateCreateInfo depth_stencil;
    VkPipelineColorBlendAttachmentState blend[TW_PACKED_MAX_COLORS];
} tw_rt_fixed_state;

// One call's barriers. The arrays hold synchronization2's structs under dynamic rendering, and
// Vulkan 1.1's otherwise.
typedef struct tw_rt_barriers {
    uint32_t image_count, buffer_count, room;
    VkPipelineStageFlags before, after; // of them all
    VkMemoryBarrier2 memory;            // none while it has no destination stage
    void *images, *buffers;
} tw_rt_barriers;

// The barriers that open a list of commands. From frame to frame only a few images change in them.
typedef struct tw_rt_kept_barriers {
    tw_rt_barriers barriers; // `room` is how many commands they are; 0 if they can't be kept
    uint64_t stamp;          // the graph's, when they were worked out
    uint32_t changing_count;
    struct tw_rt_changing_image {
        VkImage *image;
        uint32_t resource;
    } * changing;
} tw_rt_kept_barriers;

// A subpass, for dynamic rendering.
typedef struct tw_rt_rendering {
    VkRenderingInfo info;
    VkRenderingAttachmentInfo *attachments; // the colours, then depth
} tw_rt_rendering;

typedef struct tw_rt_pass {
    tw_pass_info info; // first, so that a callback's context leads here
    const tw_packed_pass *packed;
    const struct tw_rt_plan *plan;
    const tw_packed_subpass *subpass; // NULL unless it is a raster pass
    struct tw_rt_pass *next_form;
    const struct tw_rt_pass *first_of_form;
    bool clears; // some attachment, again
    bool turns;  // with the screen

    VkFormat color_formats[TW_PACKED_MAX_COLORS];
    uint32_t integer_colors; // bit i: attachment i can't blend
    uint32_t opaque_colors;  // bit i: attachment i's need has no alpha, though its format may
    bool has_depth, has_stencil, may_write_depth, may_write_stencil;
    VkPipelineRenderingCreateInfo rendering;
    tw_rt_fixed_state state;
    VkPipelineColorBlendStateCreateInfo blend;

    VkSampler *samplers; // for each binding
    VkDescriptorSet sets[TW_MAX_FRAMES_IN_FLIGHT];
    uint64_t set_stamps[TW_MAX_FRAMES_IN_FLIGHT]; // the graph's `stamp` when each was written
    bool binds_changing;                          // some binding may differ from frame to frame

    // At the current extent and scales.
    VkViewport viewport;
    VkRect2D scissor;
    tw_pass_context context; // the thread that records the pass fills in the rest
} tw_rt_pass;

typedef struct tw_rt_step {
    const tw_packed_step *packed;
    tw_step_info info;
    VkRenderPass render_pass;    // null unless it is a raster step that uses one
    VkClearValue *clears;        // for each attachment
    VkImageView *views;          // likewise: working memory for the thread that records it
    uint64_t views_stamp;        // the graph's, when all of them were looked up
    tw_rt_rendering *renderings; // for each subpass, if it is a raster step without a render pass
    tw_rt_kept_barriers opening;
    bool attaches_changing;
    bool held; // it stays skipped in this frame, as what it writes has an earlier scale's size
    bool has_closing_subpass; // an empty one, after the pack's
    VkRect2D render_area;     // at the current extent and scales
} tw_rt_step;

typedef enum tw_rt_recording { TW_RT_UNRECORDED, TW_RT_RECORDED, TW_RT_FAILED } tw_rt_recording;

typedef struct tw_rt_plan {
    const tw_packed_plan *packed;
    bool prepared;
    tw_rt_resource *resources; // its own
    tw_rt_step *steps;         // likewise
    tw_rt_pass **pass_by_name; // NULL for one that it leaves out
    // In the current frame, for each step; a plan without steps still has one.
    tw_rt_recording *recordings;
    tw_rt_kept_barriers closing;
    uint32_t *lasting, lasting_count; // those of its resources that outlive a frame
    bool has_imports;
    uint32_t present; // among its resources, or none
    bool converts;    // that has its planned format, and the output another
    bool can_turn;    // it can draw a pre-rotated screen without a stand-in
    uint32_t first_present_step;
    VkPipelineStageFlags present_wait_stages;
} tw_rt_plan;

typedef struct tw_rt_shader {
    VkDescriptorSetLayout set_layouts[TW_MAX_DESCRIPTOR_SETS]; // null where it has none
    const char *unsized_array; // that no layout of the application's gives a size
    VkPushConstantRange *push_ranges;
    uint32_t push_range_count;
    struct tw_rt_vertex_input *vertex_input; // NULL unless the application gave one
} tw_rt_shader;

// What the application has said about a pass.
typedef struct tw_rt_pass_control {
    tw_pass_callback *callback;
    void *user;
    bool skip;
    tw_pipeline_id pipeline; // that a fullscreen or compute pass runs
} tw_rt_pass_control;

// Fractions of the value that the compiler chose.
typedef struct tw_rt_scale {
    float wanted, current;
} tw_rt_scale;

// A frame that is, or was, in flight.
typedef struct tw_rt_timed_frame {
    uint64_t number;
    const tw_rt_plan *plan; // NULL if there is none
} tw_rt_timed_frame;

#define TW_RT_PIPELINE_PAGES 1024u
#define TW_RT_PIPELINES_PER_PAGE 256u

typedef struct tw_rt_build {
    tw_graph *graph;
    tw_rt_owner *owner;
    const tw_pack *public_pack;
    const tw_packed *pack;
    VkFormat output_format;
    uint32_t side_for_mips; // tw_rt_side_for_mips, of any factor

    tw_rt_plan *plans;
    tw_rt_resource *resources;
    tw_rt_step *steps;
    tw_rt_pass *passes;
    tw_rt_pass **forms; // by pass name: a list of the first pass of each form
    tw_rt_shader *shaders;
    VkDescriptorSetLayout empty_layout;
    tw_rt_mapped_buffer scale_block; // for a pack without TW_PACKED_REAL_SCALES
    VkQueryPool timestamps;
    uint32_t most_steps;
    tw_rt_timed_frame timed[TW_MAX_FRAMES_IN_FLIGHT + 1];

    uint32_t *option_values; // by option: an index among its values
    tw_rt_scale *scales;
    tw_rt_pass_control *controls; // by pass name
    tw_import_desc *imports;      // by resource name
    bool changes_import_layouts;  // some import has had a `final_layout` other than its `layout`

    tw_rt_table samplers, set_layouts, render_pass_classes;
    // From here on, the graph's `pipeline_lock` guards changes.
    tw_rt_table pipeline_layouts, compiled, requests, usage, painters;
    tw_rt_turn turn; // that the pipelines of passes that turn are for
    struct tw_rt_used_variant *first_used, *last_used;
    // By id. Pages never move, so that a look-up needs no lock.
    const struct tw_rt_pipeline **pipelines[TW_RT_PIPELINE_PAGES];
    uint32_t pipeline_count;
    tw_packed_decoder decoder;
} tw_rt_build;

// ---- The targets ----

// Memory for an image at the full scale, which it keeps at any other.
typedef struct tw_rt_room {
    tw_rt_owner *owner; // NULL in a heap
    VkMemoryRequirements needs;
    uint32_t type;
    tw_device_memory memory;
} tw_rt_room;

// An image or a buffer.
typedef struct tw_rt_backing {
    tw_rt_owner *owner;
    VkImage image;
    VkBuffer buffer;
    VkDeviceSize offset;
    struct tw_rt_view *views;
    struct tw_rt_backing *next; // of the images that the application has bound to a resource
    VkExtent3D extent;
    tw_rt_room *room; // NULL for the application's

    // For one that lasts from frame to frame.
    struct tw_rt_backing *forerunner; // that this frame resamples into it, or NULL
    struct tw_rt_backing *between;    // what that goes through, or NULL
    VkImageLayout layout;             // that the last submitted frame left it in
    bool filled;                      // it has had its `clear`
    uint64_t history_for; // the frame, plus one, that may read it as the previous frame's
} tw_rt_backing;

// A resource, at the output's extent and the current scales.
typedef struct tw_rt_placement {
    VkExtent3D extent;
    tw_rt_backing *backing; // in the current frame; NULL for an import that isn't bound
    tw_rt_backing *full;    // a temporary's at the full scale
    tw_rt_backing *bound;   // every image that the application has bound to it
    // The `release` of everything else in its memory.
    tw_packed_scope neighbours;
    bool needs_fill, needs_layout; // as this frame starts
} tw_rt_placement;

// One more copy than there are frames in flight, so that the newest finished one is never in use.
typedef struct tw_rt_read_back {
    tw_rt_mapped_buffer copies;
    VkDeviceSize stride;
    VkExtent3D extents[TW_MAX_FRAMES_IN_FLIGHT + 1];
    uint64_t written[TW_MAX_FRAMES_IN_FLIGHT + 1]; // by which frame, plus one; or 0
} tw_rt_read_back;

typedef struct tw_rt_targets {
    tw_rt_build *build;
    tw_rt_owner *owner;
    // Of views of the application's images, and of framebuffers and strokes. Each is made anew when
    // a frame begins, if it is NULL.
    tw_rt_owner *bindings_owner, *framebuffers_owner;
    tw_rt_owner *scaled_owner; // of the current plan's temporaries at lowered scales; or NULL
    tw_output_desc output;
    tw_rt_turn turn;
    VkExtent2D upright;  // the output's extent, as the viewer sees it
    tw_rt_table strokes; // under the pipeline lock
    tw_rt_placement *resources;
    struct tw_rt_framebuffer **framebuffers; // a list for each step
    tw_rt_backing **objects;                 // each has an owner of its own, as has its room
    tw_rt_room **spares;                     // by object: a second room, once a resample needs it
    tw_rt_read_back *read_backs;             // by object
    uint32_t object_count;
    VkDeviceSize shared_bytes, lazy_bytes;
} tw_rt_targets;

// ---- The graph ----

typedef enum tw_rt_call {
    TW_RT_CHANGING, // it may replace or destroy what other calls use
    TW_RT_RECORDING,
    TW_RT_BACKGROUND,
    TW_RT_CALL_KINDS
} tw_rt_call;

struct tw_graph {
    tw_rt_device device;
    tw_rt_owner *owner;
    tw_graph_desc desc; // with defaults filled in; the pointers to data are stale
    tw_packed_store_support store_support;
    tw_rt_lock pipeline_lock;
    uint32_t compiled_pipelines, missed_variants; // under the device's lock
    uint32_t last_form;

    uint32_t calls[TW_RT_CALL_KINDS]; // under way; under the device's lock

    tw_rt_build *build;
    tw_rt_targets *targets;
    tw_rt_plan *plan;
    uint32_t plan_index;
    tw_rt_placement *placements; // the plan's
    tw_rt_owner *retired;

    tw_frame_info frame;
    bool in_frame;
    bool abandoned;               // the last frame to end wasn't recorded whole
    uint64_t submitted, finished; // counts of frames
    bool continues;               // the last frame ran the same plan on the same targets
    bool needs_prologue;
    bool temporaries_lag, objects_lag; // some may lack the size that the scales give
    VkImage screen;                    // this frame's, if the plan draws a stand-in
    bool imports_bound;                // all of them were, when the frame began
    uint64_t stamp; // changes when what passes and steps keep must be worked out again

    tw_rt_mapped_buffer ring;
    VkDeviceSize ring_alignment, ring_used;
};

static inline const tw_rt_host *tw_rt_host_of(const tw_graph *graph) {
    return &graph->device.host;
}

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

static inline bool tw_rt_same_extent(VkExtent3D a, VkExtent3D b) {
    return a.width == b.width && a.height == b.height && a.depth == b.depth;
}

static inline bool tw_rt_is_integer(const tw_packed_format *format) {
    return format->encoding == TW_PACKED_UINT || format->encoding == TW_PACKED_SINT;
}

static inline tw_packed_part tw_rt_whole(const tw_rt_plan *plan, uint32_t resource) {
    const tw_packed_resource *packed = plan->resources[resource].packed;
    return (tw_packed_part){resource, 0, packed->mips, 0, packed->layers};
}

static inline VkImageSubresourceRange tw_rt_range(const tw_packed_part *part,
                                                  VkImageAspectFlags aspects) {
    return (VkImageSubresourceRange){aspects, part->mip, part->mip_count, part->layer,
                                     part->layer_count};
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

#endif
