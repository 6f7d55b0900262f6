// What one stage declares and does, as the front end left it.
#ifndef TW_VARIANTS_SPIRV_REFLECTION_H
#define TW_VARIANTS_SPIRV_REFLECTION_H

#include "support/table.h"
#include "support/text.h"
#include "variants/model/layout.h"
#include "variants/spirv/module.h"

typedef enum tw_global_kind {
    TW_GLOBAL_DESCRIPTOR,
    TW_GLOBAL_PUSH_CONSTANTS,
    TW_GLOBAL_INPUT,
    TW_GLOBAL_OUTPUT,
    TW_GLOBAL_CONSTANT, // a specialization constant
} tw_global_kind;

typedef enum tw_global_access {
    TW_ACCESS_USED = 1,
    TW_ACCESS_FILTERED = 2,    // an image is used by anything but a fetch or a query
    TW_ACCESS_SCREEN_UV = 4,   // a vertex output that runs from 0 to 1 over the viewport
    TW_ACCESS_BY_TEXEL = 8,    // fetched, or its size is asked
    TW_ACCESS_WRITABLE = 16,   // storage that isn't readonly
    TW_ACCESS_CAPTURED = 32,   // an output that transform feedback may record
    TW_ACCESS_ATOMIC = 64,     // a buffer that an atomic operation reads
    TW_ACCESS_TAP = 128,       // sampled or fetched
    TW_ACCESS_MANY_TAPS = 256, // the same twice, in a loop, or by gathering
    TW_ACCESS_READ_BACK = 512, // an output that its own stage loads
} tw_global_access;

// What a specialization constant decides besides values.
typedef enum tw_constant_effect {
    TW_SIZES = 1,     // the workgroup, a shared or interface array, or a buffer's reach
    TW_PLACES = 2,    // the offset, stride or location of something in a block
    TW_MISPLACES = 4, // the same through an expression, which glslang takes for 1
} tw_constant_effect;

// The names that the constants of the workgroup's size go by.
extern const char *const tw_local_size_ids[3];

typedef struct tw_global {
    tw_global_kind kind;
    // The name and block of every kind; the rest for descriptors. `binding` is as in `slot`.
    tw_descriptor descriptor;
    uint32_t ordinal;     // among the pruned module's global variables; TW_NONE if it is gone
    uint32_t slot;        // a binding, a location or a constant id
    bool automatic;       // the source leaves the slot out, so this one means nothing
    char register_class;  // it is automatic, but gets this slot if that is free: see slots.c
    bool is_tied;         // it has been made one of the pass's resources
    uint32_t access;      // tw_global_access bits
    uint64_t reach;       // of a pass's buffer: how many bytes the code needs it to have
    uint32_t input_index; // of a subpass input
    // Of an image that the pass samples. TW_PIXEL_BY_UV holds only if the input that is this far
    // into the list of globals is fed by an output with TW_ACCESS_SCREEN_UV.
    tw_pixel_use pixel;
    uint32_t pixel_varying;
    uint32_t sizing; // of a constant: tw_constant_effect bits
    // For inputs, outputs and constants. `scalar` is TW_SCALAR_NONE for a block or a struct, and a
    // bool has 1 bit.
    tw_scalar scalar;
    uint32_t bits, rows, component;
    uint32_t locations; // how many it takes
    bool per_primitive; // `patch` or `perprimitiveEXT`
} tw_global;

typedef struct tw_reflection {
    TW_LIST(tw_global) globals; // inputs and outputs are in the order declared
    bool may_skip_pixels, writes_depth, writes_layer;
    bool sees_samples; // see tw_sees_samples
    tw_code_place samples_place;
    uint32_t effects;    // see tw_find_fragment_effects
    bool uses_addresses; // of buffers
    // The vertices of each primitive that a geometry stage takes, or that a tessellation stage asks
    // for. 0 if it doesn't say.
    uint32_t primitive_vertices;
    uint32_t local_size[3];
    uint32_t shared_bytes; // of the shared variables that the code uses
    bool can_fuse;         // see fuse/survey.h
} tw_reflection;

// `declarations` is a table of tw_declaration, by name. Gives NULL, or the complaint of
// SPIRV-Cross.
const char *tw_reflect(tw_arena *arena, const tw_spirv *module, const tw_table *declarations,
                       tw_reflection *reflection);

// Adds what the module's functions do: `access`, and the fields that aren't lists.
void tw_analyse(tw_arena *arena, const tw_spirv *module, tw_reflection *reflection);

// The end of tw_analyse: adds sizes and the constants. `access` has tw_global_access bits by id.
void tw_find_sizes(tw_arena *arena, const tw_spirv *module, const uint32_t *access,
                   tw_reflection *reflection);

// As bytes for the cache, and back. The result points into the bytes.
void tw_reflection_write(tw_text *bytes, const tw_reflection *reflection);
const tw_reflection *tw_reflection_read(tw_arena *arena, const char *bytes);

// By its qualifier in GLSL. SpvImageFormatUnknown for NULL.
SpvImageFormat tw_image_format_named(const char *qualifier);

// What other stages and declarations call it: a block goes by the block's name.
const char *tw_global_name(const tw_global *global);

#endif
