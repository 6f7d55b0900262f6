// What costs a phone more than the traffic model shows. docs/compiler.md cites the sources.
#include "compiler/model/messages.h"
#include "compiler/plan/draft.h"
#include "support/text.h"

static void check_storage_buffers(const tw_draft *draft, const tw_plan_pass *pass) {
    const tw_platform *platform = draft->work->platform;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        uint32_t count = 0;
        TW_EACH (const tw_binding, binding, pass->interface.bindings)
            count += binding->kind == TW_BINDING_STORAGE_BUFFER &&
                     binding->stages & tw_stages[stage].shader_bit;
        if (count > platform->max_storage_buffers)
            tw_report_hint(draft->work->diagnostics, pass->declared->at,
                           "join some buffers, or list the small ones under `uniforms`",
                           TW_MESSAGE_PASS_STORAGE_BUFFERS, pass->declared->name, count,
                           platform->name, platform->max_storage_buffers);
    }
}

static void check_compression(const tw_draft *draft, const tw_plan_resource *image) {
    const VkFlags attached =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    // Only what a render pass writes is ever compressed.
    if (!image->format || !image->traffic_bytes || !(image->usage & attached))
        return;
    bool storage = image->usage & VK_IMAGE_USAGE_STORAGE_BIT;
    if (storage || image->samples > 1)
        tw_report_hint(
            draft->work->diagnostics, draft->work->frame->resources.items[image->declared].at,
            storage ? "write it only as an attachment and `sample` it, or use two images"
                    : "keep its passes in one render pass, so that only the resolve is stored",
            TW_MESSAGE_COMPRESSION_LOST, image->name,
            storage ? "it is used as storage" : "its samples leave the tile",
            tw_format_bytes(draft->arena, image->traffic_bytes));
}

// 1 if nearer is less, -1 if it is greater, 0 if the comparison doesn't say.
static int direction_of(VkCompareOp compare) {
    if (compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL)
        return 1;
    return compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL ? -1 : 0;
}

static void warn_early_depth(const tw_draft *draft, const tw_pass *pass, const tw_plan_use *use,
                             const char *cause, bool wholly, const char *cure) {
    const uint32_t *extent = draft->plan.resources.items[use->part.resource].extent;
    const char *cost = tw_format(draft->arena,
                                 "until its next clear, hidden fragments of later draws %s "
                                 "(%.1f million for each screenful of overdraw)",
                                 wholly ? "escape the early test" : "may be shaded",
                                 (double)extent[0] * extent[1] / 1e6);
    tw_report_hint(draft->work->diagnostics, use->declared->at, cure, TW_MESSAGE_EARLY_DEPTH_LOST,
                   pass->name, cause, wholly ? "switches off" : "stops updates to",
                   use->declared->name, cost);
}

static void check_depth_write(const tw_draft *draft, const tw_pass *pass, const tw_plan_use *use,
                              const tw_state *state, tw_blend blend, int *direction) {
    VkCompareOp compare = state->depth_compare;
    // The application's own pipelines may compare either way.
    bool known = state->depth_compare_stated || pass->action != TW_ACTION_CALLBACK;
    int heading = known ? direction_of(compare) : 0;
    if (compare == VK_COMPARE_OP_ALWAYS || compare == VK_COMPARE_OP_NOT_EQUAL)
        warn_early_depth(draft, pass, use, "writes depth under an always or not_equal test", true,
                         "compare with less or greater, use `depth_test`, or draw it last");
    else if (heading && *direction == -heading)
        warn_early_depth(draft, pass, use, "flips the direction of the depth test", true,
                         "keep one direction from one clear to the next");
    else if (blend != TW_BLEND_NONE)
        warn_early_depth(draft, pass, use, "writes depth while it blends", false,
                         "use `depth_test`, or draw it after everything opaque");
    else if (state->stencil_test && state->stencil.compareOp != VK_COMPARE_OP_ALWAYS)
        warn_early_depth(draft, pass, use, "writes depth under a stencil test that can fail", false,
                         "use `depth_test`, or draw it after everything opaque");
    *direction = heading ? heading : *direction;
}

static void check_early_depth(const tw_draft *draft, const tw_pass *pass, const tw_plan_use *use,
                              int *direction) {
    // The copy that the compiler makes for a sampler is never tested against.
    if (use->kind == TW_USE_COPY_TO && use->declared->resource != pass->uses.items[0].resource)
        warn_early_depth(draft, pass, use, "copies into depth", true,
                         "test against the source itself, or draw the depth again");
    if (use->clears)
        warn_early_depth(draft, pass, use, "clears depth inside a render pass", true,
                         "give it a depth image of its own, or `merge: false` and no `area`");
    if (tw_is_attachment(use->kind) && use->declared->clear)
        *direction = 0;
    if (use->kind != TW_USE_DEPTH)
        return;
    if (pass->action != TW_ACTION_DRAW)
        check_depth_write(draft, pass, use, &pass->state, pass->blend, direction);
    TW_EACH (const tw_sweep, sweep, pass->draw.sweeps)
        if (sweep->depth_write)
            check_depth_write(draft, pass, use, &sweep->state, sweep->blend, direction);
}

void tw_warn_about_mobile(const tw_draft *draft) {
    const tw_plan *plan = &draft->plan;
    const tw_platform *platform = draft->work->platform;
    int *directions = TW_NEW(draft->arena, int, draft->work->cells.count);
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        const tw_step *step = &plan->steps.items[s];
        for (uint32_t p = 0; p < step->passes.count; p++) {
            const tw_plan_pass *pass = &step->passes.items[p];
            check_storage_buffers(draft, pass);
            for (uint32_t i = 0; platform->lrz && i < pass->uses.count; i++) {
                const tw_plan_use *use = &pass->uses.items[i];
                uint32_t cell = tw_node_at(draft, s, p)->accesses.items[i].cells.items[0];
                if (tw_is_depth(plan->resources.items[use->part.resource].format))
                    check_early_depth(draft, pass->declared, use, &directions[cell]);
            }
        }
    }
    // The naive schedule stores every multisampled image, which says nothing about the frame.
    if (platform->afbc && !draft->naive)
        TW_EACH (const tw_plan_resource, resource, plan->resources)
            check_compression(draft, resource);
}
