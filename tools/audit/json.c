// An audit as JSON. docs/audit.md lists the fields.
#include "tools/audit/audit.h"

#include <jansson.h>

static json_t *describe_compression(const tw_audit *audit, const tw_audited_step *step,
                                    const tw_step_outcome *side) {
    json_t *list = json_array();
    for (uint32_t a = 0; a < step->packed->attachments.count; a++) {
        tw_part part = TW_PACKED_AT(audit->pack, attachments, step->packed->attachments)[a].part;
        const tw_attachment_outcome *each = &side->attachments[a];
        json_t *item = json_pack("{ss si si ss? sb}", "resource", tw_audited_name(audit, part),
                                 "mip", (int)part.mip, "layer", (int)part.layer, "format",
                                 each->format, "compressed", each->compressed);
        if (side == &step->plan)
            json_object_update_new(
                item, json_pack("{ss? sb}", "reason", each->reason, "warned", each->warned));
        json_array_append_new(list, item);
    }
    return list;
}

static json_t *describe_side(const tw_audit *audit, const tw_audited_step *step,
                             const tw_step_outcome *side) {
    static const char *const states[] = {
        "none", "on", "frozen", "dropped", "off", "off-at-run-time", "unknown"};
    bool is_plan = side == &step->plan;
    json_t *object =
        json_pack("{s{ss ss? ss? sb}}", "early_depth", "state", states[side->early_depth], "pass",
                  side->depth_pass, "reason", side->depth_reason, is_plan ? "warned" : "matters",
                  is_plan ? side->depth_warned : side->depth_matters);
    if (step->packed->kind != TW_PACKED_STEP_RASTER)
        return object;
    json_object_update_new(
        object, json_pack("{sb ss? si s[ii] sI sI so}", "on_tile", side->on_tile, "tile_reason",
                          side->tile_reason, "bins", (int)side->bins, "bin_extent",
                          (int)side->bin_extent[0], (int)side->bin_extent[1], "loaded_bytes",
                          (json_int_t)side->loaded, "stored_bytes", (json_int_t)side->stored,
                          "compression", describe_compression(audit, step, side)));
    if (is_plan)
        json_object_update_new(
            object, json_pack("{sI sI sI}", "spared_bytes", (json_int_t)side->spared,
                              "stencil_plane_loaded_bytes", (json_int_t)side->stencil_loaded,
                              "stencil_plane_stored_bytes", (json_int_t)side->stencil_stored));
    return object;
}

#define TOPIC_FIELD(name, field, label) field,

static json_t *describe_step(const tw_audit *audit, const tw_audited_step *step) {
    static const char *const kinds[] = {"render", "compute", "copy", "transfer"};
    static const char *const fields[] = {TW_AUDIT_TOPICS(TOPIC_FIELD)};
    json_t *passes = json_array(), *differences = json_array();
    for (uint32_t p = 0; p < step->packed->passes.count; p++)
        json_array_append_new(passes, json_string(tw_audited_pass(audit, step->packed, p)));
    for (tw_audit_topic topic = 0; topic < TW_TOPIC_COUNT; topic++)
        if (step->differs[topic])
            json_array_append_new(differences, json_string(fields[topic]));
    return json_pack("{ss so sb so so so}", "kind", kinds[step->packed->kind], "passes", passes,
                     "local_read", step->has_local_read, "plan",
                     describe_side(audit, step, &step->plan), "driver",
                     describe_side(audit, step, &step->driver), "disagreements", differences);
}

static int append(const char *bytes, size_t size, void *text) {
    tw_append_bytes(text, bytes, size);
    return 0;
}

void tw_audit_as_json(const tw_audit *audit, tw_text *out) {
    const tw_packed_summary *summary = audit->pack->summary.items;
    json_t *steps = json_array(), *log = json_array();
    for (uint32_t s = 0; s < audit->plan->steps.count; s++)
        if (!audit->steps[s].left_out)
            json_array_append_new(steps, describe_step(audit, &audit->steps[s]));
    for (uint32_t i = 0; i < audit->log.count; i++)
        json_array_append_new(log, json_string(audit->log.items[i]));
    json_t *root = json_pack(
        "{ss ss ss ss s[ii] sb so so}", "gpu", audit->mesa.gpu->name, "mesa", audit->mesa.version,
        "platform", tw_packed_text(audit->pack, summary->platform), "setting", audit->setting,
        "extent", (int)summary->extent[0], (int)summary->extent[1], "agrees", !audit->disagreements,
        "steps", steps, "log", log);
    if (tw_is_joined(audit))
        json_object_set_new(root, "not_compared", json_pack("[ss]", "early_depth", "warnings"));
    json_dump_callback(root, append, out, JSON_INDENT(1));
    tw_append(out, "\n");
    json_decref(root);
}
