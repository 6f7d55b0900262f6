#include "compiler/choose_schedule.h"

#include "compiler/plan/queues.h"
#include "compiler/schedule/free_cuts.h"
#include "compiler/schedule/schedule.h"
#include "support/names.h"

static uint64_t cost_of(const tw_draft *draft) {
    return draft->plan.traffic_bytes + draft->plan.bin_price;
}

static bool has_areas(const tw_work *work) {
    TW_EACH (const tw_pass_node, node, work->nodes)
        if (node->pass->has_area)
            return true;
    return false;
}

static tw_draft search_from(const tw_draft *declared) {
    tw_draft start = *declared;
    for (int backward = 0; backward < 2; backward++) {
        tw_draft gathered = tw_draft_schedule(
            start, tw_schedule_gathered(start.arena, start.work, start.sizing, backward));
        if (cost_of(&gathered) < cost_of(&start))
            start = gathered;
    }
    // The search can't split a step that has more passes than a window.
    if (has_areas(start.work)) {
        tw_draft apart = tw_draft_schedule(
            start, tw_schedule_in_order(start.arena, start.work, start.sizing, TW_MERGE_BY_AREA));
        if (cost_of(&apart) < cost_of(&start))
            start = apart;
    }
    tw_partition partition = start.partition;
    bool proven = tw_schedule_search(start.arena, start.work, start.sizing, &partition);
    tw_draft found = tw_draft_schedule(start, partition);
    found.plan.proven = proven;
    return found;
}

static tw_draft cheapest(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                         tw_schedule schedule) {
    bool naive = schedule == TW_SCHEDULE_NAIVE;
    tw_draft written = tw_draft_schedule(
        (tw_draft){arena, work, sizing, naive},
        tw_schedule_in_order(arena, work, sizing, naive ? TW_MERGE_NONE : TW_MERGE_ALL));
    if (schedule != TW_SCHEDULE_BEST) {
        tw_place_memory(&written);
        return written;
    }
    tw_draft found = search_from(&written);
    tw_place_memory(&found);
    if (cost_of(&found) < cost_of(&written))
        return found;
    tw_place_memory(&written);
    written.plan.proven = found.plan.proven;
    return found.plan.memory_bytes < written.plan.memory_bytes ? found : written;
}

// Early depth is worth the few bins that a free cut adds, so the proof of the search stands.
static tw_draft with_free_cuts(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                               tw_schedule schedule) {
    tw_draft draft = cheapest(arena, work, sizing, schedule);
    tw_partition partition = tw_cut_for_early_depth(arena, work, draft.partition);
    if (partition.count == draft.partition.count)
        return draft;
    tw_draft cut = tw_draft_schedule(draft, partition);
    tw_place_memory(&cut);
    cut.plan.proven = draft.plan.proven;
    return cut.plan.traffic_bytes <= draft.plan.traffic_bytes ? cut : draft;
}

static tw_draft draft_of(tw_draft start, tw_partition partition) {
    tw_draft draft = tw_draft_schedule(start, partition);
    tw_place_memory(&draft);
    return draft;
}

tw_draft tw_redraft(tw_arena *arena, const tw_work *work, const tw_draft *like,
                    tw_rewrites rewrites) {
    tw_partition partition = {0};
    TW_EACH (const tw_indices, step, like->partition)
        *TW_PUSH(arena, &partition) =
            (tw_indices){tw_copy(arena, step->items, step->count * sizeof *step->items),
                         step->count, step->count};
    tw_draft draft = draft_of((tw_draft){arena, work, like->sizing, like->naive}, partition);
    draft.plan.proven = like->plan.proven;
    draft.plan.rewrites = rewrites;
    return draft;
}

// The search makes many drafts, and only the last is kept.
tw_draft tw_choose_schedule(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                            tw_schedule schedule) {
    tw_arena scratch = {0};
    tw_draft chosen = with_free_cuts(&scratch, work, sizing, schedule);
    if (schedule == TW_SCHEDULE_BEST)
        chosen.partition = tw_overlapping_order(&chosen);
    const tw_draft draft = tw_redraft(arena, work, &chosen, (tw_rewrites){0});
    tw_arena_free(&scratch);
    return draft;
}

static bool may_come_next(const tw_work *work, const tw_group *group, const bool *placed,
                          uint32_t node) {
    const tw_pass_node *next = &work->nodes.items[node];
    TW_EACH (const uint32_t, earlier, next->predecessors)
        if (!placed[*earlier])
            return false;
    return !placed[node] && (!group->first || !tw_group_refusal(work, group, next).kind);
}

tw_draft tw_follow_steps(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                         tw_schedule schedule, tw_named_steps steps) {
    tw_names nodes = {0};
    for (uint32_t n = 0; n < work->nodes.count; n++)
        tw_names_set(arena, &nodes, work->nodes.items[n].pass->name, n);
    bool *placed = TW_NEW(arena, bool, work->nodes.count), naive = schedule == TW_SCHEDULE_NAIVE;
    uint32_t count = 0;
    tw_partition partition = {0};
    TW_EACH (const tw_strings, names, steps) {
        tw_group group = {0};
        for (uint32_t i = 0; i < names->count; i++) {
            uint32_t node = tw_names_find(&nodes, names->items[i]);
            if (node == TW_NONE || !may_come_next(work, &group, placed, node))
                continue;
            tw_group_add(arena, work, &group, &work->nodes.items[node]);
            placed[node] = true;
            count++;
        }
        if (group.first)
            *TW_PUSH(arena, &partition) = group.nodes;
    }
    if (count < work->nodes.count)
        return tw_choose_schedule(arena, work, sizing, naive ? schedule : TW_SCHEDULE_DECLARED);
    return draft_of((tw_draft){arena, work, sizing, naive, .is_joined = true}, partition);
}
