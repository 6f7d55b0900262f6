// A graph: a pack on a device, with its images, render passes, descriptors and pipelines.
#ifndef TILEWRIGHT_GRAPH_H
#define TILEWRIGHT_GRAPH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TW_MAX_FRAMES_IN_FLIGHT 8
#define TW_MAX_DESCRIPTOR_SETS 32

typedef enum tw_graph_flag {
    TW_GRAPH_LABELS = 1,     // names objects and labels passes; needs VK_EXT_debug_utils
    TW_GRAPH_TIMESTAMPS = 2, // for tw_graph_step_time
    // Writes garbage wherever the plan calls the contents undefined. The present image and imports
    // need transfer-destination usage.
    TW_GRAPH_POISON = 4,
    // Stores every attachment, and gives the graph's images transfer-source usage, so that
    // `after_step` can copy them. The present image and imports need that usage too.
    TW_GRAPH_INSPECT = 8,
    // Holds no plan but the current one and those of tw_graph_prepare_options, and compiles
    // pipelines for those alone. That saves memory, and time at the start.
    TW_GRAPH_ONE_PLAN = 16,
    // Lets callback and `draw` passes draw straight into a pre-rotated screen, which saves a pass.
    // The pack's shaders are turned for you. Shaders, viewports and scissors of your own must
    // follow `rotation` in tw_pass_context. Such a pass gets new forms when the rotation or the
    // rotated extent changes, so don't list forms or load code by form during that resize.
    TW_GRAPH_TURN_CALLBACKS = 32,
    // Lets a callback pass with `covers` stay in the render pass of a multisampled image that it
    // reads. Such callbacks must draw one fullscreen triangle or quad. Pipelines of your own must
    // follow `samples` in tw_pass_info, and resolve each read whose use has several samples.
    TW_GRAPH_RESOLVING_CALLBACKS = 64,
    TW_GRAPH_MAX_ENUM = 0x7FFFFFFF
} tw_graph_flag;

// What the frame is drawn for. Zeros take the pack's planned values.
typedef struct tw_output_desc {
    size_t struct_size;
    VkExtent2D extent; // the swapchain's imageExtent
    VkFormat format;
    // The swapchain's preTransform, if it is a rotation. The frame stays upright to its shaders,
    // and so do imports and exports.
    VkSurfaceTransformFlagBitsKHR transform;
    // The present image's layout when the frame ends. Default: VK_IMAGE_LAYOUT_PRESENT_SRC_KHR.
    VkImageLayout final_layout;
} tw_output_desc;

// A range of device memory from your allocator.
typedef struct tw_device_memory {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; // the range's first byte, where `map` was asked for
    void *handle; // yours
    // The runtime sets it before it calls you. With VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT, the
    // range must come from memory that was allocated with that flag.
    VkMemoryAllocateFlags flags;
} tw_device_memory;

// Allocates from memory type `type`. Requirements are rounded up to bufferImageGranularity.
typedef VkResult tw_allocate_callback(void *user, const VkMemoryRequirements *requirements,
                                      uint32_t type, bool map, tw_device_memory *memory);
typedef void tw_free_callback(void *user, const tw_device_memory *memory);

// Your own layouts for a shader. For each set that you leave out, the runtime makes one from
// reflection. What you give is checked against reflection, and may hold more than the shader uses.
typedef struct tw_shader_setup {
    // They must outlive the graph. The pass's own set is left out.
    VkDescriptorSetLayout set_layouts[TW_MAX_DESCRIPTOR_SETS];
    // What each was made from, for the check; one that is NULL goes unchecked.
    const VkDescriptorSetLayoutCreateInfo *set_infos[TW_MAX_DESCRIPTOR_SETS];
    uint32_t push_range_count;
    const VkPushConstantRange *push_ranges;
    // For pipelines that state none, those of tw_graph_warm_up among them.
    const VkPipelineVertexInputStateCreateInfo *vertex_input;
} tw_shader_setup;

// Called for each shader, with `setup` zeroed, when the graph is created and whenever it is built
// anew. What you point to must last until the runtime's function returns.
typedef tw_result tw_shader_callback(void *user, const tw_pack *pack, tw_shader_id shader,
                                     tw_shader_setup *setup);

// Records a callback pass or a `draw` pass. In a fullscreen or compute pass, it runs after the
// pipeline is bound and before the draw or dispatch, to bind your sets and push your constants.
// A `kind: compute` callback may also clear or copy into what it lists under `storage_write`, and
// copy from its `storage_read`, in the layouts that they come in.
// A transfer pass records any transfers on what it lists, and a pass with `build` its builds.
// Anything but TW_RESULT_OK stops the recording, which returns it.
typedef tw_result tw_pass_callback(void *user, const tw_pass_context *context);

// Called outside any render pass. Leave every image in the layout that you found it in.
typedef tw_result tw_step_callback(void *user, const tw_step_context *context);

typedef struct tw_graph_desc {
    size_t struct_size;
    const tw_pack *pack; // it must stay open; the graph takes its allocator and message callback

    PFN_vkGetInstanceProcAddr loader;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t api_version; // the instance's VkApplicationInfo.apiVersion. Default: 1.1
    // What `device` was made from: it tells the runtime which features and extensions are on.
    // Without it, those that the pack and `backend` need are taken on trust, and no others used.
    const VkDeviceCreateInfo *device_info;
    VkPipelineCache pipeline_cache;

    const tw_output_desc *output;
    const char *options; // to start with, as "ssao=false msaa=4"
    tw_backend backend;
    uint32_t flags;              // tw_graph_flag bits
    uint32_t frames_in_flight;   // default 2
    VkDeviceSize constant_bytes; // for each frame's tw_graph_allocate_constants. Default: 1 MiB

    tw_pass_callback *on_pass; // for each pass that has none from tw_graph_set_callback
    tw_step_callback *after_step;
    tw_shader_callback *on_shader;
    tw_allocate_callback *allocate_memory; // both or neither. Default: vkAllocateMemory
    tw_free_callback *free_memory;
    void *user; // for these five

    const struct tw_queues_desc *queues; // in queues.h. Default: one queue runs everything

    // The queue family that you draw on, if the pack has `secondary` passes. Default: the main one
    // of `queues`, or else the first that can draw, of those in `device_info`.
    const uint32_t *drawing_family;

    void *memory_user; // for `allocate_memory` and `free_memory`. Default: `user`
} tw_graph_desc;

// Prepares the starting setting of the options. A default that the device can't run gives way to
// the nearest value that it can, with a TW_RESULT_FALLBACK_SETTING message; one named in `options`
// is an error, and so is a setting that breaks a rule. On failure `*graph` is NULL.
tw_result tw_graph_create(const tw_graph_desc *desc, tw_graph **graph);

// The GPU must have finished the graph's frames. NULL is allowed.
void tw_graph_destroy(tw_graph *graph);

// Call it between frames, for each new swapchain. The extent is needed; a format or final layout
// left at zero stays as it was. It doesn't wait: what frames in flight use is destroyed once they
// finish. Images that change size start again from their `clear`. Pipelines are compiled again only
// if the format changes, or for passes that draw a pre-rotated screen. Imports whose size follows
// the output must be bound again.
tw_result tw_graph_resize(tw_graph *graph, const tw_output_desc *output);

// Moves to another pack between frames, without waiting. Options, prepared settings, scales,
// callbacks, imports and pipelines carry over, and every id stays. Options that the new pack can't
// run give way to the nearest that it can. History and persistent resources start again, and an
// import whose size, format or usage has changed must be bound again. On success the old pack may
// be closed; on failure the graph goes on with it.
tw_result tw_graph_reload(tw_graph *graph, const tw_pack *pack);

// Background.
const tw_pack *tw_graph_pack(const tw_graph *graph);

// These take effect when the next frame begins, which first prepares the setting if need be.
// `settings` is as "ssao=false msaa=4", and is one change. A setting that breaks a rule, or that
// the device can't run, is refused by name and changes nothing.
tw_result tw_graph_set_option(tw_graph *graph, tw_option_id option, uint32_t value_id);
tw_result tw_graph_set_options(tw_graph *graph, const char *settings);

// What tw_graph_set_options would return. It changes nothing, and a refusal has no message.
tw_result tw_graph_check_options(tw_graph *graph, const char *settings);

// Prepares the setting that tw_graph_set_options would give: makes its plan, render passes,
// descriptor sets, images and memory, and compiles every pipeline id for it. A switch to it then
// compiles nothing and allocates no device memory. It stays prepared until it is released, through
// resizes and reloads. Options that `settings` leaves out have their values at the time of the
// call. If the memory that temporaries share must grow, the next frame has a new `generation`.
// Background.
tw_result tw_graph_prepare_options(tw_graph *graph, const char *settings);

// Lets go of a setting's plan, images and memory, unless another prepared setting has that plan.
// Its pipelines stay. The memory that temporaries share shrinks to what the other plans need, so
// release the old setting once a frame has begun with the new. If that shrinking fails, the setting
// is released all the same. One that isn't prepared is no error. Background.
tw_result tw_graph_release_options(tw_graph *graph, const char *settings);

// The value that the option has from the next frame on, as in tw_option_info; NULL for no option.
const char *tw_graph_option(const tw_graph *graph, tw_option_id option);

// Lowers a named scale from the next frame on, to `value` in (0, tw_scale_info.value]. That frame
// makes the scale's images anew at their new size, in the memory that they have, and keeps what
// history and persistent images hold. Imports on the scale must be bound again once it has begun.
tw_result tw_graph_set_scale(tw_graph *graph, tw_scale_id scale, float value);

// Gives a `resizable` buffer of the graph's own its size from the next frame on: a multiple of 4
// that its shaders' blocks fit in, within the device's limits. What a persistent buffer or history
// holds is kept as far as it fits, and added bytes hold its `clear`. A buffer that outgrows its
// memory is made anew; frames in flight keep the old one.
tw_result tw_graph_set_buffer_size(tw_graph *graph, tw_resource_id resource, VkDeviceSize bytes);

// NULL goes back to `on_pass`.
tw_result tw_graph_set_callback(tw_graph *graph, tw_pass_id pass, tw_pass_callback *callback,
                                void *user);

// These two act on the open frame if no step that depends on them has been recorded, and otherwise
// from the next frame on. A pass that was skipped as its scale changed can't be run again by a
// frame whose recording has begun.

// Skips a `skippable` pass, or stops doing so. A skippable group or use is skipped while its name,
// or that of any pass in it, is. See `restarted` in tw_frame_info.
tw_result tw_graph_skip_pass(tw_graph *graph, tw_pass_id pass, bool skip);

// How many turns run of the repeats that have this name under `turns`: those with the lowest values
// of their counter. At first all of them do.
tw_result tw_graph_set_turns(tw_graph *graph, tw_repeat_id repeat, uint32_t count);

// The next four replace a value of the description, for the steps that are recorded from now on.
// They allocate and compile nothing. A value lasts through resizes, option switches and reloads;
// NULL, or a `count` of 0, goes back to the description's.

// Moves a pass's area, in upright pixels at the full scale. It must lie within the attachments as
// the last resize and options leave them, and is clipped if they shrink later. A pass that declares
// no `area` is refused if the plan counts on it to replace earlier contents.
tw_result tw_graph_set_area(tw_graph *graph, tw_pass_id pass, const VkRect2D *area);

// The same, as x, y, width and height in fractions of the attachments. Each edge is rounded to the
// nearest pixel, so areas that share an edge meet exactly.
tw_result tw_graph_set_area_fraction(tw_graph *graph, tw_pass_id pass, const float area[4]);

// `values` are up to four numbers, as in the resource's `clear`. History and persistent resources
// take them whenever they start again or a pass clears them.
tw_result tw_graph_set_clear(tw_graph *graph, tw_resource_id resource, const double *values,
                             uint32_t count);

// The group counts of a pass with a `compute` shader and no indirect dispatch. A count may be 0,
// unless the pass `covers`.
tw_result tw_graph_set_dispatch(tw_graph *graph, tw_pass_id pass, const uint32_t groups[3]);

// Your image, buffer or acceleration structure, for an imported resource. It must have what
// tw_graph_resource states. Your own earlier work on it needs no barrier if it ran on the same
// queue.
typedef struct tw_import_desc {
    size_t struct_size;
    VkImage image;
    VkImageLayout layout;       // that it is in when the frame starts
    VkImageLayout final_layout; // to leave it in. Default: `layout`
    VkBuffer buffer;
    VkDeviceSize offset;
    // A `resizable` import needs one of these. If a resource's size follows it, bind a new size
    // before the frame's first step is recorded, and then bind again any import that follows it.
    VkExtent3D extent;                                 // a depth of 0 is 1
    VkDeviceSize bytes;                                // from `offset` on: a multiple of 4
    VkAccelerationStructureKHR acceleration_structure; // a bottom-level one need not be bound
} tw_import_desc;

// The binding holds until the next. Make it before recording the first step that uses it.
tw_result tw_graph_import(tw_graph *graph, tw_resource_id resource, const tw_import_desc *desc);

// The runtime keeps views and framebuffers for each image that you have bound. Call this between
// frames when you destroy one, as its handle may be used again. tw_graph_resize forgets them all.
void tw_graph_forget_image(tw_graph *graph, VkImage image);

typedef enum tw_pass_action {
    TW_PASS_ACTION_CALLBACK = 1,
    TW_PASS_ACTION_FULLSCREEN = 2,
    TW_PASS_ACTION_COMPUTE = 3,
    TW_PASS_ACTION_COPY = 4,
    TW_PASS_ACTION_DRAW = 5,
    TW_PASS_ACTION_MAX_ENUM = 0x7FFFFFFF
} tw_pass_action;

typedef enum tw_draw_order {
    TW_ORDER_STATE = 0,
    TW_ORDER_FRONT_TO_BACK = 1,
    TW_ORDER_BACK_TO_FRONT = 2,
    TW_ORDER_MAX_ENUM = 0x7FFFFFFF
} tw_draw_order;

typedef enum tw_queue {
    TW_QUEUE_MAIN = 0,
    TW_QUEUE_ASYNC = 1,
    TW_QUEUE_MAX_ENUM = 0x7FFFFFFF
} tw_queue;

// A counter of a `repeat`. A value that is not a whole number is given as its place in its list.
typedef struct tw_counter_info {
    const char *name;
    int32_t value;
} tw_counter_info;

// A pass, as the current plan runs it.
typedef struct tw_pass_info {
    const char *name;
    tw_pass_id id;
    tw_pass_action action;
    VkPipelineBindPoint bind_point;
    uint32_t step;
    bool skippable;
    bool covers;       // it must write every pixel of its area, where `blend` doesn't blend or mask
    VkExtent2D extent; // of its attachments
    // To set up a camera before the pass is recorded: its context's `upright_extent` in this frame,
    // and how many quarter turns its `rotation` is.
    VkExtent2D upright_extent;
    uint32_t quarter_turns;
    uint32_t shader_count;
    const tw_shader_id *shaders; // that it may run
    uint32_t use_count;          // for tw_pass_use

    // A `draw` pass. It draws all its objects once for each sweep.
    uint32_t layer_count; // 0 is every layer
    const char *const *layers;
    const char *view;
    tw_draw_order order;
    uint32_t sweep_count;
    const tw_shader_id *sweep_shaders; // each replaces the material's, or is TW_NO_ID

    // For pipelines of your own making. They must have a dynamic viewport and scissor.
    // A pipeline serves for as long as `form` is the same, through resizes and option switches.
    uint32_t form; // never 0, and never used again once the graph is built anew
    uint32_t set_index;
    VkDescriptorSetLayout set_layout;
    VkRenderPass render_pass; // null under dynamic rendering: then chain `rendering`
    uint32_t subpass;
    const VkPipelineRenderingCreateInfo *rendering; // its formats hold for both back ends
    VkSampleCountFlagBits samples;
    uint32_t view_count;
    const VkPipelineRasterizationStateCreateInfo *rasterization;
    const VkPipelineDepthStencilStateCreateInfo *depth_stencil;
    const VkPipelineColorBlendStateCreateInfo *blend;

    bool runs; // the open frame records it: it isn't skipped, and its turn and its mips are there
    // From 0, at the lowest value of the first counter of the nearest repeat that has `turns`, or
    // else of the nearest repeat.
    uint32_t turn;
    uint32_t counter_count;
    const tw_counter_info *counters; // of all repeats around it, the innermost first
    bool clamps_depth;               // it, or one of its sweeps, has `depth_clamp`
    tw_queue queue;                  // of the submission that has it

    // Also for pipelines of your own making, where a rate map is in use: see docs/stereo.md. A pass
    // may have flags for a map that another pass of its step lists.
    VkPipelineCreateFlags pipeline_flags;
    const VkPipelineFragmentShadingRateStateCreateInfoKHR *shading_rate; // to chain; or NULL

    // Under local read, `rendering` and `blend` have the colour attachments of the whole step, and
    // the chain of `rendering` has the four fields after `color_count` in Vulkan's structs.
    uint32_t color_count; // the locations that the pass may draw to, on any back end
    // NULL unless the step uses local read. For each colour attachment of `rendering`: its fragment
    // output location, and its input_attachment_index. Either may be VK_ATTACHMENT_UNUSED.
    const uint32_t *attachment_locations, *input_indices;
    uint32_t depth_input_index, stencil_input_index; // set only beside those

    // NULL unless the pass is `secondary`. tw_pass_begin_secondary begins a command buffer with it.
    const VkCommandBufferInheritanceInfo *inheritance;

    bool sweeps_set_state; // one of its sweeps differs from the pass in its state
    bool clears_depth;     // it doesn't see the depth that earlier passes left
    // Passes of a plan share it if they attach the same mip and layer of one depth image. Else 0.
    uint64_t depth_target;
} tw_pass_info;

// NULL if the current options leave the pass out. It lasts until `generation` in tw_frame_info
// changes. Concurrent.
const tw_pass_info *tw_graph_pass(const tw_graph *graph, tw_pass_id pass);

// Lists each form that the pass has in a plan that the graph holds, to make your own pipelines
// before a switch. A pack of whole plans lists those of all its plans, unless TW_GRAPH_ONE_PLAN is
// set. NULL past the last. Ignore `step`, `runs` and the extents. A form lasts, and keeps its
// number, until the graph is built anew; its index may change as plans come and go. Background.
const tw_pass_info *tw_graph_pass_form(const tw_graph *graph, tw_pass_id pass, uint32_t index);

// One render pass, one pass of another kind, or compute passes that are fused.
typedef struct tw_step_info {
    const char *name; // its first pass's
    uint32_t pass_count;
    const tw_pass_id *passes;
} tw_step_info;

// A step of the current plan; NULL past the last. It lasts as a tw_pass_info does. Concurrent.
const tw_step_info *tw_graph_step(const tw_graph *graph, uint32_t step);

typedef enum tw_resource_origin {
    TW_ORIGIN_TEMPORARY = 1,
    TW_ORIGIN_PRESENT = 2,
    TW_ORIGIN_IMPORTED = 3,
    TW_ORIGIN_EXPORTED = 4,
    TW_ORIGIN_PERSISTENT = 5,
    TW_ORIGIN_HISTORY = 6,
    TW_ORIGIN_FALLBACK = 7,
    TW_ORIGIN_MAX_ENUM = 0x7FFFFFFF
} tw_resource_origin;

// The list that a pass names a resource in.
typedef enum tw_resource_list {
    TW_LISTED_NOWHERE = 0,
    TW_LISTED_COLOR = 1,
    TW_LISTED_DEPTH = 2,
    TW_LISTED_DEPTH_TEST = 3,
    TW_LISTED_READ = 4,
    TW_LISTED_SAMPLE = 5,
    TW_LISTED_STORAGE_READ = 6,
    TW_LISTED_STORAGE_WRITE = 7,
    TW_LISTED_INDIRECT = 8,
    TW_LISTED_VERTICES = 9,
    TW_LISTED_INDICES = 10,
    TW_LISTED_UNIFORMS = 11,
    TW_LISTED_COPY_FROM = 12, // or `transfer_read`
    TW_LISTED_COPY_TO = 13,   // or `transfer_write`
    TW_LISTED_RESOLVE = 14,
    TW_LISTED_BUILD_FROM = 15,
    TW_LISTED_SCRATCH = 16,
    TW_LISTED_BUILD = 17,
    TW_LISTED_TRACE = 18,
    TW_LISTED_SHADING_RATE = 19,
    TW_LISTED_DENSITY_MAP = 20,
    TW_LISTED_MAX_ENUM = 0x7FFFFFFF
} tw_resource_list;

typedef enum tw_structure_level {
    TW_STRUCTURE_NONE = 0, // an image or a buffer
    TW_STRUCTURE_TOP = 1,
    TW_STRUCTURE_BOTTOM = 2,
    TW_STRUCTURE_MAX_ENUM = 0x7FFFFFFF
} tw_structure_level;

// A resource, or the part of one that a pass uses. Set `struct_size`; the runtime fills the rest.
typedef struct tw_resource_info {
    size_t struct_size;
    const char *name; // a use's is as written: "bloom.mip2", "taa.previous"
    tw_resource_id id;
    tw_resource_origin origin;
    tw_resource_list listed;
    bool read_back; // `export: host`
    bool restarted; // a persistent resource, or history, that starts this frame from its `clear`
    VkFlags usage;  // image or buffer usage; for an import, what all plans need together

    VkDeviceSize buffer_bytes; // 0 for an image
    VkBuffer buffer;
    VkDeviceSize buffer_offset;

    VkImage image;
    VkImageView view;     // as the pass uses it; of the whole image, if exported; else null
    VkImageLayout layout; // during the pass; after the step; or between frames
    VkFormat format;
    VkImageViewType view_type;
    VkSampleCountFlagBits samples;
    VkImageSubresourceRange range;
    VkExtent3D extent;      // of the range's first mip; or the tiles of a buffer that follows one
    VkExtent2D used_extent; // the same width and height
    uint32_t quarter_turns; // clockwise, if it is stored turned with a pre-rotated screen
    bool resizable;         // you give its size

    // Of the byte at `buffer_offset`, if `usage` has SHADER_DEVICE_ADDRESS; else 0. Ask for it in
    // each frame: history changes places, and a temporary moves when `generation` changes.
    // Only a pass's uses have that of an import.
    VkDeviceAddress address;
    tw_structure_level structure_level; // an acceleration structure has no image, buffer or size
    VkAccelerationStructureKHR acceleration_structure;

    // A buffer that an async pass uses, where the queues' families differ. If you import it, make
    // it, or an acceleration structure's buffer, with VK_SHARING_MODE_CONCURRENT for both.
    bool concurrent;
    // The pixels that a texel of a rate map stands for. Zeros if the device ignores the map, and
    // then an import that is nothing but a map need not be bound.
    VkExtent2D rate_tile;
} tw_resource_info;

// A whole resource in the current frame. An export is ready for any later command on the queue.
// TW_RESULT_NOT_IN_PLAN, with no message, if the current options don't use it. Concurrent.
tw_result tw_graph_resource(const tw_graph *graph, tw_resource_id resource, tw_resource_info *info);

typedef struct tw_graph_statistics {
    size_t struct_size;
    tw_backend backend;          // in use
    VkDeviceSize shared_bytes;   // the memory that temporary resources share, in all held plans
    VkDeviceSize lasting_bytes;  // of exported, persistent, history and fallback resources
    VkDeviceSize lazy_bytes;     // of transient attachments, where that is lazily allocated
    uint32_t compiled_pipelines; // since the graph was created
    uint32_t missed_variants;    // reports of a missing variant or a fallback
    uint32_t held_plans;         // of prepared settings, the current one, and recent ones
    uint32_t made_plans;         // since the graph was created
} tw_graph_statistics;

// Set `struct_size`; the runtime fills the rest. Concurrent.
tw_result tw_graph_get_statistics(const tw_graph *graph, tw_graph_statistics *statistics);

#ifdef __cplusplus
}
#endif

#endif
