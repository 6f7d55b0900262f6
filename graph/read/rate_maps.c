#include "graph/read/rate_maps.h"

#include "graph/read/keys.h"
#include "graph/read/size_rule.h"

// Vulkan promises one format for each kind. The tiles are Adreno's.
static const struct {
    VkFormat format;
    uint32_t tile;
} kinds[] = {
    [TW_SHADING_RATE] = {VK_FORMAT_R8_UINT, 8}, [TW_DENSITY_MAP] = {VK_FORMAT_R8G8_UNORM, 32}};

const tw_format_info *tw_read_rate_map(const tw_reader *reader, const tw_node *node,
                                       tw_resource *resource) {
    resource->rate_map =
        tw_read_word(reader, tw_node_get(node, "rate_map"), tw_rate_map_words, TW_RATE_MAP_NONE);
    if (!resource->rate_map)
        return NULL;
    tw_forbid_keys(reader, node,
                   TW_KEYS("format", "channels", "encoding", "bits", "alpha_bits", "depth",
                           "stencil", "type", "samples", "mips", "bytes", "acceleration_structure"),
                   "'rate_map', which is a plain 2D image of a fixed format");
    return tw_format_find(kinds[resource->rate_map].format);
}

tw_size tw_size_of_rate_map(tw_arena *arena, tw_rate_map kind, tw_size covered) {
    tw_size size = covered;
    tw_size_rule *rule = tw_edit_size_rule(arena, &size);
    rule->rate_map = kind;
    rule->tile[0] = rule->tile[1] = kinds[kind].tile;
    if (covered.kind != TW_SIZE_PIXELS)
        return size;
    rule->planned[0] = covered.pixels[0];
    rule->planned[1] = covered.pixels[1];
    return (tw_size){TW_SIZE_RELATIVE,          {1, 1},           TW_NONE,
                     {0, 0, covered.pixels[2]}, .at = covered.at, .rule = rule};
}

const char *tw_rate_map_fault(const tw_use *use, const tw_resource *resource) {
    if (use->kind == TW_USE_SHADING_RATE && resource->rate_map != TW_SHADING_RATE)
        return "it is not declared with 'rate_map: shading_rate'";
    if (use->kind == TW_USE_DENSITY_MAP && resource->rate_map != TW_DENSITY_MAP)
        return "it is not declared with 'rate_map: density_map'";
    return NULL;
}
