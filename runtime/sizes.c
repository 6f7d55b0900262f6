// Extents, under the output's size and rotation and the run-time scales.
#include "runtime/screen.h"
#include "runtime/targets.h"

#include <string.h>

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

// Rounded up, but not for the last bits of a float such as 0.85.
static uint32_t times(uint32_t length, float fraction) {
    return fraction >= 1 ? length : (uint32_t)((double)length * fraction + 0.999);
}

VkExtent3D tw_rt_extent_of(const tw_rt_build *build, const tw_packed_size *size, VkExtent2D upright,
                           float fraction) {
    if (!size->relative)
        return (VkExtent3D){size->pixels[0], size->pixels[1], size->pixels[2]};
    VkExtent3D extent = {times(relative_length(size->factor, upright.width), fraction),
                         times(relative_length(size->factor, upright.height), fraction)};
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

static float current_fraction(const tw_graph *graph, const tw_packed_size *size) {
    return size->scale == TW_PACKED_NONE ? 1 : graph->build->scales[size->scale].current;
}

VkExtent3D tw_rt_scaled_extent(const tw_graph *graph, const tw_packed_size *size, uint32_t mip) {
    return tw_rt_mip_extent(
        tw_rt_extent_of(graph->build, size, graph->targets->upright, current_fraction(graph, size)),
        mip);
}

// Edges, which may lie outside the image.
typedef struct box {
    int64_t left, top, right, bottom;
} box;

// From the upright picture to the image as it is stored, whose extent is `stored`.
static box rotate(box upright, uint32_t turns, VkExtent2D stored) {
    const int64_t width = stored.width, height = stored.height;
    switch (turns) {
    case 1:
        return (box){width - upright.bottom, upright.left, width - upright.top, upright.right};
    case 2:
        return (box){width - upright.right, height - upright.bottom, width - upright.left,
                     height - upright.top};
    case 3:
        return (box){upright.top, height - upright.right, upright.bottom, height - upright.left};
    default:
        return upright;
    }
}

static uint32_t clamp(int64_t value, uint32_t most) {
    if (value < 0)
        return 0;
    return value > most ? most : (uint32_t)value;
}

static VkRect2D within(box edges, VkExtent2D extent) {
    const uint32_t left = clamp(edges.left, extent.width), top = clamp(edges.top, extent.height);
    return (VkRect2D){{(int32_t)left, (int32_t)top},
                      {tw_rt_max(clamp(edges.right, extent.width), left) - left,
                       tw_rt_max(clamp(edges.bottom, extent.height), top) - top}};
}

static VkExtent2D extent_of(box edges) {
    return (VkExtent2D){(uint32_t)(edges.right - edges.left), (uint32_t)(edges.bottom - edges.top)};
}

static void lay_out_pass(tw_rt_pass *pass, VkExtent2D stored, float fraction, uint32_t turns) {
    static const float rotations[4][4] = {
        {1, 0, 0, 1}, {0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}};
    const VkExtent2D whole = turns % 2 ? (VkExtent2D){stored.height, stored.width} : stored;
    const uint32_t *area = pass->packed->area;
    box upright = {0, 0, whole.width, whole.height};
    if (pass->packed->has_area)
        upright = (box){times(area[0], fraction), times(area[1], fraction),
                        times(area[0] + area[2], fraction), times(area[1] + area[3], fraction)};
    const box edges = rotate(upright, turns, stored);
    pass->viewport = (VkViewport){(float)edges.left,
                                  (float)edges.top,
                                  (float)tw_rt_max(extent_of(edges).width, 1),
                                  (float)tw_rt_max(extent_of(edges).height, 1),
                                  0,
                                  1};
    pass->scissor = within(edges, stored);

    // The callback of a fullscreen pass only feeds shaders, which see it all upright.
    const bool tells = pass->packed->action != TW_PACKED_ACTION_FULLSCREEN;
    pass->info.extent = tells ? stored : whole;
    pass->context.area = tells ? pass->scissor : within(upright, whole);
    pass->info.upright_extent = pass->context.upright_extent = extent_of(upright);
    pass->info.quarter_turns = tells ? turns : 0;
    memcpy(pass->context.rotation, rotations[pass->info.quarter_turns], sizeof *rotations);
}

static void lay_out_step(const tw_graph *graph, tw_rt_step *step) {
    const tw_rt_build *build = graph->build;
    const tw_packed_range passes = step->packed->passes;
    // A compute or copy pass has no attachment, and is told of the output.
    VkExtent2D extent = graph->targets->upright;
    float fraction = 1;
    uint32_t turns = 0;
    if (step->packed->kind == TW_PACKED_STEP_RASTER) {
        const tw_packed_part *part =
            &TW_PACKED_AT(build->pack, attachments, step->packed->attachments)->part;
        const tw_rt_resource *resource = &graph->plan->resources[part->resource];
        const VkExtent3D mip =
            tw_rt_mip_extent(graph->placements[part->resource].extent, part->mip);
        extent = (VkExtent2D){mip.width, mip.height};
        fraction = current_fraction(graph, &resource->packed->size);
        turns = tw_rt_quarter_turns(graph->targets, resource);
    }
    step->render_area.extent = extent;
    for (uint32_t i = 0; i < passes.count; i++)
        lay_out_pass(&build->passes[passes.first + i], extent, fraction, turns);
}

void tw_rt_lay_out_plan(const tw_graph *graph) {
    for (uint32_t i = 0; i < graph->plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        if (packed->size.scale != TW_PACKED_NONE && !tw_rt_is_buffer(packed))
            graph->placements[i].extent = tw_rt_scaled_extent(graph, &packed->size, 0);
    }
    for (uint32_t i = 0; i < graph->plan->packed->steps.count; i++)
        lay_out_step(graph, &graph->plan->steps[i]);
}
