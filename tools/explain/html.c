// The plan as one page. Whatever has a `data-why` shows it in the bar at the foot.
#include "tools/common/html.h"
#include "tools/explain/page_style.h"
#include "tools/explain/queues.h"

#define MOST_AXIS_LABELS 30

// An attribute: ` data-why="..."`.
TW_PRINTF(2, 3) static const char *why(tw_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = tw_format_list(arena, format, arguments);
    va_end(arguments);
    return tw_format(arena, " data-why=\"%s\"", tw_html_escape(arena, text));
}

static void write_total(tw_text *out, const char *label, uint64_t bytes, uint64_t naive) {
    tw_append(out, "<div>%s<b>%s</b>naive: %s</div>\n", label, tw_format_bytes(out->arena, bytes),
              tw_format_bytes(out->arena, naive));
}

static void write_summary(const tw_explanation *shown, tw_text *out) {
    tw_arena *arena = shown->arena;
    const tw_plan *plan = shown->plan, *naive = shown->naive;
    tw_append(out, "<p>Schedule: %s, %s.</p>\n<div class=totals>\n",
              tw_schedule_words[shown->program->schedule], tw_schedule_summary(shown));
    write_total(out, "Modelled traffic a frame", plan->traffic_bytes, naive->traffic_bytes);
    write_total(out, "A second, at 60 frames", plan->traffic_bytes * TW_FRAMES_A_SECOND,
                naive->traffic_bytes * TW_FRAMES_A_SECOND);
    write_total(out, "Memory", plan->memory_bytes, naive->memory_bytes);
    tw_append(out, "</div>\n");
    if (plan->rewrites.count) {
        tw_append(out, "<h2>What was rewritten</h2>\n<ul>\n");
        TW_EACH (const tw_rewrite, rewrite, plan->rewrites)
            tw_append(out, "<li><code>%s</code> %s: <b>%s less</b>\n", rewrite->id,
                      tw_html_escape(arena, rewrite->text),
                      tw_format_bytes(arena, rewrite->saved_bytes));
        tw_append(out, "</ul>\n");
    }
    if (plan->unfused.count) {
        tw_append(out, "<h2>What was not fused</h2>\n<ul>\n");
        TW_EACH (const tw_unfused, each, plan->unfused)
            tw_append(out, "<li>'%s' %s\n",
                      tw_html_escape(arena, plan->frame->passes.items[each->reader].name),
                      tw_html_escape(arena, tw_unfused_text(arena, plan, each)));
        tw_append(out, "</ul>\n");
    }
    if (!shown->advice.count && !shown->warnings->list.count)
        return;
    tw_append(out, "<h2>What to change</h2>\n<ul>\n");
    TW_EACH (const tw_advice, advice, shown->advice)
        tw_append(out, "<li>%s%s\n", tw_html_escape(arena, advice->text),
                  advice->saved_bytes ? tw_format(arena, ": <b>%s less</b>",
                                                  tw_format_bytes(arena, advice->saved_bytes))
                                      : "");
    TW_EACH (const tw_diagnostic, warning, shown->warnings->list)
        tw_append(out, "<li><b>Warning:</b> %s. <em>%s</em>\n",
                  tw_html_escape(arena, warning->text),
                  tw_html_escape(arena, warning->hint ? warning->hint : ""));
    tw_append(out, "</ul>\n");
}

static void write_pass(const tw_explanation *shown, tw_text *out, uint32_t s,
                       const tw_plan_pass *pass) {
    tw_arena *arena = shown->arena;
    const tw_step *step = &shown->plan->steps.items[s];
    const char *name = tw_pass_title(arena, pass);
    const char *gates = tw_gates_text(arena, shown->plan->frame, pass->declared);
    tw_text notes = {arena};
    if (gates)
        tw_append(&notes, "'%s' runs if %s.\n", name, gates);
    if (pass->move_reason)
        tw_append(&notes, "'%s' was moved: %s.\n", name, pass->move_reason);
    tw_append(out, "<span class=%s%s>%s</span>", step->lacks_mips ? "\"pass out\"" : "pass",
              notes.size ? why(arena, "%sStep %u ends as %s.", notes.data, s + 1, step->end_reason)
                         : "",
              tw_html_escape(arena, name));
}

static void write_steps(const tw_explanation *shown, tw_text *out) {
    tw_arena *arena = shown->arena;
    const tw_plan *plan = shown->plan;
    tw_append(out, "<h2>Steps</h2>\n<div class=steps>\n");
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        const tw_step *step = &plan->steps.items[s];
        const char *ends = why(arena, "Step %u ends as %s.", s + 1, step->end_reason);
        const char *queue = tw_queue_text(arena, plan, s);
        tw_append(out, "<div class=%s%s><small>%u &middot; %s pass</small>",
                  tw_is_async_step(plan->lanes, s) ? "\"step async\"" : "step", ends, s + 1,
                  tw_step_kind_word(step));
        TW_EACH (const tw_plan_pass, pass, step->passes)
            write_pass(shown, out, s, pass);
        if (queue)
            tw_append(out, "<small>queue: %s</small>", queue);
        if (step->tiling)
            tw_append(out, "<small%s>%s</small>",
                      why(arena, "Bins: %s.", tw_bins_text(arena, step)),
                      tw_leaves_tile(step) ? "in main memory"
                                           : tw_format(arena, "bins: %llu of %u&times;%u",
                                                       (unsigned long long)tw_bin_count(step->bins),
                                                       step->bins.extent[0], step->bins.extent[1]));
        tw_append(out, "</div>\n");
    }
    if (plan->culled.count || plan->frame->disabled.count)
        tw_append(out, "<div class=step><small>left out</small>");
    TW_EACH (const tw_culled_pass, culled, plan->culled)
        tw_append(out, "<span class=\"pass out\"%s>%s</span>",
                  why(arena, "Culled: %s.", culled->reason),
                  tw_html_escape(arena, plan->frame->passes.items[culled->index].name));
    TW_EACH (const tw_disabled_pass, disabled, plan->frame->disabled)
        tw_append(out, "<span class=\"pass out\"%s>%s</span>",
                  why(arena, "Switched off: `when: %s` is false.", disabled->when),
                  tw_html_escape(arena, disabled->name));
    tw_append(out, "%s</div>\n", plan->culled.count || plan->frame->disabled.count ? "</div>" : "");
}

static bool attaches(const tw_plan_pass *from, const tw_plan_pass *to, uint32_t attachment) {
    for (const tw_plan_pass *pass = from; pass < to; pass++)
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (use->attachment == attachment)
                return true;
    return false;
}

static void write_mark(tw_text *out, const char *style, const char *letter, const char *reason) {
    tw_append(out, "<i class=%s%s>%s</i>", style, reason, letter);
}

// A pass's marks for one use: the load before it and the store after it go with its attachment's
// first and last use.
static void write_use(const tw_explanation *shown, tw_text *out, const tw_step *step,
                      const tw_plan_pass *pass, const tw_plan_use *use) {
    tw_arena *arena = shown->arena;
    const char *name = tw_part_name(arena, shown->plan->resources.items, use->part);
    const char *does =
        tw_format(arena, "'%s' %s '%s'", pass->declared->name, tw_use_verb(use->kind), name);
    if (shown->plan->resources.items[use->part.resource].role == TW_ROLE_CONSTANT) {
        write_mark(out, "free", "K", why(arena, "%s, a constant, which is free.", does));
        return;
    }
    if (use->attachment == TW_NONE) {
        bool texture = use->kind == TW_USE_SAMPLE || use->kind == TW_USE_READ;
        write_mark(out, texture ? "sampled" : "storage", texture ? "T" : "M",
                   why(arena, "%s, through memory.", does));
        return;
    }
    const tw_attachment *attachment = &step->attachments.items[use->attachment];
    bool leads = true, ends = true;
    TW_EACH (const tw_plan_use, other, pass->uses) {
        leads &= other >= use || other->attachment != use->attachment;
        ends &= other <= use || other->attachment != use->attachment;
    }
    if (leads && !attaches(step->passes.items, pass, use->attachment) && attachment->load)
        write_mark(out, attachment->load == TW_LOAD_LOAD ? "loaded" : "free",
                   attachment->load == TW_LOAD_LOAD ? "L" : "C",
                   why(arena, "'%s': %s, as %s.", name, tw_load_words[attachment->load],
                       attachment->load_reason));
    write_mark(out, "tile", use->kind == TW_USE_READ || use->kind == TW_USE_DEPTH_TEST ? "r" : "w",
               why(arena, "%s, on tile.\nLoad: %s, as %s. Store: %s, as %s.", does,
                   tw_load_words[attachment->load], attachment->load_reason,
                   tw_store_words[attachment->store], attachment->store_reason));
    if (ends && !attaches(pass + 1, step->passes.items + step->passes.count, use->attachment) &&
        attachment->store == TW_STORE_STORE)
        write_mark(out, "stored", "S",
                   why(arena, "'%s' is stored, as %s.", name, attachment->store_reason));
}

static const char *resource_why(tw_arena *arena, const tw_plan_resource *resource) {
    const char *summary = tw_resource_summary(arena, resource);
    const char *role = resource->transient ? "transient" : tw_role_words[resource->role];
    const char *bytes = tw_format_bytes(arena, resource->bytes);
    if (!resource->format)
        return why(arena, "'%s': %s, %s.", resource->name, summary, role);
    return why(arena, "'%s': %s, %s, %s.\nFormat: %s. Size: %s.", resource->name, summary, bytes,
               role, resource->format_reason, resource->size_reason);
}

static void write_row(const tw_explanation *shown, tw_text *out, uint32_t r) {
    const tw_plan_resource *resource = &shown->plan->resources.items[r];
    tw_append(out, "<tr><th%s><span>%s</span>", resource_why(shown->arena, resource),
              tw_html_escape(shown->arena, resource->name));
    TW_EACH (const tw_step, step, shown->plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            tw_append_bytes(out, "<td>", 4);
            TW_EACH (const tw_plan_use, use, pass->uses)
                if (use->part.resource == r)
                    write_use(shown, out, step, pass, use);
        }
    }
    tw_append(out, "\n");
}

static void write_grid(const tw_explanation *shown, tw_text *out) {
    const tw_plan *plan = shown->plan;
    tw_append(out,
              "<h2>Resources by pass</h2>\n<p>Free: <i class=free>C</i> clear, "
              "<i class=free>K</i> constant, <i class=tile>w</i>"
              "<i class=tile>r</i> written and read on tile. Traffic: <i class=loaded>L</i> load, "
              "<i class=stored>S</i> store, <i class=sampled>T</i> texture read, "
              "<i class=storage>M</i> storage, buffer or copy. Each band is one step.</p>\n"
              "<div class=scroll><table class=grid>\n<col>");
    for (uint32_t s = 0; s < plan->steps.count; s++)
        tw_append(out, "<col span=%u%s>", plan->steps.items[s].passes.count,
                  s % 2 ? " class=odd" : "");
    tw_append(out, "\n<thead><tr><th class=corner>");
    for (uint32_t s = 0; s < plan->steps.count; s++)
        TW_EACH (const tw_plan_pass, pass, plan->steps.items[s].passes)
            tw_append(out, "<th%s%s><span>%s</span>", s % 2 ? " class=odd" : "",
                      why(shown->arena, "'%s', in step %u.", pass->declared->name, s + 1),
                      tw_html_escape(shown->arena, tw_pass_title(shown->arena, pass)));
    tw_append(out, "\n<tbody>\n");
    for (uint32_t r = 0; r < plan->resources.count; r++)
        write_row(shown, out, r);
    tw_append(out, "</table></div>\n");
}

static void write_memory(const tw_explanation *shown, tw_text *out) {
    const tw_plan *plan = shown->plan;
    if (!plan->memory_bytes || !plan->steps.count)
        return;
    double across = 100.0 / plan->steps.count, up = 100.0 / (double)plan->memory_bytes;
    tw_append(out,
              "<h2>Memory over time</h2>\n<p>Steps run left to right, and the height is %s. Grey "
              "outlives the frame; transient images take none.</p>\n<div class=map>\n",
              tw_format_bytes(shown->arena, plan->memory_bytes));
    uint64_t top = plan->memory_bytes;
    TW_EACH (const tw_plan_resource, resource, plan->resources) {
        bool lasting = resource->role >= TW_ROLE_EXPORTED;
        if (!lasting && (resource->role != TW_ROLE_TEMPORARY || resource->transient))
            continue;
        top -= lasting ? resource->bytes : 0;
        uint32_t steps =
            lasting ? plan->steps.count : resource->last_step - resource->first_step + 1;
        tw_append(
            out,
            "<div%s%s style=\"left:%.3f%%;width:%.3f%%;bottom:%.3f%%;height:%.3f%%\">%s</div>\n",
            lasting ? " class=lasting" : "", resource_why(shown->arena, resource),
            resource->first_step * across, steps * across,
            (double)(lasting ? top : resource->offset) * up, (double)resource->bytes * up,
            (double)resource->bytes * up < 5 ? "" : tw_html_escape(shown->arena, resource->name));
    }
    for (uint32_t s = 0; s < plan->steps.count; s += 1 + plan->steps.count / MOST_AXIS_LABELS)
        tw_append(out, "<span style=\"left:%.3f%%;width:%.3f%%\">%u</span>", s * across, across,
                  s + 1);
    tw_append(out, "</div>\n");
}

static void write_traffic(const tw_explanation *shown, tw_text *out) {
    tw_arena *arena = shown->arena;
    uint64_t most = 1;
    TW_EACH (const tw_step, step, shown->plan->steps)
        most = tw_step_bytes(step) > most ? tw_step_bytes(step) : most;
    tw_append(out,
              "<h2>Modelled traffic by step</h2>\n<p><i class=loaded>&nbsp;</i> loaded or fetched "
              "<i class=stored>&nbsp;</i> stored <i class=resolved>&nbsp;</i> resolved "
              "<i class=sampled>&nbsp;</i> sampled <i class=storage>&nbsp;</i> storage and buffers "
              "<i class=copied>&nbsp;</i> copied</p>\n<div class=bars>\n");
    for (uint32_t s = 0; s < shown->plan->steps.count; s++) {
        const tw_step *step = &shown->plan->steps.items[s];
        tw_append(out, "<span>%u", s + 1);
        TW_EACH (const tw_plan_pass, pass, step->passes)
            tw_append(out, "%s %s", pass == step->passes.items ? "" : ",",
                      tw_html_escape(arena, tw_pass_title(arena, pass)));
        tw_append(out, "</span><div>");
        for (const tw_traffic_share *share = tw_traffic_shares(arena, step); share->name; share++)
            if (share->bytes)
                tw_append(out, "<i class=%s%s style=\"width:%.2f%%\"></i>", share->name,
                          why(arena, "Step %u: %s %s.", s + 1, tw_format_bytes(arena, share->bytes),
                              share->name),
                          100.0 * (double)share->bytes / (double)most);
        tw_append(out, "</div><span>%s</span>\n", tw_format_bytes(arena, tw_step_bytes(step)));
    }
    tw_append(out, "</div>\n");
}

void tw_explain_as_html(const tw_explanation *shown, tw_text *out) {
    tw_html_begin(out, tw_explanation_title(shown), tw_plan_style);
    write_summary(shown, out);
    write_steps(shown, out);
    tw_write_lanes(shown, out);
    write_grid(shown, out);
    write_memory(shown, out);
    write_traffic(shown, out);
    tw_append(
        out,
        "<div id=why>Point at anything for the reason behind it; click to keep it here.</div>\n");
    tw_html_end(out, tw_plan_script);
}
