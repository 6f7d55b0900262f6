// Extents, under the output's size and rotation and the run-time scales.
#include "runtime/resources/sizes.h"

#include "runtime/resources/turning.h"

static uint32_t relative_length(tw_packed_ratio factor, uint32_t output) {
    const uint64_t length =
        ((uint64_t)output * factor.numerator + factor.denominator - 1) / factor.denominator;
    return length > UINT32_MAX ? UINT32_MAX : (uint32_t)length;
}

static bool same_ratio(tw_packed_ratio a, tw_packed_ratio b) {
    return (uint64_t)a.numerator * b.denominator == (uint64_t)b.numerator * a.denominator;
}

uint32_t tw_rt_side_for_mips(const tw_packed *pack, const tw_packed_ratio *factor) {
    uint32_t levels = 0;
    for (uint32_t i = 0; i < pack->resources.count; i++) {
        const tw_packed_resource *resource = &pack->resources.items[i];
        const tw_packed_size *size = &resource->size;
        if (size->relative && resource->mips > 1 && (!factor || same_ratio(*factor, size->factor)))
            levels = tw_rt_max(levels, resource->mips - 1 + size->halvings);
    }
    return 1u << tw_rt_min(levels, 31);
}

uint32_t tw_rt_scale_length(uint32_t length, float fraction) {
    return fraction >= 1 ? length : (uint32_t)((double)length * fraction + 0.999);
}

VkExtent3D tw_rt_extent_of(const tw_rt_build *build, const tw_packed_size *size, VkExtent2D upright,
                           float fraction) {
    if (!size->relative)
        return (VkExtent3D){size->pixels[0], size->pixels[1], size->pixels[2]};
    VkExtent3D extent = {
        tw_rt_scale_length(relative_length(size->factor, upright.width), fraction),
        tw_rt_scale_length(relative_length(size->factor, upright.height), fraction)};
    // In a tiny window, images stay long enough for their mips. All those of one factor do, as they
    // may be attached together; which rules out the size that the present image has.
    uint32_t *longer = upright.width >= upright.height ? &extent.width : &extent.height;
    if (*longer < build->side_for_mips &&
        (size->factor.numerator != size->factor.denominator || size->scale != TW_PACKED_NONE))
        *longer = tw_rt_max(*longer, tw_rt_side_for_mips(build->pack, &size->factor));
    extent = tw_rt_mip_extent(extent, size->halvings);
    extent.depth = size->pixels[2];
    return extent;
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
