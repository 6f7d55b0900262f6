// Proves that the submissions do on two queues what the plan does on one. The other proofs cover
// the plan's order, so it is enough that whatever conflicts keeps that order, and that a queue owns
// the images that it uses.
#include "compiler/check/proofs.h"
#include "compiler/check/uses.h"

// What one command, or one use or attachment of a step, does.
typedef struct event {
    uint32_t step, submission;
    tw_part part;
    bool writes, is_barrier, discards;
    VkImageLayout leaves; // or UNDEFINED, if it keeps the layout
} event;
typedef TW_LIST(event) events;

typedef struct proof {
    tw_plan_checker *checker;
    const tw_lanes *lanes;
    tw_store_support support;
    uint32_t *of_step, *of_early; // the submission that has each
    uint32_t *awaited;            // by submission: those of the other queue below this have ended
    events *by_resource;          // in the plan's order
} proof;

static bool is_async(const proof *p, uint32_t submission) {
    return p->lanes->submissions[submission].lane == TW_ASYNC_LANE;
}

// On one queue, that is for barriers to see to.
static bool precedes(const proof *p, uint32_t earlier, uint32_t later) {
    return is_async(p, earlier) == is_async(p, later) ? earlier <= later
                                                      : earlier < p->awaited[later];
}

static void require(const proof *p, bool holds, const char *fault) {
    if (!holds)
        TW_FAULT(p->checker, TW_MESSAGE_PLAN_MALFORMED, "%s", fault);
}

// `*next` is the least place in the plan's order that the queue's next job may have.
static void place_job(const proof *p, uint32_t submission, tw_lane_job job, uint32_t *next) {
    const uint32_t count = p->checker->plan->steps.count;
    const uint32_t place = 4 * job.step + job.kind;
    require(p, job.step <= count && place >= *next, "a queue's jobs are out of order");
    require(p, job.kind == TW_JOB_STEP || !is_async(p, submission), "only steps may be async");
    *next = place + 1;
    if (p->checker->failed || job.kind == TW_JOB_OPENING)
        return;
    uint32_t *own = job.kind == TW_JOB_EARLY ? &p->of_early[job.step] : &p->of_step[job.step];
    require(p, *own == TW_NONE, "a step is submitted twice");
    *own = submission;
}

static void read_submissions(const proof *p) {
    const uint32_t count = p->checker->plan->steps.count, last = p->lanes->submission_count - 1;
    for (uint32_t s = 0; s <= count; s++)
        p->of_step[s] = p->of_early[s] = TW_NONE;
    uint32_t next[2] = {0}, awaited[2] = {0};
    for (uint32_t i = 0; i <= last; i++) {
        const tw_lane_submission *submission = &p->lanes->submissions[i];
        const uint32_t other = submission->waits_for;
        if (other != TW_LANE_NONE) {
            require(p,
                    other < i && p->lanes->submissions[other].signals &&
                        is_async(p, other) != is_async(p, i),
                    "a submission waits for what the other queue has not signalled");
            if (other >= awaited[submission->lane])
                awaited[submission->lane] = other + 1;
        }
        p->awaited[i] = awaited[submission->lane];
        for (uint32_t j = 0; j < submission->job_count; j++)
            place_job(p, i, submission->jobs[j], &next[submission->lane]);
    }
    require(p, p->lanes->submissions->jobs->kind == TW_JOB_OPENING && p->of_step[count] == last,
            "the main queue doesn't open and close the frame");
    for (uint32_t s = 0; s < count; s++)
        require(p, p->of_step[s] != TW_NONE, "a step is never submitted");
}

static void add_event(const proof *p, event added) {
    const tw_plan_resource *resource = tw_resource_of(p->checker, added.part);
    const bool is_depth = resource->format && !resource->format->channels;
    require(p,
            !is_async(p, added.submission) || (resource->role != TW_ROLE_PRESENT &&
                                               !(is_depth && added.writes && !added.is_barrier)),
            "the async queue uses the screen, or writes depth");
    *TW_PUSH(p->checker->arena, &p->by_resource[added.part.resource]) = added;
}

static void list_commands(const proof *p, uint32_t s) {
    const tw_commands *commands = tw_commands_before(p->checker->plan, s, p->support);
    for (uint32_t i = 0; i < commands->count; i++) {
        const tw_command *command = &commands->items[i];
        const bool is_early = is_async(p, p->of_step[s]) && p->lanes->steps[s].early[i];
        event added = {s, is_early ? p->of_early[s] : p->of_step[s], command->part,
                       command->kind == TW_COMMAND_FILL};
        if (command->kind == TW_COMMAND_BARRIER) {
            added.is_barrier = true;
            added.writes = command->acquires || command->old_layout != command->new_layout;
            added.discards = command->old_layout == VK_IMAGE_LAYOUT_UNDEFINED;
            added.leaves = command->new_layout;
        }
        require(p, added.submission != TW_NONE, "an early command is never submitted");
        if (added.submission != TW_NONE)
            add_event(p, added);
    }
}

// Any store op may write.
static void list_step(const proof *p, uint32_t s) {
    const tw_step *step = &p->checker->plan->steps.items[s];
    const uint32_t submission = p->of_step[s];
    TW_EACH (const tw_attachment, attachment, step->attachments)
        add_event(
            p, (event){s, submission, attachment->part, true, .leaves = attachment->last_layout});
    TW_EACH (const tw_fixup, fixup, step->fixups)
        add_event(p, (event){s, submission, fixup->part, true});
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        require(p,
                !is_async(p, submission) ||
                    (pass->declared->async && pass->declared->kind == TW_PASS_COMPUTE),
                "the async queue has a pass that is not for it");
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (!tw_inlined_value(pass, use))
                add_event(p, (event){s, submission, use->part,
                                     use->clears || tw_is_writing(pass->declared, use->kind)});
    }
}

static bool has_cell(tw_part part, uint32_t mip, uint32_t layer) {
    return mip - part.mip < part.mip_count && layer - part.layer < part.layer_count;
}

static void expect_order(const proof *p, const event *earlier, const event *later,
                         const char *fault) {
    if (!earlier || precedes(p, earlier->submission, later->submission))
        return;
    tw_checker_enter(p->checker, later->step);
    TW_FAULT(p->checker, TW_MESSAGE_PLAN_HAZARD, "'%s' %s",
             tw_resource_of(p->checker, later->part)->name, fault);
}

// A barrier that the async queue records does nothing for the main queue. What the main queue
// wrote before it is visible there only by way of the async queue's signal.
static void check_order(const proof *p, const events *all, uint32_t mip, uint32_t layer) {
    const event *write = NULL, *latest[2] = {NULL, NULL}, *lost_barrier = NULL;
    TW_EACH (const event, now, *all) {
        if (!has_cell(now->part, mip, layer))
            continue;
        const bool async = is_async(p, now->submission);
        if (!async && now->is_barrier && !now->writes) // it touches no memory
            continue;
        expect_order(p, write, now, "is used while the other queue may be writing it");
        if (now->writes)
            expect_order(p, latest[!async], now, "is written while the other queue may use it");
        if (!async)
            expect_order(p, lost_barrier, now, "counts on a barrier that the other queue has");
        if (now->writes) {
            write = now;
            lost_barrier = NULL;
        } else if (async && now->is_barrier && !lost_barrier &&
                   !(write && is_async(p, write->submission))) {
            lost_barrier = now;
        }
        latest[async] = now;
    }
}

typedef struct ownership {
    uint32_t holder; // the submission that last had the cell, or none
    VkImageLayout layout;
    uint32_t transfers; // that have been accounted for
} ownership;

static bool moves_cell(const tw_lane_transfer *transfer, tw_part cell) {
    const tw_part part = transfer->part;
    return part.resource == cell.resource && has_cell(part, cell.mip, cell.layer);
}

static void take_cell(const proof *p, tw_part cell, const event *now, ownership *state) {
    const uint32_t holder = state->holder;
    state->holder = now->submission;
    if (holder == TW_NONE || is_async(p, holder) == is_async(p, now->submission) || now->discards)
        return;
    for (uint32_t i = 0; i < p->lanes->transfer_count; i++) {
        const tw_lane_transfer *transfer = &p->lanes->transfers[i];
        if (moves_cell(transfer, cell) && transfer->from == holder &&
            transfer->to == now->submission && transfer->layout == (uint32_t)state->layout &&
            precedes(p, transfer->from, transfer->to)) {
            state->transfers++;
            return;
        }
    }
    tw_checker_enter(p->checker, now->step);
    TW_FAULT(p->checker, TW_MESSAGE_PLAN_HAZARD, "'%s' belongs to the other queue",
             tw_resource_of(p->checker, cell)->name);
}

// What outlives a frame belongs to the main queue between frames.
static void check_ownership(const proof *p, tw_part cell) {
    const tw_plan_resource *resource = tw_resource_of(p->checker, cell);
    const bool lasts = resource->role != TW_ROLE_TEMPORARY;
    ownership state = {lasts ? 0 : TW_NONE, resource->role == TW_ROLE_IMPORTED
                                                ? TW_LAYOUT_OF_APPLICATION
                                                : resource->resting_layout};
    const bool is_shared = !resource->format || resource->role == TW_ROLE_CONSTANT ||
                           (!lasts && p->lanes->resources[cell.resource].concurrent);
    TW_EACH (const event, now, p->by_resource[cell.resource]) {
        if (is_shared || !has_cell(now->part, cell.mip, cell.layer))
            continue;
        take_cell(p, cell, now, &state);
        state.layout = now->leaves ? now->leaves : state.layout;
    }
    if (lasts && !is_shared)
        take_cell(p, cell, &(event){p->checker->plan->steps.count, p->lanes->submission_count - 1},
                  &state);
    for (uint32_t i = 0; i < p->lanes->transfer_count; i++)
        state.transfers -= moves_cell(&p->lanes->transfers[i], cell);
    if (state.transfers)
        TW_FAULT(p->checker, TW_MESSAGE_PLAN_HAZARD, "'%s' is given to a queue out of turn",
                 resource->name);
}

// The runtime may give the same memory to any two whose lives don't meet.
static void check_aliases(const proof *p, uint32_t index) {
    const tw_plan *plan = p->checker->plan;
    const tw_plan_resource *older = &plan->resources.items[index];
    const event *latest[2] = {NULL, NULL};
    TW_EACH (const event, each, p->by_resource[index])
        latest[is_async(p, each->submission)] = each;
    for (uint32_t r = 0; r < plan->resources.count && older->role == TW_ROLE_TEMPORARY; r++) {
        const tw_plan_resource *newer = &plan->resources.items[r];
        if (newer->role != TW_ROLE_TEMPORARY || newer->first_step <= older->last_step)
            continue;
        TW_EACH (const event, now, p->by_resource[r])
            expect_order(p, latest[!is_async(p, now->submission)], now,
                         "may take memory that the other queue is still using");
    }
}

// That orders the async queue with the frames before and after, and with the application's work.
static void check_within_frame(const proof *p) {
    const uint32_t last = p->lanes->submission_count - 1;
    for (uint32_t i = 0; i < last; i++) {
        if (!is_async(p, i) || (precedes(p, 0, i) && precedes(p, i, last)))
            continue;
        tw_checker_enter(p->checker, p->lanes->submissions[i].jobs->step);
        TW_FAULT(p->checker, TW_MESSAGE_PLAN_HAZARD, "it may run during another frame");
    }
}

void tw_check_queues(tw_plan_checker *checker, tw_store_support support) {
    const tw_plan *plan = checker->plan;
    const tw_lanes *lanes = &plan->lanes[support];
    if (!lanes->submission_count || checker->failed)
        return;
    const proof p = {checker,
                     lanes,
                     support,
                     TW_NEW(checker->arena, uint32_t, plan->steps.count + 1),
                     TW_NEW(checker->arena, uint32_t, plan->steps.count + 1),
                     TW_NEW(checker->arena, uint32_t, lanes->submission_count),
                     TW_NEW(checker->arena, events, plan->resources.count)};
    checker->pass = NULL;
    read_submissions(&p);
    for (uint32_t s = 0; s <= plan->steps.count && !checker->failed; s++) {
        tw_checker_enter(checker, s);
        list_commands(&p, s);
        if (s < plan->steps.count)
            list_step(&p, s);
    }
    for (uint32_t r = 0; r < plan->resources.count && !checker->failed; r++) {
        const tw_part whole = tw_whole_part(checker, r);
        for (uint32_t i = 0; i < tw_cells_in(whole); i++) {
            const tw_part cell = {r, i % whole.mip_count, 1, i / whole.mip_count, 1};
            check_order(&p, &p.by_resource[r], cell.mip, cell.layer);
            check_ownership(&p, cell);
        }
        check_aliases(&p, r);
    }
    if (!checker->failed)
        check_within_frame(&p);
}
