// Making a step's render pass. It is described in Vulkan 1.0's terms, which every phone has, and
// restated for vkCreateRenderPass2 only where a depth resolve or a shading rate needs that.
#include "runtime/pipelines/render_pass.h"
#include "runtime/pipelines/rate_state.h"

#include <string.h>

VkAttachmentLoadOp tw_rt_load_op(const tw_graph *graph, const tw_packed_attachment *attachment,
                                 bool within_area) {
    const uint32_t load =
        within_area && attachment->replaced_by ? attachment->area_load : attachment->load;
    if (load == TW_PACKED_LOAD)
        return VK_ATTACHMENT_LOAD_OP_LOAD;
    if (load == TW_PACKED_LOAD_CLEAR || graph->desc.flags & TW_GRAPH_POISON)
        return VK_ATTACHMENT_LOAD_OP_CLEAR;
    return VK_ATTACHMENT_LOAD_OP_DONT_CARE;
}

VkAttachmentStoreOp tw_rt_store_op(const tw_graph *graph, const tw_packed_attachment *attachment) {
    if (attachment->store == TW_PACKED_STORE_NONE && graph->store_support == TW_PACKED_AS_PLANNED)
        return VK_ATTACHMENT_STORE_OP_NONE;
    if (attachment->store == TW_PACKED_STORE_DONT_CARE && !(graph->desc.flags & TW_GRAPH_INSPECT))
        return VK_ATTACHMENT_STORE_OP_DONT_CARE;
    return VK_ATTACHMENT_STORE_OP_STORE;
}

bool tw_rt_needs_render_pass(const tw_graph *graph, const tw_packed *pack,
                             const tw_packed_step *step) {
    // Under local read, a merged step that isn't one rendering still stays on the tile.
    bool needed = !graph->device.dynamic_rendering ||
                  (graph->device.local_read.is_on && step->subpasses.count > 1);
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        const tw_packed_subpass *subpass = TW_PACKED_AT(pack, subpasses, step->subpasses) + i;
        // Dynamic rendering has no barriers inside it, and no closing subpass.
        needed |= subpass->inputs.count || subpass->feedback.before.stages ||
                  subpass->closing[graph->store_support].before.stages;
    }
    return needed;
}

// A render pass's description, in memory that lasts while it is made.
typedef struct description {
    tw_rt_arena *scratch;
    const tw_packed *pack;
    const tw_packed_step *step;
    const tw_packed_subpass *subpasses;
    uint32_t subpass_count;      // with the closing one
    uint32_t closed;             // the attachment that the closing subpass stores, or none
    VkImageAspectFlags *aspects; // for each attachment
    VkRenderPassCreateInfo info;
    VkRenderPassMultiviewCreateInfo multiview;
    uint32_t reference_count;
    bool resolves_depth;
    bool within_area;
    const tw_packed_use *map;
    tw_rt_map_attachment of_map;
} description;

static bool has_map(const description *d, tw_packed_use_kind kind) {
    return d->map && d->map->kind == kind;
}

static bool describe_attachments(description *d, const tw_graph *graph, const tw_rt_plan *plan,
                                 const tw_rt_step *step) {
    const uint32_t count = d->step->attachments.count;
    VkAttachmentDescription *attachments;
    if (!TW_RT_NEW(d->scratch, attachments, (size_t)count + 1) ||
        !TW_RT_NEW(d->scratch, d->aspects, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const tw_packed_attachment *packed =
            TW_PACKED_AT(d->pack, attachments, d->step->attachments) + i;
        const tw_rt_resource *resource = &plan->resources[packed->part.resource];
        const bool stencil = resource->format.aspects & VK_IMAGE_ASPECT_STENCIL_BIT;
        const VkAttachmentLoadOp load = tw_rt_load_op(graph, packed, d->within_area);
        const VkAttachmentStoreOp store = tw_rt_store_op(graph, packed);
        d->aspects[i] = tw_rt_main_aspect(&resource->format);
        attachments[i] = (VkAttachmentDescription){
            .format = (VkFormat)resource->format.format,
            .samples = (VkSampleCountFlagBits)resource->packed->samples,
            .loadOp = packed->cleared_aspect & VK_IMAGE_ASPECT_DEPTH_BIT
                          ? VK_ATTACHMENT_LOAD_OP_CLEAR
                          : load,
            .storeOp = store,
            .stencilLoadOp = stencil ? load : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = stencil ? store : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = (VkImageLayout)packed->first_layout,
            .finalLayout = (VkImageLayout)packed->last_layout,
        };
        if (packed->cleared_aspect & VK_IMAGE_ASPECT_STENCIL_BIT)
            attachments[i].stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    }
    if (d->map)
        attachments[count] = tw_rt_describe_map(graph, plan, step, &d->of_map);
    d->info.attachmentCount = tw_rt_view_count(step);
    d->info.pAttachments = attachments;
    return true;
}

// The pack's references are laid out as Vulkan's, and its "none" is VK_ATTACHMENT_UNUSED.
_Static_assert(sizeof(tw_packed_reference) == sizeof(VkAttachmentReference), "");

static const VkAttachmentReference *as_references(const tw_packed_reference *references) {
    return (const void *)references;
}

// A store op writes its attachment even where no pass has, and a sampler may be reading it at any
// pixel. So where STORE_OP_NONE can't be had, a depth that is sampled is attached once more, in an
// empty subpass that waits for all of the others over the whole framebuffer. The store op is there.
static bool add_closing_subpass(description *d, tw_packed_store_support support) {
    bool samples = false;
    uint32_t depth = TW_PACKED_NONE;
    for (uint32_t i = 0; i < d->subpass_count; i++) {
        samples |= d->subpasses[i].closing[support].before.stages != 0;
        depth = tw_rt_min(depth, d->subpasses[i].depth.attachment);
    }
    if (!samples || depth == TW_PACKED_NONE)
        return true;
    tw_packed_subpass *subpasses;
    if (!TW_RT_NEW(d->scratch, subpasses, (size_t)d->subpass_count + 1))
        return false;
    d->subpasses = memcpy(subpasses, d->subpasses, d->subpass_count * sizeof *subpasses);
    d->closed = depth;
    subpasses[d->subpass_count++] = (tw_packed_subpass){
        .depth = {depth,
                  TW_PACKED_AT(d->pack, attachments, d->step->attachments)[depth].last_layout},
        .depth_resolve.attachment = TW_PACKED_NONE};
    return true;
}

static bool lists(const description *d, tw_packed_range range, uint32_t attachment) {
    for (uint32_t i = 0; i < range.count; i++) {
        if (TW_PACKED_AT(d->pack, references, range)[i].attachment == attachment)
            return true;
    }
    return false;
}

static bool describe_subpass(description *d, const tw_packed_subpass *packed,
                             VkSubpassDescription *subpass) {
    uint32_t *preserved, preserved_count = packed->preserved.count;
    if (!TW_RT_NEW(d->scratch, preserved, (size_t)preserved_count + 1))
        return false;
    for (uint32_t i = 0; i < preserved_count; i++)
        preserved[i] = TW_PACKED_AT(d->pack, references, packed->preserved)[i].attachment;
    if (d->closed != TW_PACKED_NONE && packed->depth.attachment != d->closed &&
        !lists(d, packed->inputs, d->closed) && !lists(d, packed->preserved, d->closed))
        preserved[preserved_count++] = d->closed;
    bool resolves = false;
    for (uint32_t i = 0; i < packed->color_count; i++)
        resolves |= packed->resolves[i].attachment != TW_PACKED_NONE;
    const bool has_depth = packed->depth.attachment != TW_PACKED_NONE;
    *subpass = (VkSubpassDescription){
        .inputAttachmentCount = packed->inputs.count,
        .pInputAttachments = as_references(TW_PACKED_AT(d->pack, references, packed->inputs)),
        .colorAttachmentCount = packed->color_count,
        .pColorAttachments = as_references(packed->colors),
        .pResolveAttachments = resolves ? as_references(packed->resolves) : NULL,
        .pDepthStencilAttachment = has_depth ? as_references(&packed->depth) : NULL,
        .preserveAttachmentCount = preserved_count,
        .pPreserveAttachments = preserved,
    };
    d->resolves_depth |= packed->depth_resolve.attachment != TW_PACKED_NONE;
    d->reference_count +=
        packed->inputs.count + packed->preserved.count + 2 * packed->color_count + 2;
    return true;
}

static bool describe_subpasses(description *d) {
    const uint32_t count = d->subpass_count;
    VkSubpassDescription *subpasses;
    uint32_t *masks;
    if (!TW_RT_NEW(d->scratch, subpasses, count) || !TW_RT_NEW(d->scratch, masks, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        masks[i] = tw_rt_view_mask(d->step);
        if (!describe_subpass(d, &d->subpasses[i], &subpasses[i]))
            return false;
    }
    const void *densities = has_map(d, TW_PACKED_USE_DENSITY_MAP) ? &d->of_map.densities : NULL;
    d->multiview = (VkRenderPassMultiviewCreateInfo){
        VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, densities, count, masks};
    d->info.pNext = d->step->views > 1 ? &d->multiview : densities;
    d->info.subpassCount = count;
    d->info.pSubpasses = subpasses;
    return true;
}

static bool describe_dependencies(description *d, tw_packed_range range) {
    VkSubpassDependency *dependencies;
    const uint32_t last = d->subpass_count - 1, closing = d->closed == TW_PACKED_NONE ? 0 : last;
    if (!TW_RT_NEW(d->scratch, dependencies, (size_t)range.count + closing))
        return false;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_dependency *packed = TW_PACKED_AT(d->pack, dependencies, range) + i;
        dependencies[i] = (VkSubpassDependency){
            .srcSubpass = packed->from,
            .dstSubpass = packed->to,
            .srcStageMask = packed->before.stages,
            .dstStageMask = packed->after.stages,
            .srcAccessMask = packed->before.access,
            .dstAccessMask = packed->after.access,
            .dependencyFlags = tw_rt_local_dependency(d->step->views),
        };
    }
    for (uint32_t i = 0; i < closing; i++)
        dependencies[range.count + i] = (VkSubpassDependency){
            .srcSubpass = i,
            .dstSubpass = last,
            .srcStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
            .dstStageMask = VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
            .srcAccessMask = VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
        };
    d->info.dependencyCount = range.count + closing;
    d->info.pDependencies = dependencies;
    return true;
}

// ---- The same, for vkCreateRenderPass2 ----

// Takes `count` references from `*next`.
static const VkAttachmentReference2 *restate_references(const description *d,
                                                        const VkAttachmentReference *references,
                                                        uint32_t count,
                                                        VkAttachmentReference2 **next) {
    if (!references)
        return NULL;
    const VkAttachmentReference2 *first = *next;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t attachment = references[i].attachment;
        *(*next)++ = (VkAttachmentReference2){
            VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, NULL, attachment, references[i].layout,
            attachment == VK_ATTACHMENT_UNUSED ? 0 : d->aspects[attachment]};
    }
    return first;
}

static bool restate_subpasses(const description *d, VkRenderPassCreateInfo2 *info) {
    VkSubpassDescription2 *subpasses;
    VkSubpassDescriptionDepthStencilResolve *resolves;
    VkAttachmentReference2 *next;
    if (!TW_RT_NEW(d->scratch, subpasses, info->subpassCount) ||
        !TW_RT_NEW(d->scratch, resolves, info->subpassCount) ||
        !TW_RT_NEW(d->scratch, next, d->reference_count))
        return false;
    for (uint32_t i = 0; i < info->subpassCount; i++) {
        const VkSubpassDescription *plain = &d->info.pSubpasses[i];
        const uint32_t inputs = plain->inputAttachmentCount, colors = plain->colorAttachmentCount;
        VkSubpassDescription2 *subpass = &subpasses[i];
        subpass->sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2;
        subpass->viewMask = tw_rt_view_mask(d->step);
        subpass->inputAttachmentCount = inputs;
        subpass->pInputAttachments = restate_references(d, plain->pInputAttachments, inputs, &next);
        subpass->colorAttachmentCount = colors;
        subpass->pColorAttachments = restate_references(d, plain->pColorAttachments, colors, &next);
        subpass->pResolveAttachments =
            restate_references(d, plain->pResolveAttachments, colors, &next);
        subpass->pDepthStencilAttachment =
            restate_references(d, plain->pDepthStencilAttachment, 1, &next);
        subpass->preserveAttachmentCount = plain->preserveAttachmentCount;
        subpass->pPreserveAttachments = plain->pPreserveAttachments;

        subpass->pNext = has_map(d, TW_PACKED_USE_SHADING_RATE) ? &d->of_map.rates : NULL;
        const tw_packed_reference *target = &d->subpasses[i].depth_resolve;
        if (target->attachment == TW_PACKED_NONE)
            continue;
        resolves[i] = (VkSubpassDescriptionDepthStencilResolve){
            VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE, subpass->pNext,
            VK_RESOLVE_MODE_SAMPLE_ZERO_BIT, VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
            restate_references(d, as_references(target), 1, &next)};
        subpass->pNext = &resolves[i];
    }
    info->pSubpasses = subpasses;
    return true;
}

static bool restate(const description *d, VkRenderPassCreateInfo2 *info) {
    VkAttachmentDescription2 *attachments;
    VkSubpassDependency2 *dependencies;
    if (!TW_RT_NEW(d->scratch, attachments, d->info.attachmentCount) ||
        !TW_RT_NEW(d->scratch, dependencies, d->info.dependencyCount))
        return false;
    // After sType and pNext, each of the newer structs starts with the older one's fields.
    for (uint32_t i = 0; i < d->info.attachmentCount; i++) {
        attachments[i].sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2;
        memcpy((char *)&attachments[i] + offsetof(VkAttachmentDescription2, flags),
               &d->info.pAttachments[i], sizeof(VkAttachmentDescription));
    }
    for (uint32_t i = 0; i < d->info.dependencyCount; i++) {
        dependencies[i].sType = VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2;
        memcpy((char *)&dependencies[i] + offsetof(VkSubpassDependency2, srcSubpass),
               &d->info.pDependencies[i], sizeof(VkSubpassDependency));
    }
    *info = (VkRenderPassCreateInfo2){
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
        .pNext = d->multiview.pNext,
        .attachmentCount = d->info.attachmentCount,
        .pAttachments = attachments,
        .subpassCount = d->info.subpassCount,
        .dependencyCount = d->info.dependencyCount,
        .pDependencies = dependencies,
    };
    return restate_subpasses(d, info);
}

// ---- Classes of compatible render passes, which share their pipelines across plans ----

// Vulkan compares references by their attachments' formats and samples. Their numbers are kept too
// where one attachment may be referred to twice, since drivers compile for such feedback.
static uint32_t *key_references(const description *d, uint32_t *key,
                                const tw_packed_reference *references, uint32_t count) {
    const bool numbered = d->subpass_count > 1 || d->subpasses->inputs.count;
    *key++ = count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t attachment = references[i].attachment;
        *key++ = numbered || attachment == TW_PACKED_NONE ? attachment : 0;
        if (attachment == TW_PACKED_NONE)
            continue;
        *key++ = (uint32_t)d->info.pAttachments[attachment].format;
        *key++ = (uint32_t)d->info.pAttachments[attachment].samples;
    }
    return key;
}

// All but layouts, load and store operations, and the resolves of a lone subpass. It gives
// the key's size; or 0, after a report.
static size_t write_class_key(const description *d, uint32_t **key) {
    const VkRenderPassCreateInfo *info = &d->info;
    const size_t dependency_words =
        info->dependencyCount * (sizeof(VkSubpassDependency) / sizeof(uint32_t));
    if (!TW_RT_NEW(d->scratch, *key,
                   3 + 6 * (size_t)info->subpassCount + 3 * (size_t)d->reference_count +
                       dependency_words))
        return 0;
    uint32_t *end = *key;
    *end++ = d->step->views;
    *end++ = d->map ? d->map->layout : 0; // a device has one kind, with one format and tile
    *end++ = info->subpassCount;
    for (uint32_t i = 0; i < info->subpassCount; i++) {
        const tw_packed_subpass *subpass = &d->subpasses[i];
        const tw_packed_reference *references = d->pack->references.items;
        end = key_references(d, end, references + subpass->inputs.first, subpass->inputs.count);
        end =
            key_references(d, end, references + subpass->preserved.first, subpass->preserved.count);
        end = key_references(d, end, subpass->colors, subpass->color_count);
        end = key_references(d, end, subpass->resolves,
                             info->subpassCount > 1 ? subpass->color_count : 0);
        end = key_references(d, end, &subpass->depth, 1);
        end = key_references(d, end, &subpass->depth_resolve, info->subpassCount > 1);
    }
    memcpy(end, info->pDependencies, dependency_words * sizeof *end);
    return ((size_t)(end - *key) + dependency_words) * sizeof *end;
}

// The first of a class is the build's, since pipelines and forms outlive its plan.
static tw_result create_in_class(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step,
                                 const description *d, const void *info,
                                 VkRenderPass *render_pass_class) {
    uint32_t *key;
    const size_t size = write_class_key(d, &key);
    if (!size)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_table *classes = &build->render_pass_classes;
    tw_rt_acquire(&build->graph->pipeline_lock);
    const bool is_first = !tw_rt_table_find(classes, key, size);
    const tw_result result =
        tw_rt_intern(classes, build->arena, key, size, info, step->info.name, render_pass_class);
    tw_rt_release(&build->graph->pipeline_lock);
    TW_RT_TRY(result);
    step->render_pass = *render_pass_class;
    return is_first || !plan->found
               ? TW_RESULT_OK
               : tw_rt_create(plan->arena, info, step->info.name, &step->render_pass);
}

static tw_result create(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step,
                        description *d, VkRenderPass *render_pass_class) {
    const tw_graph *graph = build->graph;
    if (!add_closing_subpass(d, graph->store_support) ||
        !describe_attachments(d, graph, plan, step) || !describe_subpasses(d) ||
        !describe_dependencies(d, d->step->synchronization[graph->store_support].dependencies))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    step->has_closing_subpass = d->closed != TW_PACKED_NONE;
    const void *info = &d->info;
    VkRenderPassCreateInfo2 restated;
    if (d->resolves_depth || has_map(d, TW_PACKED_USE_SHADING_RATE)) {
        if (!graph->device.CreateRenderPass2)
            return tw_rt_fail(tw_rt_host_of(graph), TW_RT_EXTENSION_OFF,
                              VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME);
        if (!restate(d, &restated))
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        info = &restated;
    }
    if (d->within_area) // it is of the other's class
        return tw_rt_create(plan->arena, info, step->info.name, &step->area_render_pass);
    return create_in_class(build, plan, step, d, info, render_pass_class);
}

static tw_result describe_and_create(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step,
                                     bool within_area, VkRenderPass *render_pass_class) {
    description d = {
        .scratch = tw_rt_arena_create(&build->graph->device, 0),
        .pack = plan->tables,
        .step = step->packed,
        .subpasses = TW_PACKED_AT(plan->tables, subpasses, step->packed->subpasses),
        .subpass_count = step->packed->subpasses.count,
        .closed = TW_PACKED_NONE,
        .within_area = within_area,
        .map = step->map,
        .info.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
    };
    if (!d.scratch)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result result = create(build, plan, step, &d, render_pass_class);
    tw_rt_arena_destroy(d.scratch);
    return result;
}

tw_result tw_rt_create_render_pass(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step,
                                   VkRenderPass *render_pass_class) {
    const tw_packed_range attachments = step->packed->attachments;
    for (uint32_t i = 0; plan->found && i < attachments.count && !step->area_render_pass; i++) {
        if (TW_PACKED_AT(plan->tables, attachments, attachments)[i].replaced_by)
            TW_RT_TRY(describe_and_create(build, plan, step, true, NULL));
    }
    return describe_and_create(build, plan, step, false, render_pass_class);
}
