// Schedules that take one pass at a time and never look back.
#include "compiler/model/area.h"
#include "compiler/schedule/schedule.h"

static bool may_join(tw_merging merging, const tw_pass *first, const tw_pass *next) {
    if (merging == TW_MERGE_BY_AREA && (first->has_area || next->has_area))
        return tw_same_area(first, next);
    return merging != TW_MERGE_NONE;
}

tw_partition tw_schedule_in_order(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                                  tw_merging merging) {
    tw_partition partition = {0};
    tw_indices *step = NULL;
    tw_group group = {0};
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        if (!step || !may_join(merging, group.first->pass, node->pass) ||
            tw_sized_refusal(work, sizing, &group, node).kind) {
            step = TW_PUSH(arena, &partition);
            group = (tw_group){0};
        }
        *TW_PUSH(arena, step) = n;
        tw_group_add(arena, work, &group, node);
    }
    return partition;
}

typedef struct gathering {
    const tw_work *work;
    const tw_sizing *sizing;
    tw_group *groups;
    uint32_t group_count;
    uint32_t *group_of_node;
    uint32_t *group_of_cell; // one more than the last group that has it on tile
} gathering;

// Of the groups that aren't before `earliest`, the one that has most of the node's images on tile.
static uint32_t best_group(const gathering *state, const tw_pass_node *node, uint32_t earliest) {
    uint32_t best = TW_NONE, best_shared = 0;
    TW_EACH (const tw_access, access, node->accesses) {
        uint32_t holder = state->group_of_cell[access->cells.items[0]], shared = 0;
        if (!access->on_tile || holder <= earliest || holder - 1 == best)
            continue;
        TW_EACH (const tw_access, other, node->accesses)
            shared += other->on_tile && state->group_of_cell[other->cells.items[0]] == holder;
        if (shared > best_shared &&
            !tw_sized_refusal(state->work, state->sizing, &state->groups[holder - 1], node).kind) {
            best = holder - 1;
            best_shared = shared;
        }
    }
    return best;
}

static void gather(tw_arena *arena, gathering *state, uint32_t n, const tw_indices *waits_for) {
    const tw_pass_node *node = &state->work->nodes.items[n];
    uint32_t earliest = 0;
    TW_EACH (const uint32_t, other, *waits_for)
        if (state->group_of_node[*other] > earliest)
            earliest = state->group_of_node[*other];
    uint32_t group = best_group(state, node, earliest);
    if (group == TW_NONE)
        group = state->group_count++;
    state->group_of_node[n] = group;
    tw_group_add(arena, state->work, &state->groups[group], node);
    TW_EACH (const tw_access, access, node->accesses)
        if (access->on_tile && state->group_of_cell[access->cells.items[0]] <= group)
            state->group_of_cell[access->cells.items[0]] = group + 1;
}

tw_partition tw_schedule_gathered(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                                  bool backward) {
    uint32_t count = work->nodes.count;
    gathering state = {work,
                       sizing,
                       TW_NEW(arena, tw_group, count),
                       0,
                       TW_NEW(arena, uint32_t, count),
                       TW_NEW(arena, uint32_t, work->cells.count)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t n = backward ? count - 1 - i : i;
        const tw_pass_node *node = &work->nodes.items[n];
        gather(arena, &state, n, backward ? &node->successors : &node->predecessors);
    }
    tw_partition partition = {TW_NEW(arena, tw_indices, count), state.group_count, count};
    for (uint32_t n = 0; n < count; n++) {
        uint32_t group = state.group_of_node[n];
        *TW_PUSH(arena, &partition.items[backward ? partition.count - 1 - group : group]) = n;
    }
    return partition;
}
