// Gives every use its layout, and every render pass its subpasses.
#include "compiler/plan/depth_subpasses.h"

static VkImageLayout read_only_layout(const tw_plan_resource *resource) {
    return tw_is_depth(resource->format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                                         : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

// Whether the pass both writes the attachment and reads it as an input.
static bool feeds_back(const tw_plan_pass *pass, const tw_pass_node *node, uint32_t attachment) {
    bool reads = false, writes = false;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        if (pass->uses.items[i].attachment == attachment) {
            reads |= pass->uses.items[i].kind == TW_USE_READ;
            writes |= node->accesses.items[i].writes;
        }
    }
    return reads && writes;
}

// A depth that nothing wrote is cleared by its load op, which a read-only layout forbids.
static VkImageLayout attachment_layout(const tw_plan_resource *resource, const tw_access *access) {
    if (!access->writes && (access->has_contents || !tw_is_attachment(access->use.kind)))
        return read_only_layout(resource);
    return tw_is_depth(resource->format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                         : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

static bool is_transferred_from(const tw_plan_pass *pass, tw_part part) {
    TW_EACH (const tw_plan_use, use, pass->uses)
        if (use->kind == TW_USE_COPY_FROM && tw_parts_overlap(use->part, part))
            return true;
    return false;
}

static bool has_other_use(const tw_step *step, const tw_plan_use *map) {
    TW_EACH (const tw_plan_pass, pass, step->passes)
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (use->kind != map->kind && tw_parts_overlap(use->part, map->part))
                return true;
    return false;
}

static VkImageLayout layout_of(const tw_plan *plan, const tw_plan_pass *pass,
                               const tw_pass_node *node, uint32_t index) {
    const tw_plan_use *use = &pass->uses.items[index];
    const tw_plan_resource *resource = &plan->resources.items[use->part.resource];
    if (!resource->format)
        return VK_IMAGE_LAYOUT_UNDEFINED;
    if (use->attachment != TW_NONE)
        return feeds_back(pass, node, use->attachment)
                   ? VK_IMAGE_LAYOUT_GENERAL
                   : attachment_layout(resource, &node->accesses.items[index]);
    switch (use->kind) {
    case TW_USE_COPY_FROM:
        return VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    case TW_USE_COPY_TO:
        return is_transferred_from(pass, use->part) ? VK_IMAGE_LAYOUT_GENERAL
                                                    : VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    case TW_USE_STORAGE_READ:
    case TW_USE_STORAGE_WRITE:
        return VK_IMAGE_LAYOUT_GENERAL;
    case TW_USE_SHADING_RATE:
        return VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR;
    case TW_USE_DENSITY_MAP:
        return VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT;
    default:
        return read_only_layout(resource);
    }
}

// No barrier can come between the uses of one step, so an image that it both samples and loads
// from is in the general layout for both.
static void spread_general_layout(tw_step *step, const tw_plan_use *general) {
    TW_EACH (tw_plan_pass, pass, step->passes) {
        TW_EACH (tw_plan_use, use, pass->uses) {
            if (use->layout != general->layout && tw_parts_overlap(use->part, general->part)) {
                use->layout = general->layout;
                spread_general_layout(step, use);
            }
        }
    }
}

static void choose_layouts(tw_draft *draft, uint32_t s, tw_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        tw_plan_pass *pass = &step->passes.items[p];
        for (uint32_t i = 0; i < pass->uses.count; i++)
            pass->uses.items[i].layout = layout_of(&draft->plan, pass, tw_node_at(draft, s, p), i);
    }
    TW_EACH (tw_plan_pass, pass, step->passes)
        TW_EACH (tw_plan_use, use, pass->uses)
            if (tw_use_is_rate_map(use->kind) && has_other_use(step, use))
                use->layout = VK_IMAGE_LAYOUT_GENERAL;
    TW_EACH (const tw_plan_pass, pass, step->passes)
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (use->kind == TW_USE_STORAGE_READ ||
                (tw_use_is_rate_map(use->kind) && use->layout == VK_IMAGE_LAYOUT_GENERAL) ||
                (step->kind == TW_PASS_TRANSFER && use->layout == VK_IMAGE_LAYOUT_GENERAL))
                spread_general_layout(step, use);
}

static tw_subpass describe(tw_draft *draft, uint32_t s, uint32_t p) {
    const tw_step *step = &draft->plan.steps.items[s];
    const tw_plan_pass *pass = &step->passes.items[p];
    const tw_pass_node *node = tw_node_at(draft, s, p);
    const tw_reference unused = {TW_NONE, VK_IMAGE_LAYOUT_UNDEFINED};
    tw_subpass subpass = {p, 1, .depth = unused, .depth_resolve = unused};
    for (uint32_t i = 0; i < TW_MAX_COLOR_ATTACHMENTS; i++)
        subpass.colors[i] = subpass.resolves[i] = unused;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_plan_use *use = &pass->uses.items[i];
        tw_reference reference = {use->attachment, use->layout};
        uint32_t resolved = node->accesses.items[i].resolves;
        if (use->kind == TW_USE_COLOR)
            subpass.colors[subpass.color_count++] = reference;
        else if (tw_is_attachment(use->kind))
            subpass.depth = reference;
        else if (use->kind == TW_USE_RESOLVE)
            *(resolved < subpass.color_count ? &subpass.resolves[resolved]
                                             : &subpass.depth_resolve) = reference;
        else if (use->attachment != TW_NONE)
            *TW_PUSH(draft->arena, &subpass.inputs) = reference;
    }
    return subpass;
}

static bool same_references(const tw_reference *a, const tw_reference *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i].attachment != b[i].attachment || a[i].layout != b[i].layout)
            return false;
    return true;
}

// Primitive order already orders draws to the same attachments. A resolve ends a subpass.
static bool continues(const tw_subpass *earlier, const tw_subpass *next) {
    for (uint32_t i = 0; i < earlier->color_count; i++)
        if (earlier->resolves[i].attachment != TW_NONE)
            return false;
    return earlier->depth_resolve.attachment == TW_NONE &&
           same_references(earlier->colors, next->colors, TW_MAX_COLOR_ATTACHMENTS) &&
           same_references(&earlier->depth, &next->depth, 1) &&
           earlier->inputs.count == next->inputs.count &&
           same_references(earlier->inputs.items, next->inputs.items, next->inputs.count);
}

// Whether these passes of the step can do with that depth attachment in place of their own.
static bool can_have_depth(const tw_step *step, const tw_subpass *passes, tw_reference depth) {
    if (passes->depth.layout == depth.layout)
        return true;
    for (uint32_t p = passes->first_pass; p < passes->first_pass + passes->pass_count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        if (!passes->depth.layout && pass->declared->action == TW_ACTION_CALLBACK)
            return false;
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (!tw_is_attachment(use->kind) &&
                tw_parts_overlap(use->part, step->attachments.items[depth.attachment].part))
                return false;
    }
    return depth.layout != VK_IMAGE_LAYOUT_GENERAL;
}

// The joiner lets a pass continue a subpass in which it has no use for the depth or for some
// inputs. If it would, this makes the two alike.
static void match_as_joined(tw_step *step, tw_subpass *open, tw_subpass *next) {
    tw_subpass a = *open, b = *next;
    bool widens =
        !a.depth.layout || b.depth.layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    tw_reference depth = widens ? b.depth : a.depth;
    if (a.depth_resolve.layout && !b.depth_resolve.layout &&
        (!b.depth.layout || b.depth.layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL)) {
        b.depth_resolve = a.depth_resolve;
        a.depth_resolve = next->depth_resolve;
    }
    uint32_t shared = a.inputs.count < b.inputs.count ? a.inputs.count : b.inputs.count;
    if (!same_references(a.inputs.items, b.inputs.items, shared) ||
        !can_have_depth(step, &a, depth) || !can_have_depth(step, &b, depth))
        return;
    a.depth = b.depth = depth;
    a.inputs = b.inputs = a.inputs.count > shared ? a.inputs : b.inputs;
    if (!continues(&a, &b))
        return;
    *open = a;
    *next = b;
    for (uint32_t p = a.first_pass; p <= b.first_pass; p++)
        TW_EACH (tw_plan_use, use, step->passes.items[p].uses)
            if (tw_is_attachment(use->kind) && use->attachment == depth.attachment)
                use->layout = depth.layout;
}

static void span_attachment(tw_draft *draft, tw_step *step, uint32_t a) {
    tw_attachment *attachment = &step->attachments.items[a];
    uint32_t last = TW_NONE;
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        VkImageLayout layout = tw_subpass_layout(&step->subpasses.items[i], a);
        if (!layout)
            continue;
        if (last == TW_NONE)
            attachment->first_layout = layout;
        else
            while (++last < i)
                *TW_PUSH(draft->arena, &step->subpasses.items[last].preserved) = a;
        attachment->last_layout = layout;
        last = i;
    }
}

static void build_render_pass(tw_draft *draft, uint32_t s, tw_step *step) {
    tw_subpass *open = NULL;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        tw_subpass next = describe(draft, s, p);
        if (open && draft->is_joined)
            match_as_joined(step, open, &next);
        if (open && continues(open, &next)) {
            next.first_pass = open->first_pass;
            next.pass_count += open->pass_count;
        } else {
            open = TW_PUSH(draft->arena, &step->subpasses);
        }
        *open = next;
    }
    tw_keep_early_depth(draft, s);
    for (uint32_t a = 0; a < step->attachments.count; a++)
        span_attachment(draft, step, a);
}

void tw_build_subpasses(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        tw_step *step = &draft->plan.steps.items[s];
        choose_layouts(draft, s, step);
        if (step->kind == TW_PASS_RASTER)
            build_render_pass(draft, s, step);
    }
}
