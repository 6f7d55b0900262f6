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

#define TW_PACK_MAGIC "\x89TWP\r\n\x1a\n"
#define TW_PACK_VERSION 1u
#define TW_PACK_KNOWN_FEATURES 0u

#define TW_PACK_NONE UINT32_MAX
#define TW_PACK_MAX_COLORS 8u
#define TW_PACK_MAX_KEYWORDS 256u
#define TW_PACK_MAX_RULE_DEPTH 256u
#define TW_PACK_MAX_EXTENT 65536u
#define TW_PACK_MAX_TABLE_BYTES (256u << 20) // all tables together, decoded
#define TW_PACK_MAX_BLOCK_BYTES (64u << 20)  // decoded

// The layout that the application gives for an imported image. Only barriers have it.
#define TW_PACK_LAYOUT_OF_APPLICATION 0x7FFFFFFFu

// An offset into `strings`, of zero-terminated UTF-8. 0 is "".
typedef uint32_t tw_pack_string;

// Records `first` to `first + count - 1` of another table. An "owned" range has its records to
// itself, and an index that is "in the plan", "in the step" and so on counts from its `first`.
typedef struct tw_pack_range {
    uint32_t first, count;
} tw_pack_range;

typedef struct tw_pack_wide {
    uint32_t low, high;
} tw_pack_wide;

// ---- The file ----

typedef struct tw_pack_header {
    char magic[8];
    tw_pack_wide checksum; // XXH3, 64 bits, of every byte after this field
    uint32_t version, features;
    uint32_t size; // of the file
    uint32_t section_count;
} tw_pack_header;

// The header is followed by one of these for each table. A reader skips tables that it doesn't
// know.
typedef struct tw_pack_section {
    uint32_t table; // a tw_pack_table
    uint32_t stride, count;
    uint32_t offset, size; // in the file; one zstd frame unless `size` is `stride * count`
} tw_pack_section;

// ---- The whole pack ----

// An id is a hash of a name (tw_pack_id), so it is the same in every plan, for every platform, and
// after any edit that keeps the name.
typedef struct tw_pack_name {
    uint32_t id;
    tw_pack_string name;
} tw_pack_name;

// Exactly one.
typedef struct tw_pack_summary {
    tw_pack_string platform;
    uint32_t tiler;                                // the platform has the tag
    uint32_t vulkan_version;                       // the least that a device needs
    uint32_t extent[2];                            // what traffic and memory were modelled at
    uint32_t share_memory;                         // 0 under the naive schedule
    uint32_t object_count;                         // at most the number of `resources`
    uint32_t pass_set;                             // below 32
    uint32_t subgroup_operations, subgroup_stages; // that the shaders need
} tw_pack_summary;

// A device feature, an extension, or a feature of an extension, that the pack cannot run without.
// It is told by its place, so a runtime can query and enable one that it has never heard of.
typedef struct tw_pack_requirement {
    tw_pack_string name;      // "shaderFloat16"; or the extension's
    tw_pack_string extension; // "" if Vulkan 1.1 has it
    uint32_t core_version;    // the Vulkan version that needs no extension for it; or 0
    // The VkStructureType that holds it: VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 for those of
    // Vulkan 1.0, and 0 for an extension alone. After `pNext` come `member_count` VkBool32s (at
    // most 64), and it is number `member` of them.
    uint32_t structure, member, member_count;
} tw_pack_requirement;

// One value of an option or a keyword.
typedef struct tw_pack_value {
    uint32_t id; // tw_pack_value_id of its name
    tw_pack_string name;
    tw_pack_string removed_by; // the key of the override that strips it; or ""
} tw_pack_value;

// A setting's number is the sum of each option's value index times its stride. It indexes
// `settings`. The first value is the default.
typedef struct tw_pack_option {
    uint32_t id;
    tw_pack_string name;
    tw_pack_range values; // at least one
    uint32_t stride;
} tw_pack_option;

// At least one. The first is for the defaults.
typedef struct tw_pack_setting {
    uint32_t plan;
} tw_pack_setting;

typedef struct tw_pack_ratio {
    uint32_t numerator, denominator; // neither is 0
} tw_pack_ratio;

typedef struct tw_pack_scale {
    uint32_t id;
    tw_pack_string name;
    tw_pack_ratio value; // the one that the compiler chose
} tw_pack_scale;

// ---- Plans. compiler/plan.h gives the meaning of each part in full. ----

typedef struct tw_pack_scope {
    uint32_t stages, access; // only bits that Vulkan 1.1 has
} tw_pack_scope;

// The bytes of a VkClearValue for the resource's format; first, the word that fills a buffer.
typedef struct tw_pack_clear {
    uint32_t words[4];
} tw_pack_clear;

typedef struct tw_pack_size {
    uint32_t relative;    // width and height are the output extent times `factor`, rounded up
    tw_pack_ratio factor; // it includes the chosen value of `scale`
    uint32_t scale;       // in `scales`, or none
    uint32_t pixels[3];   // none is 0; the depth holds for relative sizes too
} tw_pack_size;

typedef enum tw_pack_encoding {
    TW_PACK_UNORM,
    TW_PACK_SRGB,
    TW_PACK_SNORM,
    TW_PACK_UFLOAT,
    TW_PACK_FLOAT,
    TW_PACK_UINT,
    TW_PACK_SINT,
} tw_pack_encoding;

typedef struct tw_pack_format {
    uint32_t format;  // a VkFormat of Vulkan 1.0
    uint32_t aspects; // VkImageAspectFlags
    uint32_t bytes;   // a pixel, from 1 to 32
    uint32_t encoding;
    tw_pack_string name; // without VK_FORMAT_
} tw_pack_format;

typedef enum tw_pack_role {
    TW_PACK_ROLE_TEMPORARY,
    TW_PACK_ROLE_PRESENT,
    TW_PACK_ROLE_IMPORTED,
    TW_PACK_ROLE_EXPORTED,
    TW_PACK_ROLE_PERSISTENT,
    TW_PACK_ROLE_HISTORY,
    TW_PACK_ROLE_PREVIOUS,
    TW_PACK_ROLE_CONSTANT,
} tw_pack_role;

typedef enum tw_pack_export {
    TW_PACK_EXPORT_NONE,
    TW_PACK_EXPORT_DEVICE,
    TW_PACK_EXPORT_HOST,
} tw_pack_export;

typedef enum tw_pack_image_type {
    TW_PACK_IMAGE_2D,
    TW_PACK_IMAGE_CUBE,
    TW_PACK_IMAGE_3D,
} tw_pack_image_type;

typedef struct tw_pack_resource {
    uint32_t name;     // in `resource_names`: "taa", "taa.previous", "scene.resolved"
    uint32_t declared; // in `resource_names`: the description's resource that it comes from
    uint32_t role, exported;
    uint32_t partner;  // in the plan. History and previous name each other; else none
    uint32_t resolved; // the single-sampled twin of a multisampled image
    // None for a temporary; else below `object_count`. Resources with the same number are in
    // different plans, and agree in kind, formats, size, type, samples, mips, layers and usage.
    uint32_t object;

    tw_pack_wide buffer_bytes; // not 0 for a buffer
    tw_pack_range formats;     // best first; at least one for an image, none for a buffer
    uint32_t features;         // VkFormatFeatureFlags that its uses need
    tw_pack_size size;
    uint32_t type;
    uint32_t samples, mips, layers; // at least 1; at most 64, 17 and 2048
    uint32_t usage;                 // image or buffer usage
    uint32_t transient;
    tw_pack_clear clear;

    uint32_t first_step, last_step; // in order, and at most the plan's step count
    uint32_t resting_layout;
    tw_pack_scope release;
} tw_pack_resource;

// It lies within its resource, and isn't empty. A buffer has one mip and one layer.
typedef struct tw_pack_part {
    uint32_t resource; // in the plan
    uint32_t mip, mip_count, layer, layer_count;
} tw_pack_part;

typedef enum tw_pack_command_kind {
    TW_PACK_BARRIER,
    TW_PACK_FILL,
    TW_PACK_READ_BACK, // of a resource that is exported to the host
} tw_pack_command_kind;

typedef struct tw_pack_command {
    uint32_t kind;
    tw_pack_part part;
    tw_pack_scope before, after;
    uint32_t old_layout, new_layout;
    uint32_t acquires;
    tw_pack_clear value;
} tw_pack_command;

typedef struct tw_pack_dependency {
    uint32_t from, to; // subpasses in the step, `from` not after `to`
    tw_pack_scope before, after;
} tw_pack_dependency;

// None if `before.stages` is 0.
typedef struct tw_pack_inner_barrier {
    tw_pack_scope before, after;
} tw_pack_inner_barrier;

// Indexes the pairs of `synchronization`, `closing` and `end`.
typedef enum tw_pack_store_support {
    TW_PACK_AS_PLANNED,
    TW_PACK_WITHOUT_STORE_NONE,
} tw_pack_store_support;

typedef struct tw_pack_synchronization {
    tw_pack_range commands, dependencies; // owned
} tw_pack_synchronization;

typedef enum tw_pack_load { TW_PACK_LOAD_DONT_CARE, TW_PACK_LOAD_CLEAR, TW_PACK_LOAD } tw_pack_load;
typedef enum tw_pack_store {
    TW_PACK_STORE_DONT_CARE,
    TW_PACK_STORE,
    TW_PACK_STORE_NONE,
} tw_pack_store;

typedef struct tw_pack_attachment {
    tw_pack_part part; // one mip of an image
    uint32_t load, store;
    tw_pack_clear clear;
    uint32_t first_layout, last_layout;
    uint32_t resolve_target;
} tw_pack_attachment;

typedef struct tw_pack_reference {
    uint32_t attachment; // in the step, or none
    uint32_t layout;
} tw_pack_reference;

// A step's subpasses divide its passes, in order, and none is empty.
typedef struct tw_pack_subpass {
    uint32_t first_pass, pass_count; // in the step
    uint32_t color_count;
    tw_pack_reference colors[TW_PACK_MAX_COLORS], resolves[TW_PACK_MAX_COLORS];
    tw_pack_reference depth, depth_resolve;
    tw_pack_range inputs, preserved; // owned, of `references`; a preserved one is never none
    tw_pack_inner_barrier feedback;
    tw_pack_inner_barrier closing[2];
} tw_pack_subpass;

typedef enum tw_pack_use_kind {
    TW_PACK_USE_COLOR,
    TW_PACK_USE_DEPTH,
    TW_PACK_USE_DEPTH_TEST,
    TW_PACK_USE_READ,
    TW_PACK_USE_SAMPLE,
    TW_PACK_USE_STORAGE_READ,
    TW_PACK_USE_STORAGE_WRITE,
    TW_PACK_USE_INDIRECT,
    TW_PACK_USE_VERTICES,
    TW_PACK_USE_INDICES,
    TW_PACK_USE_UNIFORMS,
    TW_PACK_USE_COPY_FROM,
    TW_PACK_USE_COPY_TO,
    TW_PACK_USE_RESOLVE,
} tw_pack_use_kind;

// Ordered by kind, so colour attachment i is use i. A copy pass has exactly two: from, then to.
typedef struct tw_pack_use {
    uint32_t kind;
    uint32_t id;         // of `name`
    tw_pack_string name; // as the pass lists it: "bloom.mip2"; "" for a resolve
    tw_pack_part part;   // its resource is none only for the `read` of a constant
    uint32_t layout;
    uint32_t binding;    // in the pass, or none
    uint32_t attachment; // in the step, or none; never none for colour, depth or a use that clears
    uint32_t clears;
    tw_pack_clear clear;
} tw_pack_use;

typedef enum tw_pack_binding_kind {
    TW_PACK_BINDING_INPUT,
    TW_PACK_BINDING_FETCHED,
    TW_PACK_BINDING_CONSTANT, // no descriptor
    TW_PACK_BINDING_SAMPLED,
    TW_PACK_BINDING_STORAGE_IMAGE,
    TW_PACK_BINDING_STORAGE_BUFFER,
    TW_PACK_BINDING_UNIFORM_BUFFER,
} tw_pack_binding_kind;

typedef struct tw_pack_sampler {
    uint32_t linear;
    uint32_t wrap; // VkSamplerAddressMode
    uint32_t compare, compare_op;
} tw_pack_sampler;

// Binding i of a pass is binding i of its set. The scale block, if any, follows the last.
typedef struct tw_pack_binding {
    uint32_t kind;
    uint32_t use; // in the pass: an image or a buffer, as `kind` needs
    uint32_t stages;
    uint32_t view_type;
    tw_pack_sampler sampler;
    uint32_t uv_slot; // below the pass's `uv_slots`, or none
} tw_pack_binding;

typedef enum tw_pack_blend {
    TW_PACK_BLEND_NONE,
    TW_PACK_BLEND_ADD,
    TW_PACK_BLEND_ALPHA,
    TW_PACK_BLEND_PREMULTIPLIED,
    TW_PACK_BLEND_MULTIPLY,
} tw_pack_blend;

// What a pipeline needs, in Vulkan's enumerations.
typedef struct tw_pack_state {
    uint32_t blend; // a tw_pack_blend
    uint32_t depth_test, depth_write, depth_compare;
    float depth_bias_constant, depth_bias_slope;
    uint32_t cull, front_face;
    uint32_t stencil_test;
    uint32_t stencil_fail, stencil_pass, stencil_depth_fail, stencil_compare;
    uint32_t stencil_compare_mask, stencil_write_mask, stencil_reference;
} tw_pack_state;

// A keyword's setting, by ids.
typedef struct tw_pack_choice {
    uint32_t keyword, value;
} tw_pack_choice;

typedef struct tw_pack_sweep {
    uint32_t shader; // in `shaders`, or none
    tw_pack_range choices;
    uint32_t state; // in `states`
} tw_pack_sweep;

// One of the shaders that a pass may run.
typedef struct tw_pack_pass_program {
    uint32_t program; // in `programs`
} tw_pack_pass_program;

typedef enum tw_pack_action {
    TW_PACK_ACTION_CALLBACK,
    TW_PACK_ACTION_FULLSCREEN, // in a raster step; its one program has vertex and fragment stages
    TW_PACK_ACTION_COMPUTE,    // in a compute step; its one program has a compute stage
    TW_PACK_ACTION_COPY,       // in a copy step
    TW_PACK_ACTION_DRAW,       // in a raster step; it has a sweep
} tw_pack_action;

typedef enum tw_pack_sort {
    TW_PACK_SORT_STATE,
    TW_PACK_SORT_FRONT_TO_BACK,
    TW_PACK_SORT_BACK_TO_FRONT,
} tw_pack_sort;

typedef enum tw_pack_dispatch {
    TW_PACK_DISPATCH_GROUPS,
    TW_PACK_DISPATCH_COVER,    // mip `cover_mip` of `cover`; a buffer's words are `pixels[0]`
    TW_PACK_DISPATCH_INDIRECT, // from the first use of kind indirect, which it has
} tw_pack_dispatch;

typedef struct tw_pack_pass {
    uint32_t name; // in `pass_names`
    uint32_t action;
    uint32_t skippable;
    tw_pack_range uses, bindings; // owned
    uint32_t uv_slots;            // at most the number of bindings
    tw_pack_range programs;       // owned, of `pass_programs`
    uint32_t state;               // in `states`
    uint32_t has_area, area[4];   // x, y, width, height

    tw_pack_range layers; // none: every layer
    tw_pack_name view;
    uint32_t sort;
    tw_pack_range sweeps; // owned

    uint32_t dispatch, groups[3];
    tw_pack_size cover;
    uint32_t cover_mip;
} tw_pack_pass;

typedef enum tw_pack_step_kind {
    TW_PACK_STEP_RASTER,  // it has an attachment and a subpass
    TW_PACK_STEP_COMPUTE, // it has one pass, and no attachment or subpass
    TW_PACK_STEP_COPY,    // likewise
} tw_pack_step_kind;

typedef struct tw_pack_step {
    uint32_t kind;
    tw_pack_range passes, attachments, subpasses; // owned
    uint32_t samples, views;                      // at least 1; at most 64 and 32
    tw_pack_synchronization synchronization[2];
} tw_pack_step;

// At least one. It has no steps in a pack of shaders alone.
typedef struct tw_pack_plan {
    tw_pack_string setting;         // one that gives it, as "ssao=true, msaa=4"
    tw_pack_range resources, steps; // owned
    tw_pack_range end[2];           // owned, of `commands`
    tw_pack_wide traffic_bytes, memory_bytes;
} tw_pack_plan;

// ---- Shaders ----

typedef enum tw_pack_stage {
    TW_PACK_VERTEX,
    TW_PACK_FRAGMENT,
    TW_PACK_COMPUTE,
    TW_PACK_STAGE_COUNT,
} tw_pack_stage;

// Sorted by id.
typedef struct tw_pack_shader {
    uint32_t id;
    tw_pack_string name;
    uint32_t program; // in `programs`: as compiled against no pass; or none
} tw_pack_shader;

typedef enum tw_pack_keyword_kind {
    TW_PACK_KEYWORD_FLAG,
    TW_PACK_KEYWORD_INTEGER,
    TW_PACK_KEYWORD_NAMED,
} tw_pack_keyword_kind;

typedef struct tw_pack_keyword {
    uint32_t id;
    tw_pack_string name;
    uint32_t kind;
    tw_pack_range values; // at least one: the default first, stripped ones last
    uint32_t fallback;    // among its values, or none
    uint32_t fixed;       // among its values: what the pass sets, whatever is asked for; or none
    uint32_t constant_id; // of a specialization constant, or none
} tw_pack_keyword;

typedef enum tw_pack_operator {
    TW_PACK_FALSE,
    TW_PACK_IS, // keyword `keyword` of the program has its value number `value`
    TW_PACK_NOT,
    TW_PACK_AND,
    TW_PACK_OR,
} tw_pack_operator;

typedef struct tw_pack_term {
    uint32_t op, keyword, value;
} tw_pack_term;

// Kept so that a miss can name its cause.
typedef struct tw_pack_rule {
    tw_pack_string text;
    tw_pack_range terms; // owned; in postfix order
} tw_pack_rule;

// Variants are found through a decision diagram with a level for each keyword. From the root,
// follow the edge of each keyword's value: the sum of the `skip`s is the variant's number.
typedef struct tw_pack_node {
    tw_pack_range edges;
    uint32_t variant_count; // that it leads to
} tw_pack_node;

typedef struct tw_pack_edge {
    uint32_t node; // or none, where no variant has the values so far
    uint32_t skip;
} tw_pack_edge;

// One binding of the application's sets.
typedef struct tw_pack_descriptor {
    tw_pack_string name;
    uint32_t set, binding; // sorted by these; the set is below 32
    uint32_t type;         // VkDescriptorType
    uint32_t count;        // 0 for an array without a length
    uint32_t stages;
    uint32_t bytes; // of a block, without an array that has no length
} tw_pack_descriptor;

typedef struct tw_pack_input {
    tw_pack_string name;
    uint32_t location;
    uint32_t format; // the 32-bit VkFormat of its type
} tw_pack_input;

// It has a vertex stage, a fragment stage or both; or a compute stage alone.
typedef struct tw_pack_variant {
    uint32_t modules[TW_PACK_STAGE_COUNT]; // each of that stage, or none
    tw_pack_range inputs;                  // the vertex inputs that it reads
} tw_pack_variant;

// A shader as compiled against one interface. Passes and plans that compile alike share one.
typedef struct tw_pack_program {
    uint32_t shader;
    tw_pack_range keywords, rules, variants; // owned
    uint32_t root;                           // in `nodes`, or none if it has no variants
    tw_pack_string usage;                    // the usage files that stripped it; or ""
    tw_pack_range descriptors;               // the same for every variant
    uint32_t push_constant_bytes, push_constant_stages;
} tw_pack_program;

typedef struct tw_pack_module {
    uint32_t stage;
    uint32_t block;
    uint32_t offset, size; // in the decoded block
    uint32_t word_count;   // of its SPIR-V
    uint32_t workgroup[3]; // none is 0
} tw_pack_module;

// One zstd frame in `code`.
typedef struct tw_pack_block {
    tw_pack_range code;
    uint32_t size; // decoded
} tw_pack_block;

// ---- The tables, as X(NUMBER, name, record). Their order is their numbers in the file. ----

#define TW_PACK_TABLES(X)                                          \
    X(TW_PACK_SUMMARY, summary, tw_pack_summary)                   \
    X(TW_PACK_STRINGS, strings, char)                              \
    X(TW_PACK_REQUIREMENTS, requirements, tw_pack_requirement)     \
    X(TW_PACK_VALUES, values, tw_pack_value)                       \
    X(TW_PACK_OPTIONS, options, tw_pack_option)                    \
    X(TW_PACK_SETTINGS, settings, tw_pack_setting)                 \
    X(TW_PACK_SCALES, scales, tw_pack_scale)                       \
    /* Sorted by id. Culled and switched-off ones are here too. */ \
    X(TW_PACK_PASS_NAMES, pass_names, tw_pack_name)                \
    X(TW_PACK_RESOURCE_NAMES, resource_names, tw_pack_name)        \
    X(TW_PACK_PLANS, plans, tw_pack_plan)                          \
    X(TW_PACK_RESOURCES, resources, tw_pack_resource)              \
    X(TW_PACK_FORMATS, formats, tw_pack_format)                    \
    X(TW_PACK_STEPS, steps, tw_pack_step)                          \
    X(TW_PACK_COMMANDS, commands, tw_pack_command)                 \
    X(TW_PACK_DEPENDENCIES, dependencies, tw_pack_dependency)      \
    X(TW_PACK_ATTACHMENTS, attachments, tw_pack_attachment)        \
    X(TW_PACK_SUBPASSES, subpasses, tw_pack_subpass)               \
    X(TW_PACK_REFERENCES, references, tw_pack_reference)           \
    X(TW_PACK_PASSES, passes, tw_pack_pass)                        \
    X(TW_PACK_USES, uses, tw_pack_use)                             \
    X(TW_PACK_BINDINGS, bindings, tw_pack_binding)                 \
    X(TW_PACK_STATES, states, tw_pack_state)                       \
    X(TW_PACK_LAYERS, layers, tw_pack_name)                        \
    X(TW_PACK_SWEEPS, sweeps, tw_pack_sweep)                       \
    X(TW_PACK_CHOICES, choices, tw_pack_choice)                    \
    X(TW_PACK_PASS_PROGRAMS, pass_programs, tw_pack_pass_program)  \
    X(TW_PACK_SHADERS, shaders, tw_pack_shader)                    \
    X(TW_PACK_PROGRAMS, programs, tw_pack_program)                 \
    X(TW_PACK_KEYWORDS, keywords, tw_pack_keyword)                 \
    X(TW_PACK_RULES, rules, tw_pack_rule)                          \
    X(TW_PACK_TERMS, terms, tw_pack_term)                          \
    X(TW_PACK_NODES, nodes, tw_pack_node)                          \
    X(TW_PACK_EDGES, edges, tw_pack_edge)                          \
    X(TW_PACK_DESCRIPTORS, descriptors, tw_pack_descriptor)        \
    X(TW_PACK_VARIANTS, variants, tw_pack_variant)                 \
    X(TW_PACK_INPUTS, inputs, tw_pack_input)                       \
    X(TW_PACK_MODULES, modules, tw_pack_module)                    \
    X(TW_PACK_BLOCKS, blocks, tw_pack_block)                       \
    X(TW_PACK_CODE, code, uint8_t)                                 \
    /* JSON for `tilewright report`, which a runtime skips. */     \
    X(TW_PACK_NOTES, notes, char)

#define TW_PACK_TABLE_NUMBER(number, name, record) number,
typedef enum tw_pack_table {
    TW_PACK_TABLES(TW_PACK_TABLE_NUMBER) TW_PACK_TABLE_COUNT
} tw_pack_table;
#undef TW_PACK_TABLE_NUMBER

#endif
