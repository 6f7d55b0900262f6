// The words and summaries that the forms of `explain` share.
#include "compiler/model/size.h"
#include "tools/explain/explain.h"

const char *const tw_load_words[] = {
    [TW_LOAD_DONT_CARE] = "dont_care",
    [TW_LOAD_CLEAR] = "clear",
    [TW_LOAD_LOAD] = "load",
};
const char *const tw_store_words[] = {
    [TW_STORE_DONT_CARE] = "dont_care",
    [TW_STORE_STORE] = "store",
    [TW_STORE_NONE] = "none",
};
const char *const tw_schedule_words[] = {
    [TW_SCHEDULE_BEST] = "best",
    [TW_SCHEDULE_DECLARED] = "declared",
    [TW_SCHEDULE_NAIVE] = "naive",
};
const char *const tw_role_words[] = {
    [TW_ROLE_TEMPORARY] = "temporary",   [TW_ROLE_PRESENT] = "present",
    [TW_ROLE_IMPORTED] = "imported",     [TW_ROLE_EXPORTED] = "exported",
    [TW_ROLE_PERSISTENT] = "persistent", [TW_ROLE_HISTORY] = "history",
    [TW_ROLE_PREVIOUS] = "previous",     [TW_ROLE_CONSTANT] = "constant",
};

const char *tw_step_kind_word(const tw_step *step) {
    static const char *const words[] = {[TW_PASS_RASTER] = "render",
                                        [TW_PASS_COMPUTE] = "compute",
                                        [TW_PASS_COPY] = "copy",
                                        [TW_PASS_TRANSFER] = "transfer"};
    return words[step->kind];
}

const char *tw_explanation_title(const tw_explanation *shown) {
    const tw_description *description = shown->program->description;
    tw_text text = {shown->arena};
    tw_append(&text, "%s for %s at %ux%u", description->path, description->platform->name,
              shown->program->extent[0], shown->program->extent[1]);
    for (uint32_t i = 0; i < description->options.count; i++)
        tw_append(&text, ", %s=%s", description->options.items[i].name, shown->option_values[i]);
    return text.data;
}

const char *tw_schedule_summary(const tw_explanation *shown) {
    if (shown->program->schedule == TW_SCHEDULE_NAIVE)
        return "a render pass for each pass, everything stored, nothing aliased";
    if (shown->program->schedule == TW_SCHEDULE_DECLARED)
        return "the order written, merging neighbours";
    if (shown->program->description->in_pieces)
        return shown->program->follows_joiner
                   ? "as the runtime joins it from the pack's pieces; not proven"
                   : "the order written; the runtime joins its own, which has the traffic shown";
    const bool has_bins = tw_prices_bins(shown->program->description->platform);
    if (!shown->plan->proven)
        return tw_format(shown->arena,
                         "the least traffic%s that a bounded search found; not proven",
                         has_bins ? " and price of bins" : "");
    return tw_format(shown->arena, "proven to have the least traffic for the frame as %s%s",
                     shown->plan->rewrites.count ? "rewritten" : "written",
                     has_bins ? ", counting the price of bins" : "");
}

const char *tw_area_text(tw_arena *arena, const tw_step *step) {
    const tw_rectangle *area = &step->render_area;
    return tw_format(arena, "%ux%u at %u, %u, as %s", area->right - area->left,
                     area->bottom - area->top, area->left, area->top, step->area_reason);
}

const char *tw_bins_text(tw_arena *arena, const tw_step *step) {
    unsigned long long count = tw_bin_count(step->bins);
    if (!step->tiling)
        return NULL;
    if (step->tiling == TW_TILING_TESSELLATED)
        return "it tessellates, so Adreno draws it in main memory";
    if (step->tiling == TW_TILING_NO_ROOM)
        return "none fits in tile memory, so Adreno draws it in main memory";
    if (step->tiling == TW_TILING_TOO_MANY_BINS)
        return tw_format(arena, "%llu would be too many, so Adreno draws it in main memory", count);
    return tw_format(
        arena, "%llu of %ux%u on Adreno%s", count, step->bins.extent[0], step->bins.extent[1],
        step->bin_price ? tw_format(arena, "; those that merging adds are priced at %s",
                                    tw_format_bytes(arena, step->bin_price))
                        : "");
}

static const char *gate_text(tw_arena *arena, const tw_frame *frame, tw_gate gate) {
    if (gate.kind == TW_GATE_TURN)
        return tw_format(arena, "'%s' is at least %u", frame->repeats.items[gate.index].name,
                         gate.number + 1);
    if (gate.kind == TW_GATE_MIP)
        return tw_format(arena, "'%s' has mip %u", frame->resources.items[gate.index].name,
                         gate.number);
    const tw_strings *names = &frame->skip_groups.items[gate.index].names;
    return names->count ? tw_format(arena, "'%s' is not skipped", names->items[0]) : NULL;
}

const char *tw_gates_text(tw_arena *arena, const tw_frame *frame, const tw_pass *pass) {
    tw_text text = {arena};
    TW_EACH (const tw_gate, gate, pass->gates)
        if (gate_text(arena, frame, *gate))
            tw_append(&text, "%s%s", text.size ? " and " : "", gate_text(arena, frame, *gate));
    return text.size ? text.data : NULL;
}

const char *tw_fixup_text(tw_arena *arena, const tw_plan *plan, const tw_step *step,
                          const tw_fixup *fixup) {
    const char *watcher = "";
    if (fixup->watchers.count) {
        tw_pass_place first = fixup->watchers.items[0];
        watcher = tw_format(arena, " if '%s'%s runs",
                            plan->steps.items[first.step].passes.items[first.pass].declared->name,
                            fixup->watchers.count > 1 ? " or another reader" : "");
    }
    return tw_format(arena, "without '%s', '%s' is %s%s",
                     step->passes.items[fixup->pass].declared->name,
                     tw_part_name(arena, plan->resources.items, fixup->part),
                     fixup->kind == TW_FIXUP_FILL ? "cleared" : "still resolved", watcher);
}

const char *tw_resource_summary(tw_arena *arena, const tw_plan_resource *resource) {
    const tw_size_rule *rule = resource->size.rule;
    if (resource->level)
        return resource->level == TW_LEVEL_TOP ? "top-level acceleration structure"
                                               : "bottom-level acceleration structures";
    if (!resource->format && rule && resource->extent[1] == 1 && rule->source &&
        rule->planned[1] == 1 && rule->unit_bytes == 4)
        return tw_format(arena, "resizable buffer of %s",
                         tw_format_bytes(arena, resource->buffer_bytes));
    if (!resource->format && resource->size.kind != TW_SIZE_INHERITED)
        return tw_format(arena, "buffer for a grid of %ux%u", resource->extent[0],
                         resource->extent[1]);
    if (!resource->format)
        return tw_format(arena, "buffer of %s", tw_format_bytes(arena, resource->buffer_bytes));
    tw_text text = {arena};
    tw_append(&text, "%s %ux%u", resource->format->name, resource->extent[0], resource->extent[1]);
    if (resource->type == TW_IMAGE_3D)
        tw_append(&text, "x%u", resource->extent[2]);
    if (resource->layers > 1)
        tw_append(&text, ", %u %s", resource->layers,
                  resource->type == TW_IMAGE_CUBE ? "faces" : "layers");
    if (tw_mips_at(resource, resource->extent) > 1)
        tw_append(&text, ", %u mips", tw_mips_at(resource, resource->extent));
    if (resource->samples > 1)
        tw_append(&text, ", %u samples", resource->samples);
    return text.data;
}

const tw_traffic_share *tw_traffic_shares(tw_arena *arena, const tw_step *step) {
    const tw_traffic *traffic = &step->traffic;
    const tw_traffic_share shares[] = {{"loaded", traffic->loaded},
                                       {"stored", traffic->stored},
                                       {"resolved", traffic->resolved},
                                       {"sampled", traffic->sampled},
                                       {"fetched", traffic->fetched},
                                       {"storage", traffic->storage},
                                       {"buffers", traffic->buffers},
                                       {"copied", traffic->copied},
                                       {0}};
    return tw_copy(arena, shares, sizeof shares);
}

uint64_t tw_step_bytes(const tw_step *step) {
    const tw_traffic *traffic = &step->traffic;
    return traffic->loaded + traffic->stored + traffic->resolved + traffic->sampled +
           traffic->fetched + traffic->storage + traffic->buffers + traffic->copied;
}

uint32_t tw_resolve_target(const tw_step *step, uint32_t attachment) {
    TW_EACH (const tw_subpass, subpass, step->subpasses) {
        for (uint32_t i = 0; i < subpass->color_count; i++)
            if (subpass->colors[i].attachment == attachment &&
                subpass->resolves[i].attachment != TW_NONE)
                return subpass->resolves[i].attachment;
        if (subpass->depth.attachment == attachment && subpass->depth_resolve.attachment != TW_NONE)
            return subpass->depth_resolve.attachment;
    }
    return TW_NONE;
}

const char *tw_pass_title(tw_arena *arena, const tw_plan_pass *pass) {
    tw_text title = {arena};
    TW_EACH (const tw_plan_pass, member, tw_members_of(pass))
        tw_append(&title, "%s%s", title.size ? " + " : "", member->declared->name);
    return title.data;
}

const char *tw_unfused_text(tw_arena *arena, const tw_plan *plan, const tw_unfused *unfused) {
    return tw_format(arena, "reads the output of '%s', but %s",
                     plan->frame->passes.items[unfused->writer].name, unfused->reason);
}
