// The records of plans. compiler/model/plan.h gives the meaning of each part in full.
#ifndef TW_PACK_RECORDS_PLANS_H
#define TW_PACK_RECORDS_PLANS_H

#include "pack/parts/part.h"
#include "pack/records/common.h"

typedef struct tw_packed_scope {
    uint32_t stages, access; // Vulkan 1.1's bits, and those of the extensions that passes use
} tw_packed_scope;

// The bytes of a VkClearValue for the resource's format; first, the word that fills a buffer.
typedef struct tw_packed_clear {
    uint32_t words[4];
} tw_packed_clear;

typedef enum tw_packed_clear_kind {
    TW_PACKED_CLEAR_FLOAT,
    TW_PACKED_CLEAR_UINT, // a buffer's too
    TW_PACKED_CLEAR_SINT,
    TW_PACKED_CLEAR_DEPTH, // from 0 to 1, and a stencil value from 0 to 255
} tw_packed_clear_kind;

// A resource whose `clear` the application may replace. It has one record for each kind and range
// that the options give it. A `clear_source` in another record is one more than an index into
// these, or 0 if that record's value is fixed.
typedef struct tw_packed_clear_source {
    uint32_t name; // in `resource_names`
    uint32_t kind;
    tw_packed_clear least, most; // floats are clamped to these, and integers lie between them
} tw_packed_clear_source;

#define TW_PACKED_MAX_ROUNDINGS 3u
#define TW_PACKED_FIRST_RULE 2u

typedef enum tw_packed_rounding_kind {
    TW_PACKED_ROUND_NONE, // it is passed over
    TW_PACKED_ROUND_MULTIPLE,
    TW_PACKED_ROUND_POW2,
    TW_PACKED_ROUND_POW2_DOWN,
} tw_packed_rounding_kind;

typedef struct tw_packed_rounding {
    uint32_t kind, multiple; // `multiple` is at least 1
    tw_packed_ratio then;    // the rounded length is multiplied by this, and rounded up
} tw_packed_rounding;

typedef enum tw_packed_rate_map {
    TW_PACKED_NO_RATE_MAP,
    TW_PACKED_SHADING_RATE,
    TW_PACKED_DENSITY_MAP,
} tw_packed_rate_map;

// Of an image: FRAGMENT_SHADING_RATE_ATTACHMENT and FRAGMENT_DENSITY_MAP.
#define TW_PACKED_RATE_MAP_USAGE 0x300u

// What a relative size has besides its factor.
typedef struct tw_packed_size_rule {
    // In `resource_names`: the resource whose size, as the application gives it, stands for the
    // output extent; or none. A buffer's size is a row of words.
    uint32_t source;
    uint32_t planned[2]; // that size until it is given; zeros for the output extent
    tw_packed_rounding roundings[TW_PACKED_MAX_ROUNDINGS]; // in order, after the factor
    uint32_t follows_depth;                                // the depth is the source's too
    // Then width and height are divided by these, at least 1, and rounded up. A buffer has
    // `unit_bytes`, which only an image lacks, for each of what is left.
    uint32_t tile[2], unit_bytes, header_bytes;
    // A tw_packed_rate_map. A device that has such maps puts its own tile in place of `tile`.
    // Without a `source`, `planned` is then a size in pixels.
    uint32_t rate_map;
} tw_packed_size_rule;

typedef struct tw_packed_size {
    // If not 0, width and height are the output extent times `factor`, rounded up. From
    // TW_PACKED_FIRST_RULE on, it also counts through `size_rules`.
    uint32_t relative;
    tw_packed_ratio factor; // it includes the chosen value of `scale`
    uint32_t scale;         // in `scales`, or none
    uint32_t pixels[3];     // none is 0; the depth holds for relative sizes too
    uint32_t halvings;      // width and height are then shifted right this far, and are at least 1
} tw_packed_size;

typedef enum tw_packed_encoding {
    TW_PACKED_UNORM,
    TW_PACKED_SRGB,
    TW_PACKED_SNORM,
    TW_PACKED_UFLOAT,
    TW_PACKED_FLOAT,
    TW_PACKED_UINT,
    TW_PACKED_SINT,
} tw_packed_encoding;

typedef struct tw_packed_format {
    uint32_t format;  // a VkFormat of Vulkan 1.0
    uint32_t aspects; // VkImageAspectFlags
    uint32_t bytes;   // a pixel, from 1 to 32
    uint32_t encoding;
    tw_packed_string name; // without VK_FORMAT_
} tw_packed_format;

typedef enum tw_packed_role {
    TW_PACKED_ROLE_TEMPORARY,
    TW_PACKED_ROLE_PRESENT,
    TW_PACKED_ROLE_IMPORTED,
    TW_PACKED_ROLE_EXPORTED,
    TW_PACKED_ROLE_PERSISTENT,
    TW_PACKED_ROLE_HISTORY,
    TW_PACKED_ROLE_PREVIOUS,
    TW_PACKED_ROLE_CONSTANT,
} tw_packed_role;

typedef enum tw_packed_export {
    TW_PACKED_EXPORT_NONE,
    TW_PACKED_EXPORT_DEVICE,
    TW_PACKED_EXPORT_HOST,
} tw_packed_export;

typedef enum tw_packed_image_type {
    TW_PACKED_IMAGE_2D,
    TW_PACKED_IMAGE_CUBE,
    TW_PACKED_IMAGE_3D,
} tw_packed_image_type;

typedef enum tw_packed_level {
    TW_PACKED_LEVEL_NONE,
    TW_PACKED_LEVEL_TOP,
    TW_PACKED_LEVEL_BOTTOM,
} tw_packed_level;

typedef struct tw_packed_resource {
    uint32_t name;     // in `resource_names`: "taa", "taa.previous", "scene.resolved"
    uint32_t declared; // in `resource_names`: the description's resource that it comes from
    uint32_t role, exported;
    uint32_t partner;  // in the plan. History and previous name each other; else none
    uint32_t resolved; // it is the single-sampled image that a multisampled one resolves to
    // None for a temporary; else below `object_count`. Resources with the same number are in
    // different plans, and agree in kind, formats, size, type, samples, mips, layers and usage.
    uint32_t object;

    tw_packed_wide buffer_bytes; // not 0 for a buffer; only the model's, if its size has a rule
    tw_packed_range formats;     // best first; at least one for an image, none for a buffer
    uint32_t features;           // VkFormatFeatureFlags that its uses need
    tw_packed_size size;
    uint32_t type;
    uint32_t samples, mips, layers; // at least 1; at most 64, 17 and 2048
    uint32_t usage;                 // image or buffer usage
    uint32_t transient;
    tw_packed_clear clear;

    uint32_t first_step, last_step; // in order, and at most the plan's step count
    uint32_t resting_layout;
    tw_packed_scope release;

    uint32_t by_uv;       // all that reads it samples by uv, so it need not have this frame's size
    uint32_t must_filter; // no format will do that lacks the linear filter of `features`
    uint32_t channels;    // its need's, up to 3, if it may have a format with more; else 0
    uint32_t like_screen; // it takes the output's format, as the present image does in any case
    uint32_t clear_source;
    // If it isn't 0, the image has as many mips as its extent allows, from this many up to `mips`.
    // Barriers, fills and views leave out the rest.
    uint32_t least_mips;
    uint32_t level; // of an acceleration structure, which is otherwise like an imported buffer
} tw_packed_resource;

typedef enum tw_packed_command_kind {
    TW_PACKED_BARRIER,
    TW_PACKED_FILL,
    TW_PACKED_READ_BACK, // of a resource that is exported to the host
} tw_packed_command_kind;

typedef struct tw_packed_command {
    uint32_t kind;
    tw_part part;
    tw_packed_scope before, after;
    uint32_t old_layout, new_layout;
    uint32_t acquires;
    tw_packed_clear value;
    uint32_t clear_source; // of `value`
    // A fill that is needed only while a step in the plan is recorded: one more than that step; or
    // 0.
    uint32_t for_step;
} tw_packed_command;

typedef struct tw_packed_dependency {
    uint32_t from, to; // subpasses in the step, `from` not after `to`
    tw_packed_scope before, after;
} tw_packed_dependency;

// None if `before.stages` is 0.
typedef struct tw_packed_inner_barrier {
    tw_packed_scope before, after;
} tw_packed_inner_barrier;

// Indexes the pairs of `synchronization`, `closing` and `end`.
typedef enum tw_packed_store_support {
    TW_PACKED_AS_PLANNED,
    TW_PACKED_WITHOUT_STORE_NONE,
} tw_packed_store_support;

typedef struct tw_packed_synchronization {
    tw_packed_range commands, dependencies; // owned
} tw_packed_synchronization;

typedef enum tw_packed_load {
    TW_PACKED_LOAD_DONT_CARE,
    TW_PACKED_LOAD_CLEAR,
    TW_PACKED_LOAD
} tw_packed_load;
typedef enum tw_packed_store {
    TW_PACKED_STORE_DONT_CARE,
    TW_PACKED_STORE,
    TW_PACKED_STORE_NONE,
} tw_packed_store;

typedef struct tw_packed_attachment {
    tw_part part; // one mip of an image
    uint32_t load, store;
    tw_packed_clear clear;
    uint32_t first_layout, last_layout;
    uint32_t resolve_target;
    uint32_t clear_source;
    // One more than the pass in the step that clears or overwrites it within its area; or 0. While
    // each such pass in the step runs, and its area is the render area, `area_load` may stand for
    // `load` and that clear.
    uint32_t replaced_by, area_load;
    uint32_t cleared_aspect; // of a depth image that is loaded: this aspect is cleared instead
} tw_packed_attachment;

typedef struct tw_packed_reference {
    uint32_t attachment; // in the step, or none
    uint32_t layout;
} tw_packed_reference;

// A step's subpasses divide its passes, in order, and none is empty. Its colour and depth
// attachments have such formats and the step's samples; what they resolve to has one sample.
typedef struct tw_packed_subpass {
    uint32_t first_pass, pass_count; // in the step
    uint32_t color_count;
    tw_packed_reference colors[TW_PACKED_MAX_COLORS], resolves[TW_PACKED_MAX_COLORS];
    tw_packed_reference depth, depth_resolve;
    tw_packed_range inputs, preserved; // owned, of `references`; a preserved one is never none
    tw_packed_inner_barrier feedback;
    tw_packed_inner_barrier closing[2];
} tw_packed_subpass;

typedef enum tw_packed_use_kind {
    TW_PACKED_USE_COLOR,
    TW_PACKED_USE_DEPTH,
    TW_PACKED_USE_DEPTH_TEST,
    TW_PACKED_USE_READ,
    TW_PACKED_USE_SAMPLE,
    TW_PACKED_USE_STORAGE_READ,
    TW_PACKED_USE_STORAGE_WRITE,
    TW_PACKED_USE_INDIRECT,
    TW_PACKED_USE_VERTICES,
    TW_PACKED_USE_INDICES,
    TW_PACKED_USE_UNIFORMS,
    TW_PACKED_USE_COPY_FROM,
    TW_PACKED_USE_COPY_TO,
    TW_PACKED_USE_RESOLVE,
    TW_PACKED_USE_BUILD_FROM,
    TW_PACKED_USE_SCRATCH,
    TW_PACKED_USE_BUILD,
    TW_PACKED_USE_TRACE,
    // In a raster step, of a 2D image with one sample and one mip, and one layer or one for each
    // view. It is none of the step's `attachments`: the runtime adds it where the device can.
    TW_PACKED_USE_SHADING_RATE,
    TW_PACKED_USE_DENSITY_MAP,
} tw_packed_use_kind;

// Ordered by kind, but with resolves last, so colour attachment i is use i. A copy pass has exactly
// two: from, then to.
typedef struct tw_packed_use {
    uint32_t kind;
    uint32_t id;           // of `name`
    tw_packed_string name; // as the pass lists it: "bloom.mip2"; "" for a resolve
    tw_part part;          // its resource is none only for the `read` of a constant
    uint32_t layout;
    uint32_t binding;    // in the pass, or none
    uint32_t attachment; // in the step, or none; never none for colour, depth or a use that clears
    uint32_t clears;
    tw_packed_clear clear;
    uint32_t clear_source;
    uint32_t cleared_aspect; // of a depth attachment that it clears, if the other is kept
    // If it has stages, the pass clears this storage before its step. A barrier to this follows.
    tw_packed_scope after_clear;
    uint32_t was_sampled; // a read that the pass lists under `sample`, and that is ordered as such
    // Where the image named is kept in that of `part`: one more than its index in
    // `resource_names`, and what stands for the resource's `channels`. Else zeros.
    uint32_t guest, guest_channels;
    // In a joined plan, the VkFormat that a guest of `shared-slot` has by itself. Else 0.
    uint32_t guest_format;
    uint32_t keeps_guest_format; // its shaders are for that, and not for a substitute of its host's
} tw_packed_use;

typedef enum tw_packed_binding_kind {
    TW_PACKED_BINDING_INPUT,
    TW_PACKED_BINDING_FETCHED,
    TW_PACKED_BINDING_CONSTANT, // no descriptor
    TW_PACKED_BINDING_SAMPLED,
    TW_PACKED_BINDING_STORAGE_IMAGE,
    TW_PACKED_BINDING_STORAGE_BUFFER,
    TW_PACKED_BINDING_UNIFORM_BUFFER,
    TW_PACKED_BINDING_ACCELERATION_STRUCTURE, // a top-level one
} tw_packed_binding_kind;

typedef struct tw_packed_sampler {
    uint32_t linear;
    uint32_t wrap; // VkSamplerAddressMode
    uint32_t compare, compare_op;
} tw_packed_sampler;

// Binding i of a pass is binding i of its set. The scale block, if any, follows the last. Only
// packs without TW_PACKED_REAL_SCALES have one, and the runtime fills it so that it changes
// nothing.
typedef struct tw_packed_binding {
    uint32_t kind;
    uint32_t use; // in the pass: an image or a buffer, as `kind` needs; attached, for an input
    uint32_t stages;
    uint32_t view_type;
    tw_packed_sampler sampler;
    uint32_t uv_slot;     // below the pass's `uv_slots`, or none
    uint32_t block_bytes; // that shaders need of a buffer whose size has a rule
    uint32_t reduction;   // the sampler's VkSamplerReductionMode
    uint32_t
        stays_upright; // shaders resolve it, and would get another value if it were pre-rotated
} tw_packed_binding;

typedef enum tw_packed_blend {
    TW_PACKED_BLEND_NONE,
    TW_PACKED_BLEND_ADD,
    TW_PACKED_BLEND_ALPHA,
    TW_PACKED_BLEND_PREMULTIPLIED,
    TW_PACKED_BLEND_MULTIPLY,
} tw_packed_blend;

// For one colour attachment. Each equation is two VkBlendFactors and a VkBlendOp.
typedef struct tw_packed_color_state {
    uint32_t blends;
    uint32_t color[3], alpha[3];
    uint32_t masked; // VkColorComponentFlags: the channels that it leaves alone
} tw_packed_color_state;

// What a pipeline needs, in Vulkan's enumerations.
typedef struct tw_packed_state {
    uint32_t blend; // a tw_packed_blend. The reader turns any but none into `colors`
    uint32_t depth_test, depth_write, depth_compare;
    float depth_bias_constant, depth_bias_slope;
    uint32_t cull, front_face;
    uint32_t stencil_test;
    uint32_t stencil_fail, stencil_pass, stencil_depth_fail, stencil_compare;
    uint32_t stencil_compare_mask, stencil_write_mask, stencil_reference;
    tw_packed_color_state colors[TW_PACKED_MAX_COLORS];
    float blend_constants[4];
    uint32_t depth_clamp;
} tw_packed_state;

// A keyword's setting, by ids.
typedef struct tw_packed_choice {
    uint32_t keyword, value;
} tw_packed_choice;

typedef struct tw_packed_sweep {
    uint32_t shader; // in `shaders`, or none
    tw_packed_range choices;
    uint32_t state; // in `states`
} tw_packed_sweep;

// A pass's shader as compiled for other colour formats than the planned ones.
typedef struct tw_packed_alternative {
    // In `programs`, of the same shader and stages; none if it does not compile.
    uint32_t program;
    uint32_t formats[TW_PACKED_MAX_COLORS]; // a VkFormat for each attachment; 0 fits any
} tw_packed_alternative;

// One of the shaders that a pass may run.
typedef struct tw_packed_pass_program {
    uint32_t program;             // in `programs`
    tw_packed_range alternatives; // the first that fits the attachments' formats runs in its place
} tw_packed_pass_program;

typedef enum tw_packed_action {
    TW_PACKED_ACTION_CALLBACK,
    TW_PACKED_ACTION_FULLSCREEN, // in a raster step; its one program has vertex and fragment stages
    TW_PACKED_ACTION_COMPUTE,    // in a compute step; its one program has a compute stage
    TW_PACKED_ACTION_COPY,       // in a copy step
    TW_PACKED_ACTION_DRAW,       // in a raster step; it has a sweep
} tw_packed_action;

typedef enum tw_packed_sort {
    TW_PACKED_SORT_STATE,
    TW_PACKED_SORT_FRONT_TO_BACK,
    TW_PACKED_SORT_BACK_TO_FRONT,
} tw_packed_sort;

typedef enum tw_packed_dispatch {
    TW_PACKED_DISPATCH_GROUPS,
    TW_PACKED_DISPATCH_COVER,    // mip `cover_mip` of `cover`; a buffer's words are `pixels[0]`
    TW_PACKED_DISPATCH_INDIRECT, // from the first use of kind indirect, which it has
} tw_packed_dispatch;

typedef enum tw_packed_gate_kind {
    TW_PACKED_GATE_SKIP, // open unless `index` in `skip_groups` is skipped
    TW_PACKED_GATE_TURN, // open if `index` in `repeats` is to run more than `number` turns
    TW_PACKED_GATE_MIP,  // open if resource `index` in the plan has mip `number`
} tw_packed_gate_kind;

typedef struct tw_packed_gate {
    uint32_t kind, index, number;
} tw_packed_gate;

typedef struct tw_packed_counter {
    tw_packed_string name;
    int32_t value;
} tw_packed_counter;

// Fused passes are neighbours in one subpass, or are all of a compute step: the riders, and then
// the carrier. The carrier has the uses, the bindings, the state and the program of them all.
typedef enum tw_packed_fusion {
    TW_PACKED_ALONE,
    TW_PACKED_RIDER,
    TW_PACKED_CARRIER
} tw_packed_fusion;

// A carrier's set ends in a uniform block of 16-byte rows. Each member has two for its area or its
// dispatch, one for the number of its variant, and then the clear value of each of its outputs.
#define TW_PACKED_AREA_ROWS 2u
#define TW_PACKED_OWN_ROWS 3u
#define TW_PACKED_MAX_ROWS 48u

// After those come runs of rows for what the application gives riders. Such a rider's program fills
// its run. It draws that as a line of R32G32B32A32_SINT texels, or in a compute step it stores it
// through one more binding, which is the block as a storage buffer.
#define TW_PACKED_MAX_CAPTURES 8u
#define TW_PACKED_CAPTURED_ROWS 64u

// A use of a fused pass, as it was written.
typedef struct tw_packed_member_use {
    uint32_t kind, id;
    tw_packed_string name;
    uint32_t use; // among the carrier's; or none, for an image that is handed on within the shader
    // Of such an image.
    uint32_t resource_name, format, mip, layer;
    tw_packed_clear clear; // of an output
    uint32_t clear_source;
    uint32_t clear_row; // of the block, or 0 if it is no output
} tw_packed_member_use;

typedef struct tw_packed_pass {
    uint32_t name; // in `pass_names`
    uint32_t action;
    uint32_t skippable;
    tw_packed_range uses, bindings; // owned
    uint32_t uv_slots;              // at most the number of bindings
    tw_packed_range programs;       // owned, of `pass_programs`
    uint32_t state;                 // in `states`
    uint32_t has_area, area[4];     // x, y, width, height

    tw_packed_range layers; // none: every layer
    tw_packed_name view;
    uint32_t sort;
    tw_packed_range sweeps; // owned

    uint32_t dispatch, groups[3];
    tw_packed_size cover;
    uint32_t cover_mip;

    uint32_t covers; // it overwrites every pixel of what it writes, within its area

    float area_fractions[4]; // from 0 to 1; in place of `area`, if its width isn't 0
    // It may be given an area though it has none. What it covers or clears then has its `clear`
    // value around that area.
    uint32_t takes_area;

    // It runs in the frames in which all of its gates are open, unless it is `skippable` and its
    // own name is skipped.
    tw_packed_range gates, counters; // owned
    uint32_t turn;

    uint32_t fusion, first_row;
    tw_packed_range member_uses; // owned
    // Of a rider: 0, or one more than the number of the run that it fills. Of a carrier: the
    // greatest of its riders'.
    uint32_t capture;

    uint32_t async;     // in a compute step, it may run on a second queue
    uint32_t secondary; // its callback may run secondary command buffers
} tw_packed_pass;

typedef struct tw_packed_watcher {
    uint32_t step, pass; // in the plan, and in that step
} tw_packed_watcher;

typedef enum tw_packed_fixup_kind {
    TW_PACKED_FIXUP_FILL,
    TW_PACKED_FIXUP_RESOLVE, // in a raster step
} tw_packed_fixup_kind;

typedef struct tw_packed_fixup {
    uint32_t kind;
    uint32_t pass; // in the step
    tw_part part;
    uint32_t attachment; // in the step, or none
    tw_packed_clear value;
    uint32_t clear_source;
    tw_packed_range watchers; // owned
    tw_packed_scope scope;
    uint32_t layout;
} tw_packed_fixup;

typedef enum tw_packed_step_kind {
    TW_PACKED_STEP_RASTER,   // it has an attachment and a subpass
    TW_PACKED_STEP_COMPUTE,  // it has one pass, and no attachment or subpass
    TW_PACKED_STEP_COPY,     // likewise
    TW_PACKED_STEP_TRANSFER, // likewise
} tw_packed_step_kind;

// Where Adreno is predicted to draw a step.
typedef enum tw_packed_tiling {
    TW_PACKED_TILING_UNKNOWN, // it isn't a render pass, or the platform has no GMEM
    TW_PACKED_ON_TILE,
    TW_PACKED_NO_ROOM,       // in main memory, since not even the smallest bin fits
    TW_PACKED_TOO_MANY_BINS, // in main memory, unless the driver is made to use GMEM
    TW_PACKED_TESSELLATED,   // in main memory, since a pass has tessellation stages
} tw_packed_tiling;

typedef struct tw_packed_step {
    uint32_t kind;
    tw_packed_range passes, attachments, subpasses; // owned
    uint32_t samples, views;                        // at least 1; at most 64 and 32
    tw_packed_synchronization synchronization[2];
    // What was predicted at the summary's extent, which a runtime ignores. Older packs have zeros.
    uint32_t tiling;
    uint32_t bins[2],
        bin_extent[2]; // columns and rows, and one bin's pixels, in the platform's GMEM
    tw_packed_wide loaded_bytes, stored_bytes, resolved_bytes;

    tw_packed_range fixups; // owned
} tw_packed_step;

// At least one. It has no steps in a pack of shaders alone.
typedef struct tw_packed_plan {
    tw_packed_string setting;         // one that gives it, as "ssao=true, msaa=4"
    tw_packed_range resources, steps; // owned
    tw_packed_range end[2];           // owned, of `commands`
    tw_packed_wide traffic_bytes, memory_bytes;
    tw_packed_range needs; // the first counts; with none, it needs all that the pack does
    // If this is not 0, the plan with this index runs unless all that follow hold. No selector
    // gives that plan, and it has no stand-in itself.
    uint32_t stand_in;
    uint32_t screen_formats[2]; // the screen has one of them, unless the first is 0
    uint32_t full_scales;       // bit i: scale i is not lowered
    uint32_t widens_callbacks;  // unless it is 0, the graph has TW_GRAPH_RESOLVING_CALLBACKS
} tw_packed_plan;

#endif
