#include "tools/explain/queues.h"

#include "tools/common/html.h"

const char *const tw_lane_words[] = {"main", "async"};

// "step 1", "steps 1 and 3", "steps 1, 3 and 4".
static const char *steps_text(tw_arena *arena, tw_indices steps) {
    tw_text text = {arena};
    tw_append(&text, "step%s", steps.count > 1 ? "s" : "");
    for (uint32_t i = 0; i < steps.count; i++)
        tw_append(&text, "%s %u", !i ? "" : i + 1 < steps.count ? "," : " and", steps.items[i] + 1);
    return text.data;
}

const char *tw_queue_text(tw_arena *arena, const tw_plan *plan, uint32_t step) {
    static const char *const refusals[] = {
        [TW_LANE_USES_SCREEN] = "main, since it uses the present image",
        [TW_LANE_WRITES_DEPTH] = "main, since it writes a depth image",
        [TW_LANE_OVERLAPS_NOTHING] = "main, since no step of that queue could run beside it",
    };
    const tw_lanes *lanes = &plan->lanes[TW_AS_PLANNED];
    if (!tw_is_async_step(lanes, step))
        return lanes->steps ? refusals[lanes->steps[step].verdict] : NULL;
    tw_indices beside = {0};
    for (uint32_t s = lanes->steps[step].from; s < lanes->steps[step].until; s++)
        if (!tw_is_async_step(lanes, s))
            *TW_PUSH(arena, &beside) = s;
    return tw_format(arena, "async, beside %s", steps_text(arena, beside));
}

const char *tw_submitted_text(tw_arena *arena, const tw_lane_submission *submission) {
    tw_indices steps = {0};
    for (uint32_t i = 0; i < submission->job_count; i++)
        if (submission->jobs[i].kind == TW_JOB_STEP)
            *TW_PUSH(arena, &steps) = submission->jobs[i].step;
    if (steps.count)
        return steps_text(arena, steps);
    if (submission->jobs->kind == TW_JOB_OPENING)
        return "the frame's start";
    return submission->jobs[submission->job_count - 1].kind == TW_JOB_CLOSING ? "the frame's end"
                                                                              : "barriers";
}

const char *tw_awaited_text(tw_arena *arena, const tw_plan *plan, uint32_t submission) {
    const tw_lane_submission *own = &plan->lanes[TW_AS_PLANNED].submissions[submission];
    if (own->waits_for == TW_LANE_NONE)
        return NULL;
    return tw_format(arena, "waits for submission %u, %s", own->waits_for + 1,
                     own->cause != TW_LANE_NONE
                         ? tw_format(arena, "for '%s'", plan->resources.items[own->cause].name)
                     : own->lane == TW_ASYNC_LANE ? "to follow the last frame"
                                                  : "to end the frame");
}

const char *tw_acquired_text(tw_arena *arena, const tw_plan *plan, uint32_t submission) {
    const tw_lanes *lanes = &plan->lanes[TW_AS_PLANNED];
    tw_text text = {arena};
    for (uint32_t i = 0, named = TW_NONE; i < lanes->transfer_count; i++) {
        const uint32_t resource = lanes->transfers[i].part.resource;
        if (lanes->transfers[i].to != submission || resource == named)
            continue;
        tw_append(&text, "%s '%s'", text.size ? "," : "takes over",
                  plan->resources.items[resource].name);
        named = resource;
    }
    return text.size ? text.data : NULL;
}

static void write_passes(const tw_explanation *shown, tw_text *out,
                         const tw_lane_submission *submission) {
    for (uint32_t i = 0; i < submission->job_count; i++) {
        if (submission->jobs[i].kind != TW_JOB_STEP)
            continue;
        TW_EACH (const tw_plan_pass, pass,
                 shown->plan->steps.items[submission->jobs[i].step].passes)
            tw_append(out, "<span class=pass>%s</span>",
                      tw_html_escape(shown->arena, tw_pass_title(shown->arena, pass)));
    }
}

// A submission's column follows that of the one before it, and of the one that it waits for.
static uint32_t *place_in_columns(tw_arena *arena, const tw_lanes *lanes) {
    uint32_t *columns = TW_NEW(arena, uint32_t, lanes->submission_count), last[2] = {1, 1};
    for (uint32_t i = 0; i < lanes->submission_count; i++) {
        const tw_lane_submission *each = &lanes->submissions[i];
        if (each->waits_for != TW_LANE_NONE && columns[each->waits_for] > last[each->lane])
            last[each->lane] = columns[each->waits_for];
        columns[i] = ++last[each->lane];
    }
    return columns;
}

void tw_write_lanes(const tw_explanation *shown, tw_text *out) {
    tw_arena *arena = shown->arena;
    const tw_lanes *lanes = &shown->plan->lanes[TW_AS_PLANNED];
    if (!lanes->submission_count)
        return;
    tw_append(out, "<h2>Queues</h2>\n<p>Each box is a submission. Those of one column may run at "
                   "the same time.</p>\n<div class=scroll><div class=lanes>\n"
                   "<b style=\"grid-area:1/1\">main</b><b style=\"grid-area:2/1\">async</b>\n");
    const uint32_t *columns = place_in_columns(arena, lanes);
    for (uint32_t i = 0; i < lanes->submission_count; i++) {
        const tw_lane_submission *each = &lanes->submissions[i];
        const char *awaited = tw_awaited_text(arena, shown->plan, i);
        const char *acquired = tw_acquired_text(arena, shown->plan, i);
        tw_append(out,
                  "<div class=\"step %s\" style=\"grid-area:%u/%u\"><small>submission %u &middot; "
                  "%s</small>",
                  tw_lane_words[each->lane], each->lane + 1, columns[i], i + 1,
                  tw_submitted_text(arena, each));
        write_passes(shown, out, each);
        if (awaited)
            tw_append(out, "<small class=wait>%s %s</small>", each->lane ? "&searr;" : "&nearr;",
                      tw_html_escape(arena, awaited));
        if (acquired)
            tw_append(out, "<small>%s</small>", tw_html_escape(arena, acquired));
        tw_append(out, "</div>\n");
    }
    tw_append(out, "</div></div>\n");
}
