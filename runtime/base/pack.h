// An open pack: the reader's tables, and the public view of them.
#ifndef TW_RUNTIME_BASE_PACK_H
#define TW_RUNTIME_BASE_PACK_H

#include "pack/settings.h"
#include "runtime/base/host.h"

struct tw_pack {
    tw_rt_host host;
    tw_packed tables;

    // Each is indexed as the table that it describes.
    const char **value_names;
    tw_option_info *options;
    tw_scale_info *scales;
    tw_shader_info *shaders;
    tw_keyword_info *keywords;
    tw_binding_info *bindings;
    tw_input_info *inputs;
    VkFormat *formats;

    tw_requirements requirements;
    const char **extensions;
    tw_feature_requirement *features;
    tw_format_requirement *format_requirements;
};

// Allocates the pack's `list`, with room for an item for each record of `table`.
#define TW_RT_PACK_LIST(pack, list, table) \
    ((pack)->list = tw_rt_allocate(&(pack)->host, (pack)->tables.table.count, sizeof *(pack)->list))

static inline const char *tw_rt_pass_name(const tw_packed *pack, uint32_t index) {
    return tw_packed_text(pack, pack->pass_names.items[index].name);
}

static inline const char *tw_rt_resource_name(const tw_packed *pack, uint32_t index) {
    return tw_packed_text(pack, pack->resource_names.items[index].name);
}

static inline bool tw_rt_is_buffer(const tw_packed_resource *resource) {
    return resource->formats.count == 0;
}

// Its resources are only stand-ins for those of a setting.
static inline bool tw_rt_is_piece_of_pass(const tw_packed *pack, const tw_packed_plan *plan) {
    return tw_packed_has_pieces(pack) && plan->steps.count;
}

// The mips that an image must be large enough for.
static inline uint32_t tw_rt_least_mips(const tw_packed_resource *resource) {
    return resource->least_mips ? resource->least_mips : resource->mips;
}

// The mips that it has at this extent.
static inline uint32_t tw_rt_mip_count(const tw_packed_resource *resource, VkExtent3D extent) {
    uint32_t count = tw_rt_least_mips(resource);
    while (count < resource->mips && (extent.width | extent.height | extent.depth) >> count)
        count++;
    return count;
}

// Without `must_filter`, samplers fall back to nearest where no format filters.
static inline VkFormatFeatureFlags tw_rt_least_features(const tw_packed_resource *resource) {
    return resource->must_filter
               ? resource->features
               : resource->features & ~VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
}

// No device needs a rate map's usage. One that ignores the map treats it as a sampled image.
static inline VkImageUsageFlags tw_rt_least_usage(const tw_packed_resource *image) {
    const VkImageUsageFlags rest = image->usage & ~TW_PACKED_RATE_MAP_USAGE;
    return rest ? rest : VK_IMAGE_USAGE_SAMPLED_BIT;
}

// Reports what the pack reader has said, unless all is well.
tw_result tw_rt_check_status(const tw_rt_host *host, tw_packed_status status, const char *message);

// The id's index in its table, or TW_PACKED_NONE.
uint32_t tw_rt_index_of(const tw_pack *pack, tw_id_kind kind, uint32_t id);

// The same, where an unknown id is a failure.
tw_result tw_rt_require_id(const tw_rt_host *host, const tw_pack *pack, tw_id_kind kind,
                           uint32_t id, uint32_t *index);

#endif
