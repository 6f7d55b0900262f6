// A rendering has one set of attachments, each in one layout, and resolves only at its end. A step
// that needs more keeps its render pass. docs/back-ends.md lists the reasons.
#include "runtime/pipelines/one_rendering.h"

#define NONE TW_PACKED_NONE
#define FRAMEBUFFER_STAGES                                                                \
    (VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | \
     VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)

typedef struct joining {
    const tw_graph *graph;
    const tw_packed *pack;
    const tw_packed_step *step;
    const tw_packed_subpass *subpasses;
    tw_packed_subpass whole;
} joining;

static tw_packed_reference *drawn(joining *j, uint32_t attachment) {
    return (tw_packed_reference *)tw_rt_drawn_in(&j->whole, attachment);
}

static bool join_color(joining *j, tw_packed_reference color) {
    if (color.attachment == NONE || drawn(j, color.attachment))
        return true;
    if (j->whole.color_count ==
        tw_rt_min(TW_PACKED_MAX_COLORS,
                  j->graph->device.adapter.properties.limits.maxColorAttachments))
        return false;
    j->whole.colors[j->whole.color_count++] = color;
    return true;
}

static bool join_depth(joining *j, tw_packed_reference depth) {
    tw_packed_reference *joined = &j->whole.depth;
    if (joined->attachment == NONE)
        *joined = depth;
    if (depth.attachment == NONE)
        return true;
    if (depth.layout != joined->layout)
        joined->layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    return depth.attachment == joined->attachment;
}

static bool join_drawn(joining *j, const tw_packed_subpass *subpass) {
    bool fits = join_depth(j, subpass->depth);
    for (uint32_t i = 0; i < subpass->color_count; i++)
        fits = fits && join_color(j, subpass->colors[i]);
    return fits;
}

// An input must be one of the rendering's attachments, and has one index at a time.
static bool join_inputs(joining *j, const tw_packed_subpass *subpass) {
    const tw_rt_local_read *device = &j->graph->device.local_read;
    const tw_packed_reference *inputs = TW_PACKED_AT(j->pack, references, subpass->inputs);
    for (uint32_t i = 0; i < subpass->inputs.count; i++) {
        if (inputs[i].attachment == NONE)
            continue;
        tw_packed_reference *joined = drawn(j, inputs[i].attachment);
        if (!joined || (joined == &j->whole.depth && !device->reads_depth_stencil) ||
            (j->step->samples > 1 && !device->reads_multisampled))
            return false;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (inputs[earlier].attachment == inputs[i].attachment)
                return false;
        }
        // A depth that is only ever read stays read-only, since samplers may be reading it too.
        if (joined->layout != inputs[i].layout)
            joined->layout = TW_VK_LAYOUT_LOCAL_READ;
    }
    return true;
}

static bool is_written_from(const joining *j, uint32_t first_pass, uint32_t attachment) {
    for (uint32_t p = first_pass; p < j->step->passes.count; p++) {
        const tw_packed_range uses = TW_PACKED_AT(j->pack, passes, j->step->passes)[p].uses;
        for (uint32_t i = 0; i < uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(j->pack, uses, uses) + i;
            if (use->attachment == attachment && use->kind <= TW_PACKED_USE_DEPTH_TEST &&
                use->layout != VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL)
                return true;
        }
    }
    return false;
}

// It waits for the rendering's end, so its source must not change before then.
static bool join_resolve(joining *j, const tw_packed_subpass *subpass, tw_packed_reference source,
                         tw_packed_reference target) {
    if (target.attachment == NONE || source.attachment == NONE)
        return true;
    bool is_taken = j->whole.depth_resolve.attachment == target.attachment;
    for (uint32_t i = 0; i < j->whole.color_count; i++)
        is_taken |= j->whole.resolves[i].attachment == target.attachment;
    const tw_packed_reference *from = drawn(j, source.attachment);
    tw_packed_reference *joined = from == &j->whole.depth
                                      ? &j->whole.depth_resolve
                                      : &j->whole.resolves[from - j->whole.colors];
    is_taken |= joined->attachment != NONE;
    *joined = target;
    return !is_taken &&
           !is_written_from(j, subpass->first_pass + subpass->pass_count, source.attachment);
}

static bool join_resolves(joining *j, const tw_packed_subpass *subpass) {
    bool fits = join_resolve(j, subpass, subpass->depth, subpass->depth_resolve);
    for (uint32_t i = 0; i < subpass->color_count; i++)
        fits = fits && join_resolve(j, subpass, subpass->colors[i], subpass->resolves[i]);
    return fits;
}

// A barrier inside a rendering orders only the work on one pixel.
static bool is_ordered_by_pixel(const joining *j) {
    const tw_packed_store_support support = j->graph->store_support;
    const tw_packed_range range = j->step->synchronization[support].dependencies;
    uint32_t stages = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_dependency *dependency = TW_PACKED_AT(j->pack, dependencies, range) + i;
        stages |= dependency->before.stages | dependency->after.stages;
    }
    for (uint32_t s = 0; s < j->step->subpasses.count; s++) {
        if (j->subpasses[s].closing[support].before.stages)
            return false;
    }
    return !(stages & ~(uint32_t)FRAMEBUFFER_STAGES);
}

static bool join(joining *j) {
    const uint32_t count = j->step->subpasses.count;
    j->whole.depth.attachment = j->whole.depth_resolve.attachment = NONE;
    for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++)
        j->whole.colors[i].attachment = j->whole.resolves[i].attachment = NONE;
    bool fits = is_ordered_by_pixel(j);
    for (uint32_t s = 0; s < count; s++)
        fits = fits && join_drawn(j, &j->subpasses[s]);
    for (uint32_t s = 0; s < count; s++)
        fits = fits && join_inputs(j, &j->subpasses[s]) && join_resolves(j, &j->subpasses[s]);
    // A pass masks the attachments that aren't its own.
    return fits && (j->graph->device.independent_blend || j->whole.color_count < 2 || count == 1);
}

tw_result tw_rt_join_subpasses(const tw_graph *graph, const tw_rt_plan *plan, tw_rt_step *step) {
    joining j = {graph, plan->tables, step->packed,
                 TW_PACKED_AT(plan->tables, subpasses, step->packed->subpasses),
                 .whole.pass_count = step->packed->passes.count};
    const bool is_plain = step->packed->subpasses.count == 1 && !j.subpasses->inputs.count;
    if (!graph->device.local_read.is_on || is_plain || !join(&j))
        return TW_RESULT_OK;
    tw_packed_subpass *whole;
    if (!TW_RT_NEW(plan->arena, whole, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    *whole = j.whole;
    step->whole = whole;
    return TW_RESULT_OK;
}

// ---- A pass's view of it ----

static uint32_t index_among(const tw_packed_reference *references, uint32_t count,
                            uint32_t attachment) {
    for (uint32_t i = 0; i < count; i++) {
        if (references[i].attachment == attachment)
            return i;
    }
    return VK_ATTACHMENT_UNUSED;
}

static const tw_packed_format *format_of(const tw_rt_plan *plan, const tw_rt_step *step,
                                         uint32_t attachment) {
    const tw_packed_attachment *attachments =
        TW_PACKED_AT(plan->tables, attachments, step->packed->attachments);
    return &plan->resources[attachments[attachment].part.resource].format;
}

void tw_rt_map_pass(const tw_rt_step *step, tw_rt_pass *pass) {
    const tw_packed_subpass *whole = step->whole, *own = pass->subpass;
    const tw_packed_reference *inputs = TW_PACKED_AT(pass->plan->tables, references, own->inputs);
    tw_rt_mapping *mapping = &pass->mapping;
    *mapping = (tw_rt_mapping){true, whole->color_count, .depth_input = VK_ATTACHMENT_UNUSED,
                               .stencil_input = VK_ATTACHMENT_UNUSED};
    // It keeps the locations that a rendering starts with, and masks them all. See
    // tw_rt_set_mapping.
    const bool is_prepass = own->first_pass == 0 && own->color_count == 0;
    for (uint32_t i = 0; i < whole->color_count; i++) {
        const uint32_t attachment = whole->colors[i].attachment;
        mapping->formats[i] = (VkFormat)format_of(pass->plan, step, attachment)->format;
        mapping->locations[i] =
            is_prepass ? i : index_among(own->colors, own->color_count, attachment);
        mapping->inputs[i] = index_among(inputs, own->inputs.count, attachment);
    }
    if (whole->depth.attachment == NONE)
        return;
    const tw_packed_format *format = format_of(pass->plan, step, whole->depth.attachment);
    const bool has_depth = format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT;
    if (has_depth)
        mapping->depth_format = (VkFormat)format->format;
    if (format->aspects & VK_IMAGE_ASPECT_STENCIL_BIT)
        mapping->stencil_format = (VkFormat)format->format;
    *(has_depth ? &mapping->depth_input : &mapping->stencil_input) =
        index_among(inputs, own->inputs.count, whole->depth.attachment);
}

void tw_rt_map_blends(const tw_rt_mapping *mapping,
                      const VkPipelineColorBlendAttachmentState *by_location,
                      VkPipelineColorBlendAttachmentState *by_attachment) {
    for (uint32_t i = 0; i < mapping->color_count; i++)
        by_attachment[i] = mapping->locations[i] == VK_ATTACHMENT_UNUSED
                               ? (VkPipelineColorBlendAttachmentState){0}
                               : by_location[mapping->locations[i]];
}

tw_result tw_rt_link_mapping(tw_rt_arena *arena, tw_rt_pass *pass) {
    const tw_rt_mapping *mapping = &pass->mapping;
    const uint32_t count = mapping->color_count;
    tw_rt_mapped *mapped;
    if (!TW_RT_NEW(arena, mapped, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    *mapped = (tw_rt_mapped){
        {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, &mapped->locations,
         pass->rendering.viewMask, count, mapping->formats, mapping->depth_format,
         mapping->stencil_format},
        {TW_VK_LOCATION_INFO, &mapped->inputs, count, mapping->locations},
        {TW_VK_INPUT_INDEX_INFO, NULL, count, mapping->inputs, &mapping->depth_input,
         &mapping->stencil_input},
        pass->blend,
    };
    mapped->blend.attachmentCount = count;
    mapped->blend.pAttachments = mapped->blends;
    tw_rt_map_blends(mapping, pass->state.blend, mapped->blends);
    pass->mapped = mapped;
    pass->info.rendering = &mapped->rendering;
    pass->info.blend = &mapped->blend;
    pass->info.attachment_locations = mapping->locations;
    pass->info.input_indices = mapping->inputs;
    pass->info.depth_input_index = mapping->depth_input;
    pass->info.stencil_input_index = mapping->stencil_input;
    return TW_RESULT_OK;
}
