// `no-copy`: a copy whose ends differ only by a scale is removed from the plan for the full scale.
// The plan's stand-in, which keeps it, runs while the scale is lowered.
//
// A rewrite's pass is the copy.
#include "compiler/model/edit.h"
#include "compiler/model/size.h"
#include "compiler/model/texels.h"
#include "compiler/rewrite/full_scale.h"
#include "compiler/rewrite/rewrite.h"
#include "compiler/rewrite/screen_formats.h"

enum { FROM, TO };

static uint32_t end_of(const tw_pass_node *copy, int end) {
    return copy->accesses.items[end].use.part.resource;
}

// An image that serves two has no substitutes, so a device that needs one would be refused.
static bool have_one_format(const tw_plan_resource *a, const tw_plan_resource *b) {
    return a->format && a->format == b->format && !tw_may_be_replaced(a) && !tw_may_be_replaced(b);
}

// The scale that only one end of a written copy is on, or TW_NONE.
static uint32_t scale_between(const tw_work *work, const tw_pass_node *node) {
    if (node->pass->kind != TW_PASS_COPY || node->index >= work->written->passes.count)
        return TW_NONE;
    const tw_plan_resource *from = &work->resources.items[end_of(node, FROM)];
    const tw_plan_resource *to = &work->resources.items[end_of(node, TO)];
    const uint32_t scale = tw_scale_between(from->size, to->size);
    return have_one_format(from, to) && scale < TW_MOST_FULL_SCALES ? scale : TW_NONE;
}

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    tw_rewrites all = {0};
    for (uint32_t n = work->nodes.count; n-- && !work->stands_in;) {
        const uint32_t scale = scale_between(work, &work->nodes.items[n]);
        if (scale == TW_NONE)
            continue;
        tw_rewrite made = {TW_NO_COPY};
        *TW_PUSH(arena, &made.passes) = work->nodes.items[n].index;
        *TW_PUSH(arena, &made.subjects) = scale;
        *TW_PUSH(arena, &all) = made;
    }
    return all;
}

// Each goes on blending as its own need says.
static void keep_channels(tw_work *work) {
    TW_EACH (tw_pass_node, node, work->nodes)
        TW_EACH (tw_access, access, node->accesses)
            if (access->use.declared &&
                access->use.declared->resource !=
                    work->resources.items[access->use.part.resource].declared)
                access->use.guest_channels =
                    work->texel_rules[access->use.declared->resource].channels;
}

static bool remove_at_full_scale(tw_work *work, uint32_t copy, uint32_t scale) {
    const tw_pass_node *node = &work->nodes.items[copy];
    const tw_plan_resource *from = &work->resources.items[end_of(node, FROM)];
    const tw_plan_resource *to = &work->resources.items[end_of(node, TO)];
    const bool *tied = tw_find_tied(work, end_of(node, from->size.scale == scale ? FROM : TO));
    if (!tied)
        return false;
    tw_put_on_scale(work, tied, TW_NONE);
    if (!tw_remove_copy(work, copy)) {
        tw_put_on_scale(work, tied, scale);
        return false;
    }
    work->full_scales |= 1U << scale;
    if (to->like_screen)
        tw_count_on_screen(work, to->format,
                           work->frame->resources.items[from->declared].need.pinned);
    tw_apply_pass_edits(work);
    tw_reshape_passes(work);
    keep_channels(work);
    return true;
}

static bool apply(tw_work *work, const tw_rewrite *rewrite) {
    for (uint32_t n = 0; n < work->nodes.count; n++)
        if (work->nodes.items[n].index == *rewrite->passes.items)
            return scale_between(work, &work->nodes.items[n]) == *rewrite->subjects.items &&
                   remove_at_full_scale(work, n, *rewrite->subjects.items);
    return false;
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    const tw_pass *copy = &plan->frame->passes.items[*rewrite->passes.items];
    rewrite->text = tw_format(arena, "'%s' copies only while the scale '%s' is lowered", copy->name,
                              plan->frame->scales.items[*rewrite->subjects.items].name);
    return true;
}

const tw_rewriter tw_no_copy_rewriter = {"no-copy", propose, apply, settle};
