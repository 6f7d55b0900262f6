// Finds where the two sides of an audit disagree. A loss that no warning told of is a disagreement,
// even if the plan foresaw it.
#include "graph/adreno.h"
#include "tools/audit/audit.h"

#include <string.h>

// The depth that a step copies into, or tests.
static tw_part depth_of(const tw_packed *pack, const tw_packed_step *step) {
    if (step->kind == TW_PACKED_STEP_COPY)
        return TW_PACKED_AT(pack, uses, TW_PACKED_AT(pack, passes, step->passes)->uses)[1].part;
    uint32_t attachment = 0;
    for (uint32_t i = 0; i < step->subpasses.count; i++)
        if (TW_PACKED_AT(pack, subpasses, step->subpasses)[i].depth.attachment != TW_PACKED_NONE)
            attachment = TW_PACKED_AT(pack, subpasses, step->subpasses)[i].depth.attachment;
    return TW_PACKED_AT(pack, attachments, step->attachments)[attachment].part;
}

// Whether a later render pass would have had early depth from this step. In this frame or the next,
// it must be the first to attach that depth, and load it.
static bool is_inherited(const tw_audit *audit, uint32_t s) {
    const tw_packed *pack = audit->pack;
    if (!tw_adreno_tracks_depth(tw_adreno_model(audit->mesa.gpu->name)))
        return false;
    tw_part to = depth_of(pack, audit->steps[s].packed);
    uint32_t count = audit->plan->steps.count;
    bool lasts = tw_audited_resource(audit, to)->role != TW_PACKED_ROLE_TEMPORARY;
    for (uint32_t i = s + 1; i < count + (lasts ? s + 1 : 0); i++) {
        tw_packed_range range = audit->steps[i % count].packed->attachments;
        for (uint32_t a = 0; a < range.count; a++) {
            const tw_packed_attachment *each = TW_PACKED_AT(pack, attachments, range) + a;
            if (each->part.resource == to.resource && each->part.mip == to.mip &&
                each->part.layer < to.layer + to.layer_count &&
                to.layer < each->part.layer + each->part.layer_count)
                return tw_is_loaded(each);
        }
    }
    return false;
}

static bool early_depth_differs(const tw_step_outcome *plan, const tw_step_outcome *driver) {
    if (plan->early_depth == TW_EARLY_DEPTH_OFF_AT_RUN_TIME)
        return driver->depth_matters;
    // A pack that foresaw nothing is wrong only about a loss that matters.
    if (plan->early_depth <= TW_EARLY_DEPTH_ON)
        return driver->depth_matters;
    bool other_pass = plan->early_depth == TW_EARLY_DEPTH_FROZEN && driver->depth_pass &&
                      strcmp(plan->depth_pass, driver->depth_pass) != 0;
    return plan->early_depth != driver->early_depth || other_pass ||
           (plan->depth_warned ? !driver->depth_matters : driver->depth_matters);
}

// The driver counts draws from the start of each command buffer, so it can't date such a loss.
static void undate_in_secondaries(const tw_packed *pack, tw_audited_step *step) {
    bool has_secondaries = false;
    for (uint32_t p = 0; p < step->packed->passes.count; p++)
        has_secondaries |= TW_PACKED_AT(pack, passes, step->packed->passes)[p].secondary;
    if (!has_secondaries)
        return;
    step->driver.depth_pass = NULL;
    if (step->driver.early_depth == TW_EARLY_DEPTH_FROZEN)
        step->driver.depth_matters =
            step->plan.early_depth == TW_EARLY_DEPTH_ON ||
            (step->plan.early_depth == TW_EARLY_DEPTH_FROZEN && step->plan.depth_warned);
}

static bool compression_differs(const tw_audited_step *step) {
    for (uint32_t a = 0; a < step->packed->attachments.count; a++) {
        const tw_attachment_outcome *plan = &step->plan.attachments[a];
        if (plan->compressed != step->driver.attachments[a].compressed ||
            (plan->needs_warning && !plan->warned))
            return true;
    }
    return false;
}

static bool bytes_differ(uint64_t planned, uint64_t counted, uint64_t wraps_at) {
    return (wraps_at ? planned % wraps_at : planned) != counted;
}

void tw_compare_outcomes(tw_audit *audit) {
    for (uint32_t s = 0; s < audit->plan->steps.count; s++) {
        tw_audited_step *step = &audit->steps[s];
        const tw_step_outcome *plan = &step->plan;
        tw_step_outcome *driver = &step->driver;
        if (step->left_out)
            continue;
        undate_in_secondaries(audit->pack, step);
        if (driver->early_depth == TW_EARLY_DEPTH_DROPPED ||
            (step->packed->kind == TW_PACKED_STEP_COPY && driver->early_depth))
            driver->depth_matters = is_inherited(audit, s);
        bool *differs = step->differs, any = false;
        differs[TW_TOPIC_TILE] = plan->on_tile != driver->on_tile;
        differs[TW_TOPIC_BINS] =
            plan->on_tile && driver->on_tile &&
            (plan->bins != driver->bins || plan->bin_extent[0] != driver->bin_extent[0] ||
             plan->bin_extent[1] != driver->bin_extent[1]);
        differs[TW_TOPIC_LOADED] =
            bytes_differ(plan->loaded - plan->stencil_loaded, driver->loaded, driver->wraps_at);
        differs[TW_TOPIC_STORED] =
            bytes_differ(plan->stored - plan->stencil_stored, driver->stored, driver->wraps_at);
        differs[TW_TOPIC_EARLY_DEPTH] =
            tw_foresees_depth(audit, step) && early_depth_differs(plan, driver);
        differs[TW_TOPIC_COMPRESSION] = compression_differs(step);
        for (tw_audit_topic topic = 0; topic < TW_TOPIC_COUNT; topic++)
            any |= differs[topic];
        audit->disagreements += any;
    }
}
