// An audit as a table for each step, with the reasons under their rows.
#include "tools/audit/audit.h"

#include <inttypes.h>
#include <string.h>

#define ROW "%c   %-14s%-30s %s\n"
#define NOTE "      %s: "

static const char *attachment_name(const tw_audit *audit, const tw_audited_step *step, uint32_t a) {
    return tw_audited_name(
        audit, TW_PACKED_AT(audit->pack, attachments, step->packed->attachments)[a].part);
}

static const char *early_depth_cell(const tw_step_outcome *side) {
    static const char *const words[] = {
        "-", "on", "frozen", "on, then dropped", "off", "off at run time", "not forecast"};
    return words[side->early_depth];
}

static const char *compression_cell(const tw_audit *audit, const tw_audited_step *step,
                                    const tw_step_outcome *side) {
    tw_text names = {audit->arena};
    for (uint32_t a = 0; a < step->packed->attachments.count; a++)
        if (!side->attachments[a].compressed)
            tw_append(&names, "%s%s", names.size ? ", " : "", attachment_name(audit, step, a));
    return names.size ? names.data : "nothing";
}

// Rounded figures could hide a difference.
static const char *bytes_cell(tw_arena *arena, uint64_t bytes, bool exact) {
    return exact ? tw_format(arena, "%" PRIu64 " B", bytes) : tw_format_bytes(arena, bytes);
}

static const char *cell(const tw_audit *audit, const tw_audited_step *step,
                        const tw_step_outcome *side, tw_audit_topic topic) {
    switch (topic) {
    case TW_TOPIC_TILE:
        return side->on_tile ? "yes" : "no";
    case TW_TOPIC_BINS:
        return side->on_tile ? tw_format(audit->arena, "%u of %ux%u", side->bins,
                                         side->bin_extent[0], side->bin_extent[1])
                             : "-";
    case TW_TOPIC_LOADED:
        return bytes_cell(audit->arena, side->loaded, step->differs[topic]);
    case TW_TOPIC_STORED:
        return bytes_cell(audit->arena, side->stored, step->differs[topic]);
    case TW_TOPIC_EARLY_DEPTH:
        return early_depth_cell(side);
    default:
        return compression_cell(audit, step, side);
    }
}

static void explain_early_depth(const tw_step_outcome *plan, const tw_step_outcome *driver,
                                tw_text *out) {
    if (plan->depth_reason)
        tw_append(out, NOTE "'%s' %s%s\n", "plan", plan->depth_pass, plan->depth_reason,
                  plan->depth_warned      ? ""
                  : driver->depth_matters ? " (no warning)"
                                          : ", and no draw is worse off");
    if (!driver->depth_reason)
        return;
    tw_append(out, NOTE "%s", "driver", driver->depth_reason);
    if (driver->depth_pass)
        tw_append(out, ", in '%s'", driver->depth_pass);
    tw_append(out, "\n");
}

static void explain_attachments(const tw_audit *audit, const tw_audited_step *step, tw_text *out) {
    for (uint32_t a = 0; a < step->packed->attachments.count; a++) {
        const tw_attachment_outcome *plan = &step->plan.attachments[a];
        const char *name = attachment_name(audit, step, a),
                   *real = step->driver.attachments[a].format;
        if (plan->reason)
            tw_append(out, NOTE "'%s', because %s%s\n", "plan", name, plan->reason,
                      plan->needs_warning && !plan->warned ? " (no warning)" : "");
        if (real && strcmp(real, plan->format) != 0)
            tw_append(out, NOTE "'%s' is %s, in place of %s\n", "driver", name, real, plan->format);
    }
}

static void explain_bytes(const tw_audit *audit, uint64_t planned, uint64_t stencil,
                          uint64_t wraps_at, tw_text *out) {
    if (stencil)
        tw_append(out, NOTE "it does not count the stencil plane's %s\n", "driver",
                  tw_format_bytes(audit->arena, stencil));
    if (planned - stencil >= wraps_at)
        tw_append(out, NOTE "its count starts again at 256 bytes a pixel\n", "driver");
}

static void explain(const tw_audit *audit, const tw_audited_step *step, tw_audit_topic topic,
                    tw_text *out) {
    const tw_step_outcome *plan = &step->plan;
    if (topic == TW_TOPIC_LOADED)
        explain_bytes(audit, plan->loaded, plan->stencil_loaded, step->driver.wraps_at, out);
    if (topic == TW_TOPIC_STORED)
        explain_bytes(audit, plan->stored, plan->stencil_stored, step->driver.wraps_at, out);
    if (topic == TW_TOPIC_STORED && plan->spared)
        tw_append(out, NOTE "dynamic rendering spares the store of %s of unchanged depth\n", "plan",
                  tw_format_bytes(audit->arena, plan->spared));
    if (topic == TW_TOPIC_TILE && step->plan.tile_reason)
        tw_append(out, NOTE "%s\n", "plan", step->plan.tile_reason);
    if (topic == TW_TOPIC_TILE && step->driver.tile_reason)
        tw_append(out, NOTE "%s\n", "driver", step->driver.tile_reason);
    if (topic == TW_TOPIC_EARLY_DEPTH)
        explain_early_depth(&step->plan, &step->driver, out);
    if (topic == TW_TOPIC_COMPRESSION)
        explain_attachments(audit, step, out);
}

#define TOPIC_LABEL(name, field, label) label,

static void write_step(const tw_audit *audit, uint32_t s, tw_text *out) {
    static const char *const labels[] = {TW_AUDIT_TOPICS(TOPIC_LABEL)};
    static const char *const kinds[] = {"", " (compute)", " (copy)", " (transfer)"};
    const tw_audited_step *step = &audit->steps[s];
    tw_append(out, "%u. ", s + 1);
    for (uint32_t p = 0; p < step->packed->passes.count; p++)
        tw_append(out, "%s%s", p ? ", " : "", tw_audited_pass(audit, step->packed, p));
    tw_append(out, "%s\n", step->has_local_read ? " (local read)" : kinds[step->packed->kind]);
    for (tw_audit_topic topic = 0; topic < TW_TOPIC_COUNT; topic++) {
        bool applies = topic == TW_TOPIC_EARLY_DEPTH
                           ? step->plan.early_depth || step->driver.early_depth
                           : step->packed->kind == TW_PACKED_STEP_RASTER;
        if (!applies)
            continue;
        tw_append(out, ROW, step->differs[topic] ? '!' : ' ', labels[topic],
                  cell(audit, step, &step->plan, topic), cell(audit, step, &step->driver, topic));
        explain(audit, step, topic, out);
    }
}

void tw_audit_as_text(const tw_audit *audit, tw_text *out) {
    const tw_packed_summary *summary = audit->pack->summary.items;
    tw_append(out, "Planned for %s at %ux%u%s%s. Recorded on %s, by Turnip from Mesa %s.\n\n",
              tw_packed_text(audit->pack, summary->platform), summary->extent[0],
              summary->extent[1], *audit->setting ? " with " : "", audit->setting,
              audit->mesa.gpu->name, audit->mesa.version);
    tw_append(out, ROW, ' ', "", "plan", "driver");
    for (uint32_t s = 0; s < audit->plan->steps.count; s++)
        if (!audit->steps[s].left_out)
            write_step(audit, s, out);
    tw_append(out, "\n");
    for (uint32_t i = 0; i < audit->log.count; i++)
        tw_append(out, "The driver also says: %s\n", audit->log.items[i]);
    if (tw_is_joined(audit))
        tw_append(
            out,
            "The plan is joined from pieces, which record no forecast and no warnings. So early "
            "depth is not\ncompared, and nor is whether lost compression was warned of.\n");
    if (audit->backend == TW_BACKEND_LOCAL_READ)
        tw_append(out, "The compiler foresees early depth only in render passes, so it is not "
                       "compared under local read.\n");
    if (!audit->disagreements) {
        tw_append(
            out,
            "The driver agrees with the plan. Nothing was executed, so the bytes are modelled.\n");
        return;
    }
    tw_append(out,
              "The driver disagrees with the plan in %u of %u steps, at the rows marked '!'.\n",
              audit->disagreements, audit->plan->steps.count);
    if (!audit->has_forecast && !tw_is_joined(audit))
        tw_append(out, "The pack records no warnings for Adreno. Compile it again, for android or "
                       "an Adreno.\n");
    else if (audit->for_another_model)
        tw_append(out, "The pack is planned for another Adreno. Compile it for this one, or for "
                       "android.\n");
}
