#include "pack/join/subpasses.h"

#include <string.h>

static uint32_t read_only_layout(bool depth) {
    return depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                 : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

// A depth that nothing wrote is cleared by its load op, which a read-only layout forbids.
static uint32_t attachment_layout(const tw_joined_pass *pass, const tw_joined_use *use,
                                  bool depth) {
    bool reads = false, writes = false;
    TW_JOIN_EACH (const tw_joined_use, other, pass->uses) {
        if (other->record.attachment == use->record.attachment) {
            reads |= other->record.kind == TW_PACKED_USE_READ;
            writes |= tw_use_has(other, TW_PACKED_WRITES) ||
                      (tw_use_attaches(other) && !other->has_contents);
        }
    }
    if (reads && writes)
        return VK_IMAGE_LAYOUT_GENERAL;
    if (!tw_use_has(use, TW_PACKED_WRITES) && (use->has_contents || !tw_use_attaches(use)))
        return read_only_layout(depth);
    return depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                 : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

static uint32_t rate_map_layout(const tw_joiner *joiner, const tw_joined_step *step,
                                const tw_packed_use *map) {
    for (uint32_t p = 0; p < step->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            if (use->record.kind != map->kind && tw_parts_overlap(use->record.part, map->part))
                return VK_IMAGE_LAYOUT_GENERAL;
    return map->kind == TW_PACKED_USE_SHADING_RATE
               ? VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR
               : VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT;
}

static uint32_t layout_of(const tw_joiner *joiner, const tw_joined_pass *pass,
                          const tw_joined_use *use) {
    const bool depth = tw_join_is_depth(joiner, use->record.part);
    if (!tw_record_of(joiner, use->record.part)->formats.count)
        return VK_IMAGE_LAYOUT_UNDEFINED;
    if (use->record.attachment != TW_PACKED_NONE)
        return attachment_layout(pass, use, depth);
    switch (use->record.kind) {
    case TW_PACKED_USE_COPY_FROM:
        return VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    case TW_PACKED_USE_COPY_TO:
        TW_JOIN_EACH (const tw_joined_use, other, pass->uses)
            if (other->record.kind == TW_PACKED_USE_COPY_FROM &&
                tw_parts_overlap(other->record.part, use->record.part))
                return VK_IMAGE_LAYOUT_GENERAL;
        return VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    case TW_PACKED_USE_STORAGE_READ:
    case TW_PACKED_USE_STORAGE_WRITE:
        return VK_IMAGE_LAYOUT_GENERAL;
    default:
        return read_only_layout(depth);
    }
}

// No barrier can come between the uses of one step, so those off the tile that meet one in the
// general layout have that too. True if it changed any.
static bool spread_general_layout(tw_joiner *joiner, const tw_joined_step *step,
                                  const tw_joined_use *general) {
    bool changed = false;
    if (general->record.layout != VK_IMAGE_LAYOUT_GENERAL ||
        general->record.attachment != TW_PACKED_NONE)
        return false;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        tw_join_spend(joiner, tw_pass_in(joiner, step, p)->uses.count);
        TW_JOIN_EACH (tw_joined_use, use, tw_pass_in(joiner, step, p)->uses) {
            if (use->record.layout == VK_IMAGE_LAYOUT_GENERAL ||
                !tw_parts_overlap(use->record.part, general->record.part))
                continue;
            use->record.layout = VK_IMAGE_LAYOUT_GENERAL;
            changed = true;
        }
    }
    return changed;
}

static void choose_layouts(tw_joiner *joiner, const tw_joined_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++)
        TW_JOIN_EACH (tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            use->record.layout = use->record.kind >= TW_PACKED_USE_SHADING_RATE
                                     ? rate_map_layout(joiner, step, &use->record)
                                     : layout_of(joiner, tw_pass_in(joiner, step, p), use);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t p = 0; p < step->passes.count; p++)
            TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
                changed |= spread_general_layout(joiner, step, use);
    }
}

static tw_joined_subpass describe(tw_joiner *joiner, const tw_joined_pass *pass) {
    const tw_packed_reference unused = {TW_PACKED_NONE, VK_IMAGE_LAYOUT_UNDEFINED};
    tw_joined_subpass subpass = {{pass->place, 1, .depth = unused, .depth_resolve = unused}};
    tw_packed_subpass *record = &subpass.record;
    for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++)
        record->colors[i] = record->resolves[i] = unused;
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
        const tw_packed_reference reference = {use->record.attachment, use->record.layout};
        if (use->record.kind == TW_PACKED_USE_COLOR)
            record->colors[record->color_count++] = reference;
        else if (tw_use_attaches(use))
            record->depth = reference;
        else if (use->record.kind == TW_PACKED_USE_RESOLVE)
            *(use->resolves < record->color_count ? &record->resolves[use->resolves]
                                                  : &record->depth_resolve) = reference;
        else if (use->record.attachment != TW_PACKED_NONE)
            *TW_JOIN_PUSH(joiner, &subpass.inputs) = reference;
    }
    return subpass;
}

// Whether these passes of the step can do with that depth attachment in place of their own. The
// application may have made a callback's pipelines for exactly the attachments that it lists.
static bool can_have_depth(const tw_joiner *joiner, const tw_joined_step *step,
                           const tw_packed_subpass *passes, tw_packed_reference depth) {
    if (passes->depth.layout == depth.layout)
        return true;
    const tw_part part = step->attachments.items[depth.attachment].record.part;
    for (uint32_t p = passes->first_pass; p < passes->first_pass + passes->pass_count; p++) {
        const tw_joined_pass *pass = tw_pass_in(joiner, step, p);
        if (!passes->depth.layout && pass->record.action == TW_PACKED_ACTION_CALLBACK)
            return false;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            if (!tw_use_attaches(use) && tw_parts_overlap(use->record.part, part))
                return false;
    }
    return depth.layout != VK_IMAGE_LAYOUT_GENERAL;
}

// Primitive order already orders draws to the same attachments, and a resolve is made at the end of
// a subpass. Each setting with other subpasses needs other pipelines for all of them, so a pass
// joins the open one even if it has less use for depth or for inputs.
static bool extend(tw_joiner *joiner, const tw_joined_step *step, tw_joined_subpass *open,
                   tw_joined_subpass next) {
    const tw_packed_subpass *a = &open->record, *b = &next.record;
    bool fits = !memcmp(a->colors, b->colors, sizeof a->colors);
    if (a->depth_resolve.layout)
        fits &= !b->depth_resolve.layout &&
                (!b->depth.layout ||
                 b->depth.layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL);
    for (uint32_t i = 0; i < a->color_count; i++)
        fits &= a->resolves[i].attachment == TW_PACKED_NONE;
    // Each pass numbers its inputs from 0.
    for (uint32_t i = 0; i < open->inputs.count && i < next.inputs.count; i++)
        fits &= !memcmp(&open->inputs.items[i], &next.inputs.items[i], sizeof *next.inputs.items);
    const bool widens =
        !a->depth.layout || b->depth.layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const tw_packed_reference depth = widens ? b->depth : a->depth;
    tw_join_spend(joiner, a->pass_count);
    if (!fits || !can_have_depth(joiner, step, a, depth) || !can_have_depth(joiner, step, b, depth))
        return false;
    next.record.first_pass = a->first_pass;
    next.record.pass_count += a->pass_count;
    next.record.depth = depth;
    next.record.depth_resolve = a->depth_resolve.layout ? a->depth_resolve : b->depth_resolve;
    if (open->inputs.count > next.inputs.count)
        next.inputs = open->inputs;
    *open = next;
    for (uint32_t p = next.record.first_pass; p < a->first_pass + a->pass_count; p++)
        TW_JOIN_EACH (tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            if (tw_use_attaches(use) && use->record.attachment == depth.attachment)
                use->record.layout = depth.layout;
    return true;
}

uint32_t tw_join_layout_in(const tw_joined_subpass *subpass, uint32_t attachment) {
    const tw_packed_subpass *record = &subpass->record;
    TW_JOIN_EACH (const tw_packed_reference, input, subpass->inputs)
        if (input->attachment == attachment)
            return input->layout;
    for (uint32_t i = 0; i < record->color_count; i++) {
        if (record->colors[i].attachment == attachment)
            return record->colors[i].layout;
        if (record->resolves[i].attachment == attachment)
            return record->resolves[i].layout;
    }
    if (record->depth.attachment == attachment)
        return record->depth.layout;
    return record->depth_resolve.attachment == attachment ? record->depth_resolve.layout
                                                          : VK_IMAGE_LAYOUT_UNDEFINED;
}

// In the subpasses before `end`; or in none, if the application may have made a pipeline for
// exactly the attachments that one of them lists.
static bool attach_depth(const tw_joiner *joiner, const tw_joined_step *step,
                         tw_packed_reference depth, uint32_t end) {
    for (uint32_t i = 0; i < end; i++) {
        const tw_packed_subpass *subpass = &step->subpasses.items[i].record;
        for (uint32_t p = 0; p < subpass->pass_count; p++)
            if (subpass->depth.attachment == TW_PACKED_NONE &&
                tw_pass_in(joiner, step, subpass->first_pass + p)->record.action ==
                    TW_PACKED_ACTION_CALLBACK)
                return false;
    }
    for (uint32_t i = 0; i < end; i++) {
        const uint32_t layout = tw_join_layout_in(&step->subpasses.items[i], depth.attachment);
        depth.layout = layout ? layout : depth.layout;
        step->subpasses.items[i].record.depth = depth;
    }
    return true;
}

static bool is_tested_after(tw_joiner *joiner, const tw_joined_step *step, tw_part part) {
    const uint32_t count = joiner->steps.count;
    const bool lasts = tw_record_of(joiner, part)->role != TW_PACKED_ROLE_TEMPORARY;
    for (uint32_t i = step->index + 1; i < count + (lasts ? step->index + 1 : 0); i++)
        TW_JOIN_EACH (const tw_joined_attachment, each,
                      joiner->steps.items[i < count ? i : i - count].attachments)
            if (tw_parts_overlap(each->record.part, part))
                return each->record.load == TW_PACKED_LOAD;
    return false;
}

// Adreno loses its early depth test in a subpass without depth. After the last pass to test depth,
// that matters only to a later render pass.
static void keep_early_depth(tw_joiner *joiner, const tw_joined_step *step) {
    tw_packed_reference depth = {TW_PACKED_NONE};
    uint32_t end = 0;
    for (uint32_t i = step->subpasses.count; i--;) {
        if (step->subpasses.items[i].record.depth.attachment == TW_PACKED_NONE)
            continue;
        depth = step->subpasses.items[i].record.depth;
        end = end ? end : i + 1;
    }
    if (!end)
        return;
    const tw_packed_attachment *attachment = &step->attachments.items[depth.attachment].record;
    const tw_packed_range formats = tw_record_of(joiner, attachment->part)->formats;
    const bool tracks = joiner->rules->tracks_depth;
    if (formats.count &&
        TW_PACKED_AT(joiner->pack, formats, formats)->aspects & VK_IMAGE_ASPECT_DEPTH_BIT &&
        (tracks || attachment->load == TW_PACKED_LOAD_CLEAR) &&
        attach_depth(joiner, step, depth, end) && tracks &&
        is_tested_after(joiner, step, attachment->part))
        attach_depth(joiner, step, depth, step->subpasses.count);
}

static void span_attachment(tw_joiner *joiner, tw_joined_step *step, uint32_t a) {
    tw_packed_attachment *attachment = &step->attachments.items[a].record;
    uint32_t last = TW_PACKED_NONE;
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        const uint32_t layout = tw_join_layout_in(&step->subpasses.items[i], a);
        if (!layout)
            continue;
        if (last == TW_PACKED_NONE)
            attachment->first_layout = layout;
        else
            while (++last < i)
                *TW_JOIN_PUSH(joiner, &step->subpasses.items[last].preserved) =
                    (tw_packed_reference){a};
        attachment->last_layout = layout;
        last = i;
    }
    if (last == TW_PACKED_NONE)
        tw_join_fail(joiner, "some subpass uses each attachment");
}

void tw_join_build_subpasses(tw_joiner *joiner, tw_joined_step *step) {
    choose_layouts(joiner, step);
    tw_joined_subpass *open = NULL;
    for (uint32_t p = 0; p < step->passes.count && step->attachments.count; p++) {
        tw_joined_subpass next = describe(joiner, tw_pass_in(joiner, step, p));
        if (!open || !extend(joiner, step, open, next))
            *(open = TW_JOIN_PUSH(joiner, &step->subpasses)) = next;
    }
    if (joiner->rules->keeps_early_depth && step->subpasses.count > 1)
        keep_early_depth(joiner, step);
    for (uint32_t a = 0; a < step->attachments.count; a++)
        span_attachment(joiner, step, a);
}
