#include "compiler/plan/depth_subpasses.h"

#include "compiler/plan/early_depth.h"
#include "graph/adreno.h"

// The application may make a callback's pipelines for exactly the attachments that it listed.
static bool is_exacting(const tw_plan_pass *pass) {
    return pass->declared->action == TW_ACTION_CALLBACK;
}

// Attachments that live longer can no longer share GMEM.
static bool stays_on_tile(const tw_draft *draft, const tw_step *step, tw_subpass *subpasses,
                          uint32_t count) {
    const tw_gmem *gmem = &draft->work->platform->gmem;
    tw_step trial = *step;
    trial.subpasses.items = subpasses;
    trial.subpasses.count = count;
    return !gmem->bytes || tw_tiling_of(gmem, tw_step_bins(draft, &trial)) == TW_TILING_ON_TILE;
}

// ---- One subpass, with every resolve at its end ----

// False if both name an attachment, and not the same one.
static bool join(tw_reference *into, tw_reference more) {
    if (into->attachment == TW_NONE)
        *into = more;
    return more.attachment == TW_NONE || more.attachment == into->attachment;
}

// Each pass numbers its inputs from 0, so one list must start with the other.
static bool join_inputs(tw_subpass *into, const tw_subpass *more) {
    for (uint32_t i = 0; i < into->inputs.count && i < more->inputs.count; i++)
        if (into->inputs.items[i].attachment != more->inputs.items[i].attachment)
            return false;
    if (more->inputs.count > into->inputs.count)
        into->inputs = more->inputs;
    return true;
}

// A pass may leave out the depth, or all of the colours. Leaving out only some would stop early
// depth's updates.
static bool join_subpass(tw_subpass *into, const tw_subpass *more) {
    bool fits = join_inputs(into, more) && (!into->color_count || !more->color_count ||
                                            into->color_count == more->color_count);
    for (uint32_t i = 0; i < more->color_count; i++) {
        fits &= join(&into->colors[i], more->colors[i]);
        fits &= join(&into->resolves[i], more->resolves[i]);
    }
    into->color_count = more->color_count ? more->color_count : into->color_count;
    into->pass_count += more->pass_count;
    return fits && join(&into->depth, more->depth) &&
           join(&into->depth_resolve, more->depth_resolve);
}

static bool suits_callbacks(const tw_step *step, const tw_subpass *whole) {
    TW_EACH (const tw_plan_pass, pass, step->passes)
        if (is_exacting(pass) &&
            (!pass->interface.has_depth || pass->interface.outputs.count != whole->color_count))
            return false;
    return true;
}

// Whether a pass writes what an earlier one resolved, or depth that an earlier one read. The
// barrier inside a subpass does not hold back the early tests.
static bool overwrites_too_soon(const tw_draft *draft, uint32_t s, uint32_t depth) {
    const tw_step *step = &draft->plan.steps.items[s];
    bool *taken = TW_NEW(draft->arena, bool, step->attachments.count);
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_use *uses = step->passes.items[p].uses.items;
        const tw_pass_node *node = tw_node_at(draft, s, p);
        for (uint32_t i = 0; i < node->accesses.count; i++) {
            const tw_access *access = &node->accesses.items[i];
            if (uses[i].kind == TW_USE_RESOLVE)
                taken[uses[access->resolves].attachment] = true;
            else if (uses[i].kind == TW_USE_READ && uses[i].attachment == depth)
                taken[depth] = true;
            else if (tw_is_attachment(uses[i].kind) && (access->writes || uses[i].clears) &&
                     taken[uses[i].attachment])
                return true;
        }
    }
    return false;
}

static void set_layout(tw_step *step, tw_subpass *whole, uint32_t attachment,
                       VkImageLayout layout) {
    TW_EACH (tw_plan_pass, pass, step->passes)
        TW_EACH (tw_plan_use, use, pass->uses)
            use->layout = use->attachment == attachment ? layout : use->layout;
    TW_EACH (tw_reference, input, whole->inputs)
        input->layout = input->attachment == attachment ? layout : input->layout;
    for (uint32_t i = 0; i < whole->color_count; i++)
        if (whole->colors[i].attachment == attachment)
            whole->colors[i].layout = layout;
    if (whole->depth.attachment == attachment)
        whole->depth.layout = layout;
}

static void fold(const tw_draft *draft, uint32_t s, tw_step *step) {
    tw_subpass whole = step->subpasses.items[0];
    whole.pass_count = 0;
    TW_EACH (const tw_subpass, subpass, step->subpasses)
        if (!join_subpass(&whole, subpass))
            return;
    if (whole.depth_resolve.attachment == TW_NONE || !suits_callbacks(step, &whole) ||
        overwrites_too_soon(draft, s, whole.depth.attachment) ||
        !stays_on_tile(draft, step, &whole, 1))
        return;

    set_layout(step, &whole, whole.depth.attachment,
               VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    // What a pass reads is then also written in its subpass, with a barrier between.
    TW_EACH (const tw_reference, input, whole.inputs)
        set_layout(step, &whole, input->attachment, VK_IMAGE_LAYOUT_GENERAL);
    step->subpasses.items[0] = whole;
    step->subpasses.count = 1;
}

// ---- Depth in every subpass ----

// In the subpasses before `end`; or, if one of those cannot have it, in none.
static bool attach_depth(const tw_draft *draft, tw_step *step, tw_reference depth, uint32_t end) {
    tw_subpass *subpasses =
        tw_copy(draft->arena, step->subpasses.items, step->subpasses.count * sizeof *subpasses);
    for (tw_subpass *subpass = subpasses; subpass < subpasses + end; subpass++) {
        for (uint32_t p = 0; p < subpass->pass_count; p++)
            if (subpass->depth.attachment == TW_NONE &&
                is_exacting(&step->passes.items[subpass->first_pass + p]))
                return false;
        VkImageLayout layout = tw_subpass_layout(subpass, depth.attachment);
        depth.layout = layout ? layout : depth.layout;
        subpass->depth = depth;
    }
    if (!stays_on_tile(draft, step, subpasses, step->subpasses.count))
        return false;
    step->subpasses.items = subpasses;
    step->subpasses.capacity = step->subpasses.count;
    return true;
}

// After the last pass to test depth, it matters only to a later render pass.
static void attach_depth_throughout(const tw_draft *draft, uint32_t s, tw_step *step, bool tracks) {
    tw_reference depth = {TW_NONE};
    uint32_t end = 0;
    for (uint32_t i = step->subpasses.count; i--;) {
        if (step->subpasses.items[i].depth.attachment == TW_NONE)
            continue;
        depth = step->subpasses.items[i].depth;
        end = end ? end : i + 1;
    }
    if (!end)
        return;
    const tw_attachment *attachment = &step->attachments.items[depth.attachment];
    if (!draft->plan.resources.items[attachment->part.resource].format->depth_bits ||
        (!tracks && attachment->load != TW_LOAD_CLEAR))
        return;
    if (attach_depth(draft, step, depth, end) && tracks &&
        tw_is_tested_after(&draft->plan, s, attachment->part))
        attach_depth(draft, step, depth, step->subpasses.count);
}

void tw_keep_early_depth(const tw_draft *draft, uint32_t s) {
    tw_step *step = &draft->plan.steps.items[s];
    if (!draft->work->platform->lrz || step->subpasses.count == 1)
        return;
    bool tracks = tw_may_be_adreno(draft->work->platform, true);
    if (tracks && !draft->is_joined)
        fold(draft, s, step);
    attach_depth_throughout(draft, s, step, tracks);
}
