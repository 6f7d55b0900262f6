// The plan for programs. docs/explain.md lists the fields, which are stable.
#include "compiler/model/size.h"
#include "graph/read/keys.h"
#include "tools/explain/queues.h"

#include <jansson.h>

static json_t *integer(uint64_t value) {
    return json_integer((json_int_t)value);
}

static json_t *scope_json(tw_scope scope) {
    return json_pack("{s:o, s:o}", "stages", integer(scope.stages), "access",
                     integer(scope.access));
}

static json_t *part_json(const tw_explanation *shown, tw_part part) {
    const tw_plan_resource *resources = shown->plan->resources.items;
    return json_pack("{s:s, s:s, s:i, s:i, s:i, s:i}", "resource", resources[part.resource].name,
                     "part", tw_part_name(shown->arena, resources, part), "mip", part.mip,
                     "mip_count", part.mip_count, "layer", part.layer, "layer_count",
                     part.layer_count);
}

static json_t *with(json_t *object, json_t *more) {
    json_object_update_new(object, more);
    return object;
}

static json_t *attachments_json(const tw_explanation *shown, const tw_step *step) {
    json_t *list = json_array();
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        uint32_t target = tw_resolve_target(step, a);
        if (attachment->resolve_target)
            continue;
        json_t *fields = json_pack(
            "{s:s, s:s, s:b, s:o*, s:s, s:s}", "load", tw_load_words[attachment->load], "store",
            tw_store_words[attachment->store], "resolve", target != TW_NONE, "resolve_target",
            target == TW_NONE ? NULL : part_json(shown, step->attachments.items[target].part),
            "load_reason", attachment->load_reason, "store_reason", attachment->store_reason);
        if (attachment->cleared_aspect)
            json_object_set_new(fields, "cleared_aspect",
                                json_string(attachment->cleared_aspect == VK_IMAGE_ASPECT_DEPTH_BIT
                                                ? "depth"
                                                : "stencil"));
        json_array_append_new(list, with(part_json(shown, attachment->part), fields));
    }
    return list;
}

static json_t *commands_json(const tw_explanation *shown, const tw_commands *commands) {
    static const char *const kinds[] = {"barrier", "fill", "read_back"};
    json_t *list = json_array();
    TW_EACH (const tw_command, command, *commands) {
        json_t *item =
            with(json_pack("{s:s}", "kind", kinds[command->kind]), part_json(shown, command->part));
        if (command->kind == TW_COMMAND_BARRIER)
            with(item, json_pack("{s:o, s:o, s:i, s:i}", "before", scope_json(command->before),
                                 "after", scope_json(command->after), "old_layout",
                                 command->old_layout, "new_layout", command->new_layout));
        json_array_append_new(list, item);
    }
    return list;
}

static void append_names(json_t *names, const tw_plan_pass *pass) {
    TW_EACH (const tw_plan_pass, member, tw_members_of(pass))
        json_array_append_new(names, json_string(member->declared->name));
}

static json_t *subpasses_json(const tw_step *step) {
    json_t *subpasses = json_array(), *dependencies = json_array();
    TW_EACH (const tw_subpass, subpass, step->subpasses) {
        json_t *names = json_array();
        for (uint32_t p = 0; p < subpass->pass_count; p++)
            append_names(names, &step->passes.items[subpass->first_pass + p]);
        json_array_append_new(subpasses, names);
    }
    TW_EACH (const tw_dependency, each, step->synchronization[TW_AS_PLANNED].dependencies)
        json_array_append_new(dependencies,
                              json_pack("{s:i, s:i, s:o, s:o}", "from", each->from, "to", each->to,
                                        "before", scope_json(each->before), "after",
                                        scope_json(each->after)));
    return json_pack("{s:o, s:o}", "subpasses", subpasses, "dependencies", dependencies);
}

static json_t *bins_json(const tw_step *step) {
    const tw_bins *bins = &step->bins;
    if (!step->tiling)
        return json_object();
    return json_pack("{s:b, s:o, s:[i,i], s:o}", "on_tile", !tw_leaves_tile(step), "bins",
                     integer(tw_bin_count(*bins)), "bin_extent", bins->extent[0], bins->extent[1],
                     "bin_price", integer(step->bin_price));
}

static json_t *area_json(const tw_step *step) {
    const tw_rectangle *area = &step->render_area;
    if (step->kind != TW_PASS_RASTER)
        return json_object();
    return json_pack("{s:[i,i,i,i], s:s*}", "render_area", area->left, area->top,
                     area->right - area->left, area->bottom - area->top, "area_reason",
                     step->area_reason);
}

static json_t *gates_json(const tw_explanation *shown, const tw_step *step) {
    json_t *gates = json_object(), *fixups = json_array();
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        const char *text = tw_gates_text(shown->arena, shown->plan->frame, pass->declared);
        if (text)
            json_object_set_new(gates, pass->declared->name, json_string(text));
    }
    TW_EACH (const tw_fixup, fixup, step->fixups)
        json_array_append_new(fixups,
                              json_string(tw_fixup_text(shown->arena, shown->plan, step, fixup)));
    return json_pack("{s:o, s:o, s:b}", "runs_if", gates, "fixups", fixups, "lacks_mips",
                     step->lacks_mips);
}

static json_t *queue_json(const tw_explanation *shown, uint32_t step) {
    return json_pack("{s:s, s:s*}", "queue",
                     tw_lane_words[tw_is_async_step(shown->plan->lanes, step)], "queue_reason",
                     tw_queue_text(shown->arena, shown->plan, step));
}

static json_t *submission_json(const tw_explanation *shown, uint32_t index) {
    const tw_lanes *lanes = &shown->plan->lanes[TW_AS_PLANNED];
    const tw_lane_submission *own = &lanes->submissions[index];
    json_t *steps = json_array(), *acquires = json_array();
    for (uint32_t i = 0; i < own->job_count; i++)
        if (own->jobs[i].kind == TW_JOB_STEP)
            json_array_append_new(steps, integer(own->jobs[i].step));
    for (uint32_t i = 0; i < lanes->transfer_count; i++) {
        const tw_part part = lanes->transfers[i].part;
        if (lanes->transfers[i].to == index)
            json_array_append_new(
                acquires,
                with(part_json(shown, part), json_pack("{s:i}", "from", lanes->transfers[i].from)));
    }
    return json_pack("{s:s, s:o, s:o?, s:s?, s:b, s:o}", "queue", tw_lane_words[own->lane], "steps",
                     steps, "waits_for",
                     own->waits_for == TW_LANE_NONE ? NULL : integer(own->waits_for), "wait_reason",
                     tw_awaited_text(shown->arena, shown->plan, index), "signals", own->signals,
                     "acquires", acquires);
}

static json_t *submissions_json(const tw_explanation *shown) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < shown->plan->lanes[TW_AS_PLANNED].submission_count; i++)
        json_array_append_new(all, submission_json(shown, i));
    return json_pack("{s:o}", "submissions", all);
}

static json_t *rate_maps_json(const tw_explanation *shown, const tw_step *step) {
    json_t *list = json_array();
    TW_EACH (const tw_plan_pass, pass, step->passes)
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (tw_use_is_rate_map(use->kind))
                json_array_append_new(
                    list, with(part_json(shown, use->part),
                               json_pack("{s:s, s:s}", "kind", tw_use_key(use->kind, false), "pass",
                                         pass->declared->name)));
    return json_pack("{s:o}", "rate_maps", list);
}

static json_t *step_json(const tw_explanation *shown, const tw_step *step) {
    json_t *passes = json_array(), *traffic = json_object();
    TW_EACH (const tw_plan_pass, pass, step->passes)
        append_names(passes, pass);
    for (const tw_traffic_share *share = tw_traffic_shares(shown->arena, step); share->name;
         share++)
        json_object_set_new(traffic, share->name, integer(share->bytes));
    return with(json_pack("{s:s, s:o, s:o, s:o, s:o, s:i, s:s, s:o}", "kind",
                          tw_step_kind_word(step), "passes", passes, "attachments",
                          attachments_json(shown, step), "traffic_bytes",
                          integer(tw_step_bytes(step)), "traffic", traffic, "tile_bits",
                          step->tile_bits, "end_reason", step->end_reason, "commands",
                          commands_json(shown, &step->synchronization[TW_AS_PLANNED].commands)),
                with(with(with(subpasses_json(step), gates_json(shown, step)), area_json(step)),
                     with(bins_json(step), rate_maps_json(shown, step))));
}

static json_t *resource_json(const tw_plan_resource *resource) {
    json_t *object = json_pack("{s:s, s:b, s:o, s:o}", "role", tw_role_words[resource->role],
                               "transient", resource->transient, "bytes", integer(resource->bytes),
                               "traffic_bytes", integer(resource->traffic_bytes));
    if (resource->role == TW_ROLE_TEMPORARY)
        with(object, json_pack("{s:i, s:i, s:o*}", "first_step", resource->first_step, "last_step",
                               resource->last_step, "offset",
                               resource->transient ? NULL : integer(resource->offset)));
    if (!resource->format)
        return object;
    json_t *others = json_array();
    TW_EACH (const VkFormat, format, resource->other_formats)
        json_array_append_new(others, json_string(tw_format_find(*format)->name));
    return with(json_pack("{s:s, s:[i,i], s:i, s:i, s:i, s:i, s:o, s:s, s:s}", "format",
                          resource->format->name, "extent", resource->extent[0],
                          resource->extent[1], "depth", resource->extent[2], "mips",
                          tw_mips_at(resource, resource->extent), "layers", resource->layers,
                          "samples", resource->samples, "other_formats", others, "format_reason",
                          resource->format_reason, "size_reason", resource->size_reason),
                object);
}

static json_t *settings_json(const tw_explanation *shown) {
    const tw_program *program = shown->program;
    const tw_description *description = program->description;
    json_t *options = json_object(), *scales = json_object();
    for (uint32_t i = 0; i < description->options.count; i++)
        json_object_set_new(options, description->options.items[i].name,
                            json_string(shown->option_values[i]));
    for (uint32_t i = 0; i < shown->plan->frame->scales.count; i++)
        json_object_set_new(
            scales, shown->plan->frame->scales.items[i].name,
            json_real((double)program->scales[i].numerator / program->scales[i].denominator));
    return json_pack("{s:s?, s:[i,i], s:s, s:b, s:o, s:o}", "platform", description->platform->name,
                     "extent", program->extent[0], program->extent[1], "schedule",
                     tw_schedule_words[program->schedule], "proven", shown->plan->proven, "options",
                     options, "scales", scales);
}

static json_t *passes_json(const tw_plan *plan) {
    json_t *culled = json_array(), *disabled = json_array(), *reasons = json_object();
    TW_EACH (const tw_culled_pass, each, plan->culled) {
        const char *name = plan->frame->passes.items[each->index].name;
        json_array_append_new(culled, json_string(name));
        json_object_set_new(reasons, name, json_string(each->reason));
    }
    TW_EACH (const tw_disabled_pass, each, plan->frame->disabled)
        json_array_append_new(disabled, json_string(each->name));
    json_t *moves = json_object();
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            if (pass->move_reason)
                json_object_set_new(moves, pass->declared->name, json_string(pass->move_reason));
    return json_pack("{s:o, s:o, s:o, s:o}", "culled", culled, "cull_reasons", reasons, "disabled",
                     disabled, "move_reasons", moves);
}

static json_t *rewrites_json(const tw_plan *plan) {
    json_t *all = json_array();
    TW_EACH (const tw_rewrite, each, plan->rewrites) {
        json_t *passes = json_array();
        TW_EACH (const uint32_t, pass, each->passes)
            json_array_append_new(passes, json_string(plan->frame->passes.items[*pass].name));
        json_array_append_new(all, json_pack("{s:s, s:o, s:s, s:o}", "id", each->id, "passes",
                                             passes, "text", each->text, "saved_bytes",
                                             integer(each->saved_bytes)));
    }
    return all;
}

static json_t *unfused_json(const tw_plan *plan) {
    json_t *all = json_array();
    TW_EACH (const tw_unfused, each, plan->unfused)
        json_array_append_new(
            all, json_pack("{s:[s,s], s:s}", "passes", plan->frame->passes.items[each->writer].name,
                           plan->frame->passes.items[each->reader].name, "reason", each->reason));
    return all;
}

static json_t *remarks_json(const tw_explanation *shown) {
    json_t *advice = json_array(), *warnings = json_array();
    TW_EACH (const tw_advice, each, shown->advice)
        json_array_append_new(advice, json_pack("{s:s, s:s, s:o, s:i}", "id", each->id, "text",
                                                each->text, "saved_bytes",
                                                integer(each->saved_bytes), "line", each->at.line));
    TW_EACH (const tw_diagnostic, each, shown->warnings->list)
        json_array_append_new(warnings,
                              json_pack("{s:s, s:s, s:s?, s:i}", "id", each->id, "text", each->text,
                                        "hint", each->hint, "line", each->line));
    return json_pack("{s:o, s:o, s:o, s:o}", "rewrites", rewrites_json(shown->plan), "unfused",
                     unfused_json(shown->plan), "advice", advice, "warnings", warnings);
}

void tw_explain_as_json(const tw_explanation *shown, tw_text *out) {
    const tw_plan *plan = shown->plan;
    json_t *resources = json_object(), *steps = json_array();
    TW_EACH (const tw_plan_resource, resource, plan->resources)
        json_object_set_new(resources, resource->name, resource_json(resource));
    for (uint32_t s = 0; s < plan->steps.count; s++)
        json_array_append_new(steps,
                              with(step_json(shown, &plan->steps.items[s]), queue_json(shown, s)));
    json_t *root = json_pack(
        "{s:o, s:o, s:{s:o, s:o}}", "traffic_bytes", integer(plan->traffic_bytes), "memory_bytes",
        integer(plan->memory_bytes), "naive", "traffic_bytes", integer(shown->naive->traffic_bytes),
        "memory_bytes", integer(shown->naive->memory_bytes));
    with(with(root, settings_json(shown)), passes_json(plan));
    with(root, json_pack("{s:o, s:o, s:o}", "resources", resources, "steps", steps, "end_commands",
                         commands_json(shown, &plan->end[TW_AS_PLANNED])));
    with(with(root, submissions_json(shown)), remarks_json(shown));
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    tw_append(out, "%s\n", text);
    free(text);
    json_decref(root);
}
