// A recipe is a frame whose every pass hashes its inputs into its outputs, so that one wrong texel
// anywhere changes a result. It can be written as YAML and GLSL, or evaluated on the CPU.
//
// Each channel holds a whole number from 0 to 255, whatever the format, so the two agree to the
// bit. The samples of a pixel are all alike.
#ifndef TW_TESTS_PIXELS_RECIPE_H
#define TW_TESTS_PIXELS_RECIPE_H

#include "graph/frame.h"

#define RECIPE_MAX_RESOURCES 256
#define RECIPE_MAX_USES 16
#define RECIPE_MAX_OPTIONS 40 // flags named "o0", "o1" and so on: bit i of a setting
#define RECIPE_BUFFER_WORDS 64

// A texel is a word with red lowest; or depth, and then stencil.
typedef enum recipe_format {
    RECIPE_RGBA8,
    RECIPE_R8,
    RECIPE_RGBA16_UINT,
    RECIPE_R32_UINT, // holds the whole word
    RECIPE_DEPTH,
    RECIPE_DEPTH_STENCIL,
    RECIPE_BUFFER,
} recipe_format;

typedef enum recipe_size {
    RECIPE_FULL,
    RECIPE_HALF,
    RECIPE_SCALED,
    RECIPE_FIXED,
    RECIPE_ROUNDED
} recipe_size;

typedef enum recipe_role {
    RECIPE_TEMPORARY,
    RECIPE_PRESENT,
    RECIPE_IMPORTED,
    RECIPE_EXPORTED,
    RECIPE_READ_BACK,
    RECIPE_PERSISTENT,
} recipe_role;

typedef struct recipe_resource {
    recipe_format format;
    recipe_size size;
    tw_image_type type;
    uint32_t samples, mips, layers;
    recipe_role role;
    uint32_t clear, fallback;
    bool has_fallback;
    bool inherits_size;
} recipe_resource;

// How a `read` is written, if it is listed under `sample`.
typedef enum recipe_sampling {
    RECIPE_AS_READ,
    RECIPE_FETCHED,
    RECIPE_AT_UV,    // or fetched, in a pass that has an area
    RECIPE_STRAYING, // it looks like a fetch of its own pixel, but some pixels take the first
} recipe_sampling;

typedef struct recipe_use {
    tw_use_kind kind;
    uint32_t resource;
    uint32_t mip, layer; // or TW_NONE
    bool previous, clear;
    uint32_t kept_bits; // of a texel that is cleared: those of its depth or its stencil; or 0
    bool unblended;     // a colour attachment that the pass's `blend` leaves out
    uint32_t masked;    // a bit for each channel that it leaves alone
    recipe_sampling sampling;
} recipe_use;

typedef enum recipe_stencil {
    RECIPE_NO_STENCIL,
    RECIPE_STENCIL_REPLACE,   // always passes
    RECIPE_STENCIL_INCREMENT, // likewise
    RECIPE_STENCIL_EQUAL,     // keeps
    RECIPE_STENCIL_NOT_EQUAL, // keeps
} recipe_stencil;

typedef struct recipe_pass {
    tw_pass_kind kind;
    recipe_use uses[RECIPE_MAX_USES];
    uint32_t use_count;
    uint32_t salt;
    uint64_t when_mask,
        when_value; // one bit or none: it runs where `(setting & when_mask) == when_value`
    tw_blend blend;
    VkCompareOp depth_compare;
    recipe_stencil stencil;
    uint32_t stencil_reference;
    uint32_t area[4];      // none if its width is 0
    uint32_t area_divisor; // that makes it fractions; 0 for pixels
    bool discards;         // or, in a compute pass, leaves some of its outputs unwritten
    bool keep, never_merge, skippable, async;
    uint32_t group; // neighbours with the same number are the skip group "g" and that; or 0
    uint32_t turn;  // it runs if the repeat "n" has at least this many turns
    bool recorded;  // a copy that the application records, in a transfer pass
} recipe_pass;

// Resource i is named "r" and i, and pass i "p" and i. Resource 0 is the present image.
typedef struct recipe {
    recipe_resource resources[RECIPE_MAX_RESOURCES];
    uint32_t resource_count;
    TW_LIST(recipe_pass) passes;
    uint32_t option_count;
    const uint64_t *only_setting; // if not NULL, each option has only its value in this
    bool samples_by_option;       // multisampled images have one sample unless "o1" is on
} recipe;

// A plain recipe has fullscreen passes alone, and no result but the present image.
recipe *recipe_generate(tw_arena *arena, uint64_t seed, bool plain);

// One of fullscreen effects, many of which can be fused. A plain one has no gates.
recipe *recipe_generate_effects(tw_arena *arena, uint64_t seed, bool plain);

// One with 20 to 40 options, and a pass or so for each.
recipe *recipe_generate_wide(tw_arena *arena, uint64_t seed);

// Lists under `sample` each `read` that can be. With `strays`, a quarter of them only seem to take
// their own pixel.
void recipe_sample_reads(recipe *frame, uint64_t seed, bool strays);

static inline bool recipe_strays(const recipe_use *use, uint32_t hash) {
    return use->sampling == RECIPE_STRAYING && !(hash & 0x30);
}

uint64_t recipe_random_setting(const recipe *frame, uint64_t *seed);

// "r3.mip1" with a dot as the separator.
const char *recipe_use_name(tw_arena *arena, const recipe_use *use, char separator);
const char *recipe_yaml(tw_arena *arena, const recipe *frame);
const char *recipe_shader(tw_arena *arena, const recipe *frame, uint32_t index);
const char *recipe_shader_name(tw_arena *arena, const recipe *frame, uint32_t index);

// The output is at least this large, so that areas and mips fit.
#define RECIPE_MIN_WIDTH 16
#define RECIPE_MIN_HEIGHT 12
#define RECIPE_FIXED_SIDE 12
#define RECIPE_3D_DEPTH 3

// The scale "scene" is 0.75, and may be lowered to this many hundredths of that.
#define RECIPE_LOWERED 48

// What a length at the full scale becomes.
static inline uint32_t recipe_lower(const recipe_resource *resource, uint32_t length,
                                    bool lowered) {
    return lowered && resource->size == RECIPE_SCALED ? (length * RECIPE_LOWERED + 99) / 100
                                                      : length;
}

VkExtent3D recipe_extent(const recipe_resource *resource, uint32_t mip, VkExtent2D output,
                         bool lowered);

typedef struct recipe_part {
    uint32_t mip, mip_count, layer, layer_count;
} recipe_part;
recipe_part recipe_part_of(const recipe *frame, const recipe_use *use);

// A cell is one mip of one layer. A set of them has a bit for each.
static inline uint32_t recipe_cell(uint32_t mip, uint32_t layer) {
    return 1u << (8 * mip + layer);
}
uint32_t recipe_cells(const recipe *frame, const recipe_use *use);

static inline bool recipe_is_depth(recipe_format format) {
    return format == RECIPE_DEPTH || format == RECIPE_DEPTH_STENCIL;
}

static inline bool recipe_runs(const recipe_pass *pass, uint64_t setting) {
    return (setting & pass->when_mask) == pass->when_value;
}

// The one that a pass with a `when_mask` depends on.
static inline uint32_t recipe_option_of(const recipe_pass *pass) {
    return (uint32_t)__builtin_ctzll(pass->when_mask);
}

static inline tw_blend recipe_blend(const recipe_pass *pass, const recipe_use *use) {
    return use->unblended ? TW_BLEND_NONE : pass->blend;
}

bool recipe_writes(const recipe_pass *pass, const recipe_use *use);

// Whether a shader gets the use's value.
bool recipe_is_input(const recipe_use *use);

// Whether it gets the value at its own place, and not at one that its hash picks.
bool recipe_reads_own_place(const recipe_pass *pass, const recipe_use *use);

// The pass's first attachment or `storage_write`, which gives its size.
const recipe_use *recipe_target(const recipe_pass *pass);

#endif
