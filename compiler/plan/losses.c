// tests/tools/audit/cures_test.c tries each cure on the driver.
#include "compiler/plan/losses.h"

#include "compiler/model/messages.h"
#include "compiler/plan/compression.h"
#include "compiler/plan/early_depth.h"
#include "support/text.h"

static bool attaches(const tw_step *step, tw_part part) {
    TW_EACH (const tw_attachment, attachment, step->attachments)
        if (tw_parts_overlap(attachment->part, part))
            return true;
    return false;
}

// A step's end reason speaks of whichever pass comes next, so one that needs what both steps attach
// tells more.
static const char *what_parts(const tw_draft *draft, const tw_step *first, const tw_step *last) {
    for (const tw_step *between = first + 1; between < last; between++)
        TW_EACH (const tw_plan_pass, pass, between->passes)
            TW_EACH (const tw_plan_use, use, pass->uses)
                if (use->declared && attaches(first, use->part) && attaches(last, use->part))
                    return tw_format(draft->arena, "'%s' %s '%s' between the two",
                                     pass->declared->name, tw_use_verb(use->kind),
                                     use->declared->name);
    return first->end_reason;
}

static const char *cure_for_load(const tw_draft *draft, uint32_t s, tw_part part) {
    const tw_step *loader = &draft->plan.steps.items[s];
    while (s--) {
        const tw_step *step = &draft->plan.steps.items[s];
        if (attaches(step, part))
            return tw_format(draft->arena,
                             "keep it in the render pass of '%s', which ends because %s",
                             step->passes.items[0].declared->name, what_parts(draft, step, loader));
    }
    return "draw the depth in this render pass, starting from a `clear`";
}

static const char *cure_for_shader_depth(tw_arena *arena, VkCompareOp compare) {
    const char *reorder = "draw it after a pass that writes depth as usual";
    bool less = compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL;
    if (!less && compare != VK_COMPARE_OP_GREATER && compare != VK_COMPARE_OP_GREATER_OR_EQUAL)
        return reorder;
    return tw_format(arena, "%s; or, if it only moves fragments away, declare `layout(%s)`",
                     reorder, less ? "depth_greater" : "depth_less");
}

static const char *cure_for_depth(const tw_draft *draft, uint32_t s, const tw_depth_loss *loss) {
    static const char *const cures[TW_DEPTH_CAUSE_COUNT] = {
        [TW_DEPTH_RESOLVED] =
            "give its render pass's passes the same attachments, or do not read the depth after it",
        [TW_DEPTH_CLEARED_INSIDE] = "give it a depth image of its own",
        [TW_DEPTH_COPIED] = "test against the source itself, or draw the depth again",
        [TW_DEPTH_UNDIRECTED] = "compare with less or greater, or use `depth_test`",
        [TW_DEPTH_FLIPPED] = "keep one direction from one clear to the next, or use `depth_test`",
        [TW_DEPTH_FLIPPED_LATER] = "keep one direction from one clear to the next",
        [TW_DEPTH_SHADER_MEMORY] = "declare `layout(early_fragment_tests) in;`",
        [TW_DEPTH_FLIPPED_IN_SECONDARY] = "keep one direction from one clear to the next",
        [TW_DEPTH_SECONDARY] =
            "leave out `secondary` for those GPUs, and give threads whole steps to record",
        [TW_DEPTH_SHADER_IN_SECONDARY] = "leave out `secondary` in the passes that draw beside it",
        [TW_DEPTH_STENCIL] = "use stencil in a `depth_test` pass, after the last that writes depth",
        [TW_DEPTH_BLENDED] = "use `depth_test`, or `depth_write: false` in the sweep",
        [TW_DEPTH_SOME_COLORS] = "write all of every colour attachment, in every variant",
        [TW_DEPTH_NO_COLORS] = "draw it before them, or write its colour attachments",
    };
    if (loss->cause == TW_DEPTH_LOADED)
        return cure_for_load(draft, s, loss->use->part);
    if (loss->cause == TW_DEPTH_DETACHED || loss->cause == TW_DEPTH_DROPPED)
        return tw_format(
            draft->arena, "list '%s' under its `%s`, though its pipelines leave the test off",
            loss->use->declared->name,
            loss->pass == draft->plan.steps.items[s].passes.items && loss->use->kind == TW_USE_DEPTH
                ? "depth"
                : "depth_test");
    if (loss->cause == TW_DEPTH_SHADER_DEPTH)
        return cure_for_shader_depth(draft->arena, loss->compare);
    if (loss->cause == TW_DEPTH_STENCIL && loss->use->kind == TW_USE_DEPTH_TEST)
        return tw_format(draft->arena, "draw it after '%s', the last pass to write depth",
                         loss->last_writer->declared->name);
    return cures[loss->cause];
}

static const char *gpus_of_depth_cause(tw_depth_cause cause) {
    if (cause == TW_DEPTH_LOADED || cause == TW_DEPTH_SECONDARY)
        return "before the Adreno 650";
    bool newer = cause == TW_DEPTH_RESOLVED || cause == TW_DEPTH_COPIED ||
                 cause == TW_DEPTH_DROPPED || cause == TW_DEPTH_SHADER_DEPTH ||
                 cause == TW_DEPTH_SHADER_MEMORY || cause == TW_DEPTH_SHADER_IN_SECONDARY ||
                 cause == TW_DEPTH_FLIPPED_IN_SECONDARY;
    return newer ? "from the Adreno 650 on" : "on Adreno";
}

static void warn_of_depth(const tw_draft *draft, uint32_t s, const tw_depth_loss *loss) {
    const tw_use *use = loss->use->declared;
    const uint32_t *extent = draft->plan.resources.items[loss->use->part.resource].extent;
    bool stops = tw_only_stops_updates(loss->cause);
    const char *cost = tw_format(
        draft->arena, "%s, hidden fragments %s (%.1f million for each screenful of overdraw)",
        gpus_of_depth_cause(loss->cause),
        stops ? "of later draws may be shaded" : "escape the early test until the next clear",
        (double)(extent[0] >> loss->use->part.mip) * (extent[1] >> loss->use->part.mip) / 1e6);
    bool has_use = loss->cause != TW_DEPTH_DETACHED && loss->cause != TW_DEPTH_DROPPED &&
                   loss->cause != TW_DEPTH_SECONDARY;
    tw_report_hint(draft->work->diagnostics, has_use ? use->at : loss->pass->declared->at,
                   cure_for_depth(draft, s, loss), TW_MESSAGE_EARLY_DEPTH_LOST,
                   loss->pass->declared->name, tw_depth_cause_text(loss->cause),
                   stops ? "stops updates to" : "switches off", use->name, cost);
}

void tw_warn_of_early_depth(const tw_draft *draft) {
    const tw_platform *platform = draft->work->platform;
    tw_depth_losses *losses = tw_foresee_early_depth(draft->arena, platform, &draft->plan);
    for (uint32_t s = 0; s < draft->plan.steps.count; s++)
        for (int tracks = 0; tracks < 2; tracks++)
            if (losses[s][tracks].warned)
                warn_of_depth(draft, s, &losses[s][tracks]);
}

static const struct {
    const char *gpus, *cure;
} ubwc_advice[TW_UBWC_OBSTACLE_COUNT] = {
    [TW_UBWC_ONE_BYTE] = {"from the Adreno 640 on",
                          "if it can share an image with other data, that one is "
                          "compressed"},
    [TW_UBWC_FORMAT] = {"on Adreno", "state what it must hold, in place of a `format`"},
    [TW_UBWC_PIXEL_SIZE] = {"on Adreno", "give it fewer bits or samples"},
    [TW_UBWC_SNORM] = {"before the Adreno 740", "store it as unorm or float"},
    [TW_UBWC_STORAGE] = {"before the Adreno 730",
                         "write it only as an attachment and `sample` it, or use two images"},
    [TW_UBWC_STENCIL_READ] =
        {"before the Adreno 640",
         "give it no stencil, or 32 bits of depth if the profile has D32_SFLOAT_S8_UINT"},
    [TW_UBWC_DEPTH_SAMPLES] =
        {"before the Adreno 640",
         "give it 16 or 32 bits of depth; with stencil, the profile must have D32_SFLOAT_S8_UINT"},
};

static void warn_of_image(const tw_draft *draft, const tw_plan_resource *image, const char *kind,
                          const char *cause, const char *cure) {
    tw_report_hint(draft->work->diagnostics,
                   draft->work->frame->resources.items[image->declared].at, cure,
                   TW_MESSAGE_COMPRESSION_LOST, image->name, kind, cause,
                   tw_format_bytes(draft->arena, image->traffic_bytes));
}

// Only what a render pass writes is ever compressed. The naive schedule stores every multisampled
// image, which says nothing about the frame.
static bool may_have_afbc(const tw_draft *draft, const tw_plan_resource *image) {
    const VkFlags attached =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return draft->work->platform->afbc && !draft->naive && image->format && image->traffic_bytes &&
           image->usage & attached;
}

static void check_image(const tw_draft *draft, const tw_plan_resource *image,
                        tw_ubwc_obstacle obstacle) {
    const char *afbc = "AFBC on Mali";
    const char *ubwc =
        obstacle ? tw_format(draft->arena, "UBWC %s", ubwc_advice[obstacle].gpus) : "";
    if (may_have_afbc(draft, image) && image->usage & VK_IMAGE_USAGE_STORAGE_BIT) {
        bool both = obstacle == TW_UBWC_STORAGE;
        warn_of_image(draft, image, both ? tw_format(draft->arena, "%s, %s", afbc, ubwc) : afbc,
                      tw_ubwc_obstacle_text(TW_UBWC_STORAGE), ubwc_advice[TW_UBWC_STORAGE].cure);
        if (both)
            return;
    } else if (may_have_afbc(draft, image) && image->samples > 1) {
        warn_of_image(draft, image, afbc, "its samples leave the tile",
                      "keep its passes in one render pass, so that only the resolve is stored");
    }
    // No wider format is sure to move fewer bytes, so this one is only noted.
    if (obstacle == TW_UBWC_ONE_BYTE)
        tw_report_hint(draft->work->diagnostics,
                       draft->work->frame->resources.items[image->declared].at,
                       ubwc_advice[obstacle].cure, TW_MESSAGE_NEVER_COMPRESSED, image->name, ubwc);
    else if (obstacle)
        warn_of_image(draft, image, ubwc, tw_ubwc_obstacle_text(obstacle),
                      ubwc_advice[obstacle].cure);
}

void tw_warn_of_compression(const tw_draft *draft) {
    const tw_plan *plan = &draft->plan;
    const tw_ubwc_obstacle *obstacles = tw_foresee_ubwc(draft->arena, draft->work->platform, plan);
    for (uint32_t r = 0; r < plan->resources.count; r++)
        check_image(draft, &plan->resources.items[r], obstacles[r]);
}
