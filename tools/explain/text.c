// The plan for a terminal, within 100 columns.
#include "tools/explain/queues.h"

#include <string.h>

#define COLUMNS 100
#define LONGEST_LABEL 26

typedef struct printer {
    const tw_explanation *shown;
    tw_arena *arena;
    tw_text *out;
    bool colour;
    int label_width;
} printer;

// Appends `text` from `column` on, going on at `indent` where a line is full.
static void wrap(printer *page, const char *text, int column, int indent) {
    while (*text) {
        size_t width_left = (size_t)(COLUMNS - column), length = strlen(text);
        if (length > width_left) {
            for (length = width_left; length && text[length] != ' ';)
                length--;
            // A word too long for any line is cut, between characters.
            if (!length && column <= indent)
                for (length = width_left; (text[length] & 0xC0) == 0x80 && length > 1;)
                    length--;
        }
        tw_append(page->out, "%.*s", (int)length, text);
        text += length + (text[length] == ' ');
        if (*text)
            tw_append(page->out, "\n%*s", column = indent, "");
    }
    tw_append(page->out, "\n");
}

static void heading(printer *page, const char *text) {
    tw_append(page->out, "%s%s", page->out->size ? "\n" : "", page->colour ? "\033[1m" : "");
    wrap(page, text, 0, 4);
    tw_append(page->out, "%s", page->colour ? "\033[0m" : "");
}

// "  label  word  text", with the word in yellow if it is costly.
static void row(printer *page, const char *label, const char *word, bool costly, const char *text) {
    const int word_width = 16;
    if ((int)strlen(label) > page->label_width) {
        tw_append(page->out, "  ");
        wrap(page, label, 2, 2);
        label = "";
    }
    bool lit = costly && page->colour;
    tw_append(page->out, "  %-*s  ", page->label_width, label);
    int column = page->label_width + 4;
    if (word) {
        tw_append(page->out, "%s%-*s%s", lit ? "\033[33m" : "", word_width, word,
                  lit ? "\033[0m" : "");
        column += word_width;
    }
    wrap(page, text, column, column);
}

static void print_attachment(printer *page, const tw_step *step, uint32_t a) {
    const tw_attachment *attachment = &step->attachments.items[a];
    const tw_plan_resource *resources = page->shown->plan->resources.items;
    const char *name = tw_part_name(page->arena, resources, attachment->part);
    if (!attachment->resolve_target) {
        row(page, name,
            attachment->load == TW_LOAD_DONT_CARE ? "no load" : tw_load_words[attachment->load],
            attachment->load == TW_LOAD_LOAD, attachment->load_reason);
        name = "";
    }
    uint32_t target = tw_resolve_target(step, a);
    if (target != TW_NONE)
        row(page, name, "resolve", false,
            tw_format(page->arena, "to '%s'%s",
                      tw_part_name(page->arena, resources, step->attachments.items[target].part),
                      tw_leaves_tile(step) ? "" : ", on tile"));
    static const char *const stores[] = {"discard", "store", "store none"};
    row(page, name, stores[attachment->store], attachment->store == TW_STORE_STORE,
        attachment->store_reason);
}

static void print_commands(printer *page, const tw_commands *commands) {
    TW_EACH (const tw_command, command, *commands) {
        const char *name =
            tw_part_name(page->arena, page->shown->plan->resources.items, command->part);
        if (command->kind == TW_COMMAND_BARRIER)
            row(page, name, "barrier", false, tw_barrier_text(page->arena, command));
        else if (command->kind == TW_COMMAND_FILL)
            row(page, name, "fill", false, "with a transfer");
        else
            row(page, name, "read back", false, "for the host");
    }
}

static void print_inner_barrier(printer *page, uint32_t subpass, const char *when,
                                tw_inner_barrier barrier) {
    if (barrier.before.stages)
        row(page, tw_format(page->arena, "subpass %u", subpass), "barrier", false,
            tw_format(page->arena, "%s: %s", when,
                      tw_wait_text(page->arena, barrier.before, barrier.after)));
}

static void print_synchronization(printer *page, const tw_step *step) {
    const tw_synchronization *planned = &step->synchronization[TW_AS_PLANNED];
    print_commands(page, &planned->commands);
    TW_EACH (const tw_dependency, each, planned->dependencies)
        row(page, tw_format(page->arena, "subpass %u", each->to), "dependency", false,
            tw_format(page->arena, "on subpass %u: %s", each->from,
                      tw_wait_text(page->arena, each->before, each->after)));
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        print_inner_barrier(page, i, "before each pass", step->subpasses.items[i].feedback);
        if (planned->closing)
            print_inner_barrier(page, i, "at its end", planned->closing[i]);
    }
}

static void print_gates(printer *page, const tw_step *step) {
    const tw_plan *plan = page->shown->plan;
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        const char *gates = tw_gates_text(page->arena, plan->frame, pass->declared);
        if (gates)
            row(page, "runs if", NULL, false,
                step->passes.count > 1
                    ? tw_format(page->arena, "'%s': %s", pass->declared->name, gates)
                    : gates);
    }
    TW_EACH (const tw_fixup, fixup, step->fixups)
        row(page, "fix-up", NULL, false, tw_fixup_text(page->arena, plan, step, fixup));
}

static void print_rate_maps(printer *page, const tw_step *step) {
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        TW_EACH (const tw_plan_use, use, pass->uses) {
            if (!tw_use_is_rate_map(use->kind))
                continue;
            row(page, tw_part_name(page->arena, page->shown->plan->resources.items, use->part),
                use->kind == TW_USE_SHADING_RATE ? "shading rate" : "density map", false,
                tw_format(page->arena, "for '%s', where the device can use it",
                          pass->declared->name));
        }
    }
}

static void print_step(printer *page, uint32_t s) {
    const tw_step *step = &page->shown->plan->steps.items[s];
    tw_text title = {page->arena}, traffic = {page->arena};
    tw_append(&title, "Step %u, %s pass:", s + 1, tw_step_kind_word(step));
    TW_EACH (const tw_plan_pass, pass, step->passes)
        tw_append(&title, "%s %s", pass == step->passes.items ? "" : ",",
                  tw_pass_title(page->arena, pass));
    heading(page, title.data);
    print_gates(page, step);
    const char *queue = tw_queue_text(page->arena, page->shown->plan, s);
    if (queue)
        row(page, "queue", NULL, false, queue);
    if (step->lacks_mips) {
        row(page, "traffic", NULL, false, "none, since this extent lacks the mip");
        return;
    }
    if (page->shown->with_barriers)
        print_synchronization(page, step);
    for (uint32_t a = 0; a < step->attachments.count; a++)
        print_attachment(page, step, a);
    print_rate_maps(page, step);
    TW_EACH (const tw_plan_pass, pass, step->passes)
        if (pass->move_reason)
            row(page, "moved", NULL, false,
                tw_format(page->arena, "'%s': %s", pass->declared->name, pass->move_reason));
    if (step->area_reason)
        row(page, "area", NULL, false, tw_area_text(page->arena, step));
    if (step->tiling)
        row(page, "bins", NULL, false, tw_bins_text(page->arena, step));
    if (step->kind == TW_PASS_RASTER)
        row(page, "ends as", NULL, false, step->end_reason);
    for (const tw_traffic_share *share = tw_traffic_shares(page->arena, step); share->name; share++)
        if (share->bytes)
            tw_append(&traffic, "%s%s %s", traffic.size ? ", " : "",
                      tw_format_bytes(page->arena, share->bytes), share->name);
    row(page, "traffic", NULL, false, traffic.size ? traffic.data : "none");
}

static void print_submissions(printer *page) {
    const tw_plan *plan = page->shown->plan;
    const tw_lanes *lanes = &plan->lanes[TW_AS_PLANNED];
    if (lanes->submission_count)
        heading(page, "Submissions, with a second queue");
    for (uint32_t i = 0; i < lanes->submission_count; i++) {
        const char *awaited = tw_awaited_text(page->arena, plan, i);
        const char *acquired = tw_acquired_text(page->arena, plan, i);
        row(page,
            tw_format(page->arena, "%u, %s", i + 1, tw_lane_words[lanes->submissions[i].lane]),
            NULL, false,
            tw_format(page->arena, "%s%s%s%s%s",
                      tw_submitted_text(page->arena, &lanes->submissions[i]), awaited ? "; " : "",
                      awaited ? awaited : "", acquired ? "; " : "", acquired ? acquired : ""));
    }
}

static void print_left_out(printer *page) {
    const tw_plan *plan = page->shown->plan;
    if (plan->culled.count || plan->frame->disabled.count)
        heading(page, "Passes left out");
    TW_EACH (const tw_culled_pass, culled, plan->culled)
        row(page, plan->frame->passes.items[culled->index].name,
            culled->in_place ? "copy removed" : "culled", false, culled->reason);
    TW_EACH (const tw_disabled_pass, disabled, plan->frame->disabled)
        row(page, disabled->name, "switched off", false,
            tw_format(page->arena, "`when: %s` is false", disabled->when));
}

static const char *memory_text(printer *page, const tw_plan_resource *resource) {
    const char *bytes = tw_format_bytes(page->arena, resource->bytes);
    if (resource->transient &&
        tw_leaves_tile(&page->shown->plan->steps.items[resource->first_step]))
        return "transient, but Adreno draws its render pass in main memory";
    if (resource->transient)
        return "transient: it never leaves the tile";
    if (resource->role == TW_ROLE_TEMPORARY)
        return tw_format(page->arena, "%s, live in steps %u to %u", bytes, resource->first_step + 1,
                         resource->last_step + 1);
    return tw_format(page->arena, "%s, %s", bytes, tw_role_words[resource->role]);
}

static void print_resources(printer *page) {
    const tw_plan *plan = page->shown->plan;
    if (plan->resources.count)
        heading(page, "Resources");
    TW_EACH (const tw_plan_resource, resource, plan->resources) {
        row(page, resource->name, NULL, false,
            tw_format(page->arena, "%s; %s", tw_resource_summary(page->arena, resource),
                      memory_text(page, resource)));
        if (resource->format)
            row(page, "", NULL, false,
                tw_format(page->arena, "format: %s; size: %s", resource->format_reason,
                          resource->size_reason));
    }
    if (plan->frame->scales.count)
        heading(page, "Scales");
    for (uint32_t s = 0; s < plan->frame->scales.count; s++) {
        const tw_scale *scale = &plan->frame->scales.items[s];
        tw_ratio value = page->shown->program->scales[s];
        bool first = !memcmp(&value, scale->values.items, sizeof value);
        row(page, scale->name, NULL, false,
            tw_format(page->arena, "%g: %s", (double)value.numerator / value.denominator,
                      first ? "its first choice" : "the best that fits the budget"));
    }
}

static void print_saving(printer *page, const char *text, uint64_t bytes, const char *id) {
    const char *saving = tw_format(page->arena, ": %s less", tw_format_bytes(page->arena, bytes));
    tw_append(page->out, "  - ");
    wrap(page, tw_format(page->arena, "%s%s [%s]", text, bytes ? saving : "", id), 4, 4);
}

static void print_remarks(printer *page) {
    if (page->shown->plan->rewrites.count)
        heading(page, "Rewrites, each priced by leaving it out");
    TW_EACH (const tw_rewrite, rewrite, page->shown->plan->rewrites)
        print_saving(page, rewrite->text, rewrite->saved_bytes, rewrite->id);
    if (page->shown->plan->unfused.count)
        heading(page, "Not fused");
    TW_EACH (const tw_unfused, each, page->shown->plan->unfused)
        row(page, page->shown->plan->frame->passes.items[each->reader].name, NULL, false,
            tw_unfused_text(page->arena, page->shown->plan, each));
    if (page->shown->advice.count)
        heading(page, "Advice, priced by recompiling");
    TW_EACH (const tw_advice, advice, page->shown->advice)
        print_saving(page, advice->text, advice->saved_bytes, advice->id);
}

static void print_total(printer *page, const char *label, uint64_t bytes, uint64_t naive) {
    tw_append(page->out, "  %-36s%12s%12s", label, tw_format_bytes(page->arena, bytes),
              tw_format_bytes(page->arena, naive));
    if (bytes < naive)
        tw_append(page->out, "   %.0f%% less", 100.0 * (double)(naive - bytes) / (double)naive);
    tw_append(page->out, "\n");
}

void tw_explain_as_text(const tw_explanation *shown, tw_text *out, bool colour) {
    const tw_plan *plan = shown->plan, *naive = shown->naive;
    printer page = {shown, shown->arena, out, colour, shown->with_barriers ? 10 : 8};
    TW_EACH (const tw_plan_resource, resource, plan->resources) {
        tw_part corner = {(uint32_t)(resource - plan->resources.items), 0, 1, 0, 1};
        int width = (int)strlen(tw_part_name(page.arena, plan->resources.items, corner));
        page.label_width =
            width > page.label_width && width <= LONGEST_LABEL ? width : page.label_width;
    }
    heading(&page, tw_explanation_title(shown));
    wrap(&page,
         tw_format(page.arena, "Schedule: %s, %s", tw_schedule_words[shown->program->schedule],
                   tw_schedule_summary(shown)),
         0, 4);
    for (uint32_t s = 0; s < plan->steps.count; s++)
        print_step(&page, s);
    if (shown->with_barriers && plan->end[TW_AS_PLANNED].count) {
        heading(&page, "After the last step");
        print_commands(&page, &plan->end[TW_AS_PLANNED]);
    }
    print_submissions(&page);
    print_left_out(&page);
    print_resources(&page);
    print_remarks(&page);
    heading(&page, tw_format(page.arena, "%-38s%12s%12s", "Totals", "this plan", "naive"));
    print_total(&page, "modelled traffic a frame", plan->traffic_bytes, naive->traffic_bytes);
    print_total(&page, "a second, at 60 frames", plan->traffic_bytes * TW_FRAMES_A_SECOND,
                naive->traffic_bytes * TW_FRAMES_A_SECOND);
    print_total(&page, "memory", plan->memory_bytes, naive->memory_bytes);
}
