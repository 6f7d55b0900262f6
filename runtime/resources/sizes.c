// Extents, under the output's size and rotation, the run-time scales and the sizes that are given.
#include "runtime/resources/sizes.h"

#include "runtime/resources/turning.h"

static const tw_packed_size_rule *rule_of(const tw_packed *pack, const tw_packed_size *size) {
    static const tw_packed_size_rule plain = {
        TW_PACKED_NONE, .roundings = {{0, 1, {1, 1}}, {0, 1, {1, 1}}, {0, 1, {1, 1}}},
        .tile = {1, 1}};
    const tw_packed_size_rule *rule = tw_packed_rule_of(pack, size);
    return rule ? rule : &plain;
}

static uint32_t relative_length(tw_packed_ratio factor, uint32_t output) {
    const uint64_t length =
        ((uint64_t)output * factor.numerator + factor.denominator - 1) / factor.denominator;
    return length > UINT32_MAX ? UINT32_MAX : (uint32_t)length;
}

static bool same_ratio(tw_packed_ratio a, tw_packed_ratio b) {
    return (uint64_t)a.numerator * b.denominator == (uint64_t)b.numerator * a.denominator;
}

// Whether they agree until they are halved or divided into tiles.
static bool start_alike(const tw_packed *pack, const tw_packed_size *a, const tw_packed_size *b) {
    const tw_packed_size_rule *left = rule_of(pack, a), *right = rule_of(pack, b);
    return same_ratio(a->factor, b->factor) && left->source == right->source &&
           memcmp(left->roundings, right->roundings, sizeof left->roundings) == 0;
}

uint32_t tw_rt_side_for_mips(const tw_packed *pack, const tw_packed_size *like) {
    uint32_t levels = 0;
    for (uint32_t i = 0; i < pack->resources.count; i++) {
        const tw_packed_resource *resource = &pack->resources.items[i];
        const tw_packed_size *size = &resource->size;
        if (size->relative && tw_rt_least_mips(resource) > 1 &&
            (!like || start_alike(pack, like, size)))
            levels = tw_rt_max(levels, tw_rt_least_mips(resource) - 1 + size->halvings);
    }
    return 1u << tw_rt_min(levels, 31);
}

uint32_t tw_rt_scale_length(uint32_t length, float fraction) {
    return fraction >= 1 ? length : (uint32_t)((double)length * fraction + 0.999);
}

static uint32_t rounded_length(const tw_packed_size_rule *rule, uint32_t length) {
    for (uint32_t i = 0; i < TW_PACKED_MAX_ROUNDINGS; i++) {
        const tw_packed_rounding *rounding = &rule->roundings[i];
        if (rounding->kind == TW_PACKED_ROUND_NONE)
            continue;
        length = tw_rt_min(length, 1u << 31);
        uint32_t rounded = 1;
        while (rounded <= length / 2)
            rounded *= 2;
        if (rounding->kind == TW_PACKED_ROUND_POW2 && rounded < length)
            rounded *= 2;
        if (rounding->kind == TW_PACKED_ROUND_MULTIPLE)
            rounded = (length + rounding->multiple - 1) / rounding->multiple * rounding->multiple;
        length = relative_length(rounding->then, rounded);
    }
    return length;
}

// What the size's factor is a factor of.
static VkExtent3D base_extent(const tw_rt_build *build, const tw_packed_size *size,
                              const tw_packed_size_rule *rule, VkExtent2D upright) {
    VkExtent3D base = {upright.width, upright.height, size->pixels[2]};
    if (rule->rate_map && rule->planned[0])
        base = (VkExtent3D){rule->planned[0], rule->planned[1], base.depth};
    if (rule->source == TW_PACKED_NONE)
        return base;
    tw_rt_acquire(&build->graph->device.lock); // a background call may be asking
    const VkExtent3D given = build->given[rule->source].current;
    tw_rt_release(&build->graph->device.lock);
    if (given.width)
        return (VkExtent3D){given.width, given.height,
                            rule->follows_depth ? given.depth : base.depth};
    return rule->planned[0] ? (VkExtent3D){rule->planned[0], rule->planned[1], base.depth} : base;
}

VkExtent3D tw_rt_extent_of(const tw_rt_build *build, const tw_packed_size *size, VkExtent2D upright,
                           float fraction) {
    if (!size->relative)
        return (VkExtent3D){size->pixels[0], size->pixels[1], size->pixels[2]};
    const tw_packed_size_rule *rule = rule_of(build->pack, size);
    const VkExtent3D base = base_extent(build, size, rule, upright);
    VkExtent3D extent = {
        rounded_length(rule,
                       tw_rt_scale_length(relative_length(size->factor, base.width), fraction)),
        rounded_length(rule,
                       tw_rt_scale_length(relative_length(size->factor, base.height), fraction))};
    // In a tiny window, images stay long enough for their mips. All those of one factor do, as they
    // may be attached together; which rules out the size of the present image or of an import.
    uint32_t *longer = base.width >= base.height ? &extent.width : &extent.height;
    if (*longer < build->side_for_mips &&
        (size->factor.numerator != size->factor.denominator || size->scale != TW_PACKED_NONE ||
         rule->roundings[0].kind))
        *longer = tw_rt_max(*longer, tw_rt_side_for_mips(build->pack, size));
    const tw_rt_rate_maps *maps = &build->graph->device.rate_maps;
    const VkExtent2D tile = rule->rate_map && rule->rate_map == maps->kind
                                ? maps->tile
                                : (VkExtent2D){rule->tile[0], rule->tile[1]};
    extent.width = (extent.width - 1) / tile.width + 1;
    extent.height = (extent.height - 1) / tile.height + 1;
    extent = tw_rt_mip_extent(extent, size->halvings);
    return (VkExtent3D){extent.width, extent.height, base.depth};
}

VkExtent3D tw_rt_full_extent(const tw_rt_targets *targets, const tw_rt_resource *resource) {
    const VkExtent3D extent =
        tw_rt_extent_of(targets->build, &resource->packed->size, targets->upright, 1);
    return tw_rt_quarter_turns(targets, resource) % 2
               ? (VkExtent3D){extent.height, extent.width, extent.depth}
               : extent;
}

VkExtent3D tw_rt_mip_extent(VkExtent3D extent, uint32_t mip) {
    mip = tw_rt_min(mip, 31);
    return (VkExtent3D){tw_rt_max(extent.width >> mip, 1), tw_rt_max(extent.height >> mip, 1),
                        tw_rt_max(extent.depth >> mip, 1)};
}

float tw_rt_scale_fraction(const tw_graph *graph, const tw_packed_size *size) {
    return size->scale == TW_PACKED_NONE ? 1 : graph->build->scales[size->scale].current;
}

VkExtent3D tw_rt_scaled_extent(const tw_graph *graph, const tw_packed_size *size, uint32_t mip) {
    return tw_rt_mip_extent(tw_rt_extent_of(graph->build, size, graph->targets->upright,
                                            tw_rt_scale_fraction(graph, size)),
                            mip);
}
