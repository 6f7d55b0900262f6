// Follows Turnip's decisions draw by draw. Source: Mesa, src/freedreno/vulkan/tu_lrz.cc. The draws
// of one sweep may come in any order, so the worst is taken.
#include "compiler/plan/early_depth.h"

#include "compiler/model/work.h"
#include "graph/adreno.h"

// The direction in which earlier render passes have written a part since it was cleared.
typedef struct heading {
    tw_part part;
    int direction;
} heading;

typedef struct forecast {
    tw_arena *arena;
    const tw_plan *plan;
    bool tracks;
    TW_LIST(heading) headings;
} forecast;

// A render pass so far.
typedef struct progress {
    int direction, inherited;
    const tw_plan_pass *cleared_by_load; // whose clear of its area the load op makes; or NULL
    bool tested_colors;            // some draw has tested depth without masking all its colours
    const tw_plan_pass *secondary; // the first whose subpass runs secondary command buffers
    bool in_secondary;             // where the driver knows nothing of the draws before
    int first_direction;           // of the whole render pass
    tw_depth_loss off, detached, flipped_later, stopped;
} progress;

// The draws of one sweep, with the state that the runtime gives them.
typedef struct sweep_draws {
    const tw_plan_pass *pass;
    const tw_plan_use *use;
    const tw_state *state;
    bool writes, blends, has_stencil, has_colors;
    uint32_t effects; // tw_fragment_effect bits
} sweep_draws;

// 1 if nearer is less, -1 if it is greater, 0 if the comparison doesn't say.
static int direction_of(VkCompareOp compare) {
    if (compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL)
        return 1;
    return compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL ? -1 : 0;
}

static const tw_format_info *format_of(const tw_plan *plan, tw_part part) {
    return plan->resources.items[part.resource].format;
}

static bool has_depth(const tw_plan *plan, tw_part part) {
    return format_of(plan, part) && format_of(plan, part)->depth_bits;
}

static const tw_plan_use *tested_depth(const tw_plan *plan, const tw_plan_pass *pass) {
    TW_EACH (const tw_plan_use, use, pass->uses)
        if (tw_is_attachment(use->kind) && has_depth(plan, use->part))
            return use;
    return NULL;
}

static tw_depth_cause why_off(const forecast *f, const progress *so_far, const sweep_draws *draws) {
    VkCompareOp compare = draws->state->depth_compare;
    int direction = direction_of(compare);
    if (draws->writes && (compare == VK_COMPARE_OP_ALWAYS || compare == VK_COMPARE_OP_NOT_EQUAL))
        return TW_DEPTH_UNDIRECTED;
    if (draws->writes && direction && so_far->direction == -direction)
        return TW_DEPTH_FLIPPED;
    // Once the direction is known, such a shader only skips the early test itself.
    if (!f->tracks || so_far->direction)
        return TW_DEPTH_KEPT;
    bool may_come_nearer = (draws->effects & TW_RAISES_DEPTH && direction != 1) ||
                           (draws->effects & TW_LOWERS_DEPTH && direction != -1);
    if (!may_come_nearer && !(draws->effects & TW_WRITES_MEMORY))
        return TW_DEPTH_KEPT;
    if (so_far->in_secondary && so_far->first_direction)
        return TW_DEPTH_SHADER_IN_SECONDARY;
    return draws->effects & TW_WRITES_MEMORY ? TW_DEPTH_SHADER_MEMORY : TW_DEPTH_SHADER_DEPTH;
}

static bool stencil_interferes(const VkStencilOpState *stencil) {
    return stencil->compareOp != VK_COMPARE_OP_ALWAYS ||
           (stencil->writeMask &&
            (stencil->passOp != VK_STENCIL_OP_KEEP || stencil->depthFailOp != VK_STENCIL_OP_KEEP));
}

static tw_depth_cause why_stopped(const progress *so_far, const sweep_draws *draws) {
    if (draws->has_stencil && draws->state->stencil_test &&
        stencil_interferes(&draws->state->stencil))
        return TW_DEPTH_STENCIL;
    if (!draws->writes || !draws->has_colors)
        return TW_DEPTH_KEPT;
    if (draws->effects & TW_WRITES_SOME_COLORS)
        return TW_DEPTH_SOME_COLORS;
    if (draws->effects & TW_WRITES_ALL_COLORS && draws->blends)
        return TW_DEPTH_BLENDED;
    return draws->effects & TW_WRITES_NO_COLORS && so_far->tested_colors ? TW_DEPTH_NO_COLORS
                                                                         : TW_DEPTH_KEPT;
}

// The first cause stands.
static void note(tw_depth_loss *loss, tw_depth_cause cause, const sweep_draws *draws) {
    if (!loss->cause)
        *loss = (tw_depth_loss){cause, draws->pass, draws->use, draws->state->depth_compare};
}

static void follow_sweep(const forecast *f, progress *so_far, const sweep_draws *draws) {
    note(&so_far->off, why_off(f, so_far, draws), draws);
    so_far->tested_colors |=
        !draws->has_colors || draws->effects & (TW_WRITES_SOME_COLORS | TW_WRITES_ALL_COLORS);
    note(&so_far->stopped, why_stopped(so_far, draws), draws);
    int direction = direction_of(draws->state->depth_compare);
    if (!draws->writes)
        return;
    so_far->stopped.last_writer = draws->pass;
    if (direction && so_far->inherited == -direction)
        note(&so_far->flipped_later, TW_DEPTH_FLIPPED_LATER, draws);
    if (direction && so_far->first_direction == -direction)
        note(&so_far->flipped_later, TW_DEPTH_FLIPPED_IN_SECONDARY, draws);
    so_far->direction = direction ? direction : so_far->direction;
    so_far->first_direction = so_far->first_direction ? so_far->first_direction : direction;
}

// Integers are never blended.
static bool blends(const tw_plan_pass *pass, const tw_state *state) {
    for (uint32_t i = 0; i < pass->interface.outputs.count; i++) {
        tw_encoding encoding = pass->interface.outputs.items[i].format->encoding;
        if (state->colors[i].blends && encoding != TW_UINT && encoding != TW_SINT)
            return true;
    }
    return false;
}

// The driver counts a mask that leaves out one of a format's channels as a missing attachment.
static uint32_t after_masks(const tw_plan_pass *pass, const tw_state *state, uint32_t effects) {
    const uint32_t colors = TW_WRITES_SOME_COLORS | TW_WRITES_ALL_COLORS;
    bool some_masked = false, all_masked = true;
    for (uint32_t i = 0; i < pass->interface.outputs.count; i++) {
        uint32_t channels = (1u << pass->interface.outputs.items[i].format->channels) - 1;
        some_masked |= (state->colors[i].masked & channels) != 0;
        all_masked &= state->colors[i].masked == TW_ALL_CHANNELS;
    }
    if (!some_masked || !(effects & colors))
        return effects;
    return (effects & ~colors) | (all_masked ? TW_WRITES_NO_COLORS : TW_WRITES_SOME_COLORS);
}

// Shaders that the compiler doesn't see are taken to write their colours, and do no more.
static uint32_t effects_of(const tw_plan_pass *pass, uint32_t sweep) {
    if (pass->facts && pass->facts->effects && pass->facts->effects[sweep])
        return pass->facts->effects[sweep];
    return pass->interface.outputs.count ? TW_WRITES_ALL_COLORS : TW_WRITES_NO_COLORS;
}

static void follow_pass(const forecast *f, progress *so_far, const tw_subpass *subpass,
                        const tw_plan_pass *pass) {
    const tw_pass *declared = pass->declared;
    const tw_plan_use *use = tested_depth(f->plan, pass);
    if (!use)
        return;
    if (so_far->detached.cause && !so_far->off.cause)
        so_far->off = (tw_depth_loss){TW_DEPTH_DETACHED, so_far->detached.pass, use};
    if (!f->tracks && so_far->secondary && !so_far->off.cause)
        so_far->off = (tw_depth_loss){TW_DEPTH_SECONDARY, so_far->secondary, use};
    const tw_sweep only = {.state = declared->state, .depth_write = true};
    for (uint32_t i = 0; !i || i < declared->draw.sweeps.count; i++) {
        const tw_sweep *sweep =
            declared->draw.sweeps.count ? &declared->draw.sweeps.items[i] : &only;
        sweep_draws draws = {pass,
                             use,
                             &sweep->state,
                             .writes = use->kind == TW_USE_DEPTH && sweep->depth_write,
                             .blends = blends(pass, &sweep->state),
                             .has_stencil = format_of(f->plan, use->part)->stencil,
                             .has_colors = subpass->color_count,
                             .effects = after_masks(pass, &sweep->state, effects_of(pass, i))};
        if (use->clears && use->cleared_aspect != VK_IMAGE_ASPECT_STENCIL_BIT &&
            pass != so_far->cleared_by_load)
            note(&so_far->off, TW_DEPTH_CLEARED_INSIDE, &draws);
        follow_sweep(f, so_far, &draws);
    }
}

// In a subpass with a `secondary` pass, the passes before and after that one are in secondary
// command buffers too.
static void follow_subpass(const forecast *f, progress *so_far, const tw_subpass *subpass,
                           const tw_plan_pass *passes) {
    const tw_plan_pass *secondary = NULL;
    for (uint32_t p = subpass->pass_count; p--;)
        secondary = passes[p].declared->secondary ? &passes[p] : secondary;
    so_far->secondary = so_far->secondary ? so_far->secondary : secondary;
    so_far->in_secondary = secondary;
    const bool tested_colors = so_far->tested_colors;
    for (uint32_t p = 0; p < subpass->pass_count; p++) {
        if (secondary && (!p || passes[p].declared->secondary || passes[p - 1].declared->secondary))
            so_far->direction = so_far->tested_colors = 0;
        follow_pass(f, so_far, subpass, &passes[p]);
    }
    if (!secondary)
        return;
    so_far->direction = so_far->first_direction;
    so_far->tested_colors = tested_colors;
}

// The driver takes a resolve's target for a second depth image, which another subpass might test.
static tw_depth_loss loss_to_resolve(const tw_plan *plan, const tw_step *step) {
    TW_EACH (const tw_plan_pass, pass, step->passes)
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (use->kind == TW_USE_RESOLVE && has_depth(plan, use->part) &&
                step->subpasses.count > 1)
                return (tw_depth_loss){TW_DEPTH_RESOLVED, pass, tested_depth(plan, pass)};
    return (tw_depth_loss){0};
}

static int *heading_of(forecast *f, tw_part part) {
    TW_EACH (heading, each, f->headings)
        if (tw_same_part(each->part, part))
            return &each->direction;
    heading *added = TW_PUSH(f->arena, &f->headings);
    added->part = part;
    return &added->direction;
}

bool tw_is_tested_after(const tw_plan *plan, uint32_t s, tw_part part) {
    bool lasts = plan->resources.items[part.resource].role != TW_ROLE_TEMPORARY;
    for (uint32_t i = s + 1; i < plan->steps.count + (lasts ? s + 1 : 0); i++)
        TW_EACH (const tw_attachment, each, plan->steps.items[i % plan->steps.count].attachments)
            if (tw_parts_overlap(each->part, part))
                return each->load == TW_LOAD_LOAD;
    return false;
}

// The one that the driver reports, or else the one that does most harm.
static tw_depth_loss worst_of(progress so_far) {
    if (so_far.off.cause)
        return so_far.off;
    so_far.stopped.harmless = !so_far.stopped.last_writer;
    const tw_depth_loss losses[] = {so_far.stopped, so_far.detached, so_far.flipped_later};
    for (size_t i = 0; i < TW_COUNT(losses); i++)
        if (losses[i].cause && !losses[i].harmless)
            return losses[i];
    return so_far.detached.cause ? so_far.detached : so_far.stopped;
}

static tw_depth_loss follow_render_pass(forecast *f, uint32_t s) {
    const tw_step *step = &f->plan->steps.items[s];
    const tw_plan_pass *first = step->passes.items, *end = first + step->passes.count;
    while (first < end && !tested_depth(f->plan, first))
        first++;
    if (first == end)
        return (tw_depth_loss){0};
    const tw_plan_use *use = tested_depth(f->plan, first);
    const tw_attachment *depth = &step->attachments.items[use->attachment];
    bool loads = depth->load != TW_LOAD_CLEAR && depth->cleared_aspect != VK_IMAGE_ASPECT_DEPTH_BIT;
    int *lasting = heading_of(f, use->part);
    progress so_far = {.inherited = loads ? *lasting : 0};
    if (step->attachments.items[use->attachment].within_area)
        so_far.cleared_by_load = first;
    if (f->tracks)
        so_far.off = loss_to_resolve(f->plan, step);
    else if (loads)
        so_far.off = (tw_depth_loss){TW_DEPTH_LOADED, first, use};
    TW_EACH (const tw_subpass, subpass, step->subpasses) {
        const tw_plan_pass *passes = &step->passes.items[subpass->first_pass];
        if (subpass->depth.attachment == TW_NONE && !so_far.detached.cause)
            so_far.detached = (tw_depth_loss){TW_DEPTH_DROPPED, passes, use};
        follow_subpass(f, &so_far, subpass, passes);
    }
    *lasting = so_far.direction ? so_far.direction : so_far.inherited;
    so_far.detached.harmless = !f->tracks || !tw_is_tested_after(f->plan, s, use->part);
    return worst_of(so_far);
}

static tw_depth_loss follow_copy(forecast *f, uint32_t s) {
    const tw_plan_pass *pass = f->plan->steps.items[s].passes.items;
    const tw_plan_use *to = &pass->uses.items[1];
    if (!f->tracks || !has_depth(f->plan, to->part))
        return (tw_depth_loss){0};
    *heading_of(f, to->part) = 0;
    return (tw_depth_loss){TW_DEPTH_COPIED, pass, to,
                           .harmless = !tw_is_tested_after(f->plan, s, to->part)};
}

tw_depth_losses *tw_foresee_early_depth(tw_arena *arena, const tw_platform *platform,
                                        const tw_plan *plan) {
    tw_depth_losses *losses = TW_NEW(arena, tw_depth_losses, plan->steps.count);
    for (int tracks = 0; tracks < 2 && platform->lrz; tracks++) {
        forecast f = {arena, plan, tracks};
        bool covered = tw_may_be_adreno(platform, tracks);
        for (uint32_t s = 0; s < plan->steps.count; s++) {
            const tw_step *step = &plan->steps.items[s];
            tw_depth_loss *loss = &losses[s][tracks];
            *loss = step->kind == TW_PASS_COPY ? follow_copy(&f, s) : follow_render_pass(&f, s);
            loss->warned = covered && loss->cause && !loss->harmless && !step->lacks_mips;
        }
    }
    // One warning serves for both kinds of GPU.
    for (tw_depth_losses *pair = losses; pair < losses + plan->steps.count; pair++)
        if ((*pair)[0].cause == (*pair)[1].cause && (*pair)[0].pass == (*pair)[1].pass &&
            (*pair)[0].harmless == (*pair)[1].harmless)
            (*pair)[0].warned = (*pair)[1].warned = (*pair)[0].warned || (*pair)[1].warned;
    return losses;
}

const char *tw_depth_cause_text(tw_depth_cause cause) {
    static const char *const texts[TW_DEPTH_CAUSE_COUNT] = {
        [TW_DEPTH_KEPT] = "",
        [TW_DEPTH_LOADED] = "tests depth that its render pass loads",
        [TW_DEPTH_RESOLVED] = "resolves depth in a render pass of several subpasses",
        [TW_DEPTH_DETACHED] = "has no depth, and comes before a pass with depth in its render pass",
        [TW_DEPTH_DROPPED] = "has no depth, and follows a pass with depth in its render pass",
        [TW_DEPTH_CLEARED_INSIDE] = "clears depth inside a render pass",
        [TW_DEPTH_COPIED] = "copies into depth",
        [TW_DEPTH_UNDIRECTED] = "writes depth under an always or not_equal test",
        [TW_DEPTH_FLIPPED] = "flips the direction of the depth test",
        [TW_DEPTH_SHADER_DEPTH] = "sets gl_FragDepth before its render pass has written any depth",
        [TW_DEPTH_SHADER_MEMORY] =
            "writes storage from a fragment shader before its render pass has written any depth",
        [TW_DEPTH_FLIPPED_LATER] = "flips the direction of an earlier render pass's depth test",
        [TW_DEPTH_SECONDARY] = "records into secondary command buffers",
        [TW_DEPTH_SHADER_IN_SECONDARY] =
            "sets gl_FragDepth or writes storage at the start of a secondary command buffer",
        [TW_DEPTH_FLIPPED_IN_SECONDARY] =
            "flips the direction of an earlier command buffer's depth test",
        [TW_DEPTH_STENCIL] = "tests or writes stencil",
        [TW_DEPTH_BLENDED] = "writes depth while it blends",
        [TW_DEPTH_SOME_COLORS] = "writes depth and only some of its colour attachments or channels",
        [TW_DEPTH_NO_COLORS] = "writes depth and no colour, after draws that write colour",
    };
    return texts[cause];
}
