// The plan's side of an audit. Nothing here comes from the driver.
#include "graph/adreno.h"
#include "pack/write/bins.h"
#include "tools/audit/audit.h"

#include <jansson.h>
#include <string.h>

typedef struct expecting {
    tw_audit *audit;
    uint32_t model;         // of the audited GPU
    bool planned_for_it;    // and not for another, or for any
    const json_t *forecast; // the notes on the plan, or NULL
} expecting;

static uint32_t at_mip(uint32_t length, uint32_t mip) {
    return mip < 32 && length >> mip ? length >> mip : 1;
}

// Attachments that only a left-out pass uses have no recorded extent.
static void find_extent(const tw_audit *audit, const tw_audited_step *step, uint32_t extent[2]) {
    for (uint32_t a = 0; a < step->packed->attachments.count; a++) {
        uint32_t mip =
            TW_PACKED_AT(audit->pack, attachments, step->packed->attachments)[a].part.mip;
        extent[0] = at_mip(step->image_extents[a].width, mip);
        extent[1] = at_mip(step->image_extents[a].height, mip);
        if (step->image_extents[a].width)
            return;
    }
}

static const tw_packed_format *format_of(const tw_audit *audit, tw_part part) {
    return TW_PACKED_AT(audit->pack, formats, tw_audited_resource(audit, part)->formats);
}

static bool is_text(const json_t *value, const char *text) {
    return json_is_string(value) && !strcmp(json_string_value(value), text);
}

static tw_attachment_outcome
expect_compression(const expecting *e, const tw_packed_attachment *attachment, uint32_t width) {
    const tw_audit *audit = e->audit;
    const tw_packed_resource *image = tw_audited_resource(audit, attachment->part);
    const tw_packed_format *format = format_of(audit, attachment->part);
    tw_attached_image attached = {tw_format_find((VkFormat)format->format), image->usage,
                                  image->samples, width, attachment->part.mip};
    tw_ubwc_obstacle obstacle =
        attached.format ? tw_find_ubwc_obstacle(e->model, attached) : TW_UBWC_FORMAT;
    bool moves = tw_is_loaded(attachment) || attachment->store == TW_PACKED_STORE;
    tw_attachment_outcome outcome = {tw_packed_text(audit->pack, format->name), !obstacle,
                                     obstacle ? tw_ubwc_obstacle_text(obstacle) : NULL,
                                     moves && obstacle > TW_UBWC_NARROW && !tw_is_joined(audit)};
    const json_t *warned = json_object_get(e->forecast, "uncompressed");
    for (size_t i = 0; obstacle && i < json_array_size(warned); i++)
        outcome.warned |=
            is_text(json_array_get(warned, i), tw_audited_name(audit, attachment->part));
    return outcome;
}

static uint64_t share_of(uint64_t bytes, uint64_t part, uint64_t whole) {
    return part ? (uint64_t)((double)bytes * (double)part / (double)whole + 0.5) : 0;
}

// Dynamic rendering has STORE_OP_NONE, even where the pack's platform lacks it.
static bool is_needlessly_stored(const tw_packed *pack, const tw_packed_step *step, uint32_t a) {
    const tw_packed_attachment *attachment = TW_PACKED_AT(pack, attachments, step->attachments) + a;
    bool is_read_only = attachment->first_layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        tw_packed_reference depth = TW_PACKED_AT(pack, subpasses, step->subpasses)[s].depth;
        is_read_only &= depth.attachment != a || depth.layout == attachment->first_layout;
    }
    return is_read_only && tw_is_loaded(attachment) && attachment->store == TW_PACKED_STORE;
}

static void expect_attachments(const expecting *e, tw_audited_step *audited,
                               const uint32_t extent[2]) {
    const tw_audit *audit = e->audit;
    const tw_packed_step *step = audited->packed;
    tw_step_outcome *plan = &audited->plan;
    uint64_t spared = 0, spared_stencil = 0;
    plan->attachments = TW_NEW(audit->arena, tw_attachment_outcome, step->attachments.count);
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_packed_attachment *attachment =
            TW_PACKED_AT(audit->pack, attachments, step->attachments) + a;
        tw_part part = attachment->part;
        const tw_packed_format *format = format_of(audit, part);
        uint64_t samples = (uint64_t)extent[0] * extent[1] * part.layer_count *
                           tw_audited_resource(audit, part)->samples;
        uint64_t stencil = format->format == VK_FORMAT_D32_SFLOAT_S8_UINT ? samples : 0;
        if (tw_is_loaded(attachment)) {
            plan->loaded += samples * format->bytes;
            plan->stencil_loaded += stencil;
        }
        if (attachment->store == TW_PACKED_STORE) {
            plan->stored += samples * format->bytes;
            plan->stencil_stored += stencil;
        }
        if (audited->is_rendering && is_needlessly_stored(audit->pack, step, a)) {
            spared = samples * format->bytes;
            spared_stencil = stencil;
        }
        if (format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT)
            plan->early_depth =
                tw_foresees_depth(audit, audited) ? TW_EARLY_DEPTH_ON : TW_EARLY_DEPTH_UNKNOWN;
        plan->attachments[a] = expect_compression(e, attachment, audited->image_extents[a].width);
    }
    // A pack that records `explain`'s own figures, for the render area, is held to them.
    uint64_t loaded = tw_packed_number(step->loaded_bytes);
    uint64_t stored = tw_packed_number(step->stored_bytes) + tw_packed_number(step->resolved_bytes);
    const uint64_t whole = plan->stored;
    if (loaded || stored) {
        plan->stencil_loaded = share_of(loaded, plan->stencil_loaded, plan->loaded);
        plan->loaded = loaded;
        plan->stored = stored;
    }
    plan->stencil_stored = share_of(plan->stored, plan->stencil_stored - spared_stencil, whole);
    plan->spared = share_of(plan->stored, spared, whole);
    plan->stored -= plan->spared;
}

static bool tessellates(const tw_packed *pack, const tw_packed_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_range listed = TW_PACKED_AT(pack, passes, step->passes)[p].programs;
        for (uint32_t i = 0; i < listed.count; i++) {
            const uint32_t program = TW_PACKED_AT(pack, pass_programs, listed)[i].program;
            if (tw_packed_program_stages(pack, &pack->programs.items[program]) &
                TW_TESSELLATION_STAGES)
                return true;
        }
    }
    return false;
}

// The recorded bins are for the GMEM of the pack's platform. For another GPU they are laid out
// anew, as they are for a rendering.
static void expect_bins(const expecting *e, tw_audited_step *audited, const uint32_t extent[2]) {
    const tw_packed_step *step = audited->packed;
    tw_step_outcome *plan = &audited->plan;
    const tw_audit *audit = e->audit;
    if (tessellates(audit->pack, step)) {
        plan->tile_reason = "it has tessellation stages";
        return;
    }
    tw_bins bins = {{step->bins[0], step->bins[1]}, {step->bin_extent[0], step->bin_extent[1]}};
    bool too_many = step->tiling == TW_PACKED_TOO_MANY_BINS;
    if (!e->planned_for_it || audited->is_rendering || step->tiling == TW_PACKED_TILING_UNKNOWN) {
        const tw_gmem *gmem = tw_adreno_gmem(tw_nearest_adreno(e->model));
        bins = tw_packed_step_bins(gmem, audit->pack, audit->plan, step, extent,
                                   audited->is_rendering);
        too_many = tw_tiling_of(gmem, bins) == TW_TILING_TOO_MANY_BINS;
    }
    plan->bins = (uint32_t)tw_bin_count(bins);
    memcpy(plan->bin_extent, bins.extent, sizeof bins.extent);
    plan->on_tile = plan->bins;
    if (!plan->on_tile)
        plan->tile_reason = "not even the smallest bin fits in GMEM";
    else if (too_many)
        plan->tile_reason =
            "only as the audit forces it: with so many bins the driver leaves the tile";
}

static void expect_early_depth(const expecting *e) {
    tw_audit *audit = e->audit;
    const json_t *losses = json_object_get(e->forecast, "early_depth");
    for (size_t i = 0; i < json_array_size(losses); i++) {
        int step, from_650, warned;
        const char *effect, *pass, *cause;
        if (json_unpack(json_array_get(losses, i), "{si sb ss ss ss sb}", "step", &step, "from_650",
                        &from_650, "effect", &effect, "pass", &pass, "cause", &cause, "warned",
                        &warned) ||
            (uint32_t)step >= audit->plan->steps.count ||
            from_650 != tw_adreno_tracks_depth(e->model) || audit->steps[step].has_local_read)
            continue;
        tw_step_outcome *plan = &audit->steps[step].plan;
        plan->early_depth = !strcmp(effect, "frozen")    ? TW_EARLY_DEPTH_FROZEN
                            : !strcmp(effect, "dropped") ? TW_EARLY_DEPTH_DROPPED
                            : !strcmp(effect, "off")     ? TW_EARLY_DEPTH_OFF
                                                         : TW_EARLY_DEPTH_OFF_AT_RUN_TIME;
        plan->depth_pass = tw_format(audit->arena, "%s", pass);
        plan->depth_reason = tw_format(audit->arena, "%s", cause);
        plan->depth_warned = warned;
    }
}

void tw_read_expectations(tw_audit *audit) {
    const tw_packed *pack = audit->pack;
    json_t *notes = json_loadb(pack->notes.items, pack->notes.count, 0, NULL);
    const json_t *adreno = json_object_get(notes, "adreno");
    expecting e = {audit, tw_adreno_model(audit->mesa.gpu->name)};
    json_int_t planned_model = json_integer_value(json_object_get(adreno, "model"));
    e.planned_for_it = planned_model == e.model;
    audit->for_another_model = planned_model && !e.planned_for_it;
    if (!tw_is_joined(audit))
        e.forecast = json_array_get(json_object_get(adreno, "plans"),
                                    (size_t)(audit->plan - pack->plans.items));
    audit->has_forecast = e.forecast;
    for (tw_audited_step *step = audit->steps; step < audit->steps + audit->plan->steps.count;
         step++) {
        if (step->packed->kind != TW_PACKED_STEP_RASTER)
            continue;
        uint32_t extent[2] = {0};
        find_extent(audit, step, extent);
        expect_attachments(&e, step, extent);
        expect_bins(&e, step, extent);
    }
    expect_early_depth(&e);
    json_decref(notes);
}
