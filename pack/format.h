// The pack format's one definition. docs/pack-format.md describes the file around these records.
//
// A pack is a set of tables. A record is a row of little-endian 32-bit words, with no padding.
// Records grow only at their end, where zero must mean what older packs meant; tables and
// enumerations grow only at their end too. What an older reader must not ignore also sets a bit of
// the header's `features`.
//
// Everything that a comment here states is checked when a pack is opened.
#ifndef TW_PACK_FORMAT_H
#define TW_PACK_FORMAT_H

#include <stdint.h>

#define TW_PACKED_MAGIC "\x89TWP\r\n\x1a\n"
#define TW_PACKED_VERSION 1u
#define TW_PACKED_REAL_SCALES 1u // its shaders need images of the size that a lowered scale gives
#define TW_PACKED_STAGE_BITS 2u  // a module's `stage` is a Vulkan bit
#define TW_PACKED_AREA_FRACTIONS 4u // some pass has `area_fractions`
#define TW_PACKED_RULED_SIZES 8u    // it has `size_rules`
#define TW_PACKED_GATED 16u         // some pass has gates, or some image `least_mips`
#define TW_PACKED_MORE_CLEARS 32u   // a pass clears storage, or one aspect alone
#define TW_PACKED_FULL_STATE 64u    // it sets `colors`, `depth_clamp` or `reduction`
#define TW_PACKED_KNOWN_FEATURES                                               \
    (TW_PACKED_REAL_SCALES | TW_PACKED_STAGE_BITS | TW_PACKED_AREA_FRACTIONS | \
     TW_PACKED_RULED_SIZES | TW_PACKED_GATED | TW_PACKED_MORE_CLEARS | TW_PACKED_FULL_STATE)

#define TW_PACKED_NONE UINT32_MAX
#define TW_PACKED_MAX_COLORS 8u
#define TW_PACKED_MAX_ALTERNATIVES 256u
#define TW_PACKED_FIRST_MODULES 3u
#define TW_PACKED_MAX_MODULES 16u // of one variant
#define TW_PACKED_MAX_KEYWORDS 256u
#define TW_PACKED_MAX_RULE_DEPTH 256u
#define TW_PACKED_MAX_EXTENT 65536u
#define TW_PACKED_MAX_TABLE_BYTES (256u << 20) // all tables together, decoded
#define TW_PACKED_MAX_BLOCK_BYTES (64u << 20)  // decoded

// Of a buffer: SHADER_DEVICE_ADDRESS and ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY.
#define TW_PACKED_ADDRESS_USAGE 0xA0000u

// The layout that the application gives for an imported image. Only barriers have it.
#define TW_PACKED_LAYOUT_OF_APPLICATION 0x7FFFFFFFu

// An offset into `strings`, of zero-terminated UTF-8. 0 is "".
typedef uint32_t tw_packed_string;

// Records `first` to `first + count - 1` of another table. An "owned" range has its records to
// itself, and an index that is "in the plan", "in the step" and so on counts from its `first`.
typedef struct tw_packed_range {
    uint32_t first, count;
} tw_packed_range;

typedef struct tw_packed_wide {
    uint32_t low, high;
} tw_packed_wide;

// ---- The file ----

typedef struct tw_packed_header {
    char magic[8];
    tw_packed_wide checksum; // XXH3, 64 bits, of every byte after this field
    uint32_t version, features;
    uint32_t size; // of the file
    uint32_t section_count;
} tw_packed_header;

// The header is followed by one of these for each table. A reader skips tables that it doesn't
// know.
typedef struct tw_packed_section {
    uint32_t table; // a tw_packed_table
    uint32_t stride, count;
    uint32_t offset, size; // in the file; one zstd frame unless `size` is `stride * count`
} tw_packed_section;

// ---- The whole pack ----

// An id is a hash of a name (tw_packed_hash), so it is the same in every plan, for every platform,
// and after any edit that keeps the name.
typedef struct tw_packed_name {
    uint32_t id;
    tw_packed_string name;
} tw_packed_name;

// Exactly one.
typedef struct tw_packed_summary {
    tw_packed_string platform;
    uint32_t tiler;                                // the platform has the tag
    uint32_t vulkan_version;                       // the least that a device needs
    uint32_t extent[2];                            // what traffic and memory were modelled at
    uint32_t share_memory;                         // 0 under the naive schedule
    uint32_t object_count;                         // at most the number of `resources`
    uint32_t pass_set;                             // below 32
    uint32_t subgroup_operations, subgroup_stages; // that the shaders need
    uint32_t quad_stages;                          // that use subgroups' quad operations
    // Bit i: on a device with VK_KHR_portability_subset, it needs feature number i of that.
    uint32_t portable_features;
} tw_packed_summary;

// A device feature, an extension, or a feature of an extension, that the pack cannot run without.
// It is told by its place, so a runtime can query and enable one that it has never heard of.
typedef struct tw_packed_requirement {
    tw_packed_string name;      // "shaderFloat16"; or the extension's
    tw_packed_string extension; // "" if the summary's Vulkan version always has it
    uint32_t core_version;      // the Vulkan version that needs no extension for it; or 0
    // The VkStructureType that holds it: VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 for those of
    // Vulkan 1.0, and 0 for an extension alone. After `pNext` come `member_count` VkBool32s (at
    // most 64), and it is number `member` of them.
    uint32_t structure, member, member_count;
} tw_packed_requirement;

// Members of VkPhysicalDeviceLimits, as X(NUMBER, member).
#define TW_PACKED_LIMITS(X)                                                           \
    X(TW_PACKED_LIMIT_STAGE_SAMPLERS, maxPerStageDescriptorSamplers)                  \
    X(TW_PACKED_LIMIT_STAGE_SAMPLED_IMAGES, maxPerStageDescriptorSampledImages)       \
    X(TW_PACKED_LIMIT_STAGE_STORAGE_IMAGES, maxPerStageDescriptorStorageImages)       \
    X(TW_PACKED_LIMIT_STAGE_UNIFORM_BUFFERS, maxPerStageDescriptorUniformBuffers)     \
    X(TW_PACKED_LIMIT_STAGE_STORAGE_BUFFERS, maxPerStageDescriptorStorageBuffers)     \
    X(TW_PACKED_LIMIT_STAGE_INPUT_ATTACHMENTS, maxPerStageDescriptorInputAttachments) \
    X(TW_PACKED_LIMIT_SAMPLERS, maxDescriptorSetSamplers)                             \
    X(TW_PACKED_LIMIT_SAMPLED_IMAGES, maxDescriptorSetSampledImages)                  \
    X(TW_PACKED_LIMIT_STORAGE_IMAGES, maxDescriptorSetStorageImages)                  \
    X(TW_PACKED_LIMIT_UNIFORM_BUFFERS, maxDescriptorSetUniformBuffers)                \
    X(TW_PACKED_LIMIT_STORAGE_BUFFERS, maxDescriptorSetStorageBuffers)                \
    X(TW_PACKED_LIMIT_INPUT_ATTACHMENTS, maxDescriptorSetInputAttachments)            \
    X(TW_PACKED_LIMIT_STAGE_RESOURCES, maxPerStageResources)                          \
    X(TW_PACKED_LIMIT_SETS, maxBoundDescriptorSets)                                   \
    X(TW_PACKED_LIMIT_PUSH_BYTES, maxPushConstantsSize)                               \
    X(TW_PACKED_LIMIT_UNIFORM_BYTES, maxUniformBufferRange)                           \
    X(TW_PACKED_LIMIT_STORAGE_BYTES, maxStorageBufferRange)                           \
    X(TW_PACKED_LIMIT_VERTEX_INPUTS, maxVertexInputAttributes)                        \
    X(TW_PACKED_LIMIT_VERTEX_OUTPUTS, maxVertexOutputComponents)                      \
    X(TW_PACKED_LIMIT_FRAGMENT_INPUTS, maxFragmentInputComponents)                    \
    X(TW_PACKED_LIMIT_GROUP_WIDTH, maxComputeWorkGroupSize[0])                        \
    X(TW_PACKED_LIMIT_GROUP_HEIGHT, maxComputeWorkGroupSize[1])                       \
    X(TW_PACKED_LIMIT_GROUP_DEPTH, maxComputeWorkGroupSize[2])                        \
    X(TW_PACKED_LIMIT_GROUP_INVOCATIONS, maxComputeWorkGroupInvocations)              \
    X(TW_PACKED_LIMIT_SHARED_BYTES, maxComputeSharedMemorySize)

#define TW_PACKED_LIMIT_NUMBER(number, member) number,
typedef enum tw_packed_limit {
    TW_PACKED_LIMITS(TW_PACKED_LIMIT_NUMBER) TW_PACKED_LIMIT_COUNT
} tw_packed_limit;
#undef TW_PACKED_LIMIT_NUMBER

// The most that the passes and their shaders ask of one limit.
typedef struct tw_packed_demand {
    uint32_t limit; // a tw_packed_limit; a reader skips one that it doesn't know
    uint32_t amount;
    tw_packed_string name; // of the shader or pass that asks it
    // It counts long arrays of descriptors. An application may put those in update-after-bind
    // sets, which are outside this limit.
    uint32_t bindless;
} tw_packed_demand;

// What the summary, `requirements` and `demands` say of all plans together, for one plan.
typedef struct tw_packed_needs {
    tw_packed_range requirements, demands; // of `plan_requirements` and `plan_demands`
    uint32_t subgroup_operations, subgroup_stages, quad_stages, portable_features;
} tw_packed_needs;

// One value of an option or a keyword.
typedef struct tw_packed_value {
    uint32_t id; // tw_packed_hash_value of its name
    tw_packed_string name;
    uint32_t constant; // the 32 bits that it gives a specialization constant
} tw_packed_value;

// A setting's number is the sum of each option's value index times its stride. It indexes
// `settings`. The first value is the default.
typedef struct tw_packed_option {
    uint32_t id;
    tw_packed_string name;
    tw_packed_range values; // owned; at least one
    uint32_t stride;
} tw_packed_option;

// At least one. The first is for the defaults.
typedef struct tw_packed_setting {
    uint32_t plan;
} tw_packed_setting;

typedef struct tw_packed_ratio {
    uint32_t numerator, denominator; // neither is 0
} tw_packed_ratio;

typedef struct tw_packed_scale {
    uint32_t id;
    tw_packed_string name;
    tw_packed_ratio value; // the one that the compiler chose
} tw_packed_scale;

// The repeats that have one name under `turns`.
typedef struct tw_packed_repeat {
    uint32_t id;
    tw_packed_string name;
    uint32_t most_turns;
} tw_packed_repeat;

// Passes that are skipped together, while the application skips any of these names.
typedef struct tw_packed_skip_group {
    tw_packed_range names; // of `skip_names`
} tw_packed_skip_group;

typedef struct tw_packed_skip_name {
    uint32_t name; // in `pass_names`
} tw_packed_skip_name;

// ---- Plans. compiler/model/plan.h gives the meaning of each part in full. ----

typedef struct tw_packed_scope {
    uint32_t stages, access; // only Vulkan 1.1's bits, and those of acceleration structures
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

// It lies within its resource, and isn't empty. A buffer has one mip and one layer.
typedef struct tw_packed_part {
    uint32_t resource; // in the plan
    uint32_t mip, mip_count, layer, layer_count;
} tw_packed_part;

typedef enum tw_packed_command_kind {
    TW_PACKED_BARRIER,
    TW_PACKED_FILL,
    TW_PACKED_READ_BACK, // of a resource that is exported to the host
} tw_packed_command_kind;

typedef struct tw_packed_command {
    uint32_t kind;
    tw_packed_part part;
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
    tw_packed_part part; // one mip of an image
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
} tw_packed_use_kind;

// Ordered by kind, but with resolves last, so colour attachment i is use i. A copy pass has exactly
// two: from, then to.
typedef struct tw_packed_use {
    uint32_t kind;
    uint32_t id;           // of `name`
    tw_packed_string name; // as the pass lists it: "bloom.mip2"; "" for a resolve
    tw_packed_part part;   // its resource is none only for the `read` of a constant
    uint32_t layout;
    uint32_t binding;    // in the pass, or none
    uint32_t attachment; // in the step, or none; never none for colour, depth or a use that clears
    uint32_t clears;
    tw_packed_clear clear;
    uint32_t clear_source;
    uint32_t cleared_aspect; // of a depth attachment that it clears, if the other is kept
    // If it has stages, the pass clears this storage before its step. A barrier to this follows.
    tw_packed_scope after_clear;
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
} tw_packed_pass;

typedef struct tw_packed_watcher {
    uint32_t step, pass; // in the plan, and in that step
} tw_packed_watcher;

typedef enum tw_packed_stand_in_kind {
    TW_PACKED_STAND_IN_FILL,
    TW_PACKED_STAND_IN_RESOLVE, // in a raster step
} tw_packed_stand_in_kind;

typedef struct tw_packed_stand_in {
    uint32_t kind;
    uint32_t pass; // in the step
    tw_packed_part part;
    uint32_t attachment; // in the step, or none
    tw_packed_clear value;
    uint32_t clear_source;
    tw_packed_range watchers; // owned
    tw_packed_scope scope;
    uint32_t layout;
} tw_packed_stand_in;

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

    tw_packed_range stand_ins; // owned
} tw_packed_step;

// At least one. It has no steps in a pack of shaders alone.
typedef struct tw_packed_plan {
    tw_packed_string setting;         // one that gives it, as "ssao=true, msaa=4"
    tw_packed_range resources, steps; // owned
    tw_packed_range end[2];           // owned, of `commands`
    tw_packed_wide traffic_bytes, memory_bytes;
    tw_packed_range needs; // the first counts; with none, it needs all that the pack does
} tw_packed_plan;

// ---- Shaders ----

typedef enum tw_packed_scalar {
    TW_PACKED_SCALAR_NONE, // a struct
    TW_PACKED_SCALAR_FLOAT,
    TW_PACKED_SCALAR_INT,
    TW_PACKED_SCALAR_UINT,
} tw_packed_scalar;

// A member of a uniform, storage or push constant block. A block's members are listed depth first:
// a struct is followed by its own.
typedef struct tw_packed_member {
    tw_packed_string name, type_name;
    uint32_t depth, offset, size;
    uint32_t scalar; // a tw_packed_scalar
    uint32_t bits, rows, columns;
    uint32_t matrix_stride, row_major;
    uint32_t array_length, array_stride;
} tw_packed_member;

typedef struct tw_packed_structure {
    tw_packed_string name; // "" where there is no block
    tw_packed_range members;
} tw_packed_structure;

// Sorted by id. One layout serves all of its variants, in every pass.
typedef struct tw_packed_shader {
    uint32_t id;
    tw_packed_string name;
    tw_packed_range keywords, descriptors, inputs; // owned
    uint32_t push_constant_bytes, push_constant_stages;
    uint32_t program; // in `programs`: as compiled against no pass; or none
    tw_packed_structure push_constants;
} tw_packed_shader;

typedef enum tw_packed_keyword_kind {
    TW_PACKED_KEYWORD_FLAG,
    TW_PACKED_KEYWORD_INTEGER,
    TW_PACKED_KEYWORD_NAMED,
} tw_packed_keyword_kind;

typedef struct tw_packed_keyword {
    uint32_t id;
    tw_packed_string name;
    uint32_t kind;
    tw_packed_range values; // owned; at least one, and stripped ones are here too
    uint32_t fallback;      // among its values, or none
    uint32_t constant_id;   // of a specialization constant, or none
} tw_packed_keyword;

// A keyword in one program. Both are among the keyword's values.
typedef struct tw_packed_preset {
    uint32_t usual; // for a look-up that leaves it out
    uint32_t fixed; // what the pass imposes, whatever is asked for; or none
} tw_packed_preset;

typedef enum tw_packed_operator {
    TW_PACKED_FALSE,
    TW_PACKED_IS, // keyword `keyword` of the shader has its value number `value`
    TW_PACKED_NOT,
    TW_PACKED_AND,
    TW_PACKED_OR,
} tw_packed_operator;

typedef struct tw_packed_term {
    uint32_t op, keyword, value;
} tw_packed_term;

typedef enum tw_packed_cause {
    TW_PACKED_BY_OVERRIDE, // `text` is the override's key
    TW_PACKED_BY_RULE,     // the rule
    TW_PACKED_BY_PASS,     // the pass, whose draw fixes keywords
    TW_PACKED_BY_USAGE,    // the usage file
} tw_packed_cause;

// A variant is missing because of its program's first exclusion whose condition is false for it.
typedef struct tw_packed_exclusion {
    uint32_t cause;
    tw_packed_string text;
    tw_packed_range terms; // owned; the condition, in postfix order
} tw_packed_exclusion;

// Variants are found through a decision diagram with a level for each keyword. From the root,
// follow the edge of each keyword's value: the sum of the `skip`s is the variant's number.
typedef struct tw_packed_node {
    tw_packed_range edges;  // owned; none at the last level
    uint32_t variant_count; // that it leads to: at least 1
} tw_packed_node;

typedef struct tw_packed_edge {
    uint32_t node; // an earlier one; or none, where no variant has the values so far
    uint32_t skip; // the variants that the node's earlier edges lead to
} tw_packed_edge;

// One binding of the application's sets.
typedef struct tw_packed_descriptor {
    tw_packed_string name;
    uint32_t set, binding; // sorted by these; the set is below 32
    uint32_t type;         // VkDescriptorType
    uint32_t count;        // 0 for an array without a length
    uint32_t stages;
    uint32_t bytes; // of a block, without an array that has no length
    // Of an image. `encoding` is float, uint or sint; `format` is a storage image's, or 0.
    uint32_t view_type, encoding, shadow, multisampled, format;
    tw_packed_structure block;
} tw_packed_descriptor;

typedef struct tw_packed_input {
    tw_packed_string name;
    uint32_t location, columns; // it takes `columns` locations, all below 32
    uint32_t format;            // the VkFormat of one, as the shader declares it
} tw_packed_input;

// An entry in a list of modules, which has at most one of each stage.
typedef struct tw_packed_listed_module {
    uint32_t module; // in `modules`; or none, which is passed over
} tw_packed_listed_module;

// It has some module. A program's variants have the same stages, but for the fragment stage.
typedef struct tw_packed_variant {
    // Its list of modules starts here, and goes on in `more_modules`.
    tw_packed_listed_module first_modules[TW_PACKED_FIRST_MODULES];
    uint32_t inputs;              // bit i: it reads vertex location i
    uint32_t outputs;             // bit i: it writes colour location i; mask the other attachments
    tw_packed_range more_modules; // of `listed_modules`
    // In a pass without colour attachments, alpha matters only to alpha-to-coverage. A variant that
    // writes alpha there comes both with and without it. The other of the two has the same stages,
    // and its `outputs` differs in bit 0.
    tw_packed_range other_alpha_modules; // of `listed_modules`; empty if there is no other
    uint32_t other_alpha_inputs;
} tw_packed_variant;

// A shader as compiled against one interface. Passes and plans that compile alike share one.
typedef struct tw_packed_program {
    uint32_t shader;
    tw_packed_range presets;              // owned; one for each of the shader's keywords
    tw_packed_range exclusions, variants; // owned
    uint32_t root;                        // in `nodes`, or none if it has no variants
    // For a fullscreen pass: draw this many as a triangle list, with no inputs and no culling.
    uint32_t fullscreen_vertices;
} tw_packed_program;

typedef struct tw_packed_module {
    // One VkShaderStageFlagBits. A pack without TW_PACKED_STAGE_BITS has 0, 1 and 2 for the vertex,
    // fragment and compute stages, which the reader converts.
    uint32_t stage;
    uint32_t block;
    uint32_t offset, size; // in the decoded block
    uint32_t word_count;   // of its SPIR-V
    uint32_t workgroup[3]; // none is 0
} tw_packed_module;

// One zstd frame in `code`, of modules in the word code below.
typedef struct tw_packed_block {
    tw_packed_range code;
    uint32_t size; // decoded
    // The block whose decoded bytes are the frame's prefix, and which has no base itself; or none.
    uint32_t base;
} tw_packed_block;

// The word code. A module is a list of numbers: the five words of its header, then for each
// instruction its opcode, its word count and its operands. A number's first byte is below one of:
#define TW_PACKED_CODE_SMALL 112u // it is the number
#define TW_PACKED_CODE_NEAR 128u  // the number is `recent` + 1 - (byte - SMALL)
#define TW_PACKED_CODE_SHORT 255u // the number is (byte - NEAR) * 256 + the next byte
// After 255 come the number's four bytes. `recent` starts at 0, and is the third word of the last
// instruction that had more than three. That is most often its result's id, so code that is the
// same but for its ids' base has the same bytes.

// ---- The tables, as X(NUMBER, name, record). Their order is their numbers in the file. ----

#define TW_PACKED_TABLES(X)                                                  \
    X(TW_PACKED_SUMMARY, summary, tw_packed_summary)                         \
    X(TW_PACKED_STRINGS, strings, char)                                      \
    X(TW_PACKED_REQUIREMENTS, requirements, tw_packed_requirement)           \
    X(TW_PACKED_VALUES, values, tw_packed_value)                             \
    X(TW_PACKED_OPTIONS, options, tw_packed_option)                          \
    X(TW_PACKED_SETTINGS, settings, tw_packed_setting)                       \
    X(TW_PACKED_SCALES, scales, tw_packed_scale)                             \
    /* Sorted by id. Culled and switched-off ones are here too. */           \
    X(TW_PACKED_PASS_NAMES, pass_names, tw_packed_name)                      \
    X(TW_PACKED_RESOURCE_NAMES, resource_names, tw_packed_name)              \
    X(TW_PACKED_PLANS, plans, tw_packed_plan)                                \
    X(TW_PACKED_RESOURCES, resources, tw_packed_resource)                    \
    X(TW_PACKED_FORMATS, formats, tw_packed_format)                          \
    X(TW_PACKED_STEPS, steps, tw_packed_step)                                \
    X(TW_PACKED_COMMANDS, commands, tw_packed_command)                       \
    X(TW_PACKED_DEPENDENCIES, dependencies, tw_packed_dependency)            \
    X(TW_PACKED_ATTACHMENTS, attachments, tw_packed_attachment)              \
    X(TW_PACKED_SUBPASSES, subpasses, tw_packed_subpass)                     \
    X(TW_PACKED_REFERENCES, references, tw_packed_reference)                 \
    X(TW_PACKED_PASSES, passes, tw_packed_pass)                              \
    X(TW_PACKED_USES, uses, tw_packed_use)                                   \
    X(TW_PACKED_BINDINGS, bindings, tw_packed_binding)                       \
    X(TW_PACKED_STATES, states, tw_packed_state)                             \
    X(TW_PACKED_LAYERS, layers, tw_packed_name)                              \
    X(TW_PACKED_SWEEPS, sweeps, tw_packed_sweep)                             \
    X(TW_PACKED_CHOICES, choices, tw_packed_choice)                          \
    X(TW_PACKED_PASS_PROGRAMS, pass_programs, tw_packed_pass_program)        \
    X(TW_PACKED_SHADERS, shaders, tw_packed_shader)                          \
    X(TW_PACKED_PROGRAMS, programs, tw_packed_program)                       \
    X(TW_PACKED_KEYWORDS, keywords, tw_packed_keyword)                       \
    X(TW_PACKED_PRESETS, presets, tw_packed_preset)                          \
    X(TW_PACKED_EXCLUSIONS, exclusions, tw_packed_exclusion)                 \
    X(TW_PACKED_TERMS, terms, tw_packed_term)                                \
    X(TW_PACKED_NODES, nodes, tw_packed_node)                                \
    X(TW_PACKED_EDGES, edges, tw_packed_edge)                                \
    X(TW_PACKED_DESCRIPTORS, descriptors, tw_packed_descriptor)              \
    X(TW_PACKED_MEMBERS, members, tw_packed_member)                          \
    X(TW_PACKED_VARIANTS, variants, tw_packed_variant)                       \
    X(TW_PACKED_INPUTS, inputs, tw_packed_input)                             \
    X(TW_PACKED_MODULES, modules, tw_packed_module)                          \
    X(TW_PACKED_BLOCKS, blocks, tw_packed_block)                             \
    X(TW_PACKED_CODE, code, uint8_t)                                         \
    /* JSON for `tilewright report`, which a runtime skips. */               \
    X(TW_PACKED_NOTES, notes, char)                                          \
    X(TW_PACKED_ALTERNATIVES, alternatives, tw_packed_alternative)           \
    X(TW_PACKED_DEMANDS, demands, tw_packed_demand)                          \
    X(TW_PACKED_LISTED_MODULES, listed_modules, tw_packed_listed_module)     \
    X(TW_PACKED_NEEDS, needs, tw_packed_needs)                               \
    X(TW_PACKED_PLAN_REQUIREMENTS, plan_requirements, tw_packed_requirement) \
    X(TW_PACKED_PLAN_DEMANDS, plan_demands, tw_packed_demand)                \
    X(TW_PACKED_CLEAR_SOURCES, clear_sources, tw_packed_clear_source)        \
    X(TW_PACKED_SIZE_RULES, size_rules, tw_packed_size_rule)                 \
    X(TW_PACKED_REPEATS, repeats, tw_packed_repeat)                          \
    X(TW_PACKED_SKIP_GROUPS, skip_groups, tw_packed_skip_group)              \
    X(TW_PACKED_SKIP_NAMES, skip_names, tw_packed_skip_name)                 \
    X(TW_PACKED_GATES, gates, tw_packed_gate)                                \
    X(TW_PACKED_COUNTERS, counters, tw_packed_counter)                       \
    X(TW_PACKED_STAND_INS, stand_ins, tw_packed_stand_in)                    \
    X(TW_PACKED_WATCHERS, watchers, tw_packed_watcher)

#define TW_PACKED_TABLE_NUMBER(number, name, record) number,
typedef enum tw_packed_table {
    TW_PACKED_TABLES(TW_PACKED_TABLE_NUMBER) TW_PACKED_TABLE_COUNT
} tw_packed_table;
#undef TW_PACKED_TABLE_NUMBER

#endif
