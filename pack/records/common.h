// Limits, and the records that describe a whole pack. pack/format.h has the rules for all records.
#ifndef TW_PACK_RECORDS_COMMON_H
#define TW_PACK_RECORDS_COMMON_H

#include <stdint.h>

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
    X(TW_PACKED_LIMIT_SHARED_BYTES, maxComputeSharedMemorySize)                       \
    X(TW_PACKED_LIMIT_PATCH_SIZE, maxTessellationPatchSize)                           \
    X(TW_PACKED_LIMIT_CONTROL_INPUTS, maxTessellationControlPerVertexInputComponents) \
    X(TW_PACKED_LIMIT_EVALUATION_OUTPUTS, maxTessellationEvaluationOutputComponents)  \
    X(TW_PACKED_LIMIT_GEOMETRY_INPUTS, maxGeometryInputComponents)                    \
    X(TW_PACKED_LIMIT_GEOMETRY_OUTPUTS, maxGeometryOutputComponents)                  \
    X(TW_PACKED_LIMIT_GEOMETRY_VERTICES, maxGeometryOutputVertices)                   \
    X(TW_PACKED_LIMIT_GEOMETRY_INVOCATIONS, maxGeometryShaderInvocations)

// Members of VkPhysicalDeviceMeshShaderPropertiesEXT, whose numbers follow those.
#define TW_PACKED_MESH_LIMITS(X)                                     \
    X(TW_PACKED_LIMIT_TASK_INVOCATIONS, maxTaskWorkGroupInvocations) \
    X(TW_PACKED_LIMIT_MESH_INVOCATIONS, maxMeshWorkGroupInvocations) \
    X(TW_PACKED_LIMIT_MESH_OUTPUTS, maxMeshOutputComponents)         \
    X(TW_PACKED_LIMIT_MESH_VERTICES, maxMeshOutputVertices)          \
    X(TW_PACKED_LIMIT_MESH_PRIMITIVES, maxMeshOutputPrimitives)

#define TW_PACKED_LIMIT_NUMBER(number, member) number,
typedef enum tw_packed_limit {
    TW_PACKED_LIMITS(TW_PACKED_LIMIT_NUMBER) TW_PACKED_MESH_LIMITS(TW_PACKED_LIMIT_NUMBER)
        TW_PACKED_LIMIT_COUNT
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

// The first value is the default.
typedef struct tw_packed_option {
    uint32_t id;
    tw_packed_string name;
    tw_packed_range values; // owned; at least one
    uint32_t stride;
} tw_packed_option;

// Only in a pack without TW_PACKED_SELECTED, and the reader turns them into a selector. A setting's
// number is the sum of each option's value index times its `stride`.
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

#endif
