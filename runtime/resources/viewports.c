// Render areas, viewports and scissors, under rotation and scales.
#include "runtime/resources/viewports.h"

#include "runtime/resources/clear_values.h"
#include "runtime/resources/gates.h"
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

static box enclose(box a, box b) {
    return (box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                 a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static VkExtent2D extent_of(box edges) {
    return (VkExtent2D){(uint32_t)(edges.right - edges.left), (uint32_t)(edges.bottom - edges.top)};
}

// To the nearest pixel. The bias is more than floats lose, so an edge that two areas reach by
// different sums falls alike for both, even in the middle of a pixel.
static int64_t edge_at(double fraction, uint32_t length) {
    return fraction >= 1 ? length : (int64_t)(fraction * length + 0.5 + 1.0 / 128);
}

// `scale` is the fraction of their full size that the attachments have.
static box upright_area(const tw_rt_build *build, const tw_packed_pass *pass, VkExtent2D whole,
                        float scale) {
    const tw_rt_pass_control *control = &build->controls[pass->name];
    const bool is_given = tw_rt_has_given_area(build, pass);
    const uint32_t *area = is_given ? control->area.pixels : pass->area;
    const float *fractions = is_given ? control->area.fractions : pass->area_fractions;
    if (!is_given && !pass->has_area)
        return (box){0, 0, whole.width, whole.height};
    if (fractions[2] > 0)
        return (box){edge_at(fractions[0], whole.width), edge_at(fractions[1], whole.height),
                     edge_at((double)fractions[0] + fractions[2], whole.width),
                     edge_at((double)fractions[1] + fractions[3], whole.height)};
    return (box){tw_rt_scale_length(area[0], scale), tw_rt_scale_length(area[1], scale),
                 tw_rt_scale_length(area[0] + area[2], scale),
                 tw_rt_scale_length(area[1] + area[3], scale)};
}

// A fused shader keeps each member to its area by itself. No `uv` lies in an empty one.
static void describe_area(tw_rt_pass *pass, box area, VkExtent2D whole) {
    const int64_t starts[] = {area.left, area.top};
    const uint32_t lengths[] = {extent_of(area).width, extent_of(area).height},
                   wholes[] = {whole.width, whole.height};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const float length = (float)tw_rt_max(lengths[axis], 1);
        pass->area_rows[0][axis] = lengths[axis] ? (float)wholes[axis] / length : 0;
        pass->area_rows[0][2 + axis] = lengths[axis] ? (float)-starts[axis] / length : -1;
        pass->area_rows[1][axis] = 1 / length;
        pass->area_rows[1][2 + axis] = (float)wholes[axis];
    }
}

static void lay_out_pass(const tw_rt_build *build, tw_rt_pass *pass, VkExtent2D stored,
                         float fraction, uint32_t turns) {
    static const float rotations[4][4] = {
        {1, 0, 0, 1}, {0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}};
    const VkExtent2D whole = turns % 2 ? (VkExtent2D){stored.height, stored.width} : stored;
    const box upright = upright_area(build, pass->packed, whole, fraction);
    pass->clears |= tw_rt_clears_around(build, pass->packed);
    describe_area(pass, upright, whole);
    const box edges = pass->packed->fusion ? (box){0, 0, stored.width, stored.height}
                                           : rotate(upright, turns, stored);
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

// Whether the step gives an attachment contents that are wanted outside any area.
static bool starts_whole(const tw_graph *graph, const tw_packed_step *step) {
    const tw_packed_attachment *attachments =
        TW_PACKED_AT(graph->plan->tables, attachments, step->attachments);
    const bool stores_all = graph->desc.flags & TW_GRAPH_INSPECT;
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        if (attachments[i].resolve_target ||
            (attachments[i].load != TW_PACKED_LOAD &&
             (attachments[i].store != TW_PACKED_STORE_DONT_CARE || stores_all)))
            return true;
    }
    return false;
}

// Loads, stores and resolves act only within it.
static VkRect2D render_area_of(const tw_graph *graph, const tw_rt_step *step) {
    const VkRect2D whole = {.extent = step->extent};
    if (starts_whole(graph, step->packed))
        return whole;
    box drawn = {INT64_MAX, INT64_MAX, 0, 0};
    for (uint32_t i = 0; i < step->packed->passes.count; i++) {
        const tw_rt_pass *pass = &step->passes[i];
        const VkOffset2D at = pass->scissor.offset;
        const VkExtent2D extent = pass->scissor.extent;
        if (!pass->info.runs)
            continue;
        if (pass->clears && !pass->packed->has_area)
            return whole;
        if (extent.width && extent.height)
            drawn = enclose(drawn, (box){at.x, at.y, at.x + (int64_t)extent.width,
                                         at.y + (int64_t)extent.height});
    }
    // Vulkan allows no empty one.
    return within(drawn.right ? drawn : (box){0, 0, 1, 1}, step->extent);
}

static bool is_within_area(const tw_graph *graph, const tw_rt_step *step) {
    bool replaces = false;
    for (uint32_t i = 0; i < step->packed->attachments.count; i++) {
        const uint32_t by =
            TW_PACKED_AT(graph->plan->tables, attachments, step->packed->attachments)[i]
                .replaced_by;
        const tw_rt_pass *pass = &step->passes[by ? by - 1 : 0];
        if (by && (!pass->info.runs ||
                   memcmp(&pass->scissor, &step->render_area, sizeof step->render_area) != 0))
            return false;
        replaces |= by != 0;
    }
    return replaces;
}

void tw_rt_lay_out_step(const tw_graph *graph, tw_rt_step *step) {
    const tw_rt_build *build = graph->build;
    const tw_packed_range passes = step->packed->passes;
    // A compute or copy pass has no attachment, and is told of the output.
    VkExtent2D extent = graph->targets->upright;
    float fraction = 1;
    uint32_t turns = 0;
    if (step->packed->kind == TW_PACKED_STEP_RASTER) {
        const tw_part *part =
            &TW_PACKED_AT(graph->plan->tables, attachments, step->packed->attachments)->part;
        const tw_rt_resource *resource = &graph->plan->resources[part->resource];
        const VkExtent3D mip =
            tw_rt_mip_extent(graph->placements[part->resource].extent, part->mip);
        extent = (VkExtent2D){mip.width, mip.height};
        fraction = tw_rt_scale_fraction(graph, &resource->packed->size);
        turns = tw_rt_quarter_turns(graph->targets, resource);
    }
    step->extent = extent;
    for (uint32_t i = 0; i < passes.count; i++) {
        tw_rt_pass *pass = &step->passes[i];
        if (pass->packed->dispatch == TW_PACKED_DISPATCH_COVER)
            pass->covered =
                tw_rt_scaled_extent(graph, &pass->packed->cover, pass->packed->cover_mip);
        lay_out_pass(build, pass, extent, fraction, turns);
    }
    step->render_area = render_area_of(graph, step);
    step->within_area = is_within_area(graph, step);
    step->needs_layout = false;
    step->views_stamp = 0;
}

void tw_rt_lay_out_steps(const tw_graph *graph) {
    tw_rt_follow_gates(graph);
    for (uint32_t i = 0; i < graph->plan->packed->steps.count; i++) {
        tw_rt_step *step = &graph->plan->steps[i];
        if (tw_rt_may_have_changed(step))
            tw_rt_update_clears(graph, step);
        if (step->needs_layout)
            tw_rt_lay_out_step(graph, step);
    }
}

void tw_rt_lay_out_plan(const tw_graph *graph) {
    for (uint32_t i = 0; i < graph->plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        if (packed->size.scale != TW_PACKED_NONE || graph->plan->resources[i].rule)
            graph->placements[i].extent = tw_rt_scaled_extent(graph, &packed->size, 0);
    }
    for (uint32_t i = 0; i < graph->plan->packed->steps.count; i++)
        graph->plan->steps[i].needs_layout = true;
    tw_rt_lay_out_steps(graph);
}
