// A pack, before there is a device: what it contains and what it needs.
//
// What these functions return by pointer lasts until the pack is closed. Those that take an id or
// an index return NULL if the pack has no such thing.
#ifndef TILEWRIGHT_PACK_H
#define TILEWRIGHT_PACK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_pack_desc {
    size_t struct_size;
    const void *data; // the pack's file
    size_t size;
    // For host memory, and passed on to Vulkan. Default: the C library's.
    const VkAllocationCallbacks *allocator;
    tw_message_callback *on_message;
    void *user;
} tw_pack_desc;

// Checks every count, offset and index, so a damaged file is an error and never a crash. On failure
// `*pack` is NULL.
tw_result tw_pack_open(const tw_pack_desc *desc, tw_pack **pack);

// After destroying its graphs, or reloading them with another pack. NULL is allowed.
void tw_pack_close(tw_pack *pack);

typedef enum tw_id_kind {
    TW_ID_PASS = 1,
    TW_ID_RESOURCE = 2,
    TW_ID_OPTION = 3,
    TW_ID_SCALE = 4,
    TW_ID_SHADER = 5,
    TW_ID_REPEAT = 6, // a name under `turns`
    TW_ID_MAX_ENUM = 0x7FFFFFFF
} tw_id_kind;

// To list a kind, in no particular order. Passes and resources that no plan uses are listed too.
// TW_NO_ID past the end.
uint32_t tw_pack_count(const tw_pack *pack, tw_id_kind kind);
uint32_t tw_pack_id(const tw_pack *pack, tw_id_kind kind, uint32_t index);

const char *tw_pack_name(const tw_pack *pack, tw_id_kind kind, uint32_t id);

// The name's id; or TW_NO_ID, with no message, if the pack has no such name.
uint32_t tw_pack_find(const tw_pack *pack, tw_id_kind kind, const char *name);

typedef struct tw_option_info {
    const char *name;
    uint32_t value_count;
    const char *const *values; // the first is the default; booleans are "true" and "false"
} tw_option_info;

const tw_option_info *tw_pack_option(const tw_pack *pack, tw_option_id option);

typedef struct tw_scale_info {
    const char *name;
    float value; // that the compiler chose: the most that it can be at run time
} tw_scale_info;

const tw_scale_info *tw_pack_scale(const tw_pack *pack, tw_scale_id scale);

// The most that tw_graph_set_turns takes; 0 if the pack has no such repeat.
uint32_t tw_pack_most_turns(const tw_pack *pack, tw_repeat_id repeat);

// Over all of a shader's variants and passes, the pass's own descriptor set aside.
typedef struct tw_shader_info {
    const char *name;
    VkShaderStageFlags stages;
    uint32_t keyword_count, binding_count, input_count;
    uint32_t push_constant_bytes;
    VkShaderStageFlags push_constant_stages;
} tw_shader_info;

typedef struct tw_keyword_info {
    const char *name;
    uint32_t value_count;
    const char *const *values; // a flag's are "0" and "1"
} tw_keyword_info;

typedef enum tw_texel_kind {
    TW_TEXEL_FLOAT = 0,
    TW_TEXEL_SINT = 1,
    TW_TEXEL_UINT = 2,
    TW_TEXEL_MAX_ENUM = 0x7FFFFFFF
} tw_texel_kind;

// Ordered by set, then binding.
typedef struct tw_binding_info {
    const char *name;
    uint32_t set, binding;
    VkDescriptorType type;
    uint32_t count; // 0 for an array without a length
    VkShaderStageFlags stages;
    uint32_t block_bytes; // a buffer's, without an unsized array at its end
    // An image, as the shader declares it.
    VkImageViewType view_type;
    tw_texel_kind texel;
    VkFormat storage_format;
    bool shadow, multisampled;
} tw_binding_info;

// A vertex input. Ordered by location.
typedef struct tw_input_info {
    const char *name;
    uint32_t location, location_count; // a matrix takes several
    VkFormat format;                   // of one location, as the shader declares it
} tw_input_info;

const tw_shader_info *tw_pack_shader(const tw_pack *pack, tw_shader_id shader);
const tw_keyword_info *tw_pack_keyword(const tw_pack *pack, tw_shader_id shader, uint32_t index);
const tw_binding_info *tw_pack_binding(const tw_pack *pack, tw_shader_id shader, uint32_t index);
const tw_input_info *tw_pack_input(const tw_pack *pack, tw_shader_id shader, uint32_t index);

// Of all the settings of its options together. A device that lacks some may still run the others.
typedef struct tw_requirements {
    const char *platform;    // that the pack was compiled for
    VkExtent2D extent;       // that it was planned for; any other works
    uint32_t pass_set;       // the descriptor set that the runtime fills
    VkFormat present_format; // as planned; any other works. Undefined if nothing is presented
    VkImageUsageFlags present_usage; // leave out storage for another format than `present_format`

    uint32_t api_version;
    uint32_t feature_count, format_count;
    VkSubgroupFeatureFlags subgroup_operations;

    // Device extensions. One that is part of your Vulkan version need not be enabled.
    uint32_t extension_count;
    const char *const *extensions;
    // Those that save work where the device has them.
    uint32_t optional_extension_count;
    const char *const *optional_extensions;
} tw_requirements;

typedef struct tw_feature_requirement {
    const char *name; // "shaderFloat16"
    // The struct that holds it, and its place among the VkBool32s that follow `pNext`.
    VkStructureType structure;
    uint32_t member;
    const char *extension; // that brings it; NULL if `api_version` always has it
    uint32_t core_version; // from which it needs no extension; or 0
} tw_feature_requirement;

// The device must support one of `formats`, with optimal tiling. The first that it does is used.
typedef struct tw_format_requirement {
    const char *resource;
    VkFormatFeatureFlags features;
    VkImageUsageFlags usage;
    VkSampleCountFlagBits samples;
    uint32_t format_count;
    const VkFormat *formats;
} tw_format_requirement;

const tw_requirements *tw_pack_requirements(const tw_pack *pack);
const tw_feature_requirement *tw_pack_feature(const tw_pack *pack, uint32_t index);
const tw_format_requirement *tw_pack_format(const tw_pack *pack, uint32_t index);

// A physical device, before there is a logical one.
typedef struct tw_adapter_desc {
    size_t struct_size;
    PFN_vkGetInstanceProcAddr loader;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    uint32_t api_version; // the instance's VkApplicationInfo.apiVersion. Default: 1.1
    uint32_t padding;     // not read: programs for earlier releases may have anything here
    tw_backend backend;   // for tw_pack_prepare_device: the one that your graph will ask for
} tw_adapter_desc;

// Whether the device can run some setting of the options. If not, it reports each thing that the
// device lacks for the defaults, and returns the first.
tw_result tw_pack_check_device(const tw_pack *pack, const tw_adapter_desc *adapter);

// Whether a graph can start with these `options`, as in "shadows=traced". With the other options at
// their defaults they must break no rule, and the device must run some setting that has them. If
// not, it says why.
tw_result tw_pack_check_options(const tw_pack *pack, const tw_adapter_desc *adapter,
                                const char *settings);

// Gives the index of the best pack that the device can run: one whose platform is named after the
// device; else one for a tiler if the device is one, and for a desktop if not; of equals, one
// whose every setting runs, and then the first. If it can run none, reports why for each.
tw_result tw_pack_choose(tw_pack *const *packs, uint32_t count, const tw_adapter_desc *adapter,
                         uint32_t *index);

// Room for what tw_pack_prepare_device adds.
typedef struct tw_device_additions {
    uint64_t opaque[1024];
} tw_device_additions;

// Checks the device, then adds to your `info` the features and extensions of each setting that it
// can run, and those that the runtime can use: STORE_OP_NONE, independent blending, one kind of
// rate map (docs/stereo.md) and, for a desktop pack, dynamic rendering. On MoltenVK it adds
// VK_KHR_portability_subset, with all its features that the device has. A feature whose struct is
// in your pNext chain is switched on there. If the pack needs one that only
// VkPhysicalDeviceVulkan12Features has, that struct replaces those in your chain that Vulkan
// forbids beside it. `info` then points into `additions` and the pack. It also adds what the
// adapter's `backend` needs, and fails if the device lacks that. For several packs, call it for
// each, with new `additions`.
tw_result tw_pack_prepare_device(const tw_pack *pack, const tw_adapter_desc *adapter,
                                 VkDeviceCreateInfo *info, tw_device_additions *additions);

#ifdef __cplusplus
}
#endif

#endif
