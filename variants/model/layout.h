// What a shader asks of the application: descriptors, push constants and vertex inputs.
#ifndef TW_VARIANTS_MODEL_LAYOUT_H
#define TW_VARIANTS_MODEL_LAYOUT_H

#include "support/arena.h"

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

typedef enum tw_scalar {
    TW_SCALAR_NONE, // a struct
    TW_SCALAR_FLOAT,
    TW_SCALAR_INT,
    TW_SCALAR_UINT, // also a block's bool, and (with 64 bits) a buffer reference
} tw_scalar;

// A member of a block. A block's members are listed depth first: a struct is followed by its own.
typedef struct tw_member {
    const char *name;
    const char *type_name; // a struct's; else ""
    uint32_t depth;        // 0 for the block's own members
    uint32_t offset;       // from the start of the enclosing struct or block
    uint32_t size;         // all of it, without padding after a struct; 0 for a run-time array
    tw_scalar scalar;
    uint32_t bits, rows, columns; // a vec3 has 3 rows and 1 column
    uint32_t matrix_stride;
    bool row_major;
    // `array_stride` is 0 unless it is an array. Arrays of arrays are flattened.
    uint32_t array_length, array_stride;
} tw_member;

typedef struct tw_block {
    const char *name; // the block's, not the variable's; NULL where there is no block
    uint32_t size;    // without a run-time array at its end
    TW_LIST(tw_member) members;
    // Variants disagree about a member's offset or type, so no one C struct fits them all. The
    // members are those of the largest.
    bool varies;
} tw_block;

typedef struct tw_descriptor {
    const char *name; // the variable's; the block's where the variable has none
    uint32_t set, binding;
    VkDescriptorType type;
    uint32_t count;            // 0 for a run-time array
    VkShaderStageFlags stages; // that use it in some variant
    tw_block block;
    // For images:
    VkImageViewType view_type;
    tw_scalar scalar;
    bool shadow, multisampled;
    VkFormat format; // a storage image's qualifier, or VK_FORMAT_UNDEFINED
} tw_descriptor;

typedef struct tw_vertex_input {
    const char *name;
    uint32_t location; // below 32
    uint32_t columns;  // the locations that it takes: a matrix or an array takes several
    VkFormat format;   // of one location, as the shader declares it
} tw_vertex_input;

// What some variant still uses after optimisation.
typedef struct tw_layout {
    TW_LIST(tw_descriptor) descriptors; // by set, then binding
    tw_block push_constants;
    VkShaderStageFlags push_constant_stages;
    TW_LIST(tw_vertex_input) vertex_inputs; // by location
} tw_layout;

#endif
