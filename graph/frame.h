// A frame: the description for one platform and one setting of its options, with features, views,
// repeats and overrides applied and every name resolved.
#ifndef TW_GRAPH_FRAME_H
#define TW_GRAPH_FRAME_H

#include "graph/color_state.h"
#include "graph/format.h"
#include "graph/gate.h"
#include "graph/position.h"
#include "graph/shader.h"

#define TW_MAX_COLOR_ATTACHMENTS 8

// In lowest terms. Sizes are exact, so that every machine rounds them alike.
typedef struct tw_ratio {
    uint32_t numerator, denominator;
} tw_ratio;

typedef struct tw_scale {
    const char *name;
    tw_location at;
    TW_LIST(tw_ratio) values; // best first
} tw_scale;

#define TW_MAX_ROUNDINGS 3

typedef enum tw_rounding_kind {
    TW_ROUND_NONE,
    TW_ROUND_MULTIPLE,
    TW_ROUND_POW2,
    TW_ROUND_POW2_DOWN,
} tw_rounding_kind;

typedef struct tw_rounding {
    tw_rounding_kind kind;
    uint32_t multiple;
    tw_ratio then; // the factor that a size which names the rounded one adds
} tw_rounding;

// An image that says how finely each tile of a pass is shaded.
typedef enum tw_rate_map { TW_RATE_MAP_NONE, TW_SHADING_RATE, TW_DENSITY_MAP } tw_rate_map;

// What a relative size has besides its factor. Each field is zero where it plays no part.
typedef struct tw_size_rule {
    // The `resizable` resource whose size stands for the output extent. A buffer's is its words.
    const char *source;
    uint32_t planned[2];                     // the model's size for it, or zeros for the output's
    bool follows_depth;                      // the depth is the source's too
    tw_rounding roundings[TW_MAX_ROUNDINGS]; // in order, after the factor
    // A buffer has `unit_bytes` for each tile, whole or not, and its extent counts the tiles.
    uint32_t tile[2], unit_bytes, header_bytes;
    // The device chooses the tile, as for a map of this kind, and `tile` is only the model's.
    // Without a `source`, `planned` is then the size in pixels that the tiles cover, if it has one.
    tw_rate_map rate_map;
} tw_size_rule;

uint64_t tw_round_length(uint64_t length, tw_rounding rounding);

// Either may be NULL.
bool tw_same_size_rule(const tw_size_rule *a, const tw_size_rule *b);

typedef enum tw_size_kind { TW_SIZE_INHERITED, TW_SIZE_RELATIVE, TW_SIZE_PIXELS } tw_size_kind;

typedef struct tw_size {
    tw_size_kind kind;
    tw_ratio factor;    // relative: of the output extent, times the scale
    uint32_t scale;     // relative: an index into the frame's scales, or TW_NONE
    uint32_t pixels[3]; // width and height for TW_SIZE_PIXELS; the depth, 1 unless 3D, for all
    uint32_t halvings;  // relative, inherited from a mip: then max(1, size >> halvings)
    tw_location at;
    const tw_size_rule *rule; // relative: it applies before the halvings; or NULL
} tw_size;

// What an image must hold, with defaults filled in.
typedef struct tw_need {
    VkFormat pinned; // or VK_FORMAT_UNDEFINED
    bool stated;     // a format or a need was written; else it has the defaults, four unorm bytes
    uint32_t channels, bits, alpha_bits; // `alpha_bits` is `bits` unless written
    tw_encoding encoding;
    uint32_t depth_bits;
    bool stencil;
    tw_location at;
} tw_need;

typedef enum tw_filter { TW_FILTER_DEFAULT, TW_FILTER_NEAREST, TW_FILTER_LINEAR } tw_filter;

typedef struct tw_sampler {
    tw_filter filter; // the default depends on the format
    VkSamplerAddressMode wrap;
    bool compare;
    VkCompareOp compare_op;
    VkSamplerReductionMode reduction;
} tw_sampler;

// Red, green, blue, alpha; or depth and stencil; or, first, the word that fills a buffer.
typedef struct tw_value {
    double channels[4];
    const char
        *owner; // the resource whose `clear` it is, which the application may change; or NULL
} tw_value;

typedef enum tw_import { TW_IMPORT_NONE, TW_IMPORT_PRESENT, TW_IMPORT_KEEP } tw_import;
typedef enum tw_export { TW_EXPORT_NONE, TW_EXPORT_DEVICE, TW_EXPORT_HOST } tw_export;
typedef enum tw_image_type { TW_IMAGE_2D, TW_IMAGE_CUBE, TW_IMAGE_3D } tw_image_type;

// A top-level acceleration structure is one that shaders trace. A bottom-level one has no
// descriptor, and may stand for any number of the application's.
typedef enum tw_level { TW_LEVEL_NONE, TW_LEVEL_TOP, TW_LEVEL_BOTTOM } tw_level;

typedef struct tw_resource {
    const char *name;
    tw_location at;
    uint64_t bytes; // not 0 for a buffer; where its size has a rule, that gives the real number
    bool resizable; // the application gives its size
    tw_level level; // of an acceleration structure, which is otherwise like an imported buffer
    tw_rate_map rate_map;
    tw_need need;
    tw_size size;
    tw_image_type type;
    uint32_t samples, mips, layers; // at least 1; a cube's `layers` counts faces
    // Under `mips: full`, where the size is not in pixels, it has as many mips as its extent
    // allows, up to `mips`, and is made large enough for this many. Else 0.
    uint32_t least_mips;
    tw_import imported;
    tw_export exported;
    bool persistent;
    tw_value clear;
    bool clear_stated, has_fallback;
    tw_value fallback;
    // Of its entry, with overrides and parameters applied; and of the keys there that uses take on.
    tw_hash text, use_text;
    bool size_stated;
    const char *sized_by;        // the image that its size names, or NULL
    uint32_t dismissed;          // advice: a bit for each tw_advice_kind
    const char *disabled_writer; // a pass that would write it but is switched off, or NULL
} tw_resource;

typedef enum tw_use_kind {
    TW_USE_COLOR,
    TW_USE_DEPTH,
    TW_USE_DEPTH_TEST,
    TW_USE_READ,
    TW_USE_SAMPLE,
    TW_USE_STORAGE_READ,
    TW_USE_STORAGE_WRITE,
    TW_USE_INDIRECT,
    TW_USE_VERTICES,
    TW_USE_INDICES,
    TW_USE_UNIFORMS,
    TW_USE_COPY_FROM, // or `transfer_read`
    TW_USE_COPY_TO,   // or `transfer_write`
    TW_USE_RESOLVE,   // added by the compiler: a resolve's target
    TW_USE_BUILD_FROM,
    TW_USE_SCRATCH,
    TW_USE_BUILD,
    TW_USE_TRACE,
    TW_USE_SHADING_RATE,
    TW_USE_DENSITY_MAP,
} tw_use_kind;
#define TW_LAST_USE_KIND TW_USE_DENSITY_MAP

static inline bool tw_use_is_rate_map(tw_use_kind kind) {
    return kind == TW_USE_SHADING_RATE || kind == TW_USE_DENSITY_MAP;
}

static inline bool tw_use_is_written(tw_use_kind kind) {
    return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_STORAGE_WRITE ||
           kind == TW_USE_COPY_TO || kind == TW_USE_RESOLVE || kind == TW_USE_SCRATCH ||
           kind == TW_USE_BUILD;
}

// One entry of one of a pass's lists.
typedef struct tw_use {
    tw_use_kind kind;
    const char *name;       // for messages: "bloom.mip2"
    const char *identifier; // what the pass's shaders call it: "bloom_mip2"
    const char *binds;      // their own declaration of it, or NULL
    tw_location at, binds_at;
    uint32_t resource;
    uint32_t mip, layer; // TW_NONE where no such part is named
    bool previous;
    bool clear;                        // the pass lists it under `clear`: an attachment, or storage
    VkImageAspectFlags cleared_aspect; // in place of `clear`, where the other aspect is kept
    bool has_traffic;
    uint64_t traffic;          // of a buffer, as the use or else the resource states it
    bool by_address;           // a storage buffer that shaders reach without a descriptor
    VkShaderStageFlags stages; // as stated, or 0
    tw_sampler sampler;        // the resource's, under the use's own
} tw_use;

// With defaults filled in.
typedef struct tw_state {
    VkCompareOp depth_compare;
    bool depth_compare_stated;
    bool far_is_zero; // its depth image has reversed Z
    float depth_bias_constant, depth_bias_slope;
    bool depth_clamp;
    VkCullModeFlags cull;
    VkFrontFace front_face;
    bool stencil_test;
    VkStencilOpState stencil;                        // for both faces
    tw_color_state colors[TW_MAX_COLOR_ATTACHMENTS]; // zeros past the pass's last
    float blend_constants[4];
} tw_state;

typedef enum tw_sort { TW_SORT_STATE, TW_SORT_FRONT_TO_BACK, TW_SORT_BACK_TO_FRONT } tw_sort;

// One sweep over a `draw` pass's objects. A multi-pass effect has several.
typedef struct tw_sweep {
    uint32_t shader;     // replaces each material's own; or TW_NONE
    tw_defines keywords; // replace each material's own
    tw_state state;      // the pass's, under the sweep's own
    bool depth_write;
} tw_sweep;

typedef struct tw_draw {
    tw_strings layers; // none: every layer
    tw_sort sort;
    TW_LIST(tw_sweep) sweeps; // at least one
} tw_draw;

// Group counts, or a resource whose pixels (a buffer's words) the groups cover. Where `dispatch` is
// left out, the reader fills in the first `storage_write`, or `indirect` if the pass lists one.
typedef struct tw_dispatch {
    uint32_t groups[3];
    uint32_t resource, mip; // `resource` is TW_NONE with counts
    bool indirect;          // the counts are at the start of the pass's first `indirect` buffer
} tw_dispatch;

typedef enum tw_pass_kind {
    TW_PASS_RASTER,
    TW_PASS_COMPUTE,
    TW_PASS_COPY,
    TW_PASS_TRANSFER, // the application records it
} tw_pass_kind;

typedef enum tw_action {
    TW_ACTION_CALLBACK,
    TW_ACTION_FULLSCREEN,
    TW_ACTION_COMPUTE,
    TW_ACTION_COPY,
    TW_ACTION_DRAW,
} tw_action;

typedef struct tw_pass {
    const char *name;
    tw_location at;
    tw_pass_kind kind;
    tw_action action;
    TW_LIST(tw_use) uses; // ordered by kind, then as written; so colour attachment i is use i
    bool covers, covers_stated;
    bool keep, skippable;
    bool never_merge;
    bool async;       // a compute pass that may run on a second queue
    bool secondary;   // its callback records secondary command buffers
    bool leaves_gmem; // it tessellates, which makes this platform draw a render pass in main memory
    tw_gates gates;   // it is `skippable` if one of them is a skip group's
    TW_LIST(tw_counter) counters; // of the repeats around it, the innermost first
    uint32_t turn;                // of the nearest repeat that has `turns`, or else of the nearest
    uint32_t dismissed;           // advice: a bit for each tw_advice_kind
    bool has_area;
    uint32_t area[4];        // x, y, width, height, in pixels
    float area_fractions[4]; // in place of `area`, if its width isn't 0: of the attachments
    tw_location area_at;
    tw_state state;
    // Every shader that it may run: a fullscreen or compute pass's one, or those that `shaders`
    // and `draw` name. Indices into the frame's shaders.
    tw_indices shaders;
    tw_defines defines;  // for all of those
    tw_defines keywords; // fixed for all of those that declare them
    const char *view;    // the camera or light; where none is given, "main" for `draw`, else NULL
    tw_draw draw;
    tw_dispatch dispatch;
    const tw_position *place;
    tw_hash text; // of its entry, with overrides and parameters applied
} tw_pass;

// Whether its far plane is at depth 0.
bool tw_has_reversed_depth(const tw_state *state);

// Whether the pass, or one of its sweeps, has a stencil test.
bool tw_tests_stencil(const tw_pass *pass);

// Whether it lists a rate map, so that one fragment may stand for several pixels.
bool tw_may_be_coarse(const tw_pass *pass);

// Of the part that a use names. A transfer that reads one mip of an image and writes the image
// makes the mips after that one.
uint32_t tw_first_mip(const tw_resource *resource, const tw_pass *pass, const tw_use *use);

// At most TW_MAX_COLOR_ATTACHMENTS, even in a pass that lists more.
uint32_t tw_color_count(const tw_pass *pass);

// The pass's own state and then each sweep's; NULL past the last.
const tw_state *tw_state_at(const tw_pass *pass, uint32_t index);

// A pass that `when` switches off.
typedef struct tw_disabled_pass {
    const char *name, *when;
} tw_disabled_pass;

typedef struct tw_frame {
    tw_location at;
    const char *setting;      // one option setting that gives it, as "ssao=true, msaa=4"; or ""
    const uint32_t *values;   // of that setting
    TW_LIST(tw_scale) scales; // the same in every frame of a description
    tw_limit traffic_budget, memory_budget;
    tw_shader_budget pack_budget; // over all shaders
    uint32_t pass_set;            // the same in every frame of a description
    TW_LIST(tw_resource) resources;
    TW_LIST(tw_pass) passes; // those switched on, in the order written
    TW_LIST(tw_disabled_pass) disabled;
    TW_LIST(tw_shader) shaders;
    TW_LIST(tw_skip_group) skip_groups;
    TW_LIST(tw_named_repeat) repeats;
} tw_frame;

// The stages that a shader has files for.
VkShaderStageFlags tw_stages_of_shader(const tw_shader *shader);

// The stages that a pass of its kind may run, and those of them that its shaders have files for.
VkShaderStageFlags tw_possible_stages(const tw_pass *pass);
VkShaderStageFlags tw_stages_of_pass(const tw_frame *frame, const tw_pass *pass);

// A copy with lists of its own, in which scales, resources and passes may be changed or added. The
// lists inside each pass are still the original's: tw_copy_pass copies those.
tw_frame tw_copy_frame(tw_arena *arena, const tw_frame *frame);

// A copy that may be changed in any way.
tw_pass tw_copy_pass(tw_arena *arena, const tw_pass *pass);

#endif
