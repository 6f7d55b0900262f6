// Render areas, viewports and scissors, under rotation and scales.
#include "runtime/resources/viewports.h"

#include "runtime/resources/sizes.h"
#include "runtime/resources/turning.h"

#include <string.h>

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
        upright =
            (box){tw_rt_scale_length(area[0], fraction), tw_rt_scale_length(area[1], fraction),
                  tw_rt_scale_length(area[0] + area[2], fraction),
                  tw_rt_scale_length(area[1] + area[3], fraction)};
    const box edges = rotate(upright, turns, stored);
    pass->viewport = (VkViewport){(float)edges.left,
                                  (float)edges.top,
                                  (float)tw_rt_max(extent_of(edges).width, 1),
                                  (float)tw_rt_max(extent_of(edges).height, 1),
                                  0,
                                  1};
    pass->scissor = within(edges, stored);

    // The callback of a fullscreen pass only feeds shaders, which see it all upright.
    const bool sees_turn = pass->packed->action != TW_PACKED_ACTION_FULLSCREEN;
    pass->info.extent = sees_turn ? stored : whole;
    pass->context.area = sees_turn ? pass->scissor : within(upright, whole);
    pass->info.upright_extent = pass->context.upright_extent = extent_of(upright);
    pass->info.quarter_turns = sees_turn ? turns : 0;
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
        fraction = tw_rt_scale_fraction(graph, &resource->packed->size);
        turns = tw_rt_quarter_turns(graph->targets, resource);
    }
    step->render_area.extent = extent;
    for (uint32_t i = 0; i < passes.count; i++)
        lay_out_pass(&build->passes[passes.first + i], extent, fraction, turns);
}

void tw_rt_lay_out_plan(const tw_graph *graph) {
    for (uint32_t i = 0; i < graph->plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        if (packed->size.scale != TW_PACKED_NONE || graph->plan->resources[i].rule)
            graph->placements[i].extent = tw_rt_scaled_extent(graph, &packed->size, 0);
    }
    for (uint32_t i = 0; i < graph->plan->packed->steps.count; i++)
        lay_out_step(graph, &graph->plan->steps[i]);
}
