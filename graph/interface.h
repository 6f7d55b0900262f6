// Where a pass meets its shaders. The compiler states the interface, <tw/pass.glsl> is generated
// from it, and a scan of the shaders answers with facts that planning needs.
#ifndef TW_GRAPH_INTERFACE_H
#define TW_GRAPH_INTERFACE_H

#include "graph/frame.h"

typedef enum tw_binding_kind {
    TW_BINDING_INPUT,    // `read`, as an input attachment
    TW_BINDING_FETCHED,  // `read`, as a texel fetch through a combined image sampler
    TW_BINDING_CONSTANT, // `read` of a `fallback`: no descriptor
    TW_BINDING_SAMPLED,  // a combined image sampler
    TW_BINDING_STORAGE_IMAGE,
    TW_BINDING_STORAGE_BUFFER,
    TW_BINDING_UNIFORM_BUFFER,
    TW_BINDING_ACCELERATION_STRUCTURE,
} tw_binding_kind;

typedef enum tw_value_range {
    TW_UNCLAMPED,
    TW_NOT_NEGATIVE, // red, green and blue
    TW_ZERO_TO_ONE,
    TW_MINUS_ONE_TO_ONE,
} tw_value_range;

// What shaders do so that an image behaves as its need says, in whatever format it has. Zeros are
// for a format that does it all.
typedef struct tw_texel_rules {
    tw_value_range written, read; // what they clamp to
    uint32_t channels;            // those from this one on read as 0, and alpha as 1
    uint32_t interpolates; // not 0: they filter themselves, and it is 1 + a VkSamplerReductionMode
    // Not 0: a `read` gives the mean of this many samples, from the first on. A mean of several is
    // rounded to `resolved_format`.
    uint32_t resolved_samples;
    VkFormat resolved_format;
} tw_texel_rules;

typedef struct tw_binding {
    tw_binding_kind kind;
    const char *identifier; // an image that is both read and sampled has two bindings
    const char *binds;      // the shaders' own declaration of it, or NULL
    tw_location at, binds_at;
    VkShaderStageFlags stages; // 0 before the scan, unless stated
    bool readable, writable;   // storage
    uint64_t bytes;            // a buffer's; 0 in a plan
    const tw_format_info *format;
    VkImageViewType view_type; // a `read` is 2D, or 2D_ARRAY where it has a layer for each view
    uint32_t samples;
    tw_sampler sampler;   // its filter is never the default
    uint32_t input_index; // TW_BINDING_INPUT
    tw_value constant;    // TW_BINDING_CONSTANT
    tw_texel_rules rules;
    bool was_sampled;  // a `read` that the shaders declare and use as a sampled image
    bool may_be_texel; // TW_BINDING_FETCHED: the image may be a `fallback` of one texel
} tw_binding;

// The formats that an image may have at run time in place of the planned one.
typedef struct tw_possible_formats {
    bool any;         // it has the screen's
    uint64_t bits[2]; // one for each of tw_formats
} tw_possible_formats;

static inline void tw_add_format(tw_possible_formats *set, const tw_format_info *format) {
    set->bits[(format - tw_formats) / 64] |= (uint64_t)1 << (format - tw_formats) % 64;
}

static inline void tw_add_formats(tw_possible_formats *set, const tw_possible_formats *more) {
    set->any |= more->any;
    set->bits[0] |= more->bits[0];
    set->bits[1] |= more->bits[1];
}

static inline bool tw_has_format(const tw_possible_formats *set, const tw_format_info *format) {
    return set->any || set->bits[(format - tw_formats) / 64] >> (format - tw_formats) % 64 & 1;
}

typedef struct tw_color_output {
    const char *name;
    const tw_format_info *format;
    tw_possible_formats possible; // empty in a plan
    tw_value_range range;         // what shaders clamp to
} tw_color_output;

// Binding i of the list is binding i of the set, whatever the plan.
typedef struct tw_pass_interface {
    uint32_t set;
    TW_LIST(tw_binding) bindings;
    TW_LIST(tw_color_output) outputs;
    bool has_depth;
    uint32_t samples;
    uint32_t views; // over 1 is multiview
    // It is written for one sample, and its shaders see no more. Each fragment goes to all
    // `samples`.
    bool is_widened;
    bool is_fused; // its code will be joined to other passes'
} tw_pass_interface;

// Whether shaders take nothing from a sampled image but the texel at the fragment's own pixel. They
// do for the two that follow TW_PIXEL_UNUSED. The rest are what stands in the way.
typedef enum tw_pixel_verdict {
    TW_PIXEL_UNUSED,
    TW_PIXEL_FETCHED, // at ivec2(gl_FragCoord.xy)
    TW_PIXEL_BY_UV,   // or at a varying that runs from 0 to 1 over the viewport
    TW_PIXEL_OTHER_VARYING,
    TW_PIXEL_ELSEWHERE,
    TW_PIXEL_OFFSET,
    TW_PIXEL_GATHERED,
    TW_PIXEL_COMPARED,
    TW_PIXEL_QUERIED,
    TW_PIXEL_OTHER_STAGE,
    TW_PIXEL_UNFOLLOWED,
} tw_pixel_verdict;

typedef struct tw_pixel_use {
    tw_pixel_verdict verdict; // the last in that list of any use
    const char *file;         // of that use, where the build keeps lines; else NULL
    uint32_t line;
} tw_pixel_use;

static inline bool tw_is_own_pixel(tw_pixel_use use) {
    return use.verdict == TW_PIXEL_FETCHED || use.verdict == TW_PIXEL_BY_UV;
}

// Over every variant of every shader of the pass, for every possible format.
typedef struct tw_binding_facts {
    VkShaderStageFlags stages; // that use it
    bool filtered;             // sampled, and not just fetched
    bool by_texel;             // fetched by coordinate, or its size is asked
    tw_pixel_use pixel;
    bool many_taps; // sampled at several places, as by a blur
    // The stages that use a descriptor, outside the pass's set, that could hold it.
    VkShaderStageFlags own_stages;
    uint64_t reach; // the bytes of a buffer that the largest block on it needs
    // A compute shader that can be fused uses other texels than that at gl_GlobalInvocationID.xy.
    bool strays;
} tw_binding_facts;

// What a fragment stage does that matters to a depth test before it.
typedef enum tw_fragment_effect {
    TW_RAISES_DEPTH = 1, // it may, through gl_FragDepth
    TW_LOWERS_DEPTH = 2,
    TW_WRITES_MEMORY = 4,
    TW_WRITES_NO_COLORS = 8, // of the pass's colour attachments
    TW_WRITES_SOME_COLORS = 16,
    TW_WRITES_ALL_COLORS = 32,
} tw_fragment_effect;

// Whether a fullscreen or compute pass's code can be joined to another's.
typedef struct tw_fusion_facts {
    uint32_t instructions; // of its longest variant, unoptimised; 0 if nothing is known
    uint32_t registers;    // an estimate for its most demanding one, in 32-bit words
    const char *obstacle;  // what its shader does that rules this out, or NULL
    const char *claim;     // what only a carrier can have, as "specialization keywords"; or NULL
    bool takes_constants;  // push constants, or uniform blocks in the application's sets
    uint32_t variants, own_descriptors;
    bool tells_formats; // its code depends on the formats that its attachments have at run time
} tw_fusion_facts;

typedef struct tw_pass_facts {
    bool may_skip_pixels;       // it has its own vertex stage, discards, or writes the sample mask
    uint32_t outputs;           // bit i: every variant writes every channel of location i
    bool writes_depth;          // some variant writes gl_FragDepth
    bool needs_own_samples;     // some variant would do otherwise with more samples than its pass's
    tw_binding_facts *bindings; // one for each binding: the caller's, zeroed
    // An image in the application's sets is fetched by coordinate, or its size is asked.
    bool own_by_texel;
    // Where a shader first needs its own samples, if the build keeps lines; else NULL.
    const char *samples_file;
    uint32_t samples_line;
    // For each sweep, or once for a pass without any: the tw_fragment_effect bits of its variants.
    const uint32_t *effects;
    VkShaderStageFlags address_stages, ray_stages; // that use buffer addresses; that trace rays
    tw_fusion_facts fusion;
} tw_pass_facts;

// Scans a pass that has shaders, against an interface in which no `read` is an input attachment
// yet. False after reporting an error.
typedef bool tw_scan_function(void *context, const tw_frame *frame, const tw_pass *pass,
                              const tw_pass_interface *interface, tw_pass_facts *facts);

#endif
