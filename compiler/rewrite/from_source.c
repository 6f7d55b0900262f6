// `from-source`: the passes that only read a copy read its source, and the copy is never made. This
// is the copy that lets optional effects work in place on what must itself stay as it is.
//
// A rewrite's pass is the copy.
#include "compiler/model/edit.h"
#include "compiler/model/size.h"
#include "compiler/model/texels.h"
#include "compiler/rewrite/rewrite.h"

// The source's format was chosen for its own uses, and an import's usage is the application's.
static bool can_stand_for(const tw_work *work, tw_part from, tw_part to) {
    const tw_plan_resource *source = &work->resources.items[from.resource];
    const tw_plan_resource *target = &work->resources.items[to.resource];
    const VkFormatFeatureFlags writing =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    if (source->role == TW_ROLE_PRESENT || source->role == TW_ROLE_IMPORTED ||
        source->role == TW_ROLE_CONSTANT || target->role != TW_ROLE_TEMPORARY || !source->format ||
        tw_is_depth(source->format) || from.resource == to.resource)
        return false;
    return source->mips == 1 && target->mips == 1 && source->samples == 1 &&
           source->layers == from.layer_count && target->layers == to.layer_count &&
           source->type == target->type && tw_same_pixels(work, from, to) &&
           tw_may_be_replaced(source) == tw_may_be_replaced(target) &&
           !(target->features & ~writing & ~source->features);
}

// A callback may have put the target into descriptors of its own.
static bool is_only_read(const tw_work *work, uint32_t copy, tw_part from, tw_part to) {
    bool changed = false;
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (const tw_access, access, node->accesses)
            changed |= n > copy && access->writes && access->use.part.resource == from.resource;
        TW_EACH (const tw_access, access, node->accesses)
            if (n != copy && access->use.part.resource == to.resource &&
                (n < copy || changed || node->pass->action == TW_ACTION_CALLBACK ||
                 (access->use.kind != TW_USE_SAMPLE && access->use.kind != TW_USE_READ)))
                return false;
    }
    return true;
}

static bool is_needless(const tw_work *work, uint32_t copy) {
    const tw_pass_node *node = &work->nodes.items[copy];
    if (node->pass->kind != TW_PASS_COPY || node->index >= work->written->passes.count ||
        node->pass->keep || node->pass->gates.count)
        return false;
    const tw_part from = node->accesses.items[0].use.part, to = node->accesses.items[1].use.part;
    return can_stand_for(work, from, to) && is_only_read(work, copy, from, to);
}

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    tw_rewrites all = {0};
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        if (!is_needless(work, n))
            continue;
        tw_rewrite made = {TW_FROM_SOURCE};
        *TW_PUSH(arena, &made.passes) = work->nodes.items[n].index;
        *TW_PUSH(arena, &all) = made;
    }
    return all;
}

static bool apply(tw_work *work, const tw_rewrite *rewrite) {
    uint32_t copy = 0;
    while (copy < work->nodes.count && work->nodes.items[copy].index != *rewrite->passes.items)
        copy++;
    if (copy == work->nodes.count || !is_needless(work, copy))
        return false;
    const tw_access *ends = work->nodes.items[copy].accesses.items;
    for (uint32_t n = copy + 1; n < work->nodes.count; n++)
        TW_EACH (tw_access, access, work->nodes.items[n].accesses)
            if (access->use.part.resource == ends[1].use.part.resource)
                access->use.part.resource = ends[0].use.part.resource;
    tw_remove_pass(
        work, copy, true,
        tw_format(work->arena, "the readers of '%s' get '%s' itself", ends[1].name, ends[0].name));
    tw_apply_pass_edits(work);
    return true;
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    rewrite->text = tw_format(arena, "'%s' is left out, and its readers get its source",
                              plan->frame->passes.items[*rewrite->passes.items].name);
    return true;
}

const tw_rewriter tw_from_source_rewriter = {"from-source", propose, apply, settle};
